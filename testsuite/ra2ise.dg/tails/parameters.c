/* Tails that differ in a constant, a variable, a loaded value or an address are shared. */
/* { dg-do run } */

#define KEEP __attribute__((noipa))

struct counters { int a, b, c; } counters;
int log_text[4], logged;

KEEP void record(int a, int b, int c, int d) {
  log_text[0] = a, log_text[1] = b, log_text[2] = c, log_text[3] = d;
  ++logged;
}

KEEP int constants(int kind, int x) {
  if (kind == 10)
    record(1, x + 100000, 200000, 300000), logged += 500;
  else if (kind == 200)
    record(2, x + 100000, 200000, 300000), logged += 500;
  else if (kind == 3000)
    record(3, x + 100000, 200000, 300000), logged += 500;
  return logged;
}

KEEP int values(int kind, int x, int *p) {
  if (kind == 10)
    record((x * 100001 + 200002) ^ p[1], 300000, 400000, 500000), logged += 500;
  else if (kind == 200)
    record((x * 100001 + 200002) ^ p[2], 300000, 400000, 500000), logged += 500;
  else if (kind == 3000)
    record((x * 100001 + 200002) ^ x, 300000, 400000, 500000), logged += 500;
  return logged;
}

KEEP void addresses(int kind, struct counters *p) {
  if (kind == 10)
    p->a = (p->a * 100001 + 200002) ^ 300003;
  else if (kind == 200)
    p->c = (p->c * 100001 + 200002) ^ 300003;
}

static void expect(int a, int b, int c, int d) {
  if (log_text[0] != a || log_text[1] != b || log_text[2] != c || log_text[3] != d)
    __builtin_abort();
}

int main(void) {
  int data[] = {4, 5, 6};
  constants(10, 7), expect(1, 100007, 200000, 300000);
  constants(200, 8), expect(2, 100008, 200000, 300000);
  constants(3000, 9), expect(3, 100009, 200000, 300000);
  values(10, 7, data), expect(900009 ^ 5, 300000, 400000, 500000);
  values(200, 7, data), expect(900009 ^ 6, 300000, 400000, 500000);
  values(3000, 7, 0), expect(900009 ^ 7, 300000, 400000, 500000);
  counters = (struct counters){1, 2, 3};
  addresses(10, &counters);
  addresses(200, &counters);
  return logged != 6 * 501 || counters.a != 0 || counters.b != 2 ||
         counters.c != (500005 ^ 300003);
}

/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=tails" constants } } */
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=tails" values } } */
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=tails" addresses } } */
