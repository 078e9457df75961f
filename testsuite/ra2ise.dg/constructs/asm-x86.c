/* x86's own constraints: fixed registers, the edx:eax pair, flags and the x87 stack.  */
/* { dg-do run { target i386 } } */
#include "pressure.h"

OPAQUE static void fixed(char *to, const char *from, unsigned long count, unsigned a, double x) {
  unsigned low, high;
  int below;
  char byte;
  double root;
  BEGIN_PRESSURE
  char *end = to;
  asm volatile("rep movsb" : "+D"(end), "+S"(from), "+c"(count) : : "memory");
  CHECK(end == to + 4 && count == 0 && to[2] == 'c');
  asm("mull %3" : "=a"(low), "=d"(high) : "0"(a), "rm"(a + 1) : "cc");
  CHECK(low == a && high == a / 2);
  asm("cmpl %2,%1" : "=@ccb"(below) : "b"(high), "g"(low));
  asm("movb %h1,%0" : "=Q"(byte) : "Q"(high >> 16));
  CHECK(below && byte == 0x40);
  asm("fmulp; fsqrt" : "=t"(root) : "0"(x), "u"(x * 4) : "st(1)");
  CHECK(root == 2 * x);
#ifdef __i386__
  unsigned long long product;
  asm("mull %2" : "=A"(product) : "a"(a), "r"(6) : "cc");
  CHECK(product == 6ULL * a);
#endif
  END_PRESSURE
}

int main(void) {
  char text[4];
  fixed(text, "abc", 4, 1U << 31, 1.5);
  return 0;
}
