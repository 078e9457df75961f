/* Runs stepped_main and checks its stack.

   check_unwind walks from its caller back to here, and must recover the callee-saved registers. On
   x86 that also happens at every instruction of the executable. Each step then overwrites the
   memory below the stack pointer, and each call into a library must be aligned. Link with -z now,
   so that nothing comes between such a call and its target. Steps are slow, so they stop during a
   long stay in a library, until the next check_unwind. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef main
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __cplusplus
extern "C" {
#endif

int stepped_main(void);

#if defined __x86_64__
enum { pc_index = REG_RIP, sp_index = REG_RSP, red_zone = 128 };
static const int preserved[] = {3, 6, 12, 13, 14, 15};
#elif defined __i386__
enum { pc_index = REG_EIP, sp_index = REG_ESP, red_zone = 0 };
static const int preserved[] = {3, 5, 6, 7};
#elif defined __m68k__
static const int preserved[] = {2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14};
#else
static const int preserved[] = {24, 25, 26, 27, 28, 29, 30, 31};
#endif

/* The frame of run, as the unwinder finds it. */
struct anchor {
  uintptr_t cfa;
  uintptr_t registers[sizeof preserved / sizeof *preserved];
};

static struct anchor expected;
static int run(void);

static void fail(const char *what, uintptr_t where) {
  dprintf(2, "%s at %#lx\n", what, (unsigned long)where);
  _exit(1);
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *result) {
  struct anchor *found = (struct anchor *)result;
  if (_Unwind_GetRegionStart(context) != (uintptr_t)run)
    return _URC_NO_REASON;
  found->cfa = _Unwind_GetCFA(context);
  for (unsigned i = 0; i < sizeof preserved / sizeof *preserved; ++i)
    found->registers[i] = _Unwind_GetGR(context, preserved[i]);
  return _URC_END_OF_STACK;
}

/* The first walk sets the standard for the others. */
static void unwind(uintptr_t where) {
  struct anchor found;
  memset(&found, 0, sizeof found);
  /* This makes the frame hold every register that visit asks for. */
  __builtin_unwind_init();
  _Unwind_Backtrace(visit, &found);
  if (!expected.cfa)
    expected = found;
  if (!found.cfa || memcmp(&found, &expected, sizeof found))
    fail("unwinding goes astray", where);
}



#if defined __i386__ || defined __x86_64__
extern char __executable_start[], etext[];

enum { trap_flag = 0x100, most_steps = 20000, most_steps_outside = 100 };
static volatile long steps;

static int in_executable(uintptr_t pc) {
  return pc >= (uintptr_t)__executable_start && pc < (uintptr_t)etext;
}

static void step(int signal, siginfo_t *info, void *context) {
  static uintptr_t last_pc;
  static uintptr_t first_sp;
  static int steps_outside;
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  const uintptr_t pc = registers[pc_index];
  const uintptr_t sp = registers[sp_index];
  if (pc == (uintptr_t)stepped_main && !first_sp)
    first_sp = sp;
  steps_outside = in_executable(pc) || !first_sp ? 0 : steps_outside + 1;
  if (first_sp && (sp > first_sp || steps >= most_steps || steps_outside > most_steps_outside)) {
    steps_outside = 0;
    registers[REG_EFL] &= ~trap_flag;
  } else if (first_sp && in_executable(pc)) {
    ++steps;
    /* The C library's start-up file has a thunk without unwind information. */
    if (_Unwind_FindEnclosingFunction((void *)(pc + 1)))
      unwind(pc);
    memset((char *)sp - red_zone - 64, 0xa5, 64);
  } else if (first_sp && in_executable(last_pc) && (sp + sizeof sp) % 16) {
    const unsigned char opcode = *(const unsigned char *)last_pc;
    if (opcode != 0xc3 && opcode != 0xc2)
      fail("misaligned call", *(const uintptr_t *)sp);
  }
  last_pc = pc;
}

static void start_stepping(int signal, siginfo_t *info, void *context) {
  ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] |= trap_flag;
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(signal, &action, 0);
}

static void prepare(void) {
  static char room[1 << 17];
  const stack_t stack = {room, 0, sizeof room};
  sigaltstack(&stack, 0);
  handle(SIGTRAP, step);
  handle(SIGUSR1, start_stepping);
}

static void resume(void) { raise(SIGUSR1); }
static int stepped_enough(void) { return steps > 0; }
#else
static void prepare(void) {}
static void resume(void) {}
static int stepped_enough(void) { return 1; }
#endif

__attribute__((noipa)) void check_unwind(void) {
  unwind((uintptr_t)__builtin_return_address(0));
  resume();
}

__attribute__((noipa)) static int run(void) {
  prepare();
  resume();
  volatile int status = stepped_main();
  return status;
}

#ifdef __cplusplus
}
#endif

int main(void) { return run() || !stepped_enough(); }
