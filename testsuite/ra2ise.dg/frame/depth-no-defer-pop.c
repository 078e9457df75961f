/* -fno-defer-pop has each call's arguments popped before the next block. */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-fno-defer-pop" } */
int one(int);
int f(int n) { return one(n) && one(2) && one(3) ? 5 : n; }
/* { dg-final { scan-assembler-times {addl\t\$16, %esp} 3 } } */
