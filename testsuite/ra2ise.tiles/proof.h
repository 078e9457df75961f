/* The run-time side of the program that prover.cc writes. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define ARENA ((void *)0x20000000)
#define ARENA_BYTES 64

struct proof {
  const char *name;
  const char *text;
  int (*passes)(void);
};

/* The linker gathers one of these for each case. */
extern const struct proof __start_proofs[], __stop_proofs[];
extern const int __start_sizes[], __stop_sizes[];

#define CASE(number, name, text)                                                                   \
  static int case_##number(void);                                                                  \
  static const struct proof proof_##number                                                         \
      __attribute__((used, section("proofs"), aligned(sizeof(void *)))) = {name, text,             \
                                                                           case_##number};         \
  static int case_##number(void) {                                                                 \
    unsigned long wrong = 0;

#define FILL(bytes) memcpy(ARENA, bytes, ARENA_BYTES)

#define REGISTER(regno, content) register unsigned long r##regno __asm__(#regno) = content##ul

/* Records the size of TEXT beside the one expected, in the same order as the cases. */
#define RUN(bytes, is_exact, text, epilogue, ...)                                                  \
  __asm__ volatile("8:" text "9:" epilogue "7:\n.pushsection sizes, \"a\"\n"                       \
                   ".long 9b - 8b, " #bytes ", " #is_exact "\n.popsection"                         \
                   : __VA_ARGS__                                                                   \
                   :                                                                               \
                   : "memory", "cc")

#define EXPECT(regno, checked, content) wrong |= (r##regno & checked##ul) ^ content##ul

#define EXPECT_MEMORY(bytes) wrong |= memcmp(ARENA, bytes, ARENA_BYTES)

#define END                                                                                        \
  return !wrong;                                                                                   \
  }

int main(void) {
  int failures = 0;
  const int *size = __start_sizes;
  if (mmap(ARENA, ARENA_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
           0) != ARENA)
    return 2;
  for (const struct proof *proof = __start_proofs; proof != __stop_proofs; proof++, size += 3) {
    if (!proof->passes())
      failures++, printf("wrong result: %s\n%s", proof->name, proof->text);
    if (size[2] ? size[0] != size[1] : size[0] > size[1])
      failures++, printf("%d bytes, not %d: %s\n%s", size[0], size[1], proof->name, proof->text);
  }
  return failures != 0 || size != __stop_sizes;
}
