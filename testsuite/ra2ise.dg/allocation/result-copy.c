/* Copying a result out of its register is not free, so the constant goes elsewhere.  */
/* { dg-do compile { target m68k } } */
int get (void);

int
f (int *p)
{
  int x = get ();
  if (x == 5)
    *p = 0;
  return x;
}

/* { dg-final { scan-assembler-not {move.l %d.,%[ad].} } } */
