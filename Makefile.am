AM_CPPFLAGS = -I$(srcdir)/plugin -I$(srcdir)
AM_CXXFLAGS = -std=c++20 -Wall -Wextra -Werror -fPIC -fno-rtti -fvisibility=hidden

# Each directory's local.mk adds to these.
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =
check_PROGRAMS =
noinst_PROGRAMS =
TESTS =

# The model and the solver, which know no GCC.
noinst_LIBRARIES = libra2ise.a
libra2ise_a_SOURCES =

plugindir = $(GCC_PLUGIN_DIR)
plugin_PROGRAMS = ra2ise.so
ra2ise_so_SOURCES =
ra2ise_so_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(GCC_PLUGIN_DIR)/include
ra2ise_so_LDFLAGS = -shared
ra2ise_so_LDADD = libra2ise.a

include plugin/model/local.mk
include plugin/solve/local.mk
include plugin/solve/bound.mk
include plugin/gcc/local.mk
include plugin/target/sizes.mk
include plugin/frame/local.mk
include plugin/select/local.mk
