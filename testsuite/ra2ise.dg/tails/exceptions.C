// Equal calls are not shared between different handlers.
// { dg-do run }

__attribute__((noipa)) void fail(int a, int b, int c) { throw a + b + c; }

__attribute__((noipa)) int handle(int kind) {
  try {
    if (kind == 1)
      fail(100000, 200000, 1);
    else if (kind == 200)
      fail(100000, 200000, 2);
    else
      try {
        fail(100000, 200000, 3);
      } catch (int sum) {
        return -sum;
      }
  } catch (int sum) {
    return sum;
  }
  return 0;
}

int main() { return handle(1) != 300001 || handle(200) != 300002 || handle(5) != -300003; }
