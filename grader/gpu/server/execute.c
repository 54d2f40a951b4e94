#include "gpu/server/execute.h"
#include "gpu/server/allocations.h"
#include "gpu/server/budget.h"
#include "gpu/server/hazards.h"
#include "gpu/server/numbers.h"
#include "gpu/server/provenance.h"
#include <stdlib.h>
#include <string.h>

enum { LAUNCH_NANOSECONDS = 3000, LOADING_NANOSECONDS = 150000, STEPS_PER_NANOSECOND_EACH = 2 };
// For each launch. An endless loop shows much sooner than a grid that is merely large, since no block ends.
#define DEFAULT_STEP_LIMIT ((uint64_t)4000 * 1000 * 1000)
#define DEFAULT_PATIENCE ((uint64_t)100 * 1000 * 1000)

typedef struct {
    Process *process;
    Server *server;
    const Work *work;
} Watcher;

static void print(void *context, const char *text, size_t length, bool is_error) {
    const Watcher *watcher = context;
    Process *process = watcher->process;
    VgpuReport *report = watcher->server->report;
    watcher->work->context->has_printed = true;
    if (watcher->server->setup->keeps_printf) {
        length = smaller(length, sizeof report->printed - 1 - report->printed_length);
        memcpy(report->printed + report->printed_length, text, length);
        report->printed_length += length;
    } else if (is_error) {
        errand_print(&process->link, text, length, true);
    } else {
        printout_add(&process->printout, &process->link, text, length, watcher->work->site);
    }
}

// A long kernel, or one that is launched in a loop, must leave room for the others.
static bool has_room_to_trace(const VgpuReport *report, const LaunchRecord *launch) {
    if (report->traced_count == MAX_TRACED) return false;
    int own_accesses = 0, namesakes = 0;
    for (size_t i = 0; i < report->traced_count; i++) {
        const LaunchRecord *other = &report->launches[report->traced[i].launch];
        if (other == launch) own_accesses++;
        else if (i == 0 || report->traced[i].launch != report->traced[i - 1].launch)
            namesakes += strcmp(other->name, launch->name) == 0;
    }
    return own_accesses < MAX_TRACED_OF_LAUNCH && namesakes < MAX_TRACED_LAUNCHES_OF_KERNEL;
}

static void trace(const Watcher *watcher, const MemoryEvent *event) {
    VgpuReport *report = watcher->server->report;
    if (event->block || event->warp || !watcher->work->record || !has_room_to_trace(report, watcher->work->record))
        return;
    TracedAccess *access = &report->traced[report->traced_count++];
    *access = (TracedAccess){.launch = (int)(watcher->work->record - report->launches),
                             .shared = !event->allocation,
                             .store = event->kind != ACCESS_LOAD,
                             .bytes = event->bytes,
                             .lanes = event->lanes};
    if (event->place) access->place = *event->place;
    access->traffic = access_traffic(access->shared, access->store, event->bytes, event->lanes, event->offsets);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (event->lanes >> lane & 1) access->offsets[lane] = event->offsets[lane];
    snprintf(access->array, sizeof access->array, "%s", event->array ? event->array : "");
}

static void see_shared_access(void *context, const MemoryEvent *event) { trace(context, event); }

static void see_global_access(void *context, const MemoryEvent *event) {
    const Watcher *watcher = context;
    Server *server = watcher->server;
    bool stores = event->kind != ACCESS_LOAD, keeps_words = stores && server->setup->watches_words;
    if (server->setup->traced) trace(watcher, event);
    if (stores && host_can_reach(event->allocation))
        note_shown_to_host(server, (size_t)__builtin_popcount(event->lanes) * event->bytes, watcher->work->site);
    bool reads_hosts_words = !stores && server->setup->watches_words && host_can_reach(event->allocation);
    if (!keeps_words && !reads_hosts_words && !hazards_tracking(watcher->process->hazards)) return;
    Use use = {event->allocation, event->kind, event->place, .is_volatile = event->is_volatile};
    for (uint32_t lanes = event->lanes; lanes;) { // a run of neighbouring bytes at a time
        uint64_t start = event->offsets[__builtin_ctz(lanes)], end = start;
        for (uint64_t next; lanes && (next = event->offsets[__builtin_ctz(lanes)]) >= start && next <= end;
             lanes &= lanes - 1)
            end = larger(end, next + event->bytes);
        if (keeps_words) note_stored(server->report, event->allocation, event->place, start, end);
        if (reads_hosts_words) note_uploaded(server->report, event->allocation, start, end - start);
        hazards_note(watcher->process->hazards, use, start, end - start);
    }
}

