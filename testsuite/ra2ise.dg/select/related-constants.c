/* One constant is made from another that a register holds. */
/* { dg-do compile { target rs6000 } } */

void f(unsigned *r) {
  r[0] = 0x40021000;
  r[1] = 0x40021400;
  r[2] = 0x40021800;
  r[3] = 0x40022c00;
}

/* { dg-final { size-at-most 40 f } } */
