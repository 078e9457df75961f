/* { dg-do compile { target rs6000 } } */

struct stream { unsigned char *next; int left; };
extern int flush(int);

int put(struct stream *s, int c) {
  *s->next++ = c;
  return --s->left == 0 ? flush(c) : c;
}

/* { dg-final { scan-assembler {addic\.} } } */
/* { dg-final { scan-assembler-not {cmpwi} } } */
