// Frames and stacks. A frame that ends is kept for the function's next call, with its constants in place.
#include "base/memory.h"
#include "gpu/checks/taint.h"
#include "gpu/checks/wording.h"
#include "gpu/engine/machine.h"
#include <stdlib.h>

enum { MAX_CALL_DEPTH = 2048, MAX_FRAME_BYTES = 1 << 30, STACK_ALIGNMENT = 64 };

static Frame *new_frame(Run *run, Function *function) {
    size_t bytes = function->plane_count * sizeof(Plane);
    if ((run->frame_bytes += bytes) > MAX_FRAME_BYTES) return NULL;
    Plane *planes = aligned_alloc(sizeof(Plane), bytes);
    if (!planes) return NULL;
    Frame *frame = allocate(1, sizeof *frame);
    frame->function = function;
    frame->planes = memset(planes, 0, bytes);
    for (const Constant *constant = function->constants;
         constant && constant < function->constants + function->constant_count; constant++)
        EVERY_LANE(lane) planes[constant->plane][lane] = constant->value;
    return frame;
}

static bool grow_stacks(Run *run, Warp *warp, size_t needed) {
    size_t old = warp->stack_capacity, capacity = round_up(needed > 2 * old ? needed : 2 * old, STACK_ALIGNMENT);
    if ((run->frame_bytes += (capacity - old) * WARP_SIZE) > MAX_FRAME_BYTES) return false;
    Region grown;
    if (!region_create(&grown, SPACE_LOCAL, capacity * WARP_SIZE, NULL)) {
        region_free(&grown);
        return false;
    }
    EACH_LANE(lane, warp->stack_dirty ? ALL_LANES : 0) {
        memcpy(grown.bytes + lane * capacity, warp->stacks.bytes + lane * old, warp->stack_dirty);
        memcpy(grown.marks + lane * capacity, warp->stacks.marks + lane * old, warp->stack_dirty);
    }
    region_free(&warp->stacks);
    warp->stacks = grown;
    warp->stack_capacity = capacity;
    return true;
}

// What an earlier call left on the stack counts as never written.
static bool reserve_stack(Run *run, Warp *warp, size_t start, size_t end, Lanes lanes) {
    if (end > warp->stack_capacity && !grow_stacks(run, warp, end)) return false;
    if (end > warp->stack_dirty) end = warp->stack_dirty;
    EACH_LANE(lane, start < end ? lanes : 0)
    memset(warp->stacks.marks + lane * warp->stack_capacity + start, 0, end - start);
    return true;
}

Frame *frame_enter(Run *run, Warp *warp, Function *function, const Step *caller, Lanes lanes) {
    size_t start = caller ? round_up(caller->frame->stack_end, STACK_ALIGNMENT) : 0,
           end = start + function->local_bytes;
    unsigned depth = caller ? caller->frame->depth + 1 : 0;
    LineId line = caller ? line_of(caller) : function->first_line;
    if (depth > MAX_CALL_DEPTH || end > MAX_LOCAL_BYTES) {
        stop(run, LAUNCH_ILLEGAL_ADDRESS, "stack-overflow", line,
             "%s ran out of stack, %u calls deep and with %zu bytes of local variables.\n"
             "A GPU thread has a very small stack. Does every recursion reach its end? Large arrays belong in memory "
             "from cudaMalloc.",
             step_thread(&(Step){.run = run, .warp = warp}, first_lane(lanes)).text, depth, end);
        return NULL;
    }
    Frame *frame = NULL, **spare = &run->spare_frames[function->id];
    if (reserve_stack(run, warp, start, end, lanes)) frame = *spare ? *spare : new_frame(run, function);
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
    return frame;
}

void frame_leave(Run *run, Frame *frame, Lanes lanes) {
    if ((frame->lanes &= ~lanes)) return;
    if (frame->tainted_planes) memset(frame->tainted, 0, frame->function->plane_count * sizeof(Lanes));
    frame->tainted_planes = 0;
    frame->caller = run->spare_frames[frame->function->id];
    run->spare_frames[frame->function->id] = frame;
}

VECTORIZED void frame_copy_plane(Frame *to, PlaneId to_plane, const Frame *from, PlaneId from_plane, Lanes lanes) {
    copy_lanes(to->planes[to_plane], from->planes[from_plane], lanes);
    if (!to->tainted_planes && !from->tainted_planes) return;
    EACH_LANE(lane, lanes) taint_set(to, to_plane, lane, taint_get(from, from_plane, lane));
}

void frames_free(Run *run) {
    for (size_t i = 0; i < run->code->function_count; i++) {
        for (Frame *frame = run->spare_frames[i], *next; frame; frame = next) {
            next = frame->caller;
            free(frame->planes);
            free(frame->tainted);
            free(frame->taints);
            free(frame);
        }
    }
    free(run->spare_frames);
}
