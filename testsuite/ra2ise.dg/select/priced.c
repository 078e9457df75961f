/* The allocator knows that a tile can do this logic in two bytes on %al, and in three on the other
   byte registers, where the machine description offers five and six.  */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-fdump-rtl-all" } */
void
f (unsigned *p, unsigned *q)
{
  *q = (*p & ~0x80u) + 1;
}

/* { dg-final { scan-assembler {andb\t\$127, %al} } } */
/* { dg-final { scan-rtl-dump {;; +2 [^\n]*&0xffffffffffffff7f} "ra2ise" } } */
