// Watches the loads and stores of host code, for which clang calls a hook each. It looks for forbidden memory, touching
// pinned or managed memory while work is in flight, using bytes that came from the device but nothing had written, and
// naming a variable that is on the device.
#pragma once
#include <stddef.h>

typedef enum { HOST_USES, HOST_SAVES, HOST_COPIES_FROM, HOST_WRITES } HostAccess;

// Notes an access that a library function is about to make. `function` and `frame` are as for warpbook_check.
void warpbook_watch(const void *pointer, size_t bytes, HostAccess access, const char *function, const void *frame);
// For use in a function __wrap_NAME. clang's code calls memcpy and memset unasked, so their names would mislead.
#define WATCH(pointer, bytes, access) warpbook_watch(pointer, bytes, access, NULL, __builtin_frame_address(0))
#define WATCH_NAMED(pointer, bytes, access) \
    warpbook_watch(pointer, bytes, access, &__func__[sizeof "__wrap_" - 1], __builtin_frame_address(0))

void warpbook_watch_memset(const void *pointer, int byte, size_t bytes, const void *frame);
// What a copy left in these bytes is of no more interest.
void warpbook_watch_freeing(const void *pointer, size_t bytes);
