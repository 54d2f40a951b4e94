// Watches the loads and stores of host code, for which clang calls a hook each. It looks for touching pinned or managed
// memory while work is in flight, using bytes that a copy brought back but nothing had written, and naming a variable
// that is on the device.
#pragma once
#include <stddef.h>

typedef enum { HOST_USES, HOST_SAVES, HOST_COPIES_FROM, HOST_WRITES } HostAccess;

// Notes an access that a C library function, called from `caller`, is about to make.
void warpbook_watch(const void *pointer, size_t bytes, HostAccess access, const void *caller);
