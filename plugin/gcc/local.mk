ra2ise_so_SOURCES += \
  plugin/gcc/function-report.h plugin/gcc/gcc.h plugin/gcc/versions.h \
  plugin/gcc/options.cc plugin/gcc/options.h \
  plugin/gcc/pass.cc plugin/gcc/pass.h \
  plugin/gcc/pipeline.cc plugin/gcc/pipeline.h
