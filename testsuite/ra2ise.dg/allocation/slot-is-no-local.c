/* A copy between a spilled value and a local is not taken for a copy to itself, at any offset.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-ra2ise-scramble=7" } */

__attribute__ ((noipa)) static int
sum (const int *p, int n)
{
  int total = 0;
  while (n--)
    total += p[n] * (n + 1);
  return total;
}

#define EACH(F) F (0) F (1) F (2) F (3) F (4) F (5) F (6) F (7) F (8) F (9) F (10) F (11) \
  F (12) F (13) F (14) F (15) F (16) F (17) F (18) F (19) F (20) F (21) F (22) F (23)
#define MAKE(i) int v##i = sum (&seed, 1) + i;
#define STORE(i) local[i] = v##i;

int
main (void)
{
  int seed = 1, local[24];
  EACH (MAKE)
  EACH (STORE)
  if (sum (local, 24) != 4900)
    __builtin_abort ();
  return 0;
}
