// Watches the loads and stores of host code, for which clang calls a hook each. It looks for touching pinned or managed
// memory while work is in flight, using bytes that a copy brought back but nothing had written, and naming a variable
// that is on the device.
#include "gpu/runtime/runtime.h"

enum {
    MAX_UNWRITTEN = 16,
    MAX_VARIABLES = 32,
    POLLING_READS = 4096, // of one address in a row: the host is waiting for a kernel to write it
    SLEEPY_POLLING_READS = 2,
    SURE_BYTES = 4, // fewer could match the pattern by chance
    MORE_THAN_PADDING = 8,
    LONG_BUSY_ACCESSES = 1 << 24,
};

typedef struct {
    uint64_t start, bytes;
    uint64_t handle;
} Range;

static Range hull; // of all that is watched, and so most often empty
static bool in_flight;
static Range registered[MAX_REGISTERED], unwritten[MAX_UNWRITTEN], variables[MAX_VARIABLES];
static int registered_count, unwritten_count, variable_count; // slots ever used

// The places in the program that have an entry in the mailbox's log.
static struct {
    const void *caller;
    uint32_t last_touch;
} sites[MAX_TOUCH_SITES];
static uint32_t site_count;

static bool overlaps(const Range *range, uint64_t address, uint64_t bytes) {
    return range->bytes && address < range->start + range->bytes && range->start < address + bytes;
}

static void widen(Range *wide, const Range *ranges, int count) {
    for (const Range *range = ranges; range < ranges + count; range++) {
        if (!range->bytes) continue;
        if (!wide->bytes) *wide = *range;
        uint64_t end = wide->start + wide->bytes, range_end = range->start + range->bytes;
        if (range->start < wide->start) wide->start = range->start;
        wide->bytes = (range_end > end ? range_end : end) - wide->start;
    }
}

static void update_hull(void) {
    Range wide = {.start = warpbook_arena, .bytes = in_flight ? ARENA_BYTES : 0};
    if (in_flight) widen(&wide, registered, registered_count);
    widen(&wide, unwritten, unwritten_count);
    widen(&wide, variables, variable_count);
    hull = wide;
}

void warpbook_watch_in_flight(bool is_in_flight) {
    in_flight = is_in_flight;
    update_hull();
}

void warpbook_watch_registered(uint64_t address, uint64_t bytes) {
    warpbook_lock();
    for (int i = 0; i < MAX_REGISTERED; i++) {
        if (registered[i].start != address && (registered[i].bytes || !bytes)) continue;
        registered[i] = (Range){.start = bytes ? address : 0, .bytes = bytes};
        if (i >= registered_count) registered_count = i + 1;
        break;
    }
    update_hull();
    warpbook_unlock();
}

void warpbook_watch_unwritten(uint64_t address, uint64_t bytes, uint64_t handle) {
    static unsigned next;
    for (int i = 0; i < unwritten_count; i++)
        if (overlaps(&unwritten[i], address, bytes)) unwritten[i].bytes = 0;
    unwritten[next++ % MAX_UNWRITTEN] = (Range){address, bytes, handle};
    if (unwritten_count < MAX_UNWRITTEN) unwritten_count++;
}

void warpbook_watch_variable(uint64_t address, uint64_t bytes) {
    if (variable_count < MAX_VARIABLES) variables[variable_count++] = (Range){.start = address, .bytes = bytes};
    update_hull();
}

static void report_variable(Range *variable, HostAccess access) {
    Request request = {.operation = OP_USED_VARIABLE, .flags = access == HOST_WRITES};
    variable->bytes = 0;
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
    range->bytes = 0; // once the host writes there, the buffer is its own again
    update_hull();
    if (used && !warpbook_in_callback()) {
        Request request = {.operation = OP_USED_UNWRITTEN, .handle = range->handle, .address = used};
        warpbook_capture_stack(&request.stack);
        warpbook_tell(&request);
    }
    warpbook_unlock();
}

