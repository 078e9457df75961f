AC_INIT([ra2ise], [0.1.0])
AC_CONFIG_SRCDIR([plugin/gcc/plugin.cc])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects no-define -Wall -Wno-portability])
AM_SILENT_RULES([yes])
: ${CXXFLAGS=-O2}
AC_PROG_CXX
AC_PROG_RANLIB
AC_SUBST([ARFLAGS], [cr])
AM_PROG_AR
AC_LANG([C++])

AC_ARG_WITH([gcc],
  [AS_HELP_STRING([--with-gcc=COMPILER], [the compiler that will load the plugin (default: gcc)])],
  [TARGET_GCC=$withval], [TARGET_GCC=gcc])
GCC_PLUGIN_DIR=`$TARGET_GCC -print-file-name=plugin`
TARGET_MACHINE=`$TARGET_GCC -dumpmachine`
AS_CASE([$TARGET_MACHINE],
  [i?86-*|x86_64-*], [TARGET_ARCH=i386],
  [m68k-*], [TARGET_ARCH=m68k],
  [powerpc-*], [TARGET_ARCH=rs6000],
  [AC_MSG_ERROR([no tables for $TARGET_MACHINE])])
AC_SUBST([TARGET_GCC])
AC_SUBST([GCC_PLUGIN_DIR])
AC_SUBST([TARGET_MACHINE])
AC_SUBST([TARGET_ARCH])
AM_CONDITIONAL([ARCH_I386], [test $TARGET_ARCH = i386])
AM_CONDITIONAL([ARCH_M68K], [test $TARGET_ARCH = m68k])
AM_CONDITIONAL([ARCH_RS6000], [test $TARGET_ARCH = rs6000])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
