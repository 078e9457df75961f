AM_CPPFLAGS = -I$(srcdir)/plugin -I$(srcdir)
AM_CXXFLAGS = -std=c++20 -Wall -Wextra -Werror -fPIC -fno-rtti -fvisibility=hidden

# Each directory's local.mk adds to these.
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =
check_PROGRAMS =
noinst_PROGRAMS =
TESTS =

# The model and the solver, which know no GCC.
noinst_LIBRARIES = libra2ise.a
libra2ise_a_SOURCES =
libra2ise_a_CXXFLAGS = $(AM_CXXFLAGS) $(SOLVER_CXXFLAGS)

plugin_PROGRAMS = ra2ise.so
ra2ise_so_SOURCES = plugin/plugin.cc plugin/report.cc plugin/report.h
plugin_cppflags = $(AM_CPPFLAGS) -isystem $(GCC_PLUGIN_DIR)/include
ra2ise_so_CPPFLAGS = $(plugin_cppflags) -DRA2ISE_VERSION=\"$(PACKAGE_VERSION)\"
ra2ise_so_LDADD = libra2ise.a

# GCC's symbols are made weak, so that the wrong compiler can still load the plugin and be told so.
ra2ise.so$(EXEEXT): $(ra2ise_so_OBJECTS) $(ra2ise_so_LDADD)
	$(AM_V_CXXLD)$(CXX) -r -nostdlib $^ -lgcc -o ra2ise-whole.o
	$(AM_V_at)objcopy --weaken ra2ise-whole.o
	$(AM_V_at)$(CXX) $(CXXFLAGS) $(LDFLAGS) -shared ra2ise-whole.o -Wl,--no-as-needed $(LIBS) -o $@
CLEANFILES += ra2ise-whole.o

# Parsing GCC's headers takes most of the time for a small file. Standard headers go in front of
# them, because GCC's system.h poisons names that those use. The JSON library would slow every file
# down, so its users do without. With a precompiled header, g++ forgets GCC's diagnostic formats.
if PCH
ra2ise_so_CPPFLAGS += \
  $(if $(shell grep -l nlohmann/ $<),,-include ./precompiled.h -Winvalid-pch -Wno-format)
$(ra2ise_so_OBJECTS): precompiled.h.gch
endif
CLEANFILES += precompiled.h precompiled.h.gch
precompiled.h.gch: plugin/gcc/gcc.h config.status
	$(AM_V_GEN)printf '#include <%s>\n' fstream list queue ranges sstream gcc/gcc.h > precompiled.h
	$(AM_V_at)$(CXX) $(DEFS) $(plugin_cppflags) $(CPPFLAGS) $(AM_CXXFLAGS) $(CXXFLAGS) \
	  -x c++-header precompiled.h -o $@

install-data-hook:
	test -z '$(loaderdir)' || ln -sf '$(plugindir)/ra2ise.so' '$(DESTDIR)$(loaderdir)/ra2ise.so'
uninstall-hook:
	test -z '$(loaderdir)' || rm -f '$(DESTDIR)$(loaderdir)/ra2ise.so'

dist_man_MANS = docs/ra2ise.7
EXTRA_DIST += README.md .ci .clang-format .clang-tidy docs setup.cfg
AM_DISTCHECK_CONFIGURE_FLAGS = --with-gcc='$(TARGET_GCC)' --with-plugindir="$$dc_install_base/plugin"
dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -r {} +

# `make tidy' runs clang-tidy on this build's sources, and `make tidy-tables' on its target's alone.
tidy_targets = $(patsubst %.cc,%.tidy,$(filter %.cc,$(SOURCES)))
tidy: $(tidy_targets) tidy-headers
tidy-tables: $(filter md-tables/$(TARGET_ARCH)/%,$(tidy_targets))
%.tidy: %.cc $(BUILT_SOURCES)
	@clang-tidy --quiet $< -- $(DEFS) $(DEFAULT_INCLUDES) $(ra2ise_so_CPPFLAGS) -std=c++20 \
	  -fno-caret-diagnostics
# Two types of one name would break the one-definition rule, and the linker would not say so.
tidy-headers:
	@printf '#include "%s"\n' $(filter plugin/%.h,$(SOURCES)) | \
	  $(CXX) $(DEFS) $(plugin_cppflags) $(AM_CXXFLAGS) -fsyntax-only -x c++ -
.PHONY: tidy tidy-headers tidy-tables

include contrib/local.mk
include testsuite/local.mk

include plugin/model/local.mk
include plugin/solve/local.mk
include plugin/gcc/local.mk
include plugin/target/local.mk
include plugin/select/local.mk
include plugin/tails/local.mk
include plugin/frame/local.mk
include plugin/allocate/local.mk
