/* An attribute holds for its function alone. */
/* { dg-do compile { target ia32 } } */
int g(int);
int before(int x) { return g(x) + 1; }
__attribute__((optimize("no-omit-frame-pointer"))) int kept(int x) { return g(x) + 2; }
int after(int x) { return g(x) + 3; }
/* { dg-final { scan-assembler-times {movl\t%esp, %ebp} 1 } } */
/* { dg-final { scan-assembler {kept:[^:]*:?[^:]*movl\t%esp, %ebp} } } */
