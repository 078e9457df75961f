/* A plugin for qemu-user that prints how many instructions a program executed, and how many of its
   loads and stores went to the stack.  Debian ships no header for QEMU's plugin interface.  */
#include <stdint.h>
#include <stdio.h>

struct block;
struct insn;
enum { ADD = 0, NO_REGISTERS = 0, READS_AND_WRITES = 3, STACK_REACH = 4 << 20 };

size_t qemu_plugin_tb_n_insns(const struct block *);
struct insn *qemu_plugin_tb_get_insn(const struct block *, size_t);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *, int, void *, uint64_t);
void qemu_plugin_register_vcpu_mem_cb(struct insn *, void (*)(unsigned, uint32_t, uint64_t, void *),
                                      int, int, void *);
void qemu_plugin_register_atexit_cb(uint64_t, void (*)(uint64_t, void *), void *);

int qemu_plugin_version = 1;
static uint64_t insns, stack_accesses, stack_top;

/* A program's first access is to its arguments, at the top of the stack.  */
static void note_access(unsigned cpu, uint32_t kind, uint64_t address, void *unused) {
  if (!stack_top)
    stack_top = address;
  stack_accesses += stack_top - address < STACK_REACH;
}

static void instrument(uint64_t id, struct block *block) {
  const size_t count = qemu_plugin_tb_n_insns(block);
  qemu_plugin_register_vcpu_tb_exec_inline(block, ADD, &insns, count);
  for (size_t i = 0; i < count; i++)
    qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), note_access, NO_REGISTERS,
                                     READS_AND_WRITES, NULL);
}

static void print_counts(uint64_t id, void *unused) {
  fprintf(stderr, "\ncounts: %ju %ju\n", (uintmax_t)insns, (uintmax_t)stack_accesses);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
  qemu_plugin_register_atexit_cb(id, print_counts, NULL);
  return 0;
}
