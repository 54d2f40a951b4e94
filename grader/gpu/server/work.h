// One piece of work in a stream: a launch, a copy, a set, or a smaller step.
#pragma once
#include "gpu/engine/launch.h"
#include "gpu/protocol/protocol.h"
#include "gpu/report/report.h"
#include "gpu/server/context.h"

// One side of a copy or set.
typedef struct {
    Allocation *memory; // NULL for pageable host memory
    uint64_t address, pitch, slice_pitch;
} Side;

typedef enum { WORK_LAUNCH, WORK_COPY, WORK_SET, WORK_RECORD, WORK_WAIT, WORK_CALLBACK, WORK_FREE } WorkKind;

typedef struct Work {
    WorkKind kind;
    Context *context;
    Stream *stream;
    uint32_t number;
    Clock after; // all that must finish before it starts
    Site site;
    Nanoseconds queued_at;
    Side to, from; // WORK_FREE frees `to.memory`
    Extent extent;
    int value; // of a set
    CudaEvent *event;
    Reply callback;
    Launch launch; // owns its parameters
    LaunchRecord *record;
    struct Work *next;
} Work;
