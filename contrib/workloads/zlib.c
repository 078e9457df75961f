/* Round trips through zlib's streams, gzip files and zip archives.  */
#include "workload.h"

#include "puff.h"
#include "unzip.h"
#include "zip.h"
#include "zlib.h"

enum { SIZE = 70000, GZIP_HEADER = 10 };
static unsigned char text[SIZE], packed[2 * SIZE], unpacked[SIZE];

static void check_unpacked(void) {
  CHECK(memcmp(text, unpacked, SIZE) == 0);
  memset(unpacked, 0, SIZE);
}

static unsigned feed_nothing(void *context, unsigned char **data) { return 0; }

static int append(void *end, unsigned char *data, unsigned size) {
  memcpy(*(unsigned char **)end, data, size);
  *(unsigned char **)end += size;
  return 0;
}

static void check_stream(int level, int strategy) {
  z_stream out = {.next_in = text, .avail_in = SIZE, .next_out = packed, .avail_out = 2 * SIZE};
  CHECK(deflateInit2(&out, level, Z_DEFLATED, 31, 8, strategy) == Z_OK);
  CHECK(deflate(&out, Z_FINISH) == Z_STREAM_END && deflateEnd(&out) == Z_OK);
  print_digest("deflate", packed, out.total_out);

  z_stream in = {.next_in = packed, .avail_in = out.total_out, .next_out = unpacked};
  CHECK(inflateInit2(&in, 31) == Z_OK);
  do
    in.avail_out = 1 + next_random() % 900;
  while (inflate(&in, Z_NO_FLUSH) == Z_OK);
  CHECK(in.total_out == SIZE && inflateEnd(&in) == Z_OK);
  check_unpacked();

  static unsigned char window[1 << 15];
  unsigned char *end = unpacked;
  z_stream back = {.next_in = packed + GZIP_HEADER, .avail_in = out.total_out};
  CHECK(inflateBackInit(&back, 15, window) == Z_OK);
  CHECK(inflateBack(&back, feed_nothing, NULL, append, &end) == Z_STREAM_END);
  CHECK(inflateBackEnd(&back) == Z_OK);
  check_unpacked();

  unsigned long room = SIZE, available = out.total_out;
  CHECK(puff(unpacked, &room, packed + GZIP_HEADER, &available) == 0);
  check_unpacked();
}

static void check_gzip_file(void) {
  char line[40];
  gzFile file = gzopen("text.gz", "wb6");
  CHECK(gzprintf(file, "%d lines\n", 42) == 9 && gzwrite(file, text, SIZE) == SIZE);
  CHECK(gzclose(file) == Z_OK);
  file = gzopen("text.gz", "rb");
  CHECK(strcmp(gzgets(file, line, sizeof line), "42 lines\n") == 0);
  CHECK(gzread(file, unpacked, SIZE) == SIZE);
  CHECK(gzseek(file, 1009, SEEK_SET) == 1009 && gzgetc(file) == text[1000]);
  CHECK(gzclose(file) == Z_OK);
  check_unpacked();
}

static void check_archive(void) {
  zipFile out = zipOpen("text.zip", APPEND_STATUS_CREATE);
  for (const char *name = "abc"; *name; name++) {
    CHECK(zipOpenNewFileInZip(out, name, NULL, NULL, 0, NULL, 0, "note", Z_DEFLATED, 2) == ZIP_OK);
    CHECK(zipWriteInFileInZip(out, text, SIZE) == ZIP_OK && zipCloseFileInZip(out) == ZIP_OK);
  }
  CHECK(zipClose(out, "comment") == ZIP_OK);
  unzFile in = unzOpen("text.zip");
  CHECK(unzLocateFile(in, "BC", 2) == UNZ_OK && unzOpenCurrentFile(in) == UNZ_OK);
  CHECK(unzReadCurrentFile(in, unpacked, SIZE) == SIZE);
  CHECK(unzCloseCurrentFile(in) == UNZ_OK && unzClose(in) == UNZ_OK);
  check_unpacked();
}

int main(void) {
  make_text(text, SIZE);
  for (int level = 0; level <= 9; level += 3)
    check_stream(level, Z_DEFAULT_STRATEGY);
  for (int strategy = Z_FILTERED; strategy <= Z_FIXED; strategy++)
    check_stream(5, strategy);
  check_gzip_file();
  check_archive();
  CHECK(crc32_combine(crc32(0, text, 999), crc32(0, text + 999, 777), 777) == crc32(0, text, 1776));
  CHECK(adler32_combine(adler32(1, text, 999), adler32(1, text + 999, 777), 777) ==
        adler32(1, text, 1776));
  return 0;
}
