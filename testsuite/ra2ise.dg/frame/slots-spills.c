/* Busy spill slots come next to the frame pointer, above a large array. */
/* { dg-do run { target ia32 } } */
/* { dg-options "-fno-omit-frame-pointer -fdump-rtl-all" } */
__attribute__((noipa)) int touch(char *text, int x) {
  __builtin_memset(text, x, 300);
  return x + 1;
}

__attribute__((noipa)) int f(int n) {
  char text[300];
  int a = touch(text, 1), b = touch(text, a), c = touch(text, b), d = touch(text, c);
  int e = touch(text, d), g = touch(text, e);
  while (n--)
    a += touch(text, b), b += c, c += d, d += e, e += g, g += text[299];
  return a + b + c + d + e + g;
}

int main(void) { return f(2) != 114; }
/* { dg-final { scan-rtl-dump {Lifted [0-9]+ bytes} "ra2ise_spills" } } */
