/* An argument that is live across calls and seldom read stays where the caller put it.  */
/* { dg-do compile { target { ia32 || m68k } } } */
/* { dg-options "-fdump-rtl-all -fomit-frame-pointer" } */

extern int step (void);

int
f (int limit)
{
  while (step () < 7)
    limit--;
  return limit;
}

/* { dg-final { scan-rtl-dump {backed by its home} "ra2ise" } } */
/* { dg-final { scan-assembler {subq.l #1,[0-9]+\(%sp\)} { target m68k } } } */
/* { dg-final { no-larger-than-stock f } } */
