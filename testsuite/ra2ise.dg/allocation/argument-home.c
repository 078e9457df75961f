/* An argument that is live across calls and seldom read stays where the caller put it.  */
/* { dg-do compile { target { ia32 || m68k } } } */
/* { dg-options "-fdump-rtl-all" } */

extern int step (void);

int
f (int limit)
{
  while (step () < limit)
    limit--;
  return limit;
}

/* { dg-final { scan-rtl-dump {backed by its home} "ra2ise" } } */
/* { dg-final { scan-assembler-not {%e(bx|si|di)|%[da][2-5]} } } */
