ra2ise_so_SOURCES += plugin/select/passes.cc plugin/select/passes.h
