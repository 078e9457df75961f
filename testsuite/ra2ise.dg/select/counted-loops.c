/* Loops that count down make each trip exactly once.  */
/* { dg-do run } */
/* { dg-additional-options "-save-temps" } */
#include "../constructs/pressure.h"

short row[300];

#define FILL(N)                                                                                    \
  OPAQUE void fill_##N(short *to, short value) {                                                   \
    for (int i = 0; i < N; i++)                                                                    \
      to[i] += value;                                                                              \
  }
FILL(9) FILL(40) FILL(128) FILL(129)

OPAQUE unsigned repeat(unsigned count, volatile unsigned *step) {
  unsigned sum = 0;
  while (count--)
    sum += *step;
  return sum;
}

int main(void) {
  fill_9(row, 1), fill_40(row, 2), fill_128(row, 4), fill_129(row, 8);
  for (int i = 0; i < 300; i++)
    CHECK(row[i] == (i < 9) + 2 * (i < 40) + 4 * (i < 128) + 8 * (i < 129));
  unsigned one = 1;
  CHECK(repeat(0, &one) == 0 && repeat(0x10001, &one) == 0x10001);
  return 0;
}

/* { dg-final { scan-assembler {moveq #39,} { target m68k } } } */
/* { dg-final { scan-assembler-not {dbra[^\n]*\n\s*clr} { target m68k } } } */