static void add_line_counts(void *context, const Place *place, const Counts *counts) {
    const Watcher *watcher = context;
    VgpuReport *report = watcher->server->report;
    char kernel[sizeof report->lines->kernel];
    snprintf(kernel, sizeof kernel, "%s", watcher->work->launch.kernel->name);
    LineCounts *line = report->lines, *end = report->lines + report->line_count;
    while (line < end && (line->place.line != place->line || strcmp(line->place.file, place->file) != 0 ||
                          strcmp(line->kernel, kernel) != 0))
        line++;
    if (line == report->lines + MAX_COUNTED_LINES) return;
    if (line == end) {
        report->line_count++;
        line->place = *place;
        memcpy(line->kernel, kernel, sizeof kernel);
    }
    counts_add(&line->counts, counts);
}

static bool is_argument(const Launch *launch, const Allocation *memory) {
    for (size_t at = 0; at + sizeof(uint64_t) <= launch->kernel->parameter_bytes; at += sizeof(uint64_t)) {
        uint64_t value;
        memcpy(&value, (const uint8_t *)launch->parameters + at, sizeof value);
        if (value - memory->address < memory->size) return true;
    }
    return false;
}

// Registered memory is not shared with the process, so kernels work on a copy.
static bool fetch_registered(Process *process, const Work *work) {
    for (size_t i = 0; i < process->allocations->registered_count; i++) {
        Allocation *memory = process->allocations->registered[i];
        if (!(notes_of(memory)->exposed |= is_argument(&work->launch, memory))) continue;
        if (!heap_write(process->server->heap, memory, 0, memory->storage, memory->size)) { // counts it as touched
            server_out_of_memory(process->server, work->site);
            return false;
        }
        errand_fetch(&process->link, memory->address, memory->storage, memory->size);
    }
    return true;
}

static void store_registered(Process *process) {
    for (size_t i = 0; i < process->allocations->registered_count; i++) {
        const Allocation *memory = process->allocations->registered[i];
        if (notes_of(memory)->exposed && !(notes_of(memory)->flags & cudaHostRegisterReadOnly))
            errand_store(&process->link, memory->address, memory->storage, memory->size);
    }
}

// Drops what follows from an earlier refusal, and places what the engine could not at the launch.
static void review_findings(Process *process, const Work *work, int first_new) {
    Findings *findings = &process->server->report->findings;
    int kept = first_new;
    for (int i = first_new; i < findings->count; i++) {
        Finding *finding = &findings->items[i];
        if (process->excused && strcmp(finding->kind, "uninitialized") == 0) continue;
        if (!finding->place.line) finding->place = site_place(process->server, work->site);
        if (kept++ < i) findings->items[kept - 1] = *finding;
    }
    findings->count = kept;
}

static void apply_result(Server *server, Context *context, LaunchResult result) {
    switch (result) {
    case LAUNCH_FINISHED: break;
    case LAUNCH_ILLEGAL_ADDRESS: context->fault = cudaErrorIllegalAddress; break;
    case LAUNCH_MISALIGNED: context->fault = cudaErrorMisalignedAddress; break;
    case LAUNCH_TRAPPED: context->fault = cudaErrorLaunchFailure; break;
    case LAUNCH_ASSERTED: context->fault = cudaErrorAssert; break;
    default: server->stopped = true;
    }
}

static Nanoseconds duration(const Launch *launch, uint64_t steps) {
    uint64_t blocks = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    return LAUNCH_NANOSECONDS + steps / (STEPS_PER_NANOSECOND_EACH * smaller(blocks, launch->multiprocessors));
}

Nanoseconds run_launch(Process *process, const Work *work) {
    Server *server = process->server;
    const VgpuSetup *setup = server->setup;
    if (!server_spend(server, 0, work->site) || !fetch_registered(process, work)) return 0;
    Watcher watcher = {process, server, work};
    Launch launch = work->launch;
    launch.step_limit = setup->step_limit ? setup->step_limit - server->steps : DEFAULT_STEP_LIMIT;
    launch.patience = setup->step_limit ? 0 : DEFAULT_PATIENCE;
    launch.observer = (LaunchObserver){.context = &watcher, .print = print, .line_counts = add_line_counts};
    if (setup->traced) launch.observer.shared_access = see_shared_access;
    if (setup->traced || setup->watches_words || setup->array_count || hazards_tracking(process->hazards))
        launch.observer.global_access = see_global_access;
    Counts counts = {0};
    int known_findings = server->report->findings.count;
    apply_result(server, work->context, launch_run(&launch, &server->report->findings, &counts));
    review_findings(process, work, known_findings);
    server->steps += counts.steps;
    if (work->record) work->record->counts = counts;
    store_registered(process);
    Nanoseconds loading = work->context->has_launched ? 0 : LOADING_NANOSECONDS;
    work->context->has_launched = true;
    return loading + duration(&launch, counts.steps);
}
