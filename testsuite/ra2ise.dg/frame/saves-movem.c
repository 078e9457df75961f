/* The movem that saves registers also makes room for an argument, and its partner frees it. */
/* { dg-do compile { target m68k } } */
int test(int);

void f(int a, int b, int c) {
  while (test(a) && test(b) && test(c))
    a += b, b += c, c += a;
}
/* { dg-final { scan-assembler {movem} } } */
/* { dg-final { scan-assembler-not {,%sp\n} } } */
