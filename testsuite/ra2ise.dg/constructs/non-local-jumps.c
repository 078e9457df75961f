/* setjmp, its built-in cousin, and a goto out of a nested function.  */
/* { dg-do run } */
#include "pressure.h"
#include <setjmp.h>

static jmp_buf buffer;
static void *builtin_buffer[5];

OPAQUE static void leave(int value) { longjmp(buffer, churn(value)); }

OPAQUE static void leave_builtin(void) {
  churn(0);
  __builtin_longjmp(builtin_buffer, 1);
}

/* The values that die on the first path must keep their slots for the second.  */
OPAQUE static int library(int a) {
  BEGIN_PRESSURE
  if (setjmp(buffer)) {
    END_PRESSURE
    return a;
  }
  {
    BEGIN_PRESSURE
    churn(0);
    END_PRESSURE
  }
  leave(1);
  return 0;
}

OPAQUE static int builtin(int a) {
  BEGIN_PRESSURE
  if (!__builtin_setjmp(builtin_buffer))
    leave_builtin();
  END_PRESSURE
  return a;
}

OPAQUE static int nested(int a) {
  __label__ out;
  int sum = 0;
  BEGIN_PRESSURE
  OPAQUE void add(int n) {
    sum += churn(n) * a;
    if (n == 3)
      goto out;
  }
  for (int i = 0; i < 9; i++)
    add(i);
out:
  END_PRESSURE
  return sum;
}

int main(void) {
  BEGIN_PRESSURE
  CHECK(library(7) == 7 && builtin(8) == 8 && nested(5) == 30);
  END_PRESSURE
  return 0;
}
