/* The fields of one global are reached from a register.  */
/* { dg-do compile { target { ia32 || m68k } } } */

extern struct { int head, tail, count, flags, errors; } dev;

void
f (int n)
{
  dev.head += n;
  dev.count -= n;
  if (dev.head > dev.tail)
    {
      dev.flags |= 4;
      dev.errors++;
      dev.head = dev.tail;
    }
}

/* { dg-final { scan-assembler-times {dev} 1 } } */
/* { dg-final { smaller-than-stock f } } */
