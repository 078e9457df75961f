/* Work on the halves of a double word needs no help from reload, and no copies of the pair.  */
/* { dg-do run { target ilp32 } } */
/* { dg-options "-fdump-rtl-all" } */
typedef unsigned long long wide;

__attribute__ ((noipa)) wide
shift_and_flip (wide v)
{
  return (v << 1) ^ 0x1b;
}

__attribute__ ((noipa)) wide
mix (wide a, wide b, unsigned c)
{
  return ((a ^ b) + (wide) c * (unsigned) a) * (b | a);
}

int
main (void)
{
  return !(shift_and_flip (0x180000000) == 0x30000001b && mix (0x100000003, 5, 7) == 0x22000000bd);
}

/* { dg-final { scan-rtl-dump-not {;; illegal} "ra2ise" } } */
/* { dg-final { size-at-most 18 shift_and_flip { target m68k } } } */
