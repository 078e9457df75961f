libra2ise_a_SOURCES += \
  plugin/solve/allocation.cc plugin/solve/allocation.h \
  plugin/solve/ascent.cc \
  plugin/solve/bound.cc plugin/solve/bound.h \
  plugin/solve/construct.cc plugin/solve/construct.h \
  plugin/solve/exact.cc plugin/solve/exact.h \
  plugin/solve/hints.cc plugin/solve/hints.h \
  plugin/solve/integer-model.cc plugin/solve/integer-model.h \
  plugin/solve/iterative.cc plugin/solve/iterative.h \
  plugin/solve/legalise.cc plugin/solve/legalise.h \
  plugin/solve/linear-program.cc plugin/solve/linear-program.h \
  plugin/solve/messages.h \
  plugin/solve/offers.h \
  plugin/solve/packing.cc plugin/solve/packing.h \
  plugin/solve/passage.h \
  plugin/solve/prices.h \
  plugin/solve/progressive.cc plugin/solve/progressive.h \
  plugin/solve/quotas.cc plugin/solve/quotas.h \
  plugin/solve/random.h \
  plugin/solve/register-classes.cc plugin/solve/register-classes.h \
  plugin/solve/relaxation.cc plugin/solve/relaxation.h \
  plugin/solve/rounding.cc plugin/solve/rounding.h \
  plugin/solve/router.cc plugin/solve/router.h \
  plugin/solve/scramble.cc plugin/solve/scramble.h \
  plugin/solve/search.cc plugin/solve/search.h \
  plugin/solve/smoothing.h \
  plugin/solve/solver.cc plugin/solve/solver.h \
  plugin/solve/subgradient.cc \
  plugin/solve/subproblems.cc plugin/solve/subproblems.h \
  plugin/solve/survey.cc plugin/solve/survey.h \
  plugin/solve/trace.cc plugin/solve/trace.h \
  plugin/solve/vector-clones.h \
  plugin/solve/webs.cc plugin/solve/webs.h
