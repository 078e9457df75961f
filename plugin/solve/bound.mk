libra2ise_a_SOURCES += \
  plugin/model/problem-text.cc plugin/model/problem-text.h

noinst_PROGRAMS += ra2ise-replay
ra2ise_replay_SOURCES = contrib/replay.cc
ra2ise_replay_LDADD = libra2ise.a
