/* A value is computed again after a call, but only from inputs that have not changed.  */
/* { dg-do run } */
#include "../constructs/pressure.h"

int total;

OPAQUE int tally(int a, int b) { return total = total * 3 + a - b; }

OPAQUE int scaled(int n, int a, int b, int c) {
  const int m = n * 8;
  tally(m, n), tally(a, b), tally(c, a), tally(b, c);
  tally(n, m);
  return tally(m, a) + n + b + c;
}

OPAQUE int stepped(int n, int a, int b, int c) {
  const int m = n + 12;
  for (; n < 9; n++)
    tally(m, n), tally(a, b), tally(c, a);
  return m + n;
}

OPAQUE int loaded(int *cell, int a, int b, int c) {
  const int old = *cell;
  tally(a, b), tally(c, a), tally(b, c);
  return old + *cell + a + b + c;
}

int main(void) {
  CHECK(scaled(5, 1, 2, 3) == 8413);
  total = 0;
  CHECK(stepped(7, 1, 2, 3) == 28 && total == 2987);
  total = 1;
  CHECK(loaded(&total, 1, 2, 3) == 30);
  return 0;
}

/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=feedback" scaled { target rs6000 } } } */
