/* A busy local comes within reach, although a smaller one would fill the short displacements. */
/* { dg-do assemble { target i386 } } */
/* { dg-options "-fomit-frame-pointer" } */
void use(void *);

void f(void) {
  volatile int busy[40];
  char idle[150];
  use(idle);
  busy[0] = busy[1] + busy[2];
  busy[3] = busy[4] + busy[5];
}
/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-disable=slot-layout" f } } */
