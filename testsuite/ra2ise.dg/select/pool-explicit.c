/* An explicit -fmerge-constants keeps every string mergeable. */
/* { dg-do compile { target rs6000 } } */
/* { dg-options "-fmerge-constants" } */

#include "pool.c"

/* { dg-final { scan-assembler-not {LANCHOR} } } */
