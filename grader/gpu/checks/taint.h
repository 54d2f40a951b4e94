// Values that nothing wrote. Reading one taints it, bit by bit, and the taint follows it through registers and memory.
// It is reported, at the line that first read it, only when it is used: when it decides a branch or an address, is
// printed, or goes into a result in global memory. So copying padding is no mistake.
#pragma once
#include "gpu/engine/machine.h"

typedef struct {
    uint32_t bits; // that are unknown
    Taint taint;
} LaneTaint;

struct PlaneTaint {
    LaneTaint lanes[WARP_SIZE];
};

static inline LaneTaint taint_get(const Frame *frame, PlaneId plane, unsigned lane) {
    return frame->tainted_planes && has_lane(frame->tainted[plane], lane) ? frame->taints[plane].lanes[lane]
                                                                          : (LaneTaint){0};
}

// For a frame that has tainted planes.
INLINE bool touches_taint(const Frame *frame, const Instruction *in, Lanes lanes) {
    Lanes tainted = 0;
    for (int i = 0; i < in->input_count; i++) tainted |= frame->tainted[in->in[i]];
    for (int i = 0; i < in->output_count; i++) tainted |= frame->tainted[in->out[i]];
    return tainted & lanes;
}

void taint_set(Frame *frame, PlaneId plane, unsigned lane, LaneTaint value);
void taint_clear_outputs(const Step *step);
// Call before a pure operation.
void taint_propagate(const Step *step);
// Reports the plane's value if it is tainted in any of these lanes.
void taint_use(const Step *step, PlaneId plane, Lanes lanes);

// For a jump or a branch, whose condition is a use.
INLINE Lanes lanes_that_jump(const Step *step) {
    if (step->in->op == OP_JUMP) return step->lanes;
    if (step->frame->tainted_planes) taint_use(step, step->in->in[0], step->lanes);
    return (true_lanes(input(step, 0)) ^ all_if(step->in->variant)) & step->lanes;
}

// Where taint comes from: a variable that was never set, a shuffle from a lane that takes no part, and memory.
// Gives the taint of an unset variable its origin, at this step. Returns any other as it is.
Taint taint_placed(const Step *step, unsigned lane, Taint taint);
void taint_undefined(const Step *step);
LaneTaint absent_lane_taint(const Step *step, unsigned lane, unsigned source);
void taint_load(const Access *access);
void taint_store(const Access *access);
void taint_atomic(const Access *access);
void taint_use_memory(const Access *access, unsigned lane);
