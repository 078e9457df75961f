// Values live into handlers and clean-ups, with arguments pending on the stack.
// { dg-do run }
#include "pressure.h"

static int destroyed;

struct Guard {
  int weight;
  ~Guard() { destroyed += weight; }
};

OPAQUE long long thrower(int a, long long b, int c) {
  BEGIN_PRESSURE
  if (churn(a) > 2)
    throw a + c;
  END_PRESSURE
  return b + c;
}

OPAQUE long long middle(int a, long long b) {
  Guard guard{a};
  return thrower(a, b, 10) + thrower(a + 1, b, 20);
}

int main() {
  BEGIN_PRESSURE
  long long sum = 0;
  double half = churn(1) / 2.0;
  for (int i = 0; i < 5; i++)
    try {
      sum += middle(i, 1LL << 33);
    } catch (int caught) {
      sum += caught * i;
      half += 1;
    }
  END_PRESSURE
  CHECK(sum == (1LL << 35) + 60 + 23 * 2 + 13 * 3 + 14 * 4 && destroyed == 10 && half == 3.5);
}
