#include "gpu/server/hazards.h"
#include "base/memory.h"
#include "gpu/server/blame.h"
#include "gpu/server/ranges.h"
#include <stdlib.h>

// Past these the oldest are forgotten, which can hide a mistake but never invents one.
enum { MAX_FOOTPRINTS = 4096, MAX_RANGES_KEPT = 1 << 20, MAX_CURRENT = 1024 };

// The bytes of one allocation that one line touched in one way, for one piece of work or between two calls.
typedef struct {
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
} Footprint;

typedef struct {
    Footprint *items;
    size_t count;
} Footprints;

// A missing wait that has been reported.
typedef struct {
    const Allocation *memory;
    Site site; // of the earlier work
    bool by_host;
} Clash;

struct Hazards {
    Server *server;
    const Work *running;
    bool tracking;
    Footprints current, of_work, of_host;
    size_t ranges_kept;
    Clash clashes[MAX_FINDINGS];
    size_t clash_count;
};

Hazards *hazards_create(Server *server) {
    Hazards *hazards = allocate(1, sizeof *hazards);
    hazards->server = server;
    return hazards;
}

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
static bool is_news(Hazards *hazards, const Footprint *earlier, const Footprint *later) {
    Clash clash = {later->memory, earlier->site, !later->stream};
    for (const Clash *known = hazards->clashes; known < hazards->clashes + hazards->clash_count; known++)
        if (known->by_host == clash.by_host &&
            (known->memory == clash.memory || (clash.by_host && known->site == clash.site)))
            return false;
    if (hazards->clash_count == MAX_FINDINGS) return false;
    hazards->clashes[hazards->clash_count++] = clash;
    return true;
}

