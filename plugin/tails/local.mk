ra2ise_so_SOURCES += \
  plugin/tails/block.cc plugin/tails/block.h \
  plugin/tails/compare.cc plugin/tails/compare.h \
  plugin/tails/match.cc plugin/tails/match.h \
  plugin/tails/merge.cc plugin/tails/merge.h \
  plugin/tails/pass.cc plugin/tails/pass.h
