/* A condition is computed again rather than saved across a call. */
/* { dg-do compile { target rs6000 } } */
/* { dg-options "-fmove-loop-invariants" } */

extern int next(void);
extern void flush(int);

void drain(int mode) {
  while (next())
    if (mode == 3)
      flush(mode);
}

/* { dg-final { scan-assembler-not {mfcr} } } */
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-skip=recompare" } } */
