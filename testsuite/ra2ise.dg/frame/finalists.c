/* From effort 2, GCC's own code is among the finalists. The trials leave no trace in the warnings,
   the dumps or the other output files. */
/* { dg-do assemble } */
/* { dg-options "-fplugin-arg-ra2ise-effort=2 -fplugin-arg-ra2ise-report=finalists.jsonl -fstack-usage -Wstack-usage=32 -fdump-tree-all -fdump-rtl-ira" } */
void use(int *, int);

int f(int n) /* { dg-warning "stack usage" } */
{
  int values[20];
  for (int i = 0; i < n; ++i)
    use(values, i * 1000);
  return values[n];
}
/* { dg-final { scan-tree-dump {ra2ise, effort 0: [0-9]+ bytes} "ra2ise_finalists" } } */
/* { dg-final { scan-tree-dump {gcc, effort 0: [0-9]+ bytes} "ra2ise_finalists" } } */
/* { dg-final { scan-rtl-dump-times {;; Function f } 1 "ira" } } */
/* { dg-final { scan-file {^[^\n]*:f\t[^\n]*\n?$} "finalists.su" } } */
/* { dg-final { scan-file {^[^\n]*"finalist":"[^\n]*\n?$} "finalists.jsonl" } } */
/* { dg-final { no-larger-than-stock f } } */
