/* Many strings share one anchor, while a lone string can still be merged by the linker. */
/* { dg-do compile { target rs6000 } } */

extern void say(const char *);

void many(void) { say("one"), say("two"), say("three"), say("four"), say("five"), say("six"), say("seven"); }

void lone(void) { say("alone"); }

/* { dg-final { smaller-than-with "-fplugin-arg-ra2ise-skip=pool" many } } */
/* { dg-final { scan-assembler {\.rodata\.str1[^\n]*\n(\t\.align[^\n]*\n)?\.LC\d+:\n\t\.string\t"alone"} } } */
