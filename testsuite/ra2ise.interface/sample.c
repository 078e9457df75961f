extern int step (int, int);

/* Both arguments outlive a call, so each target needs moves here.  */
int
busy (int a, int b)
{
  int total = 0;
  for (int i = 0; i < a; i++)
    total += step (i, total) * b + a * b;
  return total;
}

int one (int x) { return x + 1; }
int two (int x) { return x * 2; }
int three (int x) { return x - 3; }
