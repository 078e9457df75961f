/* What the workloads share.  Each checks itself and prints digests, which must equal those of a
   stock build.  No digest depends on floating-point rounding: with x87 and 68881 registers, that
   may change with any spill.  */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
  ((condition) ? (void)0 : (printf("line %d: %s is false\n", __LINE__, #condition), exit(1)))

static inline unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1103515245 + 12345;
  return state >> 16;
}

static inline void print_digest(const char *name, const void *data, size_t size) {
  unsigned digest = 2166136261u;
  for (size_t i = 0; i < size; i++)
    digest = (digest ^ ((const unsigned char *)data)[i]) * 16777619;
  printf("%s: %lu bytes, %08x\n", name, (unsigned long)size, digest);
}

/* Fills DATA with letters that repeat often enough to compress.  */
static inline void make_text(unsigned char *data, size_t size) {
  for (size_t i = 0; i < size; i++)
    data[i] = i > 300 && next_random() % 8 ? data[i - 1 - i / 40 % 300] : 'a' + next_random() % 26;
}

/* Fills PIXELS with a slightly noisy RGB gradient.  */
static inline void make_picture(unsigned char *pixels, int side) {
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      *pixels++ = x * 250 / side;
      *pixels++ = y * 250 / side + next_random() % 3;
      *pixels++ = (x + y) * 120 / side;
    }
}
