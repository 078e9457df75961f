/* A callee that follows Microsoft's ABI may write to the 32 bytes above its return address. */
/* { dg-do run { target { i386 && lp64 } } } */
/* { dg-options "-mno-accumulate-outgoing-args" } */
__attribute__((ms_abi, weak, noipa)) void scribble(long a, long b, long c, long d) {
  *(volatile long *)&a = *(volatile long *)&b = *(volatile long *)&c = *(volatile long *)&d = -1;
}

int main(void) {
  volatile long kept[2] = {1, 2};
  scribble(0, 0, 0, 0);
  return kept[0] + kept[1] != 3;
}
