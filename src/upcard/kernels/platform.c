/* The little that the kernels need from the machine that they run on. */
#include "kernels.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

/* The widest vectors, in bits, that this processor and its operating system can both use. */
KERNEL int64_t vector_width(void) {
#ifdef __x86_64__
    unsigned a, b, c, d;
    unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT, extended = bit_AVX2 | bit_BMI | bit_BMI2;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return 128;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & extended) != extended) return 128;
    /* Bits 1 and 2 say that the system saves the wide registers when it switches threads. */
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6) == 6) return 256;
#endif
    return 128;
}

/* A compiler may call these two even from freestanding code. Zig has its own, but takes seconds to build
 * them. */
void *memset(void *to, int byte, size_t size) {
    for (size_t at = 0; at < size; at++) ((unsigned char *)to)[at] = (unsigned char)byte;
    return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    for (size_t at = 0; at < size; at++) ((unsigned char *)to)[at] = ((const unsigned char *)from)[at];
    return to;
}

#ifdef _WIN32
/* Windows calls this on loading. Its C library would provide it, but takes minutes to build. */
int DllMainCRTStartup(void *module, unsigned reason, void *unused) {
    (void)module, (void)reason, (void)unused;
    return 1;
}
#endif
