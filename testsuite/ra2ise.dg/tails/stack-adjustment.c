/* Paths that pop different amounts share no adjustment, since its size must stay a constant.  */
/* { dg-do compile { target { ia32 || m68k } } } */
/* { dg-options "-fomit-frame-pointer" } */
void three (int, int, int), six (int, int, int, int, int, int), nine (int, int, int, int, int, int, int, int, int);

void
f (int *p, int n)
{
  while (n--)
    if (p[n] > 3)
      three (n, n, n);
    else if (p[n] < 0)
      six (n, n, n, n, n, n);
    else
      nine (n, n, n, n, n, n, n, n, n);
}

/* { dg-final { scan-assembler-not {link|%e[a-d]x, %esp|add.l %[ad].,%sp} } } */
