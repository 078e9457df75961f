ra2ise_so_SOURCES += \
  plugin/frame/frame-pointer.cc plugin/frame/frame-pointer.h \
  plugin/frame/passes.cc plugin/frame/passes.h \
  plugin/frame/target.h

if ARCH_I386
ra2ise_so_SOURCES += md-tables/i386/frame.cc
endif
if ARCH_M68K
ra2ise_so_SOURCES += md-tables/m68k/frame.cc
endif
if ARCH_RS6000
ra2ise_so_SOURCES += md-tables/rs6000/frame.cc
endif
