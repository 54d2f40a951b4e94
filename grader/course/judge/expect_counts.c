// Holds the virtual GPU's counts against an exercise's targets.
#include "course/judge/trial_state.h"
#include <inttypes.h>
#include <stdlib.h>

enum { LINES_SHOWN = 4 };

static const struct {
    const char *name;
    size_t offset;
} metrics[] = {
    [GLOBAL_LOAD_SECTORS] = {"sectors loaded from global memory", offsetof(Counts, global_loads.cost)},
    [GLOBAL_STORE_SECTORS] = {"sectors stored to global memory", offsetof(Counts, global_stores.cost)},
    [GLOBAL_LOAD_REQUESTS] = {"global load requests", offsetof(Counts, global_loads.requests)},
    [GLOBAL_STORE_REQUESTS] = {"global store requests", offsetof(Counts, global_stores.requests)},
    [SHARED_LOAD_CONFLICTS] = {"bank conflicts in shared loads", offsetof(Counts, shared_loads.cost)},
    [SHARED_STORE_CONFLICTS] = {"bank conflicts in shared stores", offsetof(Counts, shared_stores.cost)},
    [SHARED_LOAD_REQUESTS] = {"shared load requests", offsetof(Counts, shared_loads.requests)},
    [SHARED_STORE_REQUESTS] = {"shared store requests", offsetof(Counts, shared_stores.requests)},
    [GLOBAL_ATOMICS] = {"global atomics", offsetof(Counts, global_atomics)},
    [SHARED_ATOMICS] = {"shared atomics", offsetof(Counts, shared_atomics)},
    [BARRIERS] = {"barriers passed by a warp", offsetof(Counts, barriers)},
    [SHUFFLES] = {"warp shuffles", offsetof(Counts, shuffles)},
    [STEPS] = {"warp instructions", offsetof(Counts, steps)},
};

static uint64_t count_of(const Counts *counts, Metric metric) {
    return *(const uint64_t *)((const char *)counts + metrics[metric].offset);
}

uint64_t trial_count(const Trial *trial, Metric metric) {
    if (!trial->c->counted && metric != STEPS)
        trial_broken((Trial *)trial, "The judge asked for a count in a case that is not \"counted\".");
    uint64_t total = 0;
    for (size_t i = 0; i < trial->report->launch_count; i++)
        total += count_of(&trial->report->launches[i].counts, metric);
    return total;
}

static int worst_first(const void *a, const void *b, void *metric) {
    const LineCounts *first = *(const LineCounts *const *)a, *second = *(const LineCounts *const *)b;
    uint64_t x = count_of(&first->counts, *(Metric *)metric), y = count_of(&second->counts, *(Metric *)metric);
    return x != y ? (x < y) - (x > y) : first->place.line - second->place.line;
}

// Notes the lines that add most to the count, and returns the place of the worst.
static Place note_worst_lines(Trial *trial, Metric metric) {
    size_t count = trial->report->line_count;
    OWNED const LineCounts **lines = allocate(count, sizeof *lines);
    for (size_t i = 0; i < count; i++) lines[i] = &trial->report->lines[i];
    qsort_r(lines, count, sizeof *lines, worst_first, &metric);
    for (size_t i = 0; i < count && i < LINES_SHOWN && count_of(&lines[i]->counts, metric); i++)
        trial_note(trial, "%10" PRIu64 "   at line %d", count_of(&lines[i]->counts, metric), lines[i]->place.line);
    return count && count_of(&lines[0]->counts, metric) ? lines[0]->place : (Place){0};
}

bool expect_count_at_most(Trial *trial, Metric metric, uint64_t target, const char *advice) {
    uint64_t count = trial_count(trial, metric);
    trial_note(trial, "%10" PRIu64 " %s; the target is at most %" PRIu64, count, metrics[metric].name, target);
    if (count <= target) return true;
    trial_fail_at(trial, "slow", note_worst_lines(trial, metric),
                  "The result is right, but it takes %" PRIu64 " %s, and the target is at most %" PRIu64 ".\n%s", count,
                  metrics[metric].name, target, advice);
    return false;
}
