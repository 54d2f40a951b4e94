// Finds missing synchronization: two accesses to one byte, one of them a write, by streams or by the host and a stream,
// that no call puts in order. It goes by what the calls promise, not by the order in which the work happened to run.
#include "gpu/server/ranges.h"
#include "gpu/server/state.h"
#include <stdlib.h>
#include <string.h>

// Past these the oldest are forgotten, which can hide a mistake but never invents one.
enum { MAX_FOOTPRINTS = 4096, MAX_RANGES_KEPT = 1 << 20, MAX_CURRENT = 1024 };

// The bytes of one allocation that one line touched in one way, for one piece of work or between two calls.
struct Footprint {
    Allocation *memory;
    AccessKind kind;
    const Place *line; // in a kernel, or NULL
    bool is_volatile;
    Site site;
    Ranges ranges;
    const Stream *stream; // NULL for the host
    WorkKind work;
    const Kernel *kernel;
    uint32_t number; // of the work; for the host, of the last work that it had queued
};

static char *describe_actor(const Footprint *footprint) {
    static const char *const names[] = {
        [WORK_COPY] = "a copy", [WORK_SET] = "a memset", [WORK_CALLBACK] = "a callback", [WORK_FREE] = "cudaFreeAsync"};
    if (!footprint->stream) return format("the host");
    Text text = {0};
    if (footprint->kernel) text_add(&text, "kernel `%s`", footprint->kernel->name);
    else text_add(&text, "%s", names[footprint->work]);
    if (footprint->stream->number) text_add(&text, " in stream %d", footprint->stream->number);
    else text_add(&text, " in the default stream");
    if (footprint->line && footprint->line->line) text_add(&text, " (its line %d)", footprint->line->line);
    return text.data;
}

static const char *verb(const Footprint *footprint, bool ongoing) {
    if (footprint->stream && footprint->work == WORK_FREE) return ongoing ? "freeing" : "frees";
    if (footprint->kind == ACCESS_LOAD) return ongoing ? "reading" : "reads";
    return ongoing ? "writing" : "writes";
}

static const char *advice(const Footprint *earlier, const Footprint *later) {
    if (!later->stream && earlier->work == WORK_LAUNCH)
        return "A launch returns at once, before its kernel has run. Wait first, with cudaDeviceSynchronize or "
               "cudaStreamSynchronize.";
    if (!later->stream)
        return "That call only queues the work, and returns before it is done. Wait first, with cudaStreamSynchronize "
               "on its stream or with an event.";
    if ((earlier->stream->number == 0) != (later->stream->number == 0))
        return "The default stream keeps no order with a stream that is non-blocking or on another device. Put both in "
               "one stream, or order them with cudaEventRecord and cudaStreamWaitEvent.";
    return "Different streams run in any order, or at once. Put both in one stream, or record an event after the first "
           "and then make the second stream wait for it with cudaStreamWaitEvent.";
}

// One missing wait usually spoils many accesses: to one allocation, or by the host after one call.
static bool is_news(Process *process, const Footprint *earlier, const Footprint *later) {
    Clash clash = {later->memory, earlier->site, !later->stream};
    for (const Clash *known = process->clashes; known < process->clashes + process->clash_count; known++)
        if (known->by_host == clash.by_host &&
            (known->memory == clash.memory || (clash.by_host && known->site == clash.site)))
            return false;
    if (process->clash_count == MAX_FINDINGS) return false;
    process->clashes[process->clash_count++] = clash;
    return true;
}

// It names the calls, since the cure goes between them, and a kernel's own line only in passing.
static void report(Process *process, const Footprint *earlier, const Footprint *later, uint64_t offset) {
    Server *server = process->server;
    if (!is_news(process, earlier, later)) return;
    OWNED char *second = describe_actor(later), *first = describe_actor(earlier);
    OWNED char *where = site_text(server, earlier->site), *name = heap_describe(server->heap, later->memory);
    Finding *finding =
        blame(server, "missing-sync", later->site,
              "Here %s %s byte %zu of %s, while %s, queued at %s, may still be %s it.\n%s", second, verb(later, false),
              (size_t)offset, name, first, where, verb(earlier, true), advice(earlier, later));
    blame_also(server, finding, earlier->site);
}