// It names the calls, since the cure goes between them, and a kernel's own line only in passing.
static void report(Hazards *hazards, const Footprint *earlier, const Footprint *later, uint64_t offset) {
    Server *server = hazards->server;
    if (!is_news(hazards, earlier, later)) return;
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
static void check_against_work(Hazards *hazards, const Footprint *later, const Clock *before) {
    uint64_t offset;
    for (size_t i = hazards->of_work.count; i-- > 0;) {
        const Footprint *earlier = &hazards->of_work.items[i];
        if (clock_covers(before, earlier->stream->track, earlier->number) || !conflict(earlier, later, &offset))
            continue;
        report(hazards, earlier, later, offset);
        return;
    }
}

// Compares with what the host did after queueing this work, which it had not waited for, or that would have run.
static void check_against_host(Hazards *hazards, const Footprint *work) {
    uint64_t offset;
    for (size_t i = 0; i < hazards->of_host.count; i++) {
        const Footprint *host = &hazards->of_host.items[i];
        if (host->number < work->number || !conflict(work, host, &offset)) continue;
        report(hazards, work, host, offset);
        return;
    }
}

static void add(Hazards *hazards, Use use, Site site, uint64_t offset, uint64_t bytes) {
    Footprint key = {
        .memory = use.memory, .kind = use.kind, .line = use.line, .is_volatile = use.is_volatile, .site = site};
    Footprints *current = &hazards->current;
    Footprint *found = NULL;
    for (size_t i = current->count; i-- > 0 && !found;) {
        Footprint *known = &current->items[i];
        if (known->line == key.line && known->memory == key.memory && known->kind == key.kind &&
            known->is_volatile == key.is_volatile && known->site == key.site)
            found = known;
    }
    if (!found && current->count == MAX_CURRENT) return;
    if (!found) {
        const Work *work = hazards->running;
        found = APPEND(current->items, current->count);
        *found = key;
        found->number = work ? work->number : 0;
        if (work) found->stream = work->stream, found->work = work->kind, found->kernel = work->launch.kernel;
    }
    if (found->ranges.count < MAX_RANGES_KEPT) ranges_add(&found->ranges, offset, offset + bytes);
}

void hazards_begin_work(Hazards *hazards, const Work *work, bool may_overlap) {
    hazards->running = work;
    hazards->tracking = may_overlap || hazards->of_work.count || hazards->of_host.count;
}

bool hazards_tracking(const Hazards *hazards) { return hazards->tracking; }

void hazards_note(Hazards *hazards, Use use, uint64_t offset, uint64_t bytes) {
    if (hazards->tracking) add(hazards, use, hazards->running->site, offset, bytes);
}

void hazards_note_host(Hazards *hazards, Use use, Site site, uint64_t offset, uint64_t bytes) {
    add(hazards, use, site, offset, bytes);
}

typedef bool Obsolete(const Footprint *footprint, const void *context);

static void forget(Hazards *hazards, Footprints *list, Obsolete *obsolete, const void *context) {
    Footprints kept = {0};
    for (size_t i = 0; i < list->count; i++) {
        Footprint *footprint = &list->items[i];
        if (!obsolete(footprint, context)) {
            *APPEND(kept.items, kept.count) = *footprint;
            continue;
        }
        hazards->ranges_kept -= footprint->ranges.count;
        ranges_free(&footprint->ranges);
    }
    free(list->items);
    *list = kept;
}

static bool lies_before(const Footprint *footprint, const void *other) { return footprint < (const Footprint *)other; }

// Moves the current footprints to a list.
static void keep_current(Hazards *hazards, Footprints *list) {
    if (list->count && (list->count >= MAX_FOOTPRINTS || hazards->ranges_kept > 2 * MAX_RANGES_KEPT))
        forget(hazards, list, lies_before, list->items + (list->count + 1) / 2);
    for (size_t i = 0; i < hazards->current.count; i++) {
        Footprint *footprint = APPEND(list->items, list->count);
        *footprint = hazards->current.items[i];
        Ranges *ranges = &footprint->ranges;
        ranges->items = reallocate(ranges->items, ranges->capacity = ranges->count, sizeof *ranges->items);
        hazards->ranges_kept += ranges->count;
    }
    free(hazards->current.items);
    hazards->current = (Footprints){0};
}

void hazards_end_work(Hazards *hazards) {
    for (size_t i = 0; i < hazards->current.count; i++) {
        Footprint *footprint = &hazards->current.items[i];
        ranges_settle(&footprint->ranges);
        check_against_work(hazards, footprint, &hazards->running->after);
        check_against_host(hazards, footprint);
    }
    keep_current(hazards, &hazards->of_work);
    hazards->running = NULL;
}

void hazards_end_host(Hazards *hazards, const Clock *waited, uint32_t last_number) {
    for (size_t i = 0; i < hazards->current.count; i++) {
        Footprint *footprint = &hazards->current.items[i];
        footprint->number = last_number;
        ranges_settle(&footprint->ranges);
        check_against_work(hazards, footprint, waited);
    }
    keep_current(hazards, &hazards->of_host);
}

static bool reads_only(const Footprint *footprint, const void *address) {
    const Range *range = footprint->ranges.items;
    return footprint->kind == ACCESS_LOAD && footprint->ranges.count == 1 && range->end - range->start <= 16 &&
           footprint->memory->address + range->start == *(const uint64_t *)address;
}

void hazards_forget_polling(Hazards *hazards, uint64_t address) {
    forget(hazards, &hazards->of_host, reads_only, &address);
}

void hazards_find_writers(const Hazards *hazards, Allocation *memory, uint64_t offset, Clock *writers) {
    Footprint flag = {.memory = memory, .kind = ACCESS_LOAD, .ranges = {&(Range){offset, offset + 1}, 1, 1}};
    for (size_t i = 0; i < hazards->of_work.count; i++) {
        const Footprint *work = &hazards->of_work.items[i];
        if (!clash(work, &flag, &offset)) continue;
        clock_join(writers, &work->stream->clock);
        clock_advance(writers, work->stream->track, work->number);
    }
}

static bool is_covered(const Footprint *footprint, const void *clock) {
    return clock_covers(clock, footprint->stream->track, footprint->number);
}

static bool precedes_queue(const Footprint *footprint, const void *queue) {
    return !queue || footprint->number < ((const Work *)queue)->number;
}

void hazards_prune(Hazards *hazards, const Work *queue, const Clock *waited) {
    forget(hazards, &hazards->of_host, precedes_queue, queue);
    if (!hazards->of_work.count) return;
    Clock before_all = {0};
    clock_join(&before_all, waited);
    for (const Work *work = queue; work; work = work->next) clock_meet(&before_all, &work->after);
    forget(hazards, &hazards->of_work, is_covered, &before_all);
    clock_clear(&before_all);
}

void hazards_clear(Hazards *hazards) {
    forget(hazards, &hazards->of_host, precedes_queue, NULL);
    forget(hazards, &hazards->of_work, precedes_queue, NULL);
}

void hazards_destroy(Hazards *hazards) {
    hazards_clear(hazards);
    free(hazards);
}
