/* More live values than any target has registers, so that a construct meets spills.  */
#define EACH(f)                                                                                    \
  f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11) f(12) f(13) f(14) f(15) f(16)      \
      f(17) f(18) f(19) f(20) f(21) f(22) f(23) f(24) f(25) f(26) f(27) f(28) f(29) f(30) f(31)
#define SQUARE(i) i *i + 1,
#define LOAD(i) int live##i = squares[i];
#define VERIFY(i) CHECK(live##i == i * i + 1);

#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())
#define OPAQUE __attribute__((noipa))
#define BEGIN_PRESSURE EACH(LOAD)
#define END_PRESSURE EACH(VERIFY)

static volatile int squares[] = {EACH(SQUARE)};

/* Overwrites the registers that a callee may.  */
OPAQUE static int churn(int result) {
  BEGIN_PRESSURE
  END_PRESSURE
  return result;
}
