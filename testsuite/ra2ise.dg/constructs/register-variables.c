/* A global register variable is never borrowed, and a local one is in place at its asm.  */
/* { dg-do run } */
#if defined __m68k__
#define GLOBAL "a4"
#define LOCAL "d3"
#define READ_LOCAL "move.l %%d3,%0"
#elif defined __powerpc__
#define GLOBAL "r25"
#define LOCAL "r7"
#define READ_LOCAL "mr %0,7"
#else
#define GLOBAL "ebx"
#define LOCAL "esi"
#define READ_LOCAL "movl %%esi,%0"
#endif

register int counter asm(GLOBAL);

#include "pressure.h"

OPAQUE static void count(void) { counter += churn(2); }

OPAQUE static int read_local(int a) {
  int result;
  BEGIN_PRESSURE
  register int local asm(LOCAL) = a * 3;
  asm volatile(READ_LOCAL : "=r"(result) : "r"(local));
  END_PRESSURE
  return result + a;
}

int main(void) {
  BEGIN_PRESSURE
  counter = 5;
  int before = counter;
  count();
  CHECK(read_local(counter) == 28);
  count();
  END_PRESSURE
  CHECK(before == 5 && counter == 9);
  __builtin_exit(0);
}
