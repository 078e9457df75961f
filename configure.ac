AC_INIT([ra2ise], [0.1.0])
AC_CONFIG_SRCDIR([plugin/plugin.cc])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects no-define tar-ustar -Wall -Wno-portability -Wno-override])
AM_SILENT_RULES([yes])
: ${CXXFLAGS=-O2}
AC_PROG_CXX
AC_PROG_RANLIB
AC_SUBST([ARFLAGS], [cr])
AM_PROG_AR
AC_LANG([C++])

dnl RA2ISE_MISSING(WHAT, PACKAGE)
AC_DEFUN([RA2ISE_MISSING], [AC_MSG_ERROR([$1 is missing: install the package $2])])

dnl RA2ISE_HEADER(HEADER, PACKAGE) only preprocesses, because large headers compile slowly.
AC_DEFUN([RA2ISE_HEADER],
  [AC_MSG_CHECKING([for $1])
   AC_PREPROC_IFELSE([AC_LANG_SOURCE([@%:@include <$1>])],
     [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); RA2ISE_MISSING([$1], [$2])])])

dnl RA2ISE_PROGRAM(PROGRAM, PACKAGE)
AC_DEFUN([RA2ISE_PROGRAM],
  [AS_IF([command -v $1 >/dev/null], [], [RA2ISE_MISSING([$1], [$2])])])

AC_ARG_WITH([gcc],
  [AS_HELP_STRING([--with-gcc=COMPILER], [the compiler that will load the plugin (default: gcc)])],
  [TARGET_GCC=$withval], [TARGET_GCC=gcc])
