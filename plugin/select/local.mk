ra2ise_so_SOURCES += \
  plugin/select/align.cc \
  plugin/select/alone.cc plugin/select/alone.h \
  plugin/select/branch-sizes.h plugin/select/branches.h \
  plugin/select/bias.cc \
  plugin/select/build.cc plugin/select/build.h \
  plugin/select/cursor.cc plugin/select/cursor.h \
  plugin/select/effects.cc plugin/select/effects.h \
  plugin/select/fact.cc plugin/select/fact.h \
  plugin/select/formulas.h \
  plugin/select/hoist.cc \
  plugin/select/knowledge.cc plugin/select/knowledge.h \
  plugin/select/layout.cc \
  plugin/select/match.cc plugin/select/match.h \
  plugin/select/needs.cc plugin/select/needs.h \
  plugin/select/offsets.cc \
  plugin/select/passes.cc plugin/select/passes.h \
  plugin/select/pointers.h \
  plugin/select/pool.cc plugin/select/pool.h \
  plugin/select/price.cc plugin/select/price.h \
  plugin/select/rebase.cc \
  plugin/select/recompare.cc plugin/select/recompare.h \
  plugin/select/relay.cc \
  plugin/select/rewrite.cc plugin/select/rewrite.h \
  plugin/select/tile.h \
  plugin/select/tiler.cc plugin/select/tiler.h \
  plugin/select/widen.cc plugin/select/widen.h
libra2ise_a_SOURCES += plugin/select/order.cc plugin/select/order.h
if ARCH_M68K
ra2ise_so_SOURCES += md-tables/m68k/dbra.cc md-tables/m68k/dbra.h
endif

# The tile tables are compiled to C++.
noinst_PROGRAMS += gentiles
gentiles_SOURCES = \
  md-tables/gentiles/compiler.cc md-tables/gentiles/compiler.h \
  md-tables/gentiles/main.cc \
  md-tables/gentiles/reader.cc md-tables/gentiles/reader.h
tile_tables = $(srcdir)/md-tables/tiles.md $(srcdir)/md-tables/$(TARGET_ARCH)/tiles.md
tiles.cc: gentiles$(EXEEXT) $(tile_tables)
	$(AM_V_GEN)./gentiles$(EXEEXT) $(tile_tables) > $@.new && mv $@.new $@
nodist_ra2ise_so_SOURCES = tiles.cc
CLEANFILES += tiles.cc
EXTRA_DIST += md-tables/tiles.md \
  md-tables/i386/tiles.md md-tables/m68k/tiles.md md-tables/rs6000/tiles.md

# A plugin of its own, which has everything but the entry point in common with ra2ise.so.
if WITH_TESTS
check_PROGRAMS += tile-prover.so
endif
tile_prover_so_SOURCES = \
  testsuite/ra2ise.tiles/machine.cc testsuite/ra2ise.tiles/machine.h \
  testsuite/ra2ise.tiles/prover.cc \
  testsuite/ra2ise.tiles/trial.cc testsuite/ra2ise.tiles/trial.h
tile_prover_so_CPPFLAGS = $(plugin_cppflags)
tile_prover_so_LDFLAGS = -shared
tile_prover_so_LDADD = $(filter-out %-plugin.$(OBJEXT),$(ra2ise_so_OBJECTS)) $(ra2ise_so_LDADD)
tile_prover_so_DEPENDENCIES = ra2ise.so
