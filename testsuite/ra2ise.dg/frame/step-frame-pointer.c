/* The same holds with a frame pointer in every function, and with debug information. */
/* { dg-do run } */
/* { dg-options "-fasynchronous-unwind-tables -Wl,-z,now -fno-omit-frame-pointer -g" } */
/* { dg-additional-sources "aux/stepper.c" } */
#include "aux/calls.h"