static bool clash(const Footprint *a, const Footprint *b, uint64_t *offset) {
    return a->memory == b->memory && (a->kind != b->kind || a->kind == ACCESS_STORE) &&
           ranges_overlap(&a->ranges, &b->ranges, offset);
}

// A kernel's volatile access to mapped memory is meant to meet the host's, as with a flag or a count of progress.
static bool conflict(const Footprint *work, const Footprint *other, uint64_t *offset) {
    return !(work->is_volatile && work->memory->kind == MEMORY_PINNED && !other->stream) && clash(work, other, offset);
}

// Compares with the work that has run, and that `before` does not cover.
static void check_against_work(Process *process, const Footprint *later, const Clock *before) {
    uint64_t offset;
    for (size_t i = process->of_work.count; i-- > 0;) {
        const Footprint *earlier = &process->of_work.items[i];
        if (clock_covers(before, earlier->stream->lane, earlier->number) || !conflict(earlier, later, &offset))
            continue;
        report(process, earlier, later, offset);
        return;
    }
}

// Compares with what the host did after queueing this work, which it had not waited for, or that would have run.
static void check_against_host(Process *process, const Footprint *work) {
    uint64_t offset;
    for (size_t i = 0; i < process->of_host.count; i++) {
        const Footprint *host = &process->of_host.items[i];
        if (host->number < work->number || !conflict(work, host, &offset)) continue;
        report(process, work, host, offset);
        return;
    }
}

static void add(Process *process, Footprint key, uint64_t offset, uint64_t bytes) {
    Footprints *current = &process->current;
    Footprint *found = NULL;
    for (size_t i = current->count; i-- > 0 && !found;) {
        Footprint *known = &current->items[i];
        if (known->line == key.line && known->memory == key.memory && known->kind == key.kind &&
            known->is_volatile == key.is_volatile && known->site == key.site)
            found = known;
    }
    if (!found && current->count == MAX_CURRENT) return;
    if (!found) {
        const Work *work = process->running;
        found = APPEND(current->items, current->count);
        *found = key;
        found->number = work ? work->number : process->last_number;
        if (work) found->stream = work->stream, found->work = work->kind, found->kernel = work->launch.kernel;
    }
    if (found->ranges.count < MAX_RANGES_KEPT) ranges_add(&found->ranges, offset, offset + bytes);
}

void hazards_note(Process *process, const MemoryEvent *access, uint64_t offset, uint64_t bytes) {
    Footprint key = {
        .memory = access->allocation, .kind = access->kind, .line = access->place, .is_volatile = access->is_volatile};
    key.site = process->running->site;
    if (process->tracking) add(process, key, offset, bytes);
}

typedef bool Obsolete(const Footprint *footprint, const void *context);

static void forget(Process *process, Footprints *list, Obsolete *obsolete, const void *context) {
    Footprints kept = {0};
    for (size_t i = 0; i < list->count; i++) {
        Footprint *footprint = &list->items[i];
        if (!obsolete(footprint, context)) {
            *APPEND(kept.items, kept.count) = *footprint;
            continue;
        }
        process->ranges_kept -= footprint->ranges.count;
        ranges_free(&footprint->ranges);
    }
    free(list->items);
    *list = kept;
}

static bool lies_before(const Footprint *footprint, const void *other) { return footprint < (const Footprint *)other; }

// Moves the current footprints to a list.
static void keep_current(Process *process, Footprints *list) {
    if (list->count && (list->count >= MAX_FOOTPRINTS || process->ranges_kept > 2 * MAX_RANGES_KEPT))
        forget(process, list, lies_before, list->items + (list->count + 1) / 2);
    for (size_t i = 0; i < process->current.count; i++) {
        Footprint *footprint = APPEND(list->items, list->count);
        *footprint = process->current.items[i];
        Ranges *ranges = &footprint->ranges;
        ranges->items = reallocate(ranges->items, ranges->capacity = ranges->count, sizeof *ranges->items);
        process->ranges_kept += ranges->count;
    }
    free(process->current.items);
    process->current = (Footprints){0};
}

