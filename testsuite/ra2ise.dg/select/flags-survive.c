/* Readdressing a store of zero must not turn it into an "and" while the flags are live.  */
/* { dg-do run } */
/* { dg-options "-Oz" } */
#include "../constructs/pressure.h"

OPAQUE int note(int *record, int a, int b) {
  record[0] = a != b;
  record[1] = 0;
  record[2] = 0;
  return a == b;
}

int main(void) {
  int record[3];
  CHECK(note(record, 1, 2) == 0 && record[0] == 1);
  CHECK(note(record, 2, 2) == 1 && record[0] == 0);
  return 0;
}
