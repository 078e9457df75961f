unsigned field(unsigned x) { return x >> 13 & 0x7f8; }
int scaled(int x) { return x * 84; }
int sum(int *p) { return p[3] * p[4] + p[5]; }
