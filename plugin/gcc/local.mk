ra2ise_so_CPPFLAGS += -DRA2ISE_VERSION=\"$(PACKAGE_VERSION)\"
ra2ise_so_SOURCES += \
  plugin/gcc/allocate.cc plugin/gcc/allocate.h \
  plugin/gcc/backing.cc plugin/gcc/backing.h \
  plugin/gcc/body.cc plugin/gcc/body.h \
  plugin/gcc/checker.cc plugin/gcc/checker.h \
  plugin/gcc/coalesce.cc plugin/gcc/coalesce.h \
  plugin/gcc/dump.cc plugin/gcc/dump.h \
  plugin/gcc/effects.cc plugin/gcc/effects.h \
  plugin/gcc/formulate.cc plugin/gcc/formulate.h \
  plugin/gcc/handoff.cc plugin/gcc/handoff.h \
  plugin/gcc/kinds.cc plugin/gcc/kinds.h \
  plugin/gcc/options.cc plugin/gcc/options.h \
  plugin/gcc/pass.cc plugin/gcc/pass.h \
  plugin/gcc/prepare.cc plugin/gcc/prepare.h \
  plugin/gcc/report.cc plugin/gcc/report.h \
  plugin/gcc/rewrite.cc plugin/gcc/rewrite.h \
  plugin/gcc/gcc.h plugin/gcc/plugin.cc \
  plugin/select/constants.cc plugin/select/constants.h \
  plugin/target/constraints.cc plugin/target/constraints.h \
  plugin/target/forms.cc plugin/target/forms.h \
  plugin/target/metric.cc plugin/target/metric.h \
  plugin/target/patterns.cc plugin/target/patterns.h \
  plugin/target/probe.cc plugin/target/probe.h \
  plugin/target/registers.cc plugin/target/registers.h

if ARCH_I386
ra2ise_so_SOURCES += md-tables/i386/registers.cc
endif
if ARCH_M68K
ra2ise_so_SOURCES += md-tables/m68k/registers.cc
endif
if ARCH_RS6000
ra2ise_so_SOURCES += md-tables/rs6000/registers.cc
endif
