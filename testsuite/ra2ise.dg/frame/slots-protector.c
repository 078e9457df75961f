/* The stack protector's order stands. */
/* { dg-do compile { target i386 } } */
/* { dg-options "-fstack-protector-strong -fdump-rtl-expand" } */
void use(void *);

void guarded(void) {
  char buffer[200];
  int count;
  use(buffer), use(&count);
}

__attribute__((no_stack_protector)) void unguarded(void) {
  char buffer[200];
  int count;
  use(buffer), use(&count);
}
/* { dg-final { scan-rtl-dump-times {slots ordered} 1 "expand" } } */
