libra2ise_a_SOURCES += \
  plugin/model/problem-text.cc plugin/model/problem-text.h \
  plugin/solve/ascent.cc \
  plugin/solve/bound.cc plugin/solve/bound.h \
  plugin/solve/construct.cc plugin/solve/construct.h \
  plugin/solve/exact.cc plugin/solve/exact.h \
  plugin/solve/integer-model.cc plugin/solve/integer-model.h \
  plugin/solve/linear-program.cc plugin/solve/linear-program.h \
  plugin/solve/passage.h \
  plugin/solve/prices.h \
  plugin/solve/progressive.cc plugin/solve/progressive.h \
  plugin/solve/quotas.cc plugin/solve/quotas.h \
  plugin/solve/register-classes.cc plugin/solve/register-classes.h \
  plugin/solve/relaxation.cc plugin/solve/relaxation.h \
  plugin/solve/rounding.cc plugin/solve/rounding.h \
  plugin/solve/smoothing.h \
  plugin/solve/subgradient.cc \
  plugin/solve/subproblems.cc plugin/solve/subproblems.h \
  plugin/solve/survey.cc plugin/solve/survey.h \
  plugin/solve/trace.cc plugin/solve/trace.h \
  plugin/solve/vector-clones.h \
  plugin/solve/webs.cc plugin/solve/webs.h

noinst_PROGRAMS += ra2ise-replay
ra2ise_replay_SOURCES = contrib/replay.cc
ra2ise_replay_LDADD = libra2ise.a

EXTRA_DIST += contrib/ra2ise-optimality contrib/tools/optimality.py contrib/tools/plot.py

unit_tests_SOURCES += \
  testsuite/unit/bound-test.cc \
  testsuite/unit/odd-problems.cc testsuite/unit/odd-problems.h \
  testsuite/unit/problem-text.cc \
  testsuite/unit/progressive-test.cc
