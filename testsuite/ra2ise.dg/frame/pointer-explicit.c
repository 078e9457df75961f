/* An explicit option is final, and so is an attribute that overrides it. */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-fno-omit-frame-pointer" } */
int g(int);
int kept(int x) { return g(x) + 1; }

__attribute__((optimize("omit-frame-pointer"))) void omitted(volatile int x) {
  x++, x++, x++, x++, x++, x++, x++, x++, g(x), g(x);
}

int kept_again(int x) { return g(x) + 2; }
/* { dg-final { scan-assembler-times {movl\t%esp, %ebp} 2 } } */
