// What steers a stretch of a launch: the planes and regions that the branches and addresses of its instructions depend
// on. A sum that a loop only adds to does not steer it. A zeroed Steering is empty.
#pragma once
#include "gpu/engine/machine.h"

enum { MAX_STEERING_REGIONS = 64 };
typedef uint64_t RegionSet; // a bit for each of `regions`

typedef struct {
    bool has_run;
    RegionSet regions; // that it touched
} InstructionUse;

typedef struct {
    const Function *function;
    InstructionUse *instructions; // NULL if none has run
    bool *steering_planes;
} FunctionUse;

typedef struct {
    FunctionUse *functions; // by id
    size_t function_count;
    const Region *regions[MAX_STEERING_REGIONS];
    size_t region_count;
    RegionSet steering_regions, written_regions;
    bool has_grown;        // since steering_settle
    bool is_unpredictable; // something steers it that is neither a plane nor one of `regions`
    bool steers_by_lanes;  // the result of a warp operation does
    bool waits;            // it reads memory in a way that is meant to see other threads' stores
} Steering;

void steering_note_executed(Steering *steering, const Function *function, const Instruction *first,
                            const Instruction *end);
void steering_note_access(Steering *steering, const Access *access);
// Works out what steers all that has been noted.
void steering_settle(Steering *steering);
bool steering_has_plane(const Steering *steering, const Function *function, PlaneId plane);
void steering_free(Steering *steering);
