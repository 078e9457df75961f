/* glibc's _mcount reads through %a6, also where GCC sets up no frame.  */
/* { dg-do compile { target m68k } } */
/* { dg-options "-pg" } */
int g (int, int, int);

int
f (int *p)
{
  int a = p[0], b = p[1], c = p[2], d = p[3], e = p[4], h = p[5], i = p[6], j = p[7], k = p[8];
  int l = p[9], m = p[10];
  g (a, b, c), g (d, e, h), g (i, j, k), g (l, m, a);
  return g (b + c, d + e, h + i) + j + k + l + m;
}

/* { dg-final { scan-assembler-not {,%(a6|fp)\n} } } */
