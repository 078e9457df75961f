/* A tail that started between two pushes would cost the function its spare register. */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-fomit-frame-pointer" } */

int f(int, int, int, int), g(int), h(int);

int both(int kind, int x) {
  if (kind)
    x = f(100000, 200000, g(x), 1);
  else
    x = f(100000, 200000, 7, h(x) + h(2));
  return x + 1;
}

/* { dg-final { scan-assembler-not {movl\t%esp, %ebp} } } */
