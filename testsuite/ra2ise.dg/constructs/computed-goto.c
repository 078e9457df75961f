/* Edges that cannot be split, with values of several kinds live across them.  */
/* { dg-do run } */
#include "pressure.h"

OPAQUE static long long interpret(const char *program) {
  static void *const steps[] = {&&add, &&call, &&swap, &&halve, &&stop};
  long long a = 1, b = 1LL << 32;
  double scale = 64;
  BEGIN_PRESSURE
#define NEXT goto *steps[*program++ - '0']
  NEXT;
add:
  a += b;
  NEXT;
call:
  b += churn(3);
  NEXT;
swap:
  a ^= b, b ^= a, a ^= b;
  NEXT;
halve:
  scale /= 2;
  NEXT;
stop:
  END_PRESSURE
  return a + (int)scale;
}

int main(void) {
  CHECK(interpret("01323104") == (2LL << 32) + 23);
  return 0;
}
