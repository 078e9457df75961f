/* More values of each wide or narrow type than there are registers, live across a call.  */
/* { dg-do run } */
/* { dg-options "-Wno-psabi" } */
/* { dg-additional-options "-msse2" { target i386 } } */
/* { dg-additional-options "-maltivec" { target rs6000 } } */
#include "pressure.h"

typedef int vector_t __attribute__((vector_size(16)));

#define TWELVE(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)
#define MAKE(i) __typeof__(unit) value##i = unit + cells[i];
#define FOLD(i) total += i % 2 ? value##i + value##i : -value##i;
#define DEFINE(name, type)                                                                         \
  OPAQUE static type name(type unit) {                                                             \
    volatile type cells[12] = {};                                                                  \
    type total = unit;                                                                             \
    cells[3] = unit;                                                                               \
    TWELVE(MAKE)                                                                                   \
    churn(0);                                                                                      \
    TWELVE(FOLD)                                                                                   \
    return total;                                                                                  \
  }

DEFINE(bytes, signed char)
DEFINE(halves, short)
DEFINE(pairs, long long)
DEFINE(floats, float)
DEFINE(doubles, double)
DEFINE(long_doubles, long double)
DEFINE(complexes, _Complex double)
DEFINE(vectors, vector_t)

int main(void) {
  const long double precise = 1 + 0x1p-58L;
  CHECK(bytes(-3) == -27 && halves(300) == 2700 && pairs(0x180000001LL) == 9 * 0x180000001LL);
  CHECK(floats(0.5f) == 4.5f && doubles(1 + 0x1p-40) == 9 + 9 * 0x1p-40);
  CHECK(long_doubles(precise) == 9 * precise && complexes(1 + 2i) == 9 + 18i);
  vector_t v = vectors((vector_t){1, 2, 3, 4});
  CHECK(v[0] == 9 && v[3] == 36);
  return 0;
}
