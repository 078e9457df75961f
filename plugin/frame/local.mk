ra2ise_so_SOURCES += \
  plugin/frame/finalists.cc plugin/frame/finalists.h \
  plugin/frame/frame-pointer.cc plugin/frame/frame-pointer.h \
  plugin/frame/passes.cc plugin/frame/passes.h \
  plugin/frame/slots.cc plugin/frame/slots.h \
  plugin/frame/target.h \
  plugin/frame/trial.cc plugin/frame/trial.h

libra2ise_a_SOURCES += plugin/frame/labelling.cc plugin/frame/labelling.h

# Only these targets push their arguments.
if !ARCH_RS6000
ra2ise_so_SOURCES += \
  plugin/frame/depth-problem.cc plugin/frame/depth-problem.h \
  plugin/frame/far-slots.cc plugin/frame/far-slots.h \
  plugin/frame/stack-depth.cc plugin/frame/stack-depth.h \
  plugin/frame/stack-effect.cc plugin/frame/stack-effect.h \
  plugin/frame/stack-map.cc plugin/frame/stack-map.h \
  plugin/frame/stack-notes.cc plugin/frame/stack-notes.h \
  plugin/frame/stack-target.h \
  plugin/frame/stack-usage.cc plugin/frame/stack-usage.h
endif

if ARCH_I386
ra2ise_so_SOURCES += \
  md-tables/i386/frame.cc md-tables/i386/frame-stack.cc \
  md-tables/i386/peepholes.cc md-tables/i386/peepholes.h \
  plugin/frame/slot-order.cc plugin/frame/slot-order.h \
  plugin/frame/spills.cc plugin/frame/spills.h
endif
if ARCH_M68K
ra2ise_so_SOURCES += \
  md-tables/m68k/frame.cc md-tables/m68k/frame-movem.cc md-tables/m68k/frame-stack.cc \
  md-tables/m68k/locations.cc md-tables/m68k/locations.h
endif
if ARCH_RS6000
ra2ise_so_SOURCES += \
  md-tables/rs6000/frame.cc \
  md-tables/rs6000/frame-saves.cc md-tables/rs6000/frame-saves.h
endif
