/* gdb finds the frames and the variables of functions with spills and pending arguments.  */
/* { dg-do run } */
/* { dg-options "-g -fcompare-debug -fomit-frame-pointer" } */
#include "../constructs/pressure.h"

OPAQUE int inner(int first, int second) { return churn(first) + second; }

OPAQUE int middle(int count, const char *text, long long wide) {
  int sum = 0;
  BEGIN_PRESSURE
  for (int i = 0; i < count; i++)
    sum += inner(i + 40, text[i]);
  END_PRESSURE
  return sum + (wide >> 32);
}

OPAQUE int outer(int seed) {
  int product = churn(seed) * 7;
  char text[] = "abc";
  return middle(3, text, 5LL << 32) + product;
}

int main(void) {
  CHECK(outer(6) == 464);
  return 0;
}

/* { dg-final { gdb-start {break inner} {ignore 1 2} continue } } */
/* { dg-final { gdb-expect backtrace {#0 +inner .first=(first@entry=)?42, .*99.*#1 .* middle .*#2 .* outer .*#3 .* main} } } */
/* { dg-final { gdb-expect {frame function middle} {count=(count@entry=)?3, text=.*"abc"} } } */
/* { dg-final { gdb-value i 2; gdb-value wide [expr {5 << 32}] } } */
/* { dg-final { gdb-expect {info locals} {(live\d+ = \d.*){16}} } } */
/* { dg-final { gdb-value sum 276 } } */
/* { dg-final { foreach n {0 5 9 14 20 26 31} { gdb-value live$n [expr {$n * $n + 1}] } } } */
/* { dg-final { gdb-expect {frame function outer} outer } } */
/* { dg-final { gdb-expect {output text} {"abc"} } } */
/* { dg-final { gdb-finish } } */
