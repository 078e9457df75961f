/* The saved registers run down from r31 without a gap, whichever the search came upon.  */
/* { dg-do compile { target rs6000 } } */
/* { dg-options "-fplugin-arg-ra2ise-effort=2" } */

extern int g (int);

int
f (int a, int b, int c)
{
  return g (a) * a + g (b) * b + g (c) * c;
}

/* { dg-final { scan-assembler {_restgpr_2[89]_x} } } */
