/* Code compiled for speed gets no slower sequence. */
/* { dg-do compile { target { ia32 || m68k } } } */
/* { dg-options "-O2" } */

#include "fields.h"

int one(void) { return 1; }

/* { dg-final { scan-assembler {movl\t\$1, %eax} { target ia32 } } } */
/* { dg-final { scan-assembler-not {bfextu|moveq #84} { target m68k } } } */
