// Replays that try out a launch's racing reads. The first logs the writes. The others follow each read that races with
// one of those, and may give it the other value that it could have seen on a card.
#pragma once
#include "gpu/checks/races/replay.h"
#include "gpu/checks/races/uses.h"
#include "gpu/checks/races/writes.h"

typedef enum {
    EXPERIMENT_LOG,
    EXPERIMENT_EARLY, // every such read comes before the write
    EXPERIMENT_LATE,  // every such read comes after it, but for those of the thread that wrote first
} ExperimentKind;

// The reads of one array on one line.
typedef struct {
    LineId line;
    uint64_t array;
} DoubtedRead;

typedef struct {
    DoubtedRead reads[MAX_DOUBTED_READS];
    size_t read_count;
    ReadSet waits; // are volatile and race with volatile or atomic writes, so they may rightly see either value

    // What the replays have found so far.
    ReadSet raced;
    ReadSet read_back; // raced with writes of the value that the reader had itself written
    ReadSet corrected; // raced with atomics that compare or combine: compare-and-swap, minimum, maximum, and, or
    ReadSet unsteady;  // raced with a count, or with stores of several values
    ReadSet rewritten; // went into a store to the same array
    ReadSet by_writer; // was made by the thread that then stored there first
    ReadSet followed, swapped;
    Uses uses;

    // The running replay.
    ExperimentKind kind;
    ReadSet swaps;
    WriteLog log;
    Table own_writes;         // for a cell and a thread, or a block: how many barriers had passed
    Notes barriers, meetings; // of each block and each warp
} Experiment;

// In an early or late one, the reads in `swaps` get the other value. It ends early once every read is found to be used.
Outcome experiment_run(Experiment *experiment, const Run *run, const Snapshot *snapshot, ExperimentKind kind,
                       ReadSet swaps);
void experiment_free(Experiment *experiment);
