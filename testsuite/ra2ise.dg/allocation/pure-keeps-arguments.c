/* The caller of a pure function may reuse the arguments that it pushed.  */
/* { dg-do compile { target { ia32 || m68k } } } */
/* { dg-options "-fdump-rtl-all" } */

extern int peek (int) __attribute__ ((pure));

__attribute__ ((pure)) int
f (int n)
{
  while (peek (n))
    n++;
  return n;
}

/* { dg-final { scan-rtl-dump {backed by} "ra2ise" } } */
/* { dg-final { scan-rtl-dump-not {backed by its home} "ra2ise" } } */
