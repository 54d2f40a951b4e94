// Judges and words two footprints that no call puts in order.
#pragma once
#include "gpu/server/footprint.h"
#include "gpu/server/server.h"

// A missing wait that has been reported.
typedef struct {
    const Allocation *memory;
    Site site; // of the earlier work
    bool by_host;
    Severity severity;
} Clash;

typedef struct {
    Clash items[MAX_FINDINGS];
    size_t count;
} Clashes;

// Whether both touch one byte, and are not both loads or both atomics. Their ranges must be settled.
bool footprints_meet(const Footprint *a, const Footprint *b, uint64_t *offset);
// Reports the two if their order matters, unless that is known. `earlier` is work. Returns true if it is an error.
bool clashes_judge(Clashes *known, Server *server, const Footprint *earlier, const Footprint *later);
