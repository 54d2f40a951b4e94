#include "gpu/runtime/watch.h"
#include "gpu/runtime/connection.h"
#include "gpu/runtime/conversation.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/stack.h"
#include "gpu/runtime/symbols.h"
#include "gpu/runtime/touches.h"
#include "gpu/runtime/watched.h"

enum {
    SURE_BYTES = 4, // fewer could match the pattern by chance
    MORE_THAN_PADDING = 8,
    LONG_BUSY_ACCESSES = 1 << 24,
};

static Watched *const watched = &warpbook_watched;

static void report_variable(Range *variable, HostAccess access) {
    Request request = {.code = REQUEST_USED_VARIABLE, .flags = access == HOST_WRITES};
    warpbook_stop_watching(variable);
    warpbook_capture_stack(&request.stack);
    if (!warpbook_in_callback()) warpbook_tell_about(POINTER(variable->start), &request);
}

static bool holds_pattern(const Range *range, uint64_t address, uint64_t bytes) {
    if (address < range->start || address + bytes > range->start + range->bytes) return false;
    for (uint64_t at = address; at < address + bytes; at++)
        if (*(const uint8_t *)POINTER(at) != unwritten_byte(at - range->start)) return false;
    return true;
}

// A load of a struct may take in some padding, so only one that gets nothing else counts.
static bool loads_unwritten(const Range *range, uint64_t address, uint64_t bytes) {
    if (bytes >= SURE_BYTES) return holds_pattern(range, address, bytes);
    return holds_pattern(range, address - (address - range->start) % SURE_BYTES, SURE_BYTES);
}

// Returns the address of unwritten bytes that the access uses, or 0.
static uint64_t find_unwritten(const Range *range, uint64_t address, uint64_t bytes, HostAccess access, bool in_bulk) {
    if (access != HOST_USES && access != HOST_SAVES) return 0;
    if (!in_bulk) return loads_unwritten(range, address, bytes) ? address : 0;
    uint64_t least = access == HOST_SAVES ? MORE_THAN_PADDING : SURE_BYTES;
    for (uint64_t at = address; at + least <= address + bytes; at++)
        if ((at - range->start) % SURE_BYTES == 0 && holds_pattern(range, at, least)) return at;
    return 0;
}

static void check_unwritten(Range *range, uint64_t address, uint64_t bytes, HostAccess access, bool in_bulk) {
    uint64_t used = find_unwritten(range, address, bytes, access, in_bulk);
    if (!used && access != HOST_WRITES) return;
    warpbook_lock();
    warpbook_stop_watching(range); // once the host writes there, the buffer is its own again
    if (used && !warpbook_in_callback()) {
        Request request = {.code = REQUEST_USED_UNWRITTEN, .handle = range->handle, .address = used};
        warpbook_capture_stack(&request.stack);
        warpbook_tell(&request);
    }
    warpbook_unlock();
}

static bool device_can_reach(uint64_t address, uint64_t bytes) {
    for (int i = 0; i < watched->registered_count; i++)
        if (overlaps(&watched->registered[i], address, bytes)) return true;
    return address - warpbook_arena < ARENA_BYTES;
}

static void look_closer(uint64_t address, uint64_t bytes, HostAccess access, bool in_bulk, const void *caller) {
    if (watched->in_flight && device_can_reach(address, bytes)) {
        warpbook_lock();
        if (watched->in_flight) warpbook_log_touch(address, bytes, access == HOST_WRITES, caller);
        warpbook_unlock();
    }
    for (int i = 0; i < watched->variable_count && address < AT(_end); i++)
        if (overlaps(&watched->variables[i], address, bytes)) report_variable(&watched->variables[i], access);
    for (int i = 0; i < watched->unwritten_count; i++)
        if (overlaps(&watched->unwritten[i], address, bytes))
            check_unwritten(&watched->unwritten[i], address, bytes, access, in_bulk);
}

void warpbook_watch(const void *pointer, size_t bytes, HostAccess access, const void *caller) {
    if (bytes && overlaps(&watched->hull, AT(pointer), bytes)) look_closer(AT(pointer), bytes, access, true, caller);
}

// A count, and not a timer, picks the moment, so that an endless loop is shown at the same line on every run.
static _Thread_local uint64_t accesses_left = LONG_BUSY_ACCESSES;

static void note_long_busy(void) {
    if (warpbook_mailbox) warpbook_capture_stack(&warpbook_mailbox->last_seen);
}

#define HOOK(name, width, access)                                                         \
    void name(const void *pointer) {                                                      \
        if (__builtin_expect(--accesses_left == 0, 0)) note_long_busy();                  \
        if (__builtin_expect(AT(pointer) - watched->hull.start < watched->hull.bytes, 0)) \
            look_closer(AT(pointer), width, access, false, __builtin_return_address(0));  \
    }
#define HOOKS(width) \
    HOOK(__sanitizer_cov_load##width, width, HOST_USES) HOOK(__sanitizer_cov_store##width, width, HOST_WRITES)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
