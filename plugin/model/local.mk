libra2ise_a_SOURCES += \
  plugin/model/arguments.cc plugin/model/arguments.h \
  plugin/model/edits.cc plugin/model/edits.h \
  plugin/model/kind.cc plugin/model/kind.h \
  plugin/model/lists.h \
  plugin/model/network.cc plugin/model/network.h \
  plugin/model/occupancy.h \
  plugin/model/problem.cc plugin/model/problem.h \
  plugin/model/problem-text.cc plugin/model/problem-text.h \
  plugin/model/reg-set.h \
  plugin/model/slots.cc plugin/model/slots.h \
  plugin/model/solution.cc plugin/model/solution.h \
  plugin/model/sorted.h \
  plugin/model/union-find.h
