/* Functions with many shapes of frame and of call. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_unwind(void);

#define KEEP __attribute__((noipa))
#define EXPECT(condition) ((condition) ? (void)0 : abort())

/* A weak function may be replaced, so its callers must keep to the ABI. */
#define OUTSIDE __attribute__((weak, noipa))

struct triple {
  int a, b, c;
};

OUTSIDE int one(int a) { return (int)a64l("/") + a; }
OUTSIDE int two(int a, int b) { return one(a) * b; }
OUTSIDE int three(int a, int b, int c) {
  check_unwind();
  return two(a, b) - c;
}
OUTSIDE int six(int a, int b, int c, int d, int e, int f) { return three(a, b, c) + d * e - f; }
OUTSIDE double real(double x, int n, long double y) { return x * one(n) + y; }
OUTSIDE struct triple make(int a) { return (struct triple){a, one(a), two(a, a)}; }
OUTSIDE int take(int a, struct triple t) { return a + three(t.a, t.b, t.c); }
OUTSIDE void fill(int *p, int n) {
  for (int i = 0; i < n; ++i)
    p[i] = one(i);
}

OUTSIDE int sum(int n, ...) {
  va_list more;
  va_start(more, n);
  int total = 0;
  while (n--)
    total += one(va_arg(more, int));
  va_end(more);
  return total;
}

KEEP int straight(int x) { return one(x) + two(x, 2) + three(x, 2, 3) + six(1, 2, 3, 4, 5, x); }

KEEP int branches(int x, int y) {
  int r = one(x);
  for (int i = 0; i < y; ++i)
    switch (two(i, 1) % 5) {
    case 0: r += three(r, i, x); break;
    case 1: r -= one(i); continue;
    case 2: r ^= six(x, y, i, 1, 2, 3); /* Falls through. */
    case 3: r += two(x, i); break;
    default:
      if (one(r) > 100000)
        return -1;
    }
  return r;
}

KEEP int spills(int a, int b, int c, int d) {
  int e = one(a), f = two(b, e), g = three(c, e, f), h = one(d), i = two(h, g), j = one(i);
  return six(a + e, b + f, c + g, d + h, i, j) + a * b + c * d + e * f + g * h + i * j;
}

KEEP int large(int a, int b, int c) {
  int far[100], near[3], count;
  char text[200];
  fill(far, 100);
  fill(near, 3);
  fill(&count, 1);
  snprintf(text, sizeof text, "%d%d", near[a], far[b]);
  for (int i = 1; i <= c; ++i)
    count += three(near[i - 1], a, b) + a * b * c + text[i - 1] + (far - 1)[i];
  return count + near[0] + near[1] * near[2] + (int)strlen(text) + a + b + c;
}

KEEP int mixed(int x, long long wide) {
  const struct triple t = make(x);
  return (int)real(1.5, x, 2.0L) + two((int)(wide / x), t.c) + sum(3, x, t.a, t.b);
}

KEEP int in_place(int x) { return take(one(x), make(x)) + one(x); }

KEEP int dynamic(int n) {
  int values[n], last;
  fill(values, n);
  fill(&last, 1);
  return three(values[0], values[n - 1], last);
}

KEEP int aligned(int x) {
  int block[16] __attribute__((aligned(64)));
  fill(block, 16);
  EXPECT((size_t)one((int)((size_t)block & 63)) == 1);
  return two(block[x], x) + three(x, x, x);
}

KEEP int tail(int x, int y) {
  const int z = one(x);
  if (two(z, y) > 10)
    return two(z, x);
  return one(y + z);
}

int stepped_main(void) {
  EXPECT(straight(4) == 39);
  EXPECT(branches(3, 7) == 185);
  EXPECT(spills(1, 2, 3, 4) == 314);
  EXPECT(large(1, 50, 3) == 532);
  EXPECT(mixed(3, 30000000) == 120000033);
  EXPECT(in_place(2) == 9);
  EXPECT(dynamic(5) == 9);
  EXPECT(aligned(3) == 24);
  EXPECT(tail(3, 4) == 15);
  EXPECT(tail(0, 1) == 3);
  return 0;
}
