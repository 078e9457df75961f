ra2ise_so_SOURCES += plugin/target/sizes.h
