/* The same holds in position-independent code with a stack protector. */
/* { dg-do run } */
/* { dg-options "-fasynchronous-unwind-tables -Wl,-z,now -fpic -fstack-protector-strong -fomit-frame-pointer" } */
/* { dg-additional-sources "aux/stepper.c" } */
#include "aux/calls.h"
