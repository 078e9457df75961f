/* Pushing the address of a local does not cost the function its a6.  */
/* { dg-do compile { target m68k } } */
/* { dg-options "-fomit-frame-pointer -fplugin-arg-ra2ise-report=report.jsonl" } */

extern int fill (int, char *, int);

int
f (int n)
{
  char buffer[40];
  return fill (1, buffer + 3, n) + buffer[0];
}

/* { dg-final { scan-assembler-not {link|%fp|%a6} } } */
/* { dg-final { scan-file {"repairs":0} "report.jsonl" } } */
