// The destination of a memcpy_async may not be used until its group has waited. The copy itself is made at once.
#include "gpu/checks/naming.h"
#include "gpu/engine/library.h"
#include "gpu/engine/notes.h"

enum { MAX_RUNNING = 256 }; // in one block; any more are not followed

typedef struct {
    uint64_t address, bytes;
    unsigned thread;
    LineId line;
} Copy;

typedef struct {
    Copy items[MAX_RUNNING]; // oldest first
    size_t count;
} Copies;

static Copies *copies_of(void *self, const Block *block) { return notes_make(self, block->id, sizeof(Copies)); }

static void end_copies(Copies *copies, unsigned thread, size_t still_running) {
    size_t own = 0, kept = 0;
    for (size_t i = 0; i < copies->count; i++) own += copies->items[i].thread == thread;
    for (size_t i = 0; i < copies->count; i++)
        if (copies->items[i].thread != thread || own-- <= still_running) copies->items[kept++] = copies->items[i];
    copies->count = kept;
}

static void library_call(void *self, const Step *step, unsigned lane) {
    Copies *copies = copies_of(self, step->warp->block);
    unsigned thread = thread_of(step->warp, lane);
    if (step->in->variant == LIBRARY_COPIES_END) end_copies(copies, thread, argument(step, 0, lane));
    if (step->in->variant == LIBRARY_COPY_BEGINS && copies->count < MAX_RUNNING)
        copies->items[copies->count++] =
            (Copy){wide_argument(step, 0, lane), wide_argument(step, 2, lane), thread, line_of(step)};
}

static void report_early_use(const Access *access, unsigned lane, const Copy *copy) {
    const Step *step = access->step;
    Run *run = step->run;
    if (reported(run, "race", SEVERITY_ERROR, line_of(step))) return;
    Finding *finding =
        report(run, "race", SEVERITY_ERROR, line_of(step),
               "%s %s %s, while the memcpy_async at %s may still have been filling it.\n"
               "A barrier does not wait for an asynchronous copy. Call cooperative_groups::wait on the group first.",
               step_thread(step, lane).text, access_verb(access->kind),
               element_name(run, access->region, access->offsets[lane], access->bytes).text,
               line_name(run, copy->line, line_of(step)).text);
    if (finding) finding->other = place_of(run, copy->line);
}

static void before_load(void *self, const Access *access) {
    const Copies *copies = copies_of(self, access->step->warp->block);
    for (const Copy *copy = copies->items; copy < copies->items + copies->count; copy++) EACH_LANE(lane, access->lanes)
    if (access->base + access->offsets[lane] - copy->address < copy->bytes) report_early_use(access, lane, copy);
}

static bool copies_async(UNUSED void *self, const Launch *launch) {
    return launch->kernel->library_calls >> LIBRARY_COPY_BEGINS & 1 || launch->kernel->calls_by_pointer;
}
static void block_begins(void *self, UNUSED Run *run, Block *block) { copies_of(self, block)->count = 0; }
static void destroy(void *self) { notes_free(self, NULL); }

const Observer async_copies_checker = {
    .state_bytes = sizeof(Notes),
    .destroy = destroy,
    .wants = copies_async,
    .block_begins = block_begins,
    .before_load = before_load,
    .before_atomic = before_load,
    .library_call = library_call,
};
