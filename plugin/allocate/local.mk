ra2ise_so_SOURCES += \
  plugin/allocate/allocate.cc plugin/allocate/allocate.h \
  plugin/allocate/backing.cc plugin/allocate/backing.h \
  plugin/allocate/body.cc plugin/allocate/body.h \
  plugin/allocate/checker.cc plugin/allocate/checker.h \
  plugin/allocate/coalesce.cc plugin/allocate/coalesce.h \
  plugin/allocate/constants.cc plugin/allocate/constants.h \
  plugin/allocate/dump.cc plugin/allocate/dump.h \
  plugin/allocate/effects.cc plugin/allocate/effects.h \
  plugin/allocate/forms.cc plugin/allocate/forms.h \
  plugin/allocate/formulate.cc plugin/allocate/formulate.h \
  plugin/allocate/handoff.cc plugin/allocate/handoff.h \
  plugin/allocate/kinds.cc plugin/allocate/kinds.h \
  plugin/allocate/prediction.cc plugin/allocate/prediction.h \
  plugin/allocate/prepare.cc plugin/allocate/prepare.h \
  plugin/allocate/probe.cc plugin/allocate/probe.h \
  plugin/allocate/rewrite.cc plugin/allocate/rewrite.h \
  plugin/allocate/tile-cache.cc plugin/allocate/tile-cache.h
