#include "gpu/runtime/host/locals.h"
#include "gpu/runtime/host/shadow.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/stack.h"
#include <stdlib.h>
#include <string.h>

enum { FRAME_MAGIC = 0x41b58ab3, VLA_ZONE = 32, LARGEST_STACK = 256 << 20 };

typedef struct {
    uint64_t magic;
    char *description; // COUNT {" " OFFSET " " SIZE " " LENGTH " " NAME [":" LINE]}
} FrameHeader;

static Zone zone_of_granule(uint64_t address) { return (uint8_t)*shadow_of(address); }

// clang calls a parameter's copy "name.addr", and a temporary "ref.tmp" or the like.
static void name_local(HostObject *object, const char *text, size_t length) {
    const char *colon = memchr(text, ':', length), *dot = memchr(text, '.', length);
    if (colon) object->line = strtoul(colon + 1, NULL, 10);
    if (dot && strncmp(dot, ".addr", strlen(".addr")) != 0) return;
    warpbook_copy_name(object->name, sizeof object->name, text, (dot ?: colon ?: text + length) - text);
}

bool warpbook_describe_local(uint64_t address, HostObject *object) {
    uint64_t base = address / GRANULE * GRANULE, lowest = AT(__builtin_frame_address(0));
    if (address - lowest > LARGEST_STACK) lowest = address - LARGEST_STACK; // it is another thread's
    while (base > lowest && zone_of_granule(base) != ZONE_FRAME_START) base -= GRANULE;
    if (base <= lowest) return false;
    while (zone_of_granule(base - GRANULE) == ZONE_FRAME_START) base -= GRANULE;
    const FrameHeader *header = POINTER(base);
    if (header->magic != FRAME_MAGIC) return false;
    char *next = header->description;
    for (uint64_t count = strtoul(next, &next, 10), nearest = UINT64_MAX; count > 0; count--) {
        uint64_t start = base + strtoul(next, &next, 10), bytes = strtoul(next, &next, 10);
        size_t length = strtoul(next, &next, 10);
        next += 1 + length;
        if (distance_to(address, start, bytes) >= nearest) continue;
        nearest = distance_to(address, start, bytes);
        bool is_dead = zone_of_granule(start) == ZONE_ENDED_SCOPE;
        *object = (HostObject){.kind = OBJECT_LOCAL, .is_dead = is_dead && !nearest, .start = start, .bytes = bytes};
        name_local(object, next - length, length);
    }
    return true;
}

void warpbook_describe_vla(uint64_t address, HostObject *object) {
    uint64_t start = address / GRANULE * GRANULE;
    while (zone_of_granule(start) != ZONE_BEFORE_VLA) start -= GRANULE;
    while (zone_of_granule(start) == ZONE_BEFORE_VLA) start += GRANULE;
    *object = (HostObject){.kind = OBJECT_LOCAL, .start = start, .bytes = warpbook_allowed_bytes(start, LARGEST_STACK)};
}

void __asan_alloca_poison(uint64_t start, uint64_t bytes) {
    warpbook_forbid(start - VLA_ZONE, start, ZONE_BEFORE_VLA);
    warpbook_forbid(start + bytes, rounded_up(start + bytes, VLA_ZONE) + VLA_ZONE, ZONE_AFTER_VLA);
}

void __asan_allocas_unpoison(uint64_t start, uint64_t end) {
    if (start && start < end) warpbook_allow(start, end / GRANULE * GRANULE);
}

// Nothing says which frames will be left, so those that stay lose their zones too.
void __asan_handle_no_return(void) {
    uint64_t here = AT(__builtin_frame_address(0)), top = warpbook_stack_top();
    if (top - here < LARGEST_STACK) warpbook_allow(here / GRANULE * GRANULE, top / GRANULE * GRANULE);
}
