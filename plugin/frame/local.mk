ra2ise_so_SOURCES += plugin/frame/passes.cc plugin/frame/passes.h
