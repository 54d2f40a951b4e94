// Pure operations, for a whole warp at a time. Lanes that do not take part keep their old values.
#pragma once
#include "gpu/engine/machine.h"

// Executes pure operations, probes, and jumps that all the lanes take alike, until the step's instruction is another or
// is `stop`, or the run must pause. It jumps no further than to `stop`, and backward only until the run has taken
// `loop_limit` steps.
void compute(Step *step, const Instruction *stop, uint64_t loop_limit);

// For a jump or a branch.
INLINE Lanes lanes_that_jump(const Step *step) {
    if (step->in->op == OP_JUMP) return step->lanes;
    return (true_lanes(input(step, 0)) ^ all_if(step->in->variant)) & step->lanes;
}
