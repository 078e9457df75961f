/* Where one function walks the chain of frames, the others stay in it. */
/* { dg-do run { target ia32 } } */
__attribute__((noipa)) void *grandparent(void) { return __builtin_frame_address(2); }

void *volatile seen;
__attribute__((noipa)) int parent(void) {
  seen = grandparent();
  return 1;
}

int main(void) { return !(parent() && seen == __builtin_frame_address(0)); }
