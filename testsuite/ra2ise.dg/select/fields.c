/* { dg-do compile { target m68k } } */
/* { dg-options "-m68020" } */

#include "fields.h"

/* { dg-final { scan-assembler {bfextu} } } */
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-tiler=none" field } } */
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-tiler=none" scaled } } */
