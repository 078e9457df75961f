/* Each function tempts a tile with a fact that does not hold. */
/* { dg-do run } */

#define KEEP __attribute__((noipa))
#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

KEEP int same(int x) { return x; }

/* The comparison reads a copy of the register from before the multiplication. */
KEEP int old_value(int kind, int x) {
  int product = x * 100001;
  if (kind)
    return same(product) + 1;
  return same(product) - 1;
}

/* The bits are clear on entry to the loop, but not on later trips. */
KEEP unsigned widening(unsigned char start, int n) {
  unsigned x = start, sum = 0;
  while (n--) {
    sum += x & 0xff;
    x = x * 17 + 300;
  }
  return sum;
}

/* A loop with two entries, on one of which the constant does not hold. */
KEEP int two_entries(int side, int n) {
  int k = 1000, sum = 0;
  if (side) {
    k = same(7);
    goto middle;
  }
  while (n-- > 0) {
    sum += same(1000);
  middle:
    sum += k;
  }
  return sum;
}

/* The second load follows a store that may overlap it. */
KEEP int overlapping(int *word, char *byte) {
  *word = 0;
  *byte = 1;
  return *word != 0;
}

/* The first load overwrites nothing that the second needs, whatever the registers. */
struct pair { struct pair *next; int value; };
KEEP int chase(struct pair *p) { return p->value + p->next->next->value + p->next->value; }

/* The arm must not run ahead of its test. */
KEEP int guarded(int a, int b) { return same(b ? a / b : 5); }

/* The pointer is still wanted, at its old place, after the run. */
KEEP int *fill(int *p, int v) {
  p[40] = v, p[41] = v + 1, p[42] = v + 2, p[43] = v + 3, p[44] = v + 4;
  return p;
}

/* Only the low byte of the sum is stored, but the carry out of it is tested. */
KEEP int carry(unsigned char *out, unsigned x) {
  unsigned sum = x + 200;
  *out = sum;
  return sum >> 8;
}

KEEP int in_range(unsigned char c) { return (unsigned char)(c - 200) <= 100 ? same(1) : 0; }

int main(void) {
  CHECK(old_value(1, 0) == 1 && old_value(0, 2) == 200001);
  CHECK(widening(3, 3) == 3 + (351 & 255) + (6267 & 255));
  CHECK(two_entries(0, 2) == 4000 && two_entries(1, 1) == 1014);
  int word;
  CHECK(overlapping(&word, (char *)&word + 1));
  struct pair c = {0, 4}, b = {&c, 20}, a = {&b, 100};
  CHECK(chase(&a) == 124);
  CHECK(guarded(9, 0) == 5 && guarded(9, 3) == 3);
  int row[45];
  CHECK(fill(row, 7) == row && row[40] == 7 && row[44] == 11);
  unsigned char low;
  CHECK(carry(&low, 100) == 1 && low == 44);
  CHECK(in_range(10) && in_range(255) && !in_range(45) && !in_range(199));
  return 0;
}
