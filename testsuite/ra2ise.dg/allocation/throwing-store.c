/* A store that may throw cannot be split, so reload gets an insn with no legal form.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fexceptions -fnon-call-exceptions -fno-tree-dce -fno-tree-forwprop -fplugin-arg-ra2ise-effort=0" } */
typedef int vector_t __attribute__ ((vector_size (16)));
void bar (int);

void
foo (int i)
{
  vector_t v;
  __builtin_mul_overflow (7, i, &v[i]);
  bar (0);
}
