/* An error that the trials meet first still reaches the user. */
/* { dg-options "-fplugin-arg-ra2ise-effort=2" } */
void forbidden(void) __attribute__((error("not this one")));

void f(void) { forbidden(); } /* { dg-error "not this one" } */
