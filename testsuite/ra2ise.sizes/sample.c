/* A little of each kind of instruction and address that the size tables tell apart. */

typedef unsigned long long u64;

struct record {
  char tag;
  short count;
  unsigned low : 3, middle : 9;
  int near;
  char padding[40000];
  int far;
};

extern int global, table[];
extern void use(int, ...);

int addresses(struct record *r, int *p, int i) {
  return r->tag + r->count + r->near + r->far + p[i] + p[i + 100] + table[i] + global + *p;
}

void constants(int *p, short *q, char *s) {
  use(0, -1, 5, 200, 40000, 1 << 20, 0x12345678);
  p[0] = 0, p[1] = -1, p[2] = 100, p[3] = 100000;
  q[0] = 0, q[1] = 300;
  s[0] = 0, s[1] = -1, s[2] = 7;
}

void arithmetic(int a, unsigned b, int *p) {
  use(a + 1, a + 128, a - 1000, a * 5, a * 1000, a / global, b % global, -a, ~b);
  use(a & 0xff00, a & ~4, a | 0x80, a ^ 0x10000, a << 1, a << 16, a >> 31, b >> 20, a << b);
  *p += 3;
  p[1] |= 0x100;
}

int fields(struct record *r, int value) {
  r->middle = value;
  return r->low == 2 || (value & 8) ? r->middle : value > global;
}

u64 pairs(u64 a, u64 b, int i, unsigned u) {
  use(0, a + b, a - 5, a << 1, a >> 32, a >> 40, (long long)i, (u64)u, a & b);
  return (u64)u * (unsigned)i;
}

double floats(double x, float y, int i, double *p) {
  *p = x * y + i;
  use((int)x, -x, x / 3);
  return x < p[1] ? 0.0 : 1.0;
}

int branches(int (*f)(int), int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    switch (f(i)) {
    case 0: use(1, 100000, 200000, 300000, 400000, 500000, 600000, 700000, 800000); break;
    case 1: use(2, table[1], table[2], table[3], table[4], table[5], table[6], table[7]); break;
    case 2: sum += table[i]; break;
    case 3: sum ^= global; break;
    case 4: global = sum; break;
    case 5: return -1;
    }
  return sum;
}
