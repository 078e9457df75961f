/* -fno-function-cse keeps every call direct.  */
/* { dg-options "-fno-function-cse" } */
/* { dg-do compile { target { i386 || m68k } } } */

extern int next (void);

int
f (void)
{
  return next () && next () && next () && next () && next () && next () && next ();
}

/* { dg-final { scan-assembler-times {next} 7 } } */
