// The state of a launch while it runs. A Run has Blocks, a Block has Warps, and the lanes of a Warp are divided among
// Paths, each at one instruction of one Frame. Whatever fails sets the Run's result, and every loop then stops.
#pragma once
#include "gpu/engine/code.h"
#include "gpu/engine/lanes.h"
#include "gpu/engine/region.h"

enum { NAMED_BARRIERS = 16, AGREEMENTS = 8, TICKS_PER_STEP = 64 };

typedef struct Run Run;
typedef struct Block Block;
typedef struct PlaneTaint PlaneTaint;
typedef struct Ordering Ordering;
typedef struct BlockOrder BlockOrder;
typedef struct WarpOrder WarpOrder;

// One call of a function by some lanes of a warp.
typedef struct Frame {
    Function *function;
    struct Frame *caller; // or, while it is spare, the next spare one
    const Instruction *call;
    Lanes lanes; // that have not returned
    unsigned depth;
    LineId line;                   // of the call; it stands in for lines that are not the student's
    size_t stack_start, stack_end; // its part of each lane's stack
    Plane *planes;
    Lanes *tainted; // for each plane, the lanes that hold an uninitialized value
    PlaneTaint *taints;
    size_t tainted_planes;
} Frame;

typedef enum {
    PATH_READY,
    PATH_STALLED, // it keeps polling memory, so others go first
    PATH_AT_BARRIER,
    PATH_AT_COLLECTIVE,
} PathState;

typedef struct {
    Frame *frame;
    const Instruction *next;
    Lanes lanes;
    PathState state;
} Path;

// Lanes that ended without coming to a barrier, as far as needed to tell leaving early from going past it.
typedef struct {
    Lanes returned;               // by a return statement
    Lanes missed;                 // an earlier barrier too
    LineId last_store[WARP_SIZE]; // since the last barrier
} Departures;

// Lanes that wrote to an address the same value as other threads did.
typedef struct {
    uint64_t address;
    Lanes lanes;
} Agreement;

typedef struct {
    LineId lines[2];
    Severity severity;
} KnownRace;

typedef struct {
    Block *block;
    unsigned index;
    Lanes lanes, alive;
    Path paths[WARP_SIZE];
    unsigned path_count;
    Region stacks; // one after another, each of `stack_capacity` bytes
    size_t stack_capacity, stack_dirty;
    uint64_t last_poll;
    unsigned polls, repeated_polls;
    LineId poll_line;
    Departures departures;
    Agreement agreements[AGREEMENTS]; // the latest since the last barrier
    unsigned agreement_count;
    WarpOrder *order;
} Warp;

struct Block {
    uint64_t number; // x + grid_x * (y + grid_y * z)
    unsigned index[3];
    Warp *warps;
    unsigned alive;                    // threads
    unsigned arrived[NAMED_BARRIERS];  // threads
    unsigned expected[NAMED_BARRIERS]; // threads; 0 for all
    Region **shared;                   // by slot; NULL until used
    size_t shared_end;
    Stamp settled; // the first since it started or last passed a barrier
    BlockOrder *order;
};

struct Run {
    const Launch *launch;
    DeviceCode *code;
    LaunchResult result;
    Findings *findings; // of this launch alone
    uint64_t number;    // among the launches on this heap
    uint64_t steps, step_limit;
    uint64_t changes; // grows with each store, each atomic that changes memory, and each look at the clock
    unsigned thread_count, warp_count;
    Plane (*thread_indexes)[3]; // for each warp
    Block **blocks;             // the resident ones, then the spare ones
    size_t block_count, resident_count;
    Frame **spare_frames; // for each function
    size_t frame_bytes;
    Region parameters;
    Region *recent[2]; // allocations
    Counts *lines;     // for each line, if the launch is counted
    Ordering *ordering;
    KnownRace races[MAX_FINDINGS];
    size_t race_count;
    bool raced_in_shared, warned_of_leaving, warned_of_mask;
    Finding *bad_index; // the last finding from an index check, which the access itself can word better
};

