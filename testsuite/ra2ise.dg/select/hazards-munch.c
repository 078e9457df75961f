/* { dg-do run } */
/* { dg-options "-fplugin-arg-ra2ise-tiler=munch" } */

#include "hazards.c"
