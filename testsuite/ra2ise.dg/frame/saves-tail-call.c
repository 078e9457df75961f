/* One instruction restores the registers before a tail call. */
/* { dg-do run } */
__attribute__((noipa)) int next(int x) { return x + 1; }

__attribute__((noipa)) int f(int a, int b, int c) {
  const int d = next(a);
  return next(next(b) * a + b * d + c);
}

int main(void) {
  volatile int seed = 2;
  const int a = seed, b = seed + 1, c = seed + 3;
  return f(a, b, c) != 23 || f(c, a, b) + a + b + c != 41;
}
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=saves" f { target rs6000 } } } */
