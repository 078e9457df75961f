libra2ise_a_SOURCES += plugin/model/arguments.cc plugin/model/arguments.h
