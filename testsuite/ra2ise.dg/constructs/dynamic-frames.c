/* alloca, variable-length arrays and locals that need more alignment than the stack has.  */
/* { dg-do run } */
#include "pressure.h"

OPAQUE static int fill(char *bytes, int size, int a, int b, int c, int d, int e, int f, int g) {
  __builtin_memset(bytes, size, size);
  return churn(a + b + c + d + e + f + g);
}

OPAQUE static int grow(int count) {
  int sum = 0;
  char *first = __builtin_alloca(count);
  BEGIN_PRESSURE
  fill(first, count, 0, 0, 0, 0, 0, 0, 0);
  for (int size = 1; size < count; size += 7) {
    char array[size];
    sum += fill(array, size, 1, 2, 3, 4, 5, 6, size) - array[size - 1];
  }
  END_PRESSURE
  return sum + first[count - 1];
}

OPAQUE static int aligned(int a, int b, int c, int d, int e, int f, int g, int h, int last) {
  _Alignas(64) char block[40];
  BEGIN_PRESSURE
  CHECK(churn((long)block) % 64 == 0);
  int sum = fill(block, sizeof block, a, b, c, d, e, f, g);
  END_PRESSURE
  return sum + block[39] + h * last;
}

int main(void) {
  CHECK(grow(30) == 5 * 21 + 30);
  CHECK(aligned(1, 2, 3, 4, 5, 6, 7, 8, 9) == 28 + 40 + 72);
  return 0;
}
