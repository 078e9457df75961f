/* Slots far from the frame pointer are reached through the stack pointer. */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-fno-omit-frame-pointer" } */
void use(void *);

int f(void) {
  volatile int busy = 1;
  char buffer[1000];
  use(buffer);
  return busy + busy;
}
/* { dg-final { scan-assembler-not {-[0-9]{3,}\(%ebp\)} } } */
