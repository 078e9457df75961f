/* Inline asm with each kind of constraint, among values that must be spilled around it.  */
/* { dg-do run } */
#include "pressure.h"

#if defined __m68k__
#define MOVE(to, from) "move.l %" #from ",%" #to "\n\t"
#define ADD(to, from) "add.l %" #from ",%" #to "\n\t"
#define STORE MOVE(0, 1)
#define LOAD_WORD MOVE(0, 1)
#define SET MOVE(0, 1)
#define SPOIL "moveq #-1,%%d2\n\tmove.l %%d2,%%a2\n\tmoveq #-1,%%d0\n\t"
#define SPOILED "d0", "d2", "a2"
#define JUMP "jra %l[target]"
#define REG "d"
#elif defined __powerpc__
#define MOVE(to, from) "mr %" #to ",%" #from "\n\t"
#define ADD(to, from) "add %" #to ",%" #to ",%" #from "\n\t"
#define STORE "stw%U0%X0 %1,%0"
#define LOAD_WORD "lwz%U1%X1 %0,%1"
#define SET "li %0,%1"
#define SPOIL "li 3,-1\n\tli 29,-1\n\tmtctr 3\n\tmtlr 3\n\tmtcrf 0x20,3\n\t"
#define SPOILED "r3", "r29", "ctr", "lr", "cr2"
#define JUMP "b %l[target]"
#define REG "b"
#else
#define MOVE(to, from) "movl %" #from ",%" #to "\n\t"
#define ADD(to, from) "addl %" #from ",%" #to "\n\t"
#define STORE MOVE(0, 1)
#define LOAD_WORD MOVE(0, 1)
#define SET MOVE(0, 1)
#define SPOIL "orl $-1,%%eax\n\torl $-1,%%ebx\n\t"
#define SPOILED "eax", "ebx"
#define JUMP "jmp %l[target]"
#define REG "q"
#endif

OPAQUE static void operands(int a, int b, int *p) {
  int x, y;
  BEGIN_PRESSURE
  asm(ADD(0, 2) : "=r"(x) : "0"(a), "r"(b));
  CHECK(x == a + b);
  asm(ADD(0, 2) : "=r"(y) : "%0"(b), REG(x));
  CHECK(y == a + 2 * b);
  asm(MOVE(0, 1) ADD(0, 2) ADD(0, 1) : "=&r"(x) : "r"(a), "r"(b));
  CHECK(x == 2 * a + b);
  y = a;
  asm(ADD(0, 1) ADD(0, 1) : "+&r"(y) : "r"(a));
  CHECK(y == 3 * a);
  asm(ADD(0, 1) ADD(1, 0) : "+r"(x), "+r"(y));
  CHECK(x == 5 * a + b && y == 8 * a + b);
  asm(STORE : "=m"(p[b]) : "r"(y));
  asm(LOAD_WORD : "=r"(x) : "m"(p[b]));
  asm(LOAD_WORD : "=r"(y) : "o"(a));
  CHECK(x == 8 * a + b && y == a);
  asm(SET : "=r"(x) : "i"(77));
  asm volatile(SPOIL ADD(0, 1) : "+r"(x) : "r"(a) : SPOILED, "cc", "memory");
  CHECK(x == 77 + a);
  asm volatile("" : "+g"(x), "+rm"(y) : "X"(b), "p"(p));
#ifndef __m68k__ /* Stock GCC rejects several alternatives there.  */
  asm volatile("" : : "r,m"(x), "m,r"(y));
#endif
  CHECK(x == 77 + a && y == a);
  END_PRESSURE
}

OPAQUE static long long pair(long long a, int b) {
  long long copy;
  BEGIN_PRESSURE
  asm volatile(SPOIL : "=r"(copy) : "0"(a) : "memory", SPOILED);
  END_PRESSURE
  return copy + a + b;
}

OPAQUE static int jumps(int a, int b) {
  BEGIN_PRESSURE
  if (a > 3)
    asm goto(SPOIL JUMP : : : SPOILED : target);
#ifdef __m68k__ /* Outputs need LRA.  */
  a += b;
  asm goto(JUMP : : "r"(a) : : target);
#else
  asm goto(ADD(0, 1) JUMP : "+r"(a) : "r"(b) : "cc" : target);
#endif
  a = churn(-1);
target:
  END_PRESSURE
  return a + b;
}

int main(void) {
  int cells[4];
  operands(100, 3, cells);
  CHECK(cells[3] == 803);
  CHECK(pair(0x180000000LL, 1) == 0x300000001LL);
  CHECK(jumps(1, 10) == 21 && jumps(5, 10) == 15);
  return 0;
}
