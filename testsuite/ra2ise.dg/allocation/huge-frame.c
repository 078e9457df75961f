/* Offsets beyond 16 bits, which some targets cannot put in an address.  */
/* { dg-do run } */

__attribute__ ((noipa)) static int
touch (char *p, int n)
{
  p[0] = n;
  return n + 1;
}

__attribute__ ((noipa)) static int
f (int a, int b, int c, int i)
{
  char before[40000], after[40000];
  int x = touch (before + i, a), y = touch (after + i, b), z = touch (after + 39000, c);
  return x * before[i] + y * after[i] + z * after[39000] + a + b + c;
}

int
main (void)
{
  return f (1, 2, 3, 77) != 26;
}
