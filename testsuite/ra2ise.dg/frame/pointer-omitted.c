/* A function with few stack accesses is better off without a frame pointer. */
/* { dg-do compile { target ia32 } } */
int g(int);
int f(int x) { return g(x) + 1; }
/* { dg-final { scan-assembler-not {%ebp} } } */
