/* The stack usage that GCC reports, once, is the planned one. Stock GCC needs 32 bytes here. */
/* { dg-do compile { target ia32 } } */
/* { dg-options "-fstack-usage -Wstack-usage=8 -fomit-frame-pointer" } */
int one(int);
int f(int n) { return one(n) + 1; } /* { dg-warning "stack usage might be 16 bytes|is 16 bytes" } */
/* { dg-final { scan-file {^[^\n]*:f\t16\t[a-z,]*\n?$} "depth-usage.su" } } */
