#include "gpu/engine/frames.h"
#include "base/memory.h"
#include "gpu/engine/wording.h"
#include <stdlib.h>

enum { USUAL_CALL_DEPTH = 2048, LEAST_CALL_BYTES = 8, MAX_FRAME_BYTES = 1 << 30, STACK_ALIGNMENT = 64 };

static Frame *new_frame(Run *run, Function *function) {
    size_t bytes = function->plane_count * sizeof(Plane);
    if ((run->frame_bytes += bytes) > MAX_FRAME_BYTES) return NULL;
    Plane *planes = aligned_alloc(sizeof(Plane), bytes);
    if (!planes) return NULL;
    Frame *frame = allocate(1, sizeof *frame);
    frame->function = function;
    frame->id = run->frame_count++;
    frame->watchers = allocate(function->plane_count, sizeof *frame->watchers);
    frame->planes = memset(planes, 0, bytes);
    for (const Constant *constant = function->constants;
         constant && constant < function->constants + function->constant_count; constant++)
        EVERY_LANE(lane) planes[constant->plane][lane] = constant->value;
    return frame;
}

static bool grow_stacks(Run *run, Warp *warp, size_t needed) {
    size_t old = warp->stack_capacity, capacity = round_up(needed > 2 * old ? needed : 2 * old, STACK_ALIGNMENT);
    if ((run->frame_bytes += (capacity - old) * WARP_SIZE) > MAX_FRAME_BYTES) return false;
    Regions *regions = regions_of(run);
    Region grown = {.size = capacity * WARP_SIZE, .space = SPACE_LOCAL};
    if (!region_begin(regions, &grown)) return false;
    EACH_LANE(lane, ALL_LANES)
    region_copy(regions, (Span){&grown, lane * capacity, warp->stack_dirty},
                (Span){&warp->stacks, lane * old, warp->stack_dirty});
    region_end(regions, &warp->stacks);
    warp->stacks = grown;
    warp->stack_capacity = capacity;
    return true;
}

// A function with no local variables takes no room.
static size_t start_above(const Frame *caller, const Function *function) {
    if (!function->local_bytes || !caller->stack_end) return caller->stack_end;
    return round_up(caller->stack_end, STACK_ALIGNMENT) + FRAME_GAP;
}

Frame *frame_enter(Run *run, Warp *warp, Function *function, const Step *caller, Lanes lanes) {
    size_t start = caller ? start_above(caller->frame, function) : 0, end = start + function->local_bytes;
    unsigned depth = caller ? caller->frame->depth + 1 : 0;
    LineId line = caller ? line_of(caller) : function->first_line;
    bool is_too_deep = depth > USUAL_CALL_DEPTH && depth > run->launch->stack_limit / LEAST_CALL_BYTES;
    if (is_too_deep || end > MAX_LOCAL_BYTES) {
        stop(run, LAUNCH_ILLEGAL_ADDRESS, "stack-overflow", line,
             "%s ran out of stack, %u calls deep and with %zu bytes of local variables.\n"
             "A GPU thread has a very small stack. Does every recursion reach its end? Large arrays belong in memory "
             "from cudaMalloc.",
             step_thread(&(Step){.run = run, .warp = warp}, first_lane(lanes)).text, depth, end);
        return NULL;
    }
    Frame *frame = NULL, **spare = &run->spare_frames[function->id];
    if (end <= warp->stack_capacity || grow_stacks(run, warp, end)) frame = *spare ? *spare : new_frame(run, function);
    if (!frame) {
        stop_for_memory(run, line);
        return NULL;
    }
    *spare = frame->caller;
    frame->caller = caller ? caller->frame : NULL;
    frame->call = caller ? caller->in : NULL;
    frame->lanes = lanes;
    frame->depth = depth;
    frame->line = line;
    frame->stack_start = start;
    frame->stack_end = end;
    TELL(run, frame_begins, warp, frame);
    return frame;
}

void frame_leave(Run *run, Frame *frame, Lanes lanes) {
    if ((frame->lanes &= ~lanes)) return;
    if (frame->watched_planes) memset(frame->watchers, 0, frame->function->plane_count * sizeof *frame->watchers);
    frame->watched_planes = 0;
    frame->caller = run->spare_frames[frame->function->id];
    run->spare_frames[frame->function->id] = frame;
}

void frames_free(Run *run) {
    for (size_t i = 0; i < run->code->function_count; i++) {
        for (Frame *frame = run->spare_frames[i], *next; frame; frame = next) {
            next = frame->caller;
            free(frame->planes);
            free(frame->watchers);
            free(frame);
        }
    }
    free(run->spare_frames);
}
