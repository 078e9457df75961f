/* Runs libiberty's demanglers, regular expressions, hashes and containers.  The argument is the
   folder that holds the demanglers' test names.  */
#include "config.h"
#include "workload.h"

#include "demangle.h"
#include "fibheap.h"
#include "hashtab.h"
#include "libiberty.h"
#include "md5.h"
#include "sha1.h"
#include "sort.h"
#include "splay-tree.h"
#include "xregex.h"

enum { COUNT = 2000 };

static void demangle_file(const char *folder, const char *name, int style) {
  static char line[1 << 16];
  char *path = concat(folder, "/", name, NULL);
  FILE *file = fopen(path, "r");
  CHECK(file);
  while (fgets(line, sizeof line, file)) {
    line[strcspn(line, "\n")] = 0;
    char *plain = line[0] == '_' ? cplus_demangle(line, style | DMGL_PARAMS | DMGL_ANSI) : NULL;
    if (plain)
      puts(plain);
    free(plain);
  }
  fclose(file);
  free(path);
}

static void match(const char *pattern, const char *text, int start, int end) {
  regex_t compiled;
  regmatch_t groups[4];
  CHECK(regcomp(&compiled, pattern, REG_EXTENDED) == 0);
  CHECK(regexec(&compiled, text, 4, groups, 0) == 0);
  CHECK(groups[0].rm_so == start && groups[0].rm_eo == end);
  print_digest(pattern, groups, sizeof groups);
  regfree(&compiled);
}

static void check_containers(void) {
  static void *keys[COUNT], *scratch[COUNT];
  htab_t table = htab_create(3, htab_hash_pointer, htab_eq_pointer, NULL);
  splay_tree tree = splay_tree_new(splay_tree_compare_ints, NULL, NULL);
  fibheap_t heap = fibheap_new();
  for (long i = 0; i < COUNT; i++) {
    long key = 2 + i * 7919 % 30011;
    keys[i] = (void *)key;
    *htab_find_slot(table, keys[i], INSERT) = keys[i];
    splay_tree_insert(tree, key, i);
    fibheap_insert(heap, key, keys[i]);
  }
  sort_pointers(COUNT, keys, scratch);
  for (int i = 0; i < COUNT; i++) {
    CHECK(fibheap_extract_min(heap) == keys[i] && htab_find(table, keys[i]) == keys[i]);
    CHECK(splay_tree_min(tree)->key == (splay_tree_key)keys[i]);
    splay_tree_remove(tree, (splay_tree_key)keys[i]);
    htab_remove_elt(table, keys[i]);
  }
  CHECK(htab_elements(table) == 0);
  htab_delete(table);
  splay_tree_delete(tree);
  fibheap_delete(heap);
}

int main(int argc, char **argv) {
  static unsigned char text[9999];
  unsigned digest[5];
  CHECK(argc == 2);
  demangle_file(argv[1], "demangle-expected", DMGL_GNU_V3);
  demangle_file(argv[1], "d-demangle-expected", DMGL_DLANG);
  demangle_file(argv[1], "rust-demangle-expected", DMGL_RUST);

  match("([a-z]+)@([a-z]+)\\.(com|org)", "to: joe@example.org;", 4, 19);
  match("^(a|ab)(c|bcd)*(d{1,3})$", "abcdcdd", 0, 7);
  match("([[:digit:]]+)-\\1", "12-13 456-456", 6, 13);
  match("x[^y]*?y+|\\<w\\w*", "a word xaayy", 2, 6);

  make_text(text, sizeof text);
  print_digest("md5", md5_buffer((char *)text, sizeof text, digest), 16);
  print_digest("sha1", sha1_buffer((char *)text, sizeof text, digest), 20);
  printf("%x %x\n", xcrc32(text, sizeof text, -1), iterative_hash(text, sizeof text, 0));

  char **words = buildargv("one 'two three' \"four\\\"\" five\\ six");
  CHECK(countargv(words) == 4 && strcmp(words[2], "four\"") == 0);
  freeargv(words);
  check_containers();
  return 0;
}
