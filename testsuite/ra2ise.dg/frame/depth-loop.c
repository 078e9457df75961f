/* Calls in different blocks reuse the same argument space. */
/* { dg-do assemble { target { ia32 || m68k } } } */
int one(int);
int three(int, int, int);

int f(int n) {
  while (one(n))
    if (three(n, n, n) && one(n))
      n = three(n, 0, n);
  return n;
}
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=stack-depth" f } } */
