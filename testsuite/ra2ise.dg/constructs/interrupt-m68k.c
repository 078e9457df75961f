/* An interrupt handler keeps every register.  rte is privileged, so the test assembles it as a
   return that first drops the status word.  */
/* { dg-do run { target m68k } } */
#include "pressure.h"

asm(".macro rte\n\taddq.l #2,%sp\n\trts\n.endm");

static volatile int interrupts;

__attribute__((interrupt_handler, used)) static void handler(void) {
  BEGIN_PRESSURE
  interrupts += 100;
  END_PRESSURE
}

__attribute__((interrupt_handler, used)) static void small_handler(void) {
  interrupts = interrupts * 3 + 77;
}

#define INTERRUPT(name) "pea 1f\n\tclr.w -(%%sp)\n\tjmp " #name "\n1:\t"

int main(void) {
  register int d0 asm("d0") = 1, d1 asm("d1") = 2, d2 asm("d2") = 3;
  register int a0 asm("a0") = 4, a1 asm("a1") = 5, a2 asm("a2") = 6;
  asm volatile(INTERRUPT(handler) INTERRUPT(small_handler)
               : "+r"(d0), "+r"(d1), "+r"(d2), "+r"(a0), "+r"(a1), "+r"(a2));
  CHECK(d0 == 1 && d1 == 2 && d2 == 3 && a0 == 4 && a1 == 5 && a2 == 6 && interrupts == 377);
  return 0;
}