static uint16_t site_of(const void *caller) {
    if (warpbook_mailbox->touch_count == 0 && site_count) {
        for (int i = 0; i < MAX_TOUCH_SITES; i++) sites[i].caller = NULL;
        site_count = 0;
    }
    uint16_t site = AT(caller) % MAX_TOUCH_SITES;
    while (sites[site].caller && sites[site].caller != caller) site = (site + 1) % MAX_TOUCH_SITES;
    if (!sites[site].caller) {
        sites[site].caller = caller;
        sites[site].last_touch = MAX_TOUCHES;
        site_count++;
        warpbook_capture_stack(&warpbook_mailbox->touch_sites[site]);
    }
    return site;
}

// A loop over an array becomes one entry.
static bool extend(Touch *last, const Touch *touch) {
    uint64_t end = last->address + last->bytes, touch_end = touch->address + touch->bytes;
    if (last->writes != touch->writes || touch->address > end || touch_end < last->address) return false;
    uint64_t start = touch->address < last->address ? touch->address : last->address;
    if (touch_end > end) end = touch_end;
    if (end - start > UINT32_MAX) return false;
    last->address = start;
    last->bytes = (uint32_t)(end - start);
    return true;
}

static void log_touch(uint64_t address, uint64_t bytes, bool writes, const void *caller) {
    static uint64_t last_read, repeats;
    Mailbox *mailbox = warpbook_mailbox;
    Touch touch = {address, bytes > UINT32_MAX ? UINT32_MAX : (uint32_t)bytes, site_of(caller), writes};
    uint32_t *last = &sites[touch.site].last_touch;
    if (*last >= mailbox->touch_count || !extend(&mailbox->touches[*last], &touch)) {
        *last = mailbox->touch_count++;
        mailbox->touches[*last] = touch;
    }
    repeats = !writes && address == last_read ? repeats + 1 : 0;
    last_read = address;
    if (repeats % POLLING_READS == POLLING_READS - 1 || (repeats >= SLEEPY_POLLING_READS && warpbook_has_slept()))
        warpbook_tell(&(Request){.operation = OP_TOUCHES, .address = address});
    else if (mailbox->touch_count == MAX_TOUCHES || site_count == MAX_TOUCH_SITES / 2)
        warpbook_tell(&(Request){.operation = OP_TOUCHES});
}

static bool device_can_reach(uint64_t address, uint64_t bytes) {
    for (int i = 0; i < registered_count; i++)
        if (overlaps(&registered[i], address, bytes)) return true;
    return address - warpbook_arena < ARENA_BYTES;
}

static void look_closer(uint64_t address, uint64_t bytes, HostAccess access, bool in_bulk, const void *caller) {
    if (in_flight && device_can_reach(address, bytes)) {
        warpbook_lock();
        if (in_flight) log_touch(address, bytes, access == HOST_WRITES, caller);
        warpbook_unlock();
    }
    for (int i = 0; i < variable_count && address < AT(_end); i++)
        if (overlaps(&variables[i], address, bytes)) report_variable(&variables[i], access);
    for (int i = 0; i < unwritten_count; i++)
        if (overlaps(&unwritten[i], address, bytes)) check_unwritten(&unwritten[i], address, bytes, access, in_bulk);
}

void warpbook_watch(const void *pointer, size_t bytes, HostAccess access, const void *caller) {
    if (bytes && overlaps(&hull, AT(pointer), bytes)) look_closer(AT(pointer), bytes, access, true, caller);
}

// A count, and not a timer, picks the moment, so that an endless loop is shown at the same line on every run.
static _Thread_local uint64_t accesses_left = LONG_BUSY_ACCESSES;

static void note_long_busy(void) {
    if (warpbook_mailbox) warpbook_capture_stack(&warpbook_mailbox->last_seen);
}

#define HOOK(name, width, access)                                                        \
    void name(const void *pointer) {                                                     \
        if (__builtin_expect(--accesses_left == 0, 0)) note_long_busy();                 \
        if (__builtin_expect(AT(pointer) - hull.start < hull.bytes, 0))                  \
            look_closer(AT(pointer), width, access, false, __builtin_return_address(0)); \
    }
#define HOOKS(width) \
    HOOK(__sanitizer_cov_load##width, width, HOST_USES) HOOK(__sanitizer_cov_store##width, width, HOST_WRITES)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
