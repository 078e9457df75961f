# Where the corpus is, or is set up on first use. Several builds can share one.
CORPUS = $(abs_builddir)/corpus

unit_tests_SOURCES = \
  testsuite/unit/arguments.cc \
  testsuite/unit/block-order.cc \
  testsuite/unit/bound-test.cc \
  testsuite/unit/execute.cc testsuite/unit/execute.h \
  testsuite/unit/generator.cc testsuite/unit/generator.h \
  testsuite/unit/labelling.cc \
  testsuite/unit/odd-problems.cc testsuite/unit/odd-problems.h \
  testsuite/unit/problem-text.cc \
  testsuite/unit/progressive-test.cc \
  testsuite/unit/solver-test.cc
unit_tests_LDADD = libra2ise.a -lgtest_main -lgtest -lpthread

# DejaGnu runs every kind of test, so that there is one summary. Its exit status overlooks errors
# in the tests themselves.
if WITH_TESTS
check_PROGRAMS += unit-tests
check-local: $(check_PROGRAMS)
	runtest --tool ra2ise --srcdir $(abs_srcdir)/testsuite CORPUS=$(CORPUS) $(RUNTESTFLAGS)
	@! grep -E '^(ERROR|UNRESOLVED)' ra2ise.sum
else
check-local:
	$(error configured with --disable-tests)
endif

CLEANFILES += ra2ise.log ra2ise.sum
EXTRA_DIST += testsuite/config testsuite/lib \
  $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/testsuite/ra2ise.*))

clean-local:
	rm -rf corpus testsuite/scratch
