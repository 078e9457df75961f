/* Varargs, structures by value, and sibling calls that overwrite their own stack arguments.  */
/* { dg-do run } */
#include "pressure.h"
#include <stdarg.h>

struct triple {
  char a;
  long long b;
  short c;
};

OPAQUE static long long sum(int count, ...) {
  va_list list;
  long long total = 0;
  BEGIN_PRESSURE
  va_start(list, count);
  while (count--) {
    total += churn(va_arg(list, int));
    total += va_arg(list, long long);
    total += (int)va_arg(list, double);
    total += va_arg(list, struct triple).c;
  }
  va_end(list);
  END_PRESSURE
  return total;
}

OPAQUE static struct triple rotate(struct triple t) {
  return (struct triple){churn(t.c), t.a, t.b};
}

OPAQUE static int digits(int a, int b, int c, int d, int e, int f, int g, int h, int i) {
  return a + 10 * (b + 10 * (c + 10 * (d + 10 * (e + 10 * (f + 10 * (g + 10 * (h + 10 * i)))))));
}

OPAQUE static int reverse(int a, int b, int c, int d, int e, int f, int g, int h, int i) {
  BEGIN_PRESSURE
  churn(0);
  END_PRESSURE
  return digits(i, h, g, f, e, d, c, b, a);
}

int main(void) {
  struct triple t = {1, 2, 3};
  CHECK(sum(2, 1, 1LL << 40, 2.5, t, 4, -1LL, 8.0, rotate(t)) == (1LL << 40) + 19);
  CHECK(reverse(1, 2, 3, 4, 5, 6, 7, 8, 9) == 123456789);
  return 0;
}
