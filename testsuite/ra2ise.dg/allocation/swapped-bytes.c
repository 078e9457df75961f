/* A byte swap stays part of its access, whatever the address.  */
/* { dg-do run } */
/* { dg-additional-options "-save-temps" } */
#include "../constructs/pressure.h"

typedef unsigned long long u64;

OPAQUE u64 field(const u64 *record) { return __builtin_bswap64(record[3]); }

OPAQUE void copy(u64 *to, const u64 *from, int count) {
  for (int i = 0; i < count; i++)
    to[i] = __builtin_bswap64(__builtin_bswap64(from[i]) + 1);
}

OPAQUE unsigned sum(const unsigned *words, int count) {
  unsigned total = 0;
  while (count--)
    total += __builtin_bswap32(*++words);
  return total;
}

int main(void) {
  u64 from[4] = {0, 1ULL << 56, 2ULL << 56, 3ULL << 56}, to[4];
  const unsigned words[] = {9, 1 << 24, 2 << 24};
  copy(to, from, 4);
  CHECK(to[0] == 1ULL << 56 && field(to) == 4 && sum(words, 2) == 3);
  return 0;
}

/* { dg-final { scan-assembler-not {rlwimi} { target rs6000 } } } */
