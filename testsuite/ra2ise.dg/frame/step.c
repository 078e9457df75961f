/* The stack can be unwound at every instruction, and is aligned at every call. */
/* { dg-do run } */
/* { dg-options "-fasynchronous-unwind-tables -Wl,-z,now" } */
/* { dg-additional-sources "aux/stepper.c" } */
#include "aux/calls.h"
