// What device code may use of the C library, but for printf (stdio.h) and mathematics.
// This comes before the system's headers, so that their `using ::malloc` brings these into std as well.
#pragma once

extern "C" {
// The virtual GPU answers these itself.
__device__ void *malloc(size_t bytes) noexcept;
__device__ void free(void *memory) noexcept;
__device__ void __assertfail(const char *message, const char *file, unsigned line, const char *function, size_t unit);
}

static __WARPBOOK_DEVICE void __assert_fail(const char *message, const char *file, unsigned line,
                                            const char *function) {
    __assertfail(message, file, line, function, sizeof(char));
}

static __WARPBOOK_DEVICE void *memcpy(void *to, const void *from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}
static __WARPBOOK_DEVICE void *memset(void *to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

static __WARPBOOK_DEVICE int abs(int x) { return x < 0 ? -(unsigned)x : x; }
static __WARPBOOK_DEVICE long labs(long x) { return x < 0 ? -(unsigned long)x : x; }
static __WARPBOOK_DEVICE long long llabs(long long x) { return labs(x); }
static __WARPBOOK_DEVICE long abs(long x) { return labs(x); }
static __WARPBOOK_DEVICE long long abs(long long x) { return labs(x); }

__WARPBOOK_DEVICE long long clock64() {
    long long ticks;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(ticks) : : "memory");
    return ticks;
}
static __WARPBOOK_DEVICE long clock() { return clock64(); }

__WARPBOOK_DEVICE void __trap() { asm volatile("trap;"); }
__WARPBOOK_DEVICE void __brkpt() { __trap(); }
__WARPBOOK_DEVICE void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" : : "r"(time) : "memory"); }
