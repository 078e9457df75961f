// Landing pads find their slots whatever depth the call that throws was made at.
// { dg-do run }
// { dg-options "-fasynchronous-unwind-tables -Wl,-z,now" }
// { dg-additional-sources "aux/stepper.c" }
#include <cstdlib>

extern "C" void check_unwind();

#define OUTSIDE __attribute__((weak, noipa))

static int trail;

OUTSIDE void record(const int *value) {
  check_unwind();
  trail = trail * 3 + *value;
}

struct Guard {
  int value;
  ~Guard() { record(&value); }
};

OUTSIDE int one(int when) {
  check_unwind();
  if (when == 0)
    throw 7;
  return when - 1;
}
OUTSIDE int two(int when, int a) { return one(when) + a - 2; }
OUTSIDE int five(int when, int a, int b, int c, int d) { return one(when) + a + b + c - d; }

OUTSIDE int nest(int when) {
  Guard outer{1};
  try {
    when = one(when);
    Guard inner{2};
    when = five(when, 1, 2, 3, 6);
    when = two(when, 2);
  } catch (int thrown) {
    return two(thrown, outer.value);
  }
  return five(when, 0, 0, 0, 0) + 100;
}

extern "C" int stepped_main() {
  static const int results[] = {5, 5, 5, -1, 100};
  static const int trails[] = {1, 7, 7, 7, 7};
  for (int when = 0; when < 5; ++when) {
    trail = 0;
    int result = -1;
    try {
      result = nest(when);
    } catch (int) {
    }
    if (result != results[when] || trail != trails[when])
      std::abort();
  }
  return 0;
}
