/* An explicit option survives link-time optimisation: the caller's frame is next in the chain. */
/* { dg-do run { target ia32 } } */
/* { dg-options "-flto -fno-omit-frame-pointer" } */
void **frame_of_caller(void);
__asm__(".text\n.globl frame_of_caller\nframe_of_caller: movl %ebp, %eax\nret");

__attribute__((noipa)) int is_in_chain(void) {
  return frame_of_caller()[1] == __builtin_return_address(0);
}

int main(void) { return !is_in_chain(); }
