/* Reload would not copy a double word between two pointers directly, so the allocator does not.  */
/* { dg-do compile } */
/* { dg-options "-fplugin-arg-ra2ise-report=pair-copy.jsonl" } */
void copy (long long *to, long long *from) { *to = *from; }

/* { dg-final { scan-file {"repairs":0} "pair-copy.jsonl" } } */
