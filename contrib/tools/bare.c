/* The least of a C library that test programs need, for flags that break the real one's ABI.  It
   is compiled with the program's flags, and always without the plugin.  */
#include <stdarg.h>
#include <stddef.h>

#define WEAK __attribute__((weak, used))
typedef unsigned long long u64;

#if defined __x86_64__
enum { SYS_EXIT = 60, SYS_WRITE = 1 };
#else
enum { SYS_EXIT = 1, SYS_WRITE = 4 };
#endif

static void system_call(long number, long a, long b, long c) {
#if defined __x86_64__
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
#elif defined __i386__
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c) : "memory");
#elif defined __m68k__
  register long d0 __asm__("d0") = number, d1 __asm__("d1") = a;
  register long d2 __asm__("d2") = b, d3 __asm__("d3") = c;
  __asm__ volatile("trap #0" : "+d"(d0) : "d"(d1), "d"(d2), "d"(d3) : "memory");
#else
  register long r0 __asm__("r0") = number, r3 __asm__("r3") = a;
  register long r4 __asm__("r4") = b, r5 __asm__("r5") = c;
  __asm__ volatile("sc" : "+r"(r0), "+r"(r3) : "r"(r4), "r"(r5) : "cr0", "memory");
#endif
}

WEAK void exit(int status) {
  for (;;)
    system_call(SYS_EXIT, status, 0, 0);
}

WEAK void abort(void) { exit(134); }

int main(void);

#if defined __x86_64__ || defined __i386__
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
  exit(main());
}

WEAK void *memmove(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) {
    size_t at = to < from ? i : size - 1 - i;
    ((char *)to)[at] = ((const char *)from)[at];
  }
  return to;
}

WEAK void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }

WEAK void *memset(void *to, int byte, size_t size) {
  while (size--)
    ((char *)to)[size] = byte;
  return to;
}

WEAK int memcmp(const void *left, const void *right, size_t size) {
  for (const unsigned char *a = left, *b = right; size--; a++, b++)
    if (*a != *b)
      return *a - *b;
  return 0;
}

WEAK size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

WEAK int strcmp(const char *a, const char *b) { return memcmp(a, b, strlen(a) + 1); }

WEAK char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }

/* Writes the bytes of the first number, which for Csmith's programs is the checksum.  */
WEAK int printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  __UINT32_TYPE__ number = va_arg(arguments, __UINT32_TYPE__);
  va_end(arguments);
  char digits[8];
  for (int i = 0; i < 8; i++)
    digits[i] = "0123456789ABCDEF"[number >> (28 - 4 * i) & 15];
  system_call(SYS_WRITE, 1, (long)digits, sizeof digits);
  return sizeof digits;
}

WEAK u64 __udivmoddi4(u64 dividend, u64 divisor, u64 *remainder) {
  u64 rest = 0;
  for (int i = 0; i < 64; i++) {
    int carry = (long long)rest < 0;
    rest += rest + ((long long)dividend < 0);
    dividend += dividend;
    if (carry || rest >= divisor) {
      rest -= divisor;
      dividend++;
    }
  }
  if (remainder)
    *remainder = rest;
  return dividend;
}

static u64 with_sign(u64 value, int negative) { return negative ? -value : value; }

WEAK u64 __udivdi3(u64 a, u64 b) { return __udivmoddi4(a, b, NULL); }

WEAK u64 __umoddi3(u64 a, u64 b) {
  __udivmoddi4(a, b, &a);
  return a;
}

WEAK long long __divdi3(long long a, long long b) {
  return with_sign(__udivdi3(with_sign(a, a < 0), with_sign(b, b < 0)), (a < 0) != (b < 0));
}

WEAK long long __moddi3(long long a, long long b) {
  return with_sign(__umoddi3(with_sign(a, a < 0), with_sign(b, b < 0)), a < 0);
}
