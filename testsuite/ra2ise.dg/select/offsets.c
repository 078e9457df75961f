/* The only offset that is used becomes part of the symbol, and a function that calls leaves through
   the routine that restores r31.  */
/* { dg-do compile { target rs6000 } } */
static int first[8] = { 1 }, second[8] = { 2 };
int use (int *);

int f (void) { return use (first) + 1; }
int g (void) { return use (second + 3) + 1; }

/* { dg-final { scan-assembler-times {_restgpr_31_x} 2 } } */
/* { dg-final { size-at-most 40 f } } */
/* { dg-final { size-at-most 40 g } } */
