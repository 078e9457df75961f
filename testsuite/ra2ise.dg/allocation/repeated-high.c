/* The high half of an address is loaded once for all branches.  */
/* { dg-do compile { target rs6000 } } */
/* { dg-options "-fplugin-arg-ra2ise-disable=frame-pointer,slot-layout,stack-depth,saves,tails,tiles,late-tiles" } */

extern int level, peak;

void
f (int a, int b)
{
  if (a > 0)
    {
      level = a;
      if (b > 3)
        peak = b;
    }
  else if (b > 0)
    {
      peak = a;
      level = b + 1;
    }
  else if (a < b)
    level += 2;
}

/* { dg-final { scan-assembler-times {level@ha} 1 } } */
