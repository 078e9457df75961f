/* A function that is called often is called through a register.  */
/* { dg-do compile { target { i386 || m68k } } } */

extern int next (void);

int
f (void)
{
  return next () && next () && next () && next () && next () && next () && next ();
}

/* { dg-final { scan-assembler-times {next} 1 } } */