void hazards_end_work(Process *process) {
    for (size_t i = 0; i < process->current.count; i++) {
        Footprint *footprint = &process->current.items[i];
        ranges_settle(&footprint->ranges);
        check_against_work(process, footprint, &process->running->after);
        check_against_host(process, footprint);
    }
    keep_current(process, &process->of_work);
}

static void note_touch(Process *process, const Touch *touch, Site site) {
    Allocation *memory = memory_at(process, touch->address);
    if (!memory || memory->freed || !host_can_reach(memory)) return;
    uint64_t offset = touch->address - memory->address, bytes = smaller(touch->bytes, memory->size - offset);
    Footprint key = {.memory = memory, .kind = touch->writes ? ACCESS_STORE : ACCESS_LOAD, .site = site};
    if (bytes) add(process, key, offset, bytes);
}

static bool reads_only(const Footprint *footprint, const void *address) {
    const Range *range = footprint->ranges.items;
    return footprint->kind == ACCESS_LOAD && footprint->ranges.count == 1 && range->end - range->start <= 16 &&
           footprint->memory->address + range->start == *(const uint64_t *)address;
}

// A host that spins on a flag is waiting for the stream that writes it.
static void wait_for_writer(Process *process, uint64_t address) {
    Footprint flag = {.memory = memory_at(process, address), .kind = ACCESS_LOAD};
    if (!flag.memory) return;
    forget(process, &process->of_host, reads_only, &address);
    queue_run_all(process);
    Range byte = {address - flag.memory->address, address - flag.memory->address + 1};
    flag.ranges = (Ranges){&byte, 1, 1};
    Clock writers = {0};
    uint64_t offset;
    for (size_t i = 0; i < process->of_work.count; i++) {
        const Footprint *work = &process->of_work.items[i];
        if (!clash(work, &flag, &offset)) continue;
        clock_join(&writers, &work->stream->clock);
        clock_advance(&writers, work->stream->lane, work->number);
    }
    queue_wait(process, &writers);
    clock_clear(&writers);
}

void hazards_read_touches(Process *process, uint64_t polled) {
    Mailbox *mailbox = process->mailbox;
    uint32_t count = smaller(*(volatile uint32_t *)&mailbox->touch_count, MAX_TOUCHES);
    if (!count) return;
    mailbox->touch_count = 0;
    Site sites[MAX_TOUCH_SITES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Touch touch = *(volatile Touch *)&mailbox->touches[i];
        if (touch.site >= MAX_TOUCH_SITES || (touch.address == polled && !touch.writes)) continue;
        if (!sites[touch.site]) {
            Stack stack = *(volatile Stack *)&mailbox->touch_sites[touch.site];
            sites[touch.site] = sites_add(process->server->sites, &stack);
        }
        note_touch(process, &touch, sites[touch.site]);
    }
    if (process->running) return; // they are a callback's, and are judged when it ends
    for (size_t i = 0; i < process->current.count; i++) {
        ranges_settle(&process->current.items[i].ranges);
        check_against_work(process, &process->current.items[i], &process->host);
    }
    keep_current(process, &process->of_host);
    if (polled) wait_for_writer(process, polled);
}

static bool is_covered(const Footprint *footprint, const void *clock) {
    return clock_covers(clock, footprint->stream->lane, footprint->number);
}

static bool precedes_queue(const Footprint *footprint, const void *queue) {
    return !queue || footprint->number < ((const Work *)queue)->number;
}

void hazards_prune(Process *process) {
    forget(process, &process->of_host, precedes_queue, process->queue);
    if (!process->of_work.count) return;
    Clock before_all = {0};
    clock_join(&before_all, &process->host);
    for (const Work *work = process->queue; work; work = work->next) clock_meet(&before_all, &work->after);
    forget(process, &process->of_work, is_covered, &before_all);
    clock_clear(&before_all);
}

void hazards_clear(Process *process) {
    forget(process, &process->of_host, precedes_queue, NULL);
    forget(process, &process->of_work, precedes_queue, NULL);
}
