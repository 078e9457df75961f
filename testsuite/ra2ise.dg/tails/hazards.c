/* Tails that look alike, where a careless merge would change the result. */
/* { dg-do run } */
/* { dg-options "-g -fcompare-debug" } */

#define KEEP __attribute__((noipa))
#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

int sink, cells[4];
static const int squares[] = {0, 1, 4, 9}, cubes[] = {0, 1, 8, 27};

KEEP void bump(void) { cells[1] += 10, cells[2] += 20; }
KEEP int twice(int x) { return 2 * x; }

/* The load that differs follows a call that changes it. */
KEEP int after_call(int kind) {
  if (kind == 1)
    bump(), bump(), sink = cells[1] * 100001;
  else if (kind == 200)
    bump(), bump(), sink = cells[2] * 100001;
  return sink;
}

/* The load that differs follows a store that may alias it. */
KEEP int after_store(int kind, int *p, int *q) {
  if (kind == 1)
    *p = 100000, sink = q[1] + 200000;
  else if (kind == 200)
    *p = 100000, sink = q[2] + 200000;
  return sink;
}

/* The same stores in another order. */
KEEP void order(int kind, int *p, int *q) {
  if (kind == 1)
    *p = 100000, *q = 200000;
  else if (kind == 200)
    *q = 200000, *p = 100000;
}

/* Each path changes a variable of its own, and both are needed afterwards. */
KEEP int results(int kind, int a, int b) {
  if (kind == 1)
    a = twice(a * 100001 + 200002);
  else if (kind == 200)
    b = twice(b * 100001 + 200002);
  return twice(a) - b;
}

/* The parameters are each other's source. */
KEEP int crossed(int kind, int a, int b) {
  if (kind == 1)
    sink = twice(a * 100001 - b);
  else if (kind == 200)
    sink = twice(b * 100001 - a);
  else if (kind == 3000)
    sink = twice(a * 100001 - a);
  return sink;
}

/* Equal comparisons whose jumps go opposite ways. */
KEEP int opposite(int kind, int x) {
  if (kind) {
    if (twice(x * 100001) > 300000)
      goto yes;
  } else if (twice(x * 100001) <= 300000)
    goto yes;
  return twice(5);
yes:
  bump();
  return 1;
}

/* The shared store has the type of neither. */
KEEP int aliases(int kind, int *i, long *l) {
  *i = 1, *l = 1;
  bump();
  if (kind == 1)
    *i = twice(100000) + 200000;
  else if (kind == 200)
    *l = twice(100000) + 200000;
  return *i - *l;
}

/* The index is wild until the call has returned. */
KEEP void leave_if_wild(unsigned i) {
  if (i > 3)
    __builtin_exit(0);
}
KEEP int guarded(int kind, unsigned i) {
  if (kind == 1)
    leave_if_wild(i), leave_if_wild(i), sink = squares[i] * 100001;
  else if (kind == 200)
    leave_if_wild(i), leave_if_wild(i), sink = cubes[i] * 100001;
  return sink;
}

int main(void) {
  CHECK(after_call(1) == 20 * 100001 && after_call(200) == 80 * 100001);
  CHECK(after_store(1, cells + 1, cells) == 300000 && after_store(200, cells + 2, cells) == 300000);
  order(1, cells, cells), CHECK(cells[0] == 200000);
  order(200, cells, cells), CHECK(cells[0] == 100000);
  CHECK(results(1, 1, 2) == 4 * 300003 - 2 && results(200, 1, 2) == 2 - 2 * 400004);
  CHECK(crossed(1, 1, 2) == 199998 && crossed(200, 1, 2) == 400002 && crossed(3000, 1, 2) == 200000);
  CHECK(opposite(1, 1) == 10 && opposite(1, 2) == 1 && opposite(0, 1) == 1 && opposite(0, 2) == 10);
  int i;
  long l;
  CHECK(aliases(1, &i, &l) == 399999 && aliases(200, &i, &l) == -399999);
  CHECK(guarded(1, 3) == 9 * 100001 && guarded(200, 3) == 27 * 100001);
  guarded(1, 0x18000000);
  return 1;
}