// One instruction, as some lanes of a warp execute it.
typedef struct {
    Run *run;
    Warp *warp;
    Frame *frame;
    const Instruction *in;
    Lanes lanes;
} Step;

// The part of a load, store or atomic that falls within one region.
typedef struct {
    const Step *step;
    AccessKind kind;
    unsigned bytes;
    Lanes lanes;
    Region *region;
    bool is_regular; // then `shape` gives the offsets of all 32 lanes, and all are in bounds
    Shape shape;
    uint64_t base; // the address of offset 0
    _Alignas(64) uint64_t offsets[WARP_SIZE];
} Access;

INLINE uint32_t *input(const Step *step, int index) { return step->frame->planes[step->in->in[index]]; }
INLINE uint32_t *output(const Step *step, int index) { return step->frame->planes[step->in->out[index]]; }
INLINE uint64_t wide_input(const Step *step, int index, unsigned lane) {
    return join_words(input(step, index)[lane], input(step, index + 1)[lane]);
}
INLINE LineId line_of(const Step *step) { return step->in->line ?: step->frame->line; }
INLINE Step step_at(Run *run, Warp *warp, const Path *path) {
    return (Step){run, warp, path->frame, path->next, path->lanes};
}
INLINE bool has_stopped(const Run *run) { return run->result != LAUNCH_FINISHED; }

// compute.c
// Executes pure operations, and jumps that all the lanes take alike, until the step's instruction is another or is
// `stop`. It jumps no further than to `stop`, and backward only until the run has taken `loop_limit` steps.
void compute(Step *step, const Instruction *stop, uint64_t loop_limit);
// quick.c. Returns the lanes that it did.
Lanes compute_quickly(const Step *step);

// warp.c
// Runs a warp until each of its lanes has ended or must wait. Returns whether any waits for memory to change.
bool warp_run(Run *run, Warp *warp);
// Gives some of a path's lanes a path of their own, in the same state.
Path *path_split(Warp *warp, Path *path, Lanes lanes);
// Tells the scheduler that a thread read `value` at `address` in a way that a waiting loop would.
void note_poll(const Step *step, uint64_t address, uint64_t value);

// frames.c
// Returns NULL, having stopped the run, if there is no room.
Frame *frame_enter(Run *run, Warp *warp, Function *function, const Step *caller, Lanes lanes);
// Takes lanes out of a frame, which ends with its last lane.
void frame_leave(Run *run, Frame *frame, Lanes lanes);
void frame_copy_plane(Frame *to, PlaneId to_plane, const Frame *from, PlaneId from_plane, Lanes lanes);
void frames_free(Run *run);

// address.c
typedef struct {
    const uint32_t *low, *high;
    uint64_t displacement;
} Addresses;
// Finds the region that the first of the `pending` lanes touches, and takes out of `pending` every lane that is within
// it. Lanes that miss are reported and taken out too. Returns false when there are no more.
bool next_access(Access *access, const Addresses *addresses, Lanes *pending);

// access.c
void execute_access(const Step *step);
// Copies out the bytes that a lane of a store is about to write.
void stored_bytes(const Access *access, unsigned lane, uint8_t *bytes);
// Whether they are the same as these.
bool stores_same(const Access *access, unsigned lane, const uint8_t *bytes);
// Reads for one lane, on behalf of a library function. Returns false, with a finding, if it cannot.
bool read_for_lane(const Step *step, unsigned lane, uint64_t address, unsigned bytes, void *value);

// barrier.c and collective.c
void barrier_arrive(const Step *step, Path *path);
// These let the lanes go on that need wait no longer, and return whether there were any.
bool barriers_release(Run *run, Block *block);
bool collectives_release(Run *run, Warp *warp);

// library.c and print.c
void execute_library(const Step *step);
// Returns what printf returns on a GPU.
int device_printf(const Step *step, unsigned lane, uint64_t pattern, uint64_t arguments);
// Appends a string from device memory, of at most `limit` bytes.
bool read_string(const Step *step, unsigned lane, uint64_t address, size_t limit, Text *text);
