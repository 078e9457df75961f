/* A variable that is set on some paths only takes no register before it is set.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-ra2ise-report=report.jsonl" } */

__attribute__ ((noipa)) static int
id (int x)
{
  return x;
}

__attribute__ ((noipa)) static int
f (int n)
{
  int last, total = 0;
  for (int i = 0; i < n; i++)
    {
      if (id (i) > 0)
        total += last;
      last = id (i * 3);
    }
  return total;
}

int
main (void)
{
  return f (5) != 18;
}

/* { dg-final { scan-file-times {"status":"allocated"} 3 "report.jsonl" } } */
/* { dg-final { scan-file-times {"repairs":0} 3 "report.jsonl" } } */
