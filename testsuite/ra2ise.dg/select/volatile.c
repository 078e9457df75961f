/* Volatile accesses keep their number, width and order. */
/* { dg-do compile { target { ia32 || m68k } } } */
/* { dg-options "-Oz" } */

void set_bit(volatile unsigned *r) { *r |= 0x400; }

void clear(volatile unsigned *r) { r[1] = 0, r[1] = 0; }

int read_pair(volatile int *r) { return r[0] + r[1] + r[2]; }

void unused(volatile int *r) { (void)r[25], (void)r[25]; }

/* { dg-final { scan-assembler-not {orb[^\n]*\(} { target ia32 } } } */
/* { dg-final { scan-assembler-times {\tmovl\t100\(} 2 { target ia32 } } } */
/* { dg-final { scan-assembler-not {movem|bset[^\n]*\(} { target m68k } } } */
/* { dg-final { scan-assembler-times {move\.l 100\(} 2 { target m68k } } } */
