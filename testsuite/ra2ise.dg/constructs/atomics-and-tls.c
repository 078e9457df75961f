/* Atomic operations and each model of thread-local storage.  */
/* { dg-do run } */
/* { dg-options "-fPIC" } */
#include "pressure.h"

__thread int general = 1;
static __thread int local[2] = {2, 3};
__thread int initial __attribute__((tls_model("initial-exec"))) = 4;
__thread int fixed __attribute__((tls_model("local-exec"))) = 5;

OPAQUE static int threads(int i) {
  BEGIN_PRESSURE
  local[i] += churn(general) + initial;
  fixed += churn(local[0]);
  END_PRESSURE
  return general + local[1] + initial + fixed;
}

OPAQUE static void atomics(int *word, char *byte, long long *wide) {
  int expected = 3;
  BEGIN_PRESSURE
  CHECK(!__atomic_compare_exchange_n(word, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
  CHECK(__atomic_fetch_nand(word, expected + 1, __ATOMIC_SEQ_CST) == 6 && *word == ~6);
  CHECK(__atomic_add_fetch(byte, expected, __ATOMIC_ACQ_REL) == 7);
  CHECK(__atomic_exchange_n(byte, 2, __ATOMIC_SEQ_CST) == 7 && *byte == 2);
#ifdef __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8
  CHECK(__atomic_fetch_add(wide, expected, __ATOMIC_SEQ_CST) == 0xffffffffLL);
  CHECK(__atomic_load_n(wide, __ATOMIC_SEQ_CST) == 0x100000005LL);
#endif
  END_PRESSURE
}

int main(void) {
  int word = 6;
  char byte = 1;
  long long wide = 0xffffffffLL;
  CHECK(threads(1) == 1 + 8 + 4 + 7);
  atomics(&word, &byte, &wide);
  return 0;
}