AC_ARG_ENABLE([tests],
  [AS_HELP_STRING([--disable-tests], [do without `make check' and the packages that it needs])],
  [], [enable_tests=yes])
AC_ARG_ENABLE([pch],
  [AS_HELP_STRING([--enable-pch], [build faster with precompiled headers (needs g++)])])

dnl The solver's vectors are 32 bytes. Loading one that was copied in halves stalls the processor.
AC_SUBST([SOLVER_CXXFLAGS])
for flag in -mmove-max=256 -mstore-max=256 -fpeel-loops -fvect-cost-model=dynamic; do
  saved_flags=$CXXFLAGS
  CXXFLAGS="$CXXFLAGS -Werror $flag"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([])], [SOLVER_CXXFLAGS="$SOLVER_CXXFLAGS $flag"])
  CXXFLAGS=$saved_flags
done

dnl The compiler that will load the plugin.
AC_MSG_CHECKING([the target of $TARGET_GCC])
TARGET_MACHINE=`$TARGET_GCC -dumpmachine` ||
  AC_MSG_ERROR([cannot run $TARGET_GCC: name an installed GCC with --with-gcc])
AC_MSG_RESULT([$TARGET_MACHINE])
AS_CASE([$TARGET_MACHINE],
  [i?86-*|x86_64-*], [TARGET_ARCH=i386 EMULATOR=],
  [m68k-*], [TARGET_ARCH=m68k EMULATOR=qemu-m68k],
  [powerpc-*], [TARGET_ARCH=rs6000 EMULATOR='qemu-ppc -cpu 7400'],
  [AC_MSG_ERROR([no tables for $TARGET_MACHINE: the targets are i386, x86-64, m68k and powerpc])])
GCC_MAJOR=`$TARGET_GCC -dumpversion | cut -d. -f1`
AS_IF([test "$GCC_MAJOR" -lt 12], [AC_MSG_ERROR([$TARGET_GCC is older than GCC 12])])
TARGET_GXX=`echo "$TARGET_GCC" | sed 's,gcc\([[^/]]*\)$,g++\1,'`
GCC_PLUGIN_DIR=`$TARGET_GCC -print-file-name=plugin`
AS_IF([test "$TARGET_MACHINE" = "`$CXX -dumpmachine`"], [cross=], [cross=-$TARGET_MACHINE])
AS_IF([test -f "$GCC_PLUGIN_DIR/include/gcc-plugin.h"], [],
  [RA2ISE_MISSING([gcc-plugin.h for $TARGET_GCC], [gcc-$GCC_MAJOR-plugin-dev$cross])])

AC_ARG_WITH([plugindir],
  [AS_HELP_STRING([--with-plugindir=DIR], [install the plugin in DIR (default: the compiler's own)])],
  [plugindir=$withval], [plugindir=$GCC_PLUGIN_DIR])

dnl GCC hands the name in -fplugin=ra2ise.so to dlopen, which does not search the plugin directory.
dnl It does search the compiler's lib directory, which cross compilers share, so only the compiler
dnl that answers to "gcc" gets a link there.
AS_IF([test "$plugindir" = "`gcc -print-file-name=plugin`"],
  [loaderdir=`cd "$plugindir/../../../.." && pwd`])

RA2ISE_HEADER([gmp.h], [libgmp-dev])
RA2ISE_HEADER([nlohmann/json.hpp], [nlohmann-json3-dev])
AC_SEARCH_LIBS([glp_create_prob], [glpk], [], [RA2ISE_MISSING([GLPK], [libglpk-dev])])

AS_IF([test "$enable_tests" = yes],
  [RA2ISE_HEADER([gtest/gtest.h], [libgtest-dev])
   RA2ISE_PROGRAM([runtest], [dejagnu])
   RA2ISE_PROGRAM([python3], [python3])
   RA2ISE_PROGRAM([gdb-multiarch], [gdb-multiarch])
   RA2ISE_PROGRAM([csmith], [csmith])
   RA2ISE_PROGRAM([$TARGET_GXX], [g++-$GCC_MAJOR$cross])
   AS_IF([test -n "$EMULATOR"], [RA2ISE_PROGRAM([${EMULATOR%% *}], [qemu-user])])
   AS_CASE([$TARGET_MACHINE], [x86_64-*],
     [dnl A compiler without 32-bit libraries of its own borrows those of the system's compiler.
      AC_MSG_CHECKING([how $TARGET_GCC builds 32-bit programs])
      libgcc32=`$CXX -m32 -print-libgcc-file-name`
      libc32=`$CXX -m32 -print-file-name=crt1.o`
      borrowed="--sysroot=/ -B`dirname $libgcc32` -B`dirname $libc32`"
      headers="-idirafter/usr/include/`$CXX -print-multiarch`"
      printf '#include <errno.h>\nint main(void) { return errno; }\n' > conftest.c
      for flags in "-m32" "-m32 $headers" "-m32 $headers $borrowed"; do
        AS_IF([$TARGET_GCC $flags conftest.c -o conftest 2>&AS_MESSAGE_LOG_FD],
          [M32_FLAGS=$flags; break])
      done
      AC_MSG_RESULT([$M32_FLAGS])
      AS_IF([test -z "$M32_FLAGS"],
        [RA2ISE_MISSING([the 32-bit C library], [g++-`$CXX -dumpversion`-multilib])])])])

AC_SUBST([plugindir])
AC_SUBST([loaderdir])
AC_SUBST([TARGET_GCC])
AC_SUBST([TARGET_GXX])
AC_SUBST([GCC_MAJOR])
AC_SUBST([GCC_PLUGIN_DIR])
AC_SUBST([TARGET_MACHINE])
AC_SUBST([TARGET_ARCH])
AC_SUBST([EMULATOR])
AC_SUBST([M32_FLAGS])
AM_CONDITIONAL([ARCH_I386], [test $TARGET_ARCH = i386])
AM_CONDITIONAL([ARCH_M68K], [test $TARGET_ARCH = m68k])
AM_CONDITIONAL([ARCH_RS6000], [test $TARGET_ARCH = rs6000])
AM_CONDITIONAL([PCH], [test "$enable_pch" = yes])
AM_CONDITIONAL([WITH_TESTS], [test "$enable_tests" = yes])

AC_CONFIG_FILES([Makefile site.exp:testsuite/site.exp.in])
AC_OUTPUT
