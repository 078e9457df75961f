ra2ise_so_SOURCES += \
  plugin/select/tails.cc plugin/select/tails.h \
  plugin/select/tails-block.cc plugin/select/tails-block.h \
  plugin/select/tails-compare.cc plugin/select/tails-compare.h \
  plugin/select/tails-match.cc plugin/select/tails-match.h \
  plugin/select/tails-merge.cc plugin/select/tails-merge.h
