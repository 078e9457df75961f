/* { dg-do run } */
/* { dg-options "-fplugin-arg-ra2ise-vn=local" } */

#include "hazards.c"
