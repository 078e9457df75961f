/* A register that an instruction only needs as a scratch must be saved like any other.  */
/* { dg-do run } */
#include "pressure.h"

OPAQUE unsigned long long add(unsigned long long a) { return a + 0xfe4f863e22939da1ULL; }

int main(void) {
  BEGIN_PRESSURE
  unsigned long long (*volatile unknown)(unsigned long long) = add;
  CHECK(unknown(1) == 0xfe4f863e22939da2ULL);
  END_PRESSURE
  return 0;
}
