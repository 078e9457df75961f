libra2ise_a_SOURCES += \
  plugin/solve/allocation.cc plugin/solve/allocation.h \
  plugin/solve/hints.cc plugin/solve/hints.h \
  plugin/solve/iterative.cc plugin/solve/iterative.h \
  plugin/solve/legalise.cc plugin/solve/legalise.h \
  plugin/solve/messages.h \
  plugin/solve/offers.h \
  plugin/solve/random.h \
  plugin/solve/router.cc plugin/solve/router.h \
  plugin/solve/scramble.cc plugin/solve/scramble.h \
  plugin/solve/search.cc plugin/solve/search.h \
  plugin/solve/solver.cc plugin/solve/solver.h

unit_tests_SOURCES += \
  testsuite/unit/execute.cc testsuite/unit/execute.h \
  testsuite/unit/generator.cc testsuite/unit/generator.h \
  testsuite/unit/solver-test.cc
