/* A byte that is used both as it is and as a word is extended by its load.  */
/* { dg-do run } */
__attribute__ ((noipa)) int
f (const unsigned char *from, unsigned char *to, int *sum)
{
  unsigned char c = *from;
  if (c == 0)
    return 0;
  *to = c;
  if (*sum)
    *sum += c;
  return c;
}

int
main (void)
{
  unsigned char from = 200, to = 0;
  int sum = 1;
  return !(f (&from, &to, &sum) == 200 && to == 200 && sum == 201);
}

/* { dg-final { scan-assembler-not {rlwinm} { target rs6000 } } } */
/* { dg-final { no-larger-than-stock f } } */
