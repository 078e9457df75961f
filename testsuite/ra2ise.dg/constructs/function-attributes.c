/* Neighbours with different optimisation levels, instruction sets and calling conventions.  */
/* { dg-do run } */
#include "pressure.h"

#define DEFINE(name, ...)                                                                          \
  OPAQUE __attribute__((__VA_ARGS__)) static int name(int a, int b, double c) {                    \
    BEGIN_PRESSURE                                                                                 \
    a += churn(b) * c;                                                                             \
    END_PRESSURE                                                                                   \
    return a - b;                                                                                  \
  }

DEFINE(unoptimised, optimize("O0"))
DEFINE(fast, optimize("O3"), hot)
DEFINE(framed, optimize("no-omit-frame-pointer"))
DEFINE(frameless, optimize("omit-frame-pointer"), cold)
#if defined __i386__
DEFINE(other_cpu, target("sse2,fpmath=sse"))
DEFINE(other_convention, regparm(2), stdcall)
#elif defined __x86_64__
DEFINE(other_cpu, target("fpmath=387"))
DEFINE(other_convention, ms_abi)
#elif defined __powerpc__
DEFINE(other_cpu, target("no-update"))
DEFINE(other_convention, longcall)
#else
DEFINE(other_cpu, used)
DEFINE(other_convention, used)
#endif

int main(void) {
  BEGIN_PRESSURE
  CHECK(unoptimised(1, 2, 3) == 5 && fast(1, 2, 3) == 5);
  CHECK(framed(1, 2, 3) == 5 && frameless(1, 2, 3) == 5);
  CHECK(other_cpu(1, 2, 3) == 5 && other_convention(1, 2, 3) == 5);
  END_PRESSURE
  return 0;
}
