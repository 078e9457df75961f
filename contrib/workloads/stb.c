/* Round trips through stb's image formats, and uses of its smaller libraries.  */
#include "workload.h"

#include "stb_c_lexer.h"
#include "stb_divide.h"
#include "stb_ds.h"
#include "stb_dxt.h"
#include "stb_image.h"
#include "stb_image_resize.h"
#include "stb_image_write.h"
#include "stb_rect_pack.h"
#include "stb_sprintf.h"

enum { SIDE = 72, BYTES = SIDE * SIDE * 3 };
static unsigned char picture[BYTES];

static void check_close(const unsigned char *pixels, int tolerance) {
  for (int i = 0; i < BYTES; i++)
    CHECK(abs(pixels[i] - picture[i]) <= tolerance);
}

static void check_file(const char *name, int tolerance) {
  int width, height, channels;
  unsigned char *pixels = stbi_load(name, &width, &height, &channels, 3);
  CHECK(pixels && width == SIDE && height == SIDE);
  check_close(pixels, tolerance);
  stbi_image_free(pixels);
}

static void check_images(void) {
  static unsigned char large[4 * BYTES], restored[BYTES];
  unsigned char block[16];
  make_picture(picture, SIDE);
  CHECK(stbi_write_png("a.png", SIDE, SIDE, 3, picture, 0));
  check_file("a.png", 0);
  CHECK(stbi_write_bmp("a.bmp", SIDE, SIDE, 3, picture));
  check_file("a.bmp", 0);
  CHECK(stbi_write_tga("a.tga", SIDE, SIDE, 3, picture));
  check_file("a.tga", 0);
  for (int quality = 85; quality <= 95; quality += 10) {
    CHECK(stbi_write_jpg("a.jpg", SIDE, SIDE, 3, picture, quality));
    check_file("a.jpg", 12);
  }
  CHECK(stbir_resize_uint8(picture, SIDE, SIDE, 0, large, 2 * SIDE, 2 * SIDE, 0, 3));
  CHECK(stbir_resize_uint8(large, 2 * SIDE, 2 * SIDE, 0, restored, SIDE, SIDE, 0, 3));
  check_close(restored, 4);
  stb_compress_bc5_block(block, picture);
  print_digest("bc5", block, sizeof block);
}

static void check_map(void) {
  struct {
    int key, value;
  } *map = NULL;
  for (int i = 0; i < 3000; i++)
    hmput(map, i * 37, i);
  for (int i = 0; i < 3000; i += 2)
    CHECK(hmdel(map, i * 37));
  for (int i = 0; i < 3000; i++)
    CHECK(hmget(map, i * 37) == (i % 2 ? i : 0));
  hmfree(map);
}

static void pack_rectangles(void) {
  static stbrp_node nodes[256];
  static stbrp_rect rectangles[100];
  stbrp_context context;
  for (int i = 0; i < 100; i++) {
    rectangles[i].w = 1 + next_random() % 30;
    rectangles[i].h = 1 + next_random() % 30;
  }
  stbrp_init_target(&context, 256, 256, nodes, 256);
  CHECK(stbrp_pack_rects(&context, rectangles, 100));
  print_digest("rectangles", rectangles, sizeof rectangles);
}

static void format_and_lex(void) {
  char text[200], store[200];
  stb_lexer lexer;
  stbsp_sprintf(text, "x%-6d+= %#llx >> %'u; /* %5.2s */ \"%08.3f\" != %g", 42, 1ULL << 40, 1234567,
                "abc", 2.5, 1024.0);
  puts(text);
  stb_c_lexer_init(&lexer, text, text + strlen(text), store, sizeof store);
  while (stb_c_lexer_get_token(&lexer))
    printf("%ld\n", lexer.token);
}

int main(void) {
  check_images();
  check_map();
  pack_rectangles();
  format_and_lex();
  for (int a = -20; a <= 20; a++)
    for (int b = -5; b <= 5; b += 2)
      CHECK(stb_div_floor(a, b) * b + stb_mod_floor(a, b) == a &&
            stb_div_eucl(a, b) * b + stb_mod_eucl(a, b) == a);
  return 0;
}
