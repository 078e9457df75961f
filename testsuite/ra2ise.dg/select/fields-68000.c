/* The assembler refuses any instruction that the CPU lacks. */
/* { dg-do assemble { target m68k } } */
/* { dg-options "-Oz -m68000" } */

#include "fields.h"
#include "hazards.c"

/* { dg-final { scan-assembler-not {bfext} } } */
