// Copies and launches that left the host bytes which nothing had written. That is a mistake only if it then uses them.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

enum { MAX_SPILLS = 64 };

typedef struct {
    Site site;
    Side to, from;          // both the same for a launch
    const Finding *if_used; // or NULL
} Spill;

typedef struct Spills {
    Spill latest[MAX_SPILLS];
    size_t count; // of all so far
} Spills;

// Has the process watch the `bytes` from the start of the copy's destination.
void spills_watch(Process *process, const Work *copy, uint64_t bytes, const Finding *if_used);
// After a launch: the same for the pinned and managed memory that it was the first to be given.
void spills_watch_arguments(Process *process, const Work *work);
// Answers REQUEST_USED_UNWRITTEN.
void spills_report_use(Process *process, const Request *request);
