/* Runs xxHash, QOI and jsmn.  */
#include "workload.h"

#define JSMN_HEADER
#define JSMN_PARENT_LINKS
#include "jsmn.h"
#include "qoi.h"
#include "xxhash.h"

static void check_hashes(void) {
  static unsigned char text[5000];
  make_text(text, sizeof text);
  for (size_t size = 0; size < sizeof text; size += 1 + size / 3) {
    XXH3_state_t state = {0};
    XXH128_hash_t wide = XXH3_128bits_withSeed(text, size, size);
    XXH3_128bits_reset_withSeed(&state, size);
    XXH3_128bits_update(&state, text, size / 3);
    XXH3_128bits_update(&state, text + size / 3, size - size / 3);
    CHECK(XXH128_isEqual(wide, XXH3_128bits_digest(&state)));
    printf("%x %llx %llx %llx\n", XXH32(text, size, 1), (long long)XXH64(text, size, 2),
           (long long)XXH3_64bits(text, size), (long long)(wide.low64 ^ wide.high64));
  }
}

static void check_picture(void) {
  enum { SIDE = 64 };
  static unsigned char picture[SIDE * SIDE * 3];
  qoi_desc shape = {SIDE, SIDE, 3, QOI_SRGB};
  int size;
  make_picture(picture, SIDE);
  void *packed = qoi_encode(picture, &shape, &size);
  print_digest("qoi", packed, size);
  void *unpacked = qoi_decode(packed, size, &shape, 3);
  CHECK(memcmp(picture, unpacked, sizeof picture) == 0);
  free(packed);
  free(unpacked);
}

static void check_json(void) {
  static const char text[] = "{\"a\": [1, -2.5, true, {\"b\\u0041\": null}], \"c\": \"d\\n\"}";
  static jsmntok_t tokens[20];
  jsmn_parser parser;
  jsmn_init(&parser);
  CHECK(jsmn_parse(&parser, text, strlen(text), tokens, 20) == 11);
  print_digest("json", tokens, sizeof tokens);
}

int main(void) {
  check_hashes();
  check_picture();
  check_json();
  return 0;
}
