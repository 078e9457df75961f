/* { dg-do compile { target ia32 } } */

int seven(void) { return 7; }
void set_flag(unsigned *p) { *p |= 0x40000; }

/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=late-tiles" seven } } */
/* { dg-final { scan-assembler {orb\t\$4, 2\(} } } */
