/* The attribute switches the plugin off, or sets its effort.  */
/* { dg-options "-fplugin-arg-ra2ise-report=report.jsonl -fopt-info-missed=missed.txt" } */

__attribute__ ((ra2ise ("off"))) int left (int x) { return x + 1; }
__attribute__ ((ra2ise (3))) int taken (int x) { return x + 2; }

/* { dg-final { scan-file {"left","status":"gcc","reason":"switched off by an} "report.jsonl" } } */
/* { dg-final { scan-file {"taken","status":"allocated"} "report.jsonl" } } */
/* { dg-final { scan-file {ra2ise: left is left to GCC: switched off} "missed.txt" } } */
