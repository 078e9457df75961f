/* A run of accesses gets a pointer of its own, or walks with post-increment. */
/* { dg-do compile { target { ia32 || m68k } } } */

struct device { int far[100], a, b, c, d, e; };

void reset(struct device *p) { p->a = 0, p->b = 0, p->c = 0, p->d = 0, p->e = 0; }

/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-skip=rebase,bias" } } */
/* { dg-final { scan-assembler {clr\.l \(%a.\)\+} { target m68k } } } */
