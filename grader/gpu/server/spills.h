// Copies that gave the host bytes which nothing had written. That is a mistake only if the host then uses them.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

enum { MAX_SPILLS = 64 };

typedef struct {
    Site site;
    Side to, from;
} Spill;

typedef struct Spills {
    Spill latest[MAX_SPILLS];
    size_t count; // of all so far
} Spills;

// Has the process watch the `bytes` from the start of the copy's destination.
void spills_watch(Process *process, const Work *copy, uint64_t bytes);
// Answers REQUEST_USED_UNWRITTEN.
void spills_report_use(Process *process, const Request *request);
