/* A call writes each of the registers that its result is spread over.  */
/* { dg-do run } */
struct triple { int a, b, c; } kept;
struct mixed { double x; long n; };

__attribute__ ((noipa)) struct triple three (void) { return (struct triple) { 1, 2, 3 }; }
__attribute__ ((noipa)) struct mixed two (void) { return (struct mixed) { 0.5, 7 }; }

int
main (void)
{
  kept = three ();
  struct mixed m = two ();
  return !(kept.a == 1 && kept.c == 3 && m.x == 0.5 && m.n == 7);
}
