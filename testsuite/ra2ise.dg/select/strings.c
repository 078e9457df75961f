/* String instructions are for -Oz alone.  */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-Oz" } */

void take(void) {
  register const int *from asm("esi");
  asm volatile("" : "=r"(from));
  const int word = *from;
  from++;
  asm volatile("" : : "a"(word), "r"(from));
}

__attribute__((optimize("Os"))) void give(int word) {
  register int *to asm("edi");
  asm volatile("" : "=r"(to), "+a"(word));
  *to = word;
  to++;
  asm volatile("" : : "r"(to));
}

/* { dg-final { scan-assembler {lodsl} } } */
/* { dg-final { scan-assembler-not {stos} } } */
