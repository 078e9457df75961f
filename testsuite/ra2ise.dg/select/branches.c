/* Far branches to one label share a relay, and still get there. */
/* { dg-do run { target { i386 || m68k } } } */

volatile int port;

#define STEP(n) if (port == n) goto out; port = port * 3 + n;
#define STEPS(n) STEP(n##1) STEP(n##2) STEP(n##3) STEP(n##4) STEP(n##5) STEP(n##6) STEP(n##7)

__attribute__((noipa)) int steps(int kind) {
  STEPS(1) STEPS(2) STEPS(3) STEPS(4) STEPS(5) STEPS(6)
  return kind;
out:
  return port + 1000;
}

int main(void) {
  port = 11;
  if (steps(0) != 1011)
    return 1;
  port = 1000;
  return steps(5) != 5;
}

/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-skip=relay" steps { target i386 } } } */
