/* A small complex number has no move of its own, and can still change place.  */
/* { dg-do run } */
/* { dg-options "-fno-inline -fplugin-arg-ra2ise-scramble=303" } */
#define DEFINE(name, type)                                                                         \
  __attribute__ ((noipa)) _Complex type name (int x)                                               \
  {                                                                                                \
    _Complex type r;                                                                               \
    __real r = x + 1;                                                                              \
    __imag r = x - 1;                                                                              \
    return r;                                                                                      \
  }
DEFINE (foo_char, char) DEFINE (foo_short, short) DEFINE (foo_int, int) DEFINE (foo_float, float)

int
main (void)
{
  return !(foo_char (5) == 6 + 4i && foo_short (5) == 6 + 4i && foo_int (5) == 6 + 4i
	   && foo_float (5) == 6 + 4i);
}
