/* An interrupt handler keeps every register, and a naked function gets no frame.  */
/* { dg-do run { target ia32 } } */
/* { dg-options "-mgeneral-regs-only" } */
#include "pressure.h"

static volatile int interrupts;

__attribute__((interrupt, used)) static void handler(void *frame) {
  BEGIN_PRESSURE
  interrupts += 1000;
  END_PRESSURE
}

OPAQUE __attribute__((naked)) static int second(int a, int b) { asm("movl 8(%esp),%eax; ret"); }

int main(void) {
  int a = 1, b = 2, c = 3, d = 4, e = 5, f = 6;
  asm volatile("pushfl; pushl %%cs; call handler"
               : "+a"(a), "+b"(b), "+c"(c), "+d"(d), "+S"(e), "+D"(f));
  CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && interrupts == 1000);
  CHECK(second(7, 8) == 8);
  return 0;
}
