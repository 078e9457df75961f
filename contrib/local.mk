# ra2ise-measure is installed beside its modules, where Python finds them, and linked from bindir.
dist_pkgdata_SCRIPTS = contrib/ra2ise-measure
toolsdir = $(pkgdatadir)/tools
dist_tools_DATA = \
  contrib/tools/__init__.py contrib/tools/build_command.py contrib/tools/builder.py \
  contrib/tools/command_line.py contrib/tools/measure.py contrib/tools/page.html \
  contrib/tools/page.py contrib/tools/process.py contrib/tools/sizes.py \
  contrib/tools/summary.py contrib/tools/units.py

install-exec-local:
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	ln -sf '$(pkgdatadir)/ra2ise-measure' '$(DESTDIR)$(bindir)/ra2ise-measure'
uninstall-local:
	rm -rf '$(DESTDIR)$(bindir)/ra2ise-measure' '$(DESTDIR)$(toolsdir)/__pycache__'

noinst_PROGRAMS += ra2ise-replay
ra2ise_replay_SOURCES = contrib/replay.cc
ra2ise_replay_LDADD = libra2ise.a

EXTRA_DIST += \
  contrib/campaign contrib/example.c contrib/install-packages contrib/quick-start \
  contrib/setup-corpus contrib/test-all contrib/test-sanitized contrib/tools contrib/workloads \
  $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/contrib/ra2ise-*))

# Hours of comparisons with stock GCC. SHARE=5 runs a random twentieth.
SHARE = 100
SEED = 1
campaign: all
	for flags in '' $(if $(M32_FLAGS),'$(M32_FLAGS)'); do \
	  $(srcdir)/contrib/campaign $(CORPUS) $(SHARE) $(SEED) --cc $(TARGET_GCC) \
	    --plugin ./ra2ise.so --flags="$$flags" $(CAMPAIGN_FLAGS) || exit; \
	done
.PHONY: campaign
