// The C library functions whose work the hooks of watch.c would miss, and those that tell or pass the time.
// The linker sends the program's calls here: rules.mk makes a --wrap option for each __wrap_ name in this folder.
#include "gpu/runtime/call.h"
#include "gpu/runtime/conversation.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/watch.h"
#include <stdio.h>
#include <sys/time.h>
#include <time.h>

enum { BILLION = 1000000000 };

void *__real_memmove(void *to, const void *from, size_t bytes);
int __real_memcmp(const void *left, const void *right, size_t bytes);
size_t __real_fread(void *to, size_t size, size_t count, FILE *file);
size_t __real_fwrite(const void *from, size_t size, size_t count, FILE *file);
void __real_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
unsigned __real_sleep(unsigned seconds);
int __real_nanosleep(const struct timespec *duration, struct timespec *left);
int __real_clock_gettime(clockid_t clock, struct timespec *now);
int __real_gettimeofday(struct timeval *now, void *zone);
int __real_timespec_get(struct timespec *now, int base);
clock_t __real_clock(void);

void *__wrap_memcpy(void *to, const void *from, size_t bytes) {
    WATCH(from, bytes, HOST_COPIES_FROM);
    WATCH(to, bytes, HOST_WRITES);
    return __real_memcpy(to, from, bytes);
}

void *__wrap_memmove(void *to, const void *from, size_t bytes) {
    WATCH(from, bytes, HOST_COPIES_FROM);
    WATCH(to, bytes, HOST_WRITES);
    return __real_memmove(to, from, bytes);
}

void *__wrap_memset(void *to, int byte, size_t bytes) {
    warpbook_watch_memset(to, byte, bytes, __builtin_frame_address(0));
    return __real_memset(to, byte, bytes);
}

// Unwritten bytes that are the same on both sides have only been there and back, as padding is.
int __wrap_memcmp(const void *left, const void *right, size_t bytes) {
    WATCH_NAMED(left, bytes, HOST_COPIES_FROM);
    WATCH_NAMED(right, bytes, HOST_COPIES_FROM);
    int order = __real_memcmp(left, right, bytes);
    if (order) WATCH_NAMED(left, bytes, HOST_USES);
    if (order) WATCH_NAMED(right, bytes, HOST_USES);
    return order;
}

// An optimizing compiler calls this for memcmp(...) == 0.
int __wrap_bcmp(const void *left, const void *right, size_t bytes) __attribute__((alias("__wrap_memcmp")));

// Given a device pointer, a large read or write would only fail with EFAULT. Touching it names the mistake.
static void touch(const void *buffer, size_t bytes) {
    if (bytes) (void)*(const volatile char *)buffer;
}

size_t __wrap_fread(void *to, size_t size, size_t count, FILE *file) {
    touch(to, size * count);
    size_t done = __real_fread(to, size, count, file);
    WATCH_NAMED(to, size * done, HOST_WRITES);
    return done;
}

size_t __wrap_fwrite(const void *from, size_t size, size_t count, FILE *file) {
    touch(from, size * count);
    WATCH_NAMED(from, size * count, HOST_SAVES);
    return __real_fwrite(from, size, count, file);
}

void __wrap_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    WATCH_NAMED(items, count * size, HOST_COPIES_FROM);
    __real_qsort(items, count, size, compare);
}

unsigned __wrap_sleep(unsigned seconds) {
    warpbook_slept((uint64_t)seconds * BILLION);
    return __real_sleep(seconds);
}

int __wrap_usleep(unsigned microseconds) {
    warpbook_slept((uint64_t)microseconds * 1000);
    return __real_usleep(microseconds);
}

static int64_t nanoseconds_in(const struct timespec *time) { return (int64_t)time->tv_sec * BILLION + time->tv_nsec; }

int __wrap_nanosleep(const struct timespec *duration, struct timespec *left) {
    warpbook_slept(nanoseconds_in(duration));
    return __real_nanosleep(duration, left);
}

// Returns the reading that the program is to get.
static int64_t log_clock(const char *name, int64_t nanoseconds) {
    if (!warpbook_state.logs_clocks) return nanoseconds;
    cudaError_t last_error = warpbook_last_error;
    warpbook_call(&(Request){.code = REQUEST_HOST_CLOCK, .outputs = {AT(&nanoseconds)}}, name);
    warpbook_last_error = last_error;
    return nanoseconds;
}

static void log_timespec(const char *name, struct timespec *now) {
    int64_t nanoseconds = log_clock(name, nanoseconds_in(now));
    *now = (struct timespec){nanoseconds / BILLION, nanoseconds % BILLION};
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
    int result = __real_clock_gettime(clock, now);
    bool cpu_time = clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
    if (result == 0) log_timespec(cpu_time ? "clock" : "clock_gettime", now);
    return result;
}

int __wrap_timespec_get(struct timespec *now, int base) {
    int result = __real_timespec_get(now, base);
    if (result) log_timespec("timespec_get", now);
    return result;
}

int __wrap_gettimeofday(struct timeval *now, void *zone) {
    int result = __real_gettimeofday(now, zone);
    if (result != 0 || !now) return result;
    struct timespec precise = {now->tv_sec, now->tv_usec * 1000};
    log_timespec("gettimeofday", &precise);
    *now = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    return result;
}

clock_t __wrap_clock(void) {
    const int64_t tick = BILLION / CLOCKS_PER_SEC;
    return log_clock("clock", __real_clock() * tick) / tick;
}

static int64_t read_chrono(const char *name, clockid_t clock) {
    struct timespec now;
    __real_clock_gettime(clock, &now);
    return log_clock(name, nanoseconds_in(&now));
}

// std::chrono's clocks, whose time points are a count of nanoseconds.
int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv(void) { return read_chrono("steady_clock", CLOCK_MONOTONIC); }
int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv(void) { return read_chrono("system_clock", CLOCK_REALTIME); }
