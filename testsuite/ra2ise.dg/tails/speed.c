/* Code that is compiled for speed keeps its tails. */
/* { dg-options "-O2" } */

void record(int, int, int);
int count;

void f(int kind) {
  if (kind == 10)
    record(1, 123456, 2), ++count;
  else if (kind == 200)
    record(3, 123456, 4), ++count;
}

/* { dg-final { scan-assembler-times {\$123456} 2 { target i386 } } } */
/* { dg-final { scan-assembler-times {#123456} 2 { target m68k } } } */
/* { dg-final { scan-assembler-times {0xe240} 2 { target rs6000 } } } */
