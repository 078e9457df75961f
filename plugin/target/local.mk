ra2ise_so_SOURCES += \
  plugin/target/constraints.cc plugin/target/constraints.h \
  plugin/target/metric.cc plugin/target/metric.h \
  plugin/target/modes.h \
  plugin/target/patterns.cc plugin/target/patterns.h \
  plugin/target/registers.cc plugin/target/registers.h \
  plugin/target/sizes.cc plugin/target/sizes.h plugin/target/sizes-target.h \
  plugin/target/sizes-annotate.cc \
  plugin/target/sizes-layout.cc plugin/target/sizes-layout.h \
  plugin/target/sizes-operand.cc plugin/target/sizes-operand.h

if ARCH_I386
ra2ise_so_SOURCES += \
  md-tables/i386/registers.cc \
  md-tables/i386/sizes.cc md-tables/i386/sizes.def md-tables/i386/sizes.h \
  md-tables/i386/sizes-arithmetic.cc \
  md-tables/i386/sizes-encoding.cc \
  md-tables/i386/sizes-float.cc \
  md-tables/i386/sizes-integer.cc md-tables/i386/sizes-integer.h \
  md-tables/i386/sizes-pairs.cc
endif
if ARCH_M68K
ra2ise_so_SOURCES += \
  md-tables/m68k/registers.cc \
  md-tables/m68k/sizes.cc md-tables/m68k/sizes.def md-tables/m68k/sizes.h \
  md-tables/m68k/sizes-arithmetic.cc \
  md-tables/m68k/sizes-branches.cc \
  md-tables/m68k/sizes-moves.cc
endif
if ARCH_RS6000
ra2ise_so_SOURCES += md-tables/rs6000/registers.cc md-tables/rs6000/sizes.cc
endif
