/* A plugin for qemu-user that prints how many instructions a program executed, how many of its
   loads and stores went to the stack, and how many were made by the instructions whose addresses
   the file "spills" lists.  Debian ships no header for QEMU's plugin interface.  */
#include <stdint.h>
#include <stdio.h>

struct block;
struct insn;
enum { ADD = 0, NO_REGISTERS = 0, READS_AND_WRITES = 3, STACK_REACH = 4 << 20, MOST_CODE = 16 << 20 };

size_t qemu_plugin_tb_n_insns(const struct block *);
struct insn *qemu_plugin_tb_get_insn(const struct block *, size_t);
uint64_t qemu_plugin_insn_vaddr(const struct insn *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *, int, void *, uint64_t);
void qemu_plugin_register_vcpu_mem_cb(struct insn *, void (*)(unsigned, uint32_t, uint64_t, void *),
                                      int, int, void *);
void qemu_plugin_register_atexit_cb(uint64_t, void (*)(uint64_t, void *), void *);

int qemu_plugin_version = 1;
static uint64_t insns, stack_accesses, spill_accesses, stack_top;
static char is_spill[MOST_CODE];

/* A program's first access is to its arguments, at the top of the stack.  */
static void note_access(unsigned cpu, uint32_t kind, uint64_t address, void *spills) {
  if (!stack_top)
    stack_top = address;
  const int on_stack = stack_top - address < STACK_REACH;
  stack_accesses += on_stack;
  spill_accesses += on_stack && *(char *)spills;
}

static void instrument(uint64_t id, struct block *block) {
  const size_t count = qemu_plugin_tb_n_insns(block);
  qemu_plugin_register_vcpu_tb_exec_inline(block, ADD, &insns, count);
  for (size_t i = 0; i < count; i++) {
    struct insn *insn = qemu_plugin_tb_get_insn(block, i);
    qemu_plugin_register_vcpu_mem_cb(insn, note_access, NO_REGISTERS, READS_AND_WRITES,
                                     &is_spill[qemu_plugin_insn_vaddr(insn) % MOST_CODE]);
  }
}

static void print_counts(uint64_t id, void *unused) {
  fprintf(stderr, "\ncounts: %ju %ju %ju\n", (uintmax_t)insns, (uintmax_t)stack_accesses,
          (uintmax_t)spill_accesses);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  FILE *list = fopen("spills", "r");
  if (!list)
    return 1;
  for (uintmax_t address; fscanf(list, "%jx", &address) == 1;)
    is_spill[address % MOST_CODE] = 1;
  fclose(list);
  qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
  qemu_plugin_register_atexit_cb(id, print_counts, NULL);
  return 0;
}
