// Tells barriers and branches their place in the loops around them, and a function what it contains.
#include "base/memory.h"
#include "gpu/decoder/flow.h"
#include <stdlib.h>

static bool leaves_loop(const Flow *flow, int from, int to) {
    int loop = flow->blocks[from].loop, target = to == NO_BLOCK ? NO_BLOCK : flow->blocks[to].loop;
    while (target != NO_BLOCK && target != loop) target = flow->blocks[target].outer_loop;
    return target != loop;
}

void flow_mark_loops(Flow *flow) {
    OWNED int *latches = allocate(flow->block_count, sizeof *latches);
    EACH_BLOCK(flow, id) {
        const BasicBlock *block = &flow->blocks[id];
        if (block->next != NO_BLOCK && flow_dominates(flow, block->next, id)) latches[block->next] = id;
        if (block->taken != NO_BLOCK && flow_dominates(flow, block->taken, id)) latches[block->taken] = id;
    }
    EACH_BLOCK(flow, block) EACH_INSTRUCTION(&flow->blocks[block], in) {
        if (in->op == OP_BRANCH &&
            (leaves_loop(flow, block, flow->blocks[block].taken) || leaves_loop(flow, block, flow->blocks[block].next)))
            in->flags |= FLAG_ENDS_LOOP;
        flow->function->has_real_arithmetic |= in->real_bits != 0;
        flow->function->calls_by_pointer |= in->op == OP_CALL && !in->call->callee;
        if (in->op == OP_LIBRARY) flow->function->library_calls |= 1u << in->variant;
        if ((in->op == OP_BARRIER || in->op == OP_COLLECTIVE) && flow->blocks[block].loop != NO_BLOCK)
            in->flags |=
                flow_dominates(flow, block, latches[flow->blocks[block].loop]) ? FLAG_EVERY_ROUND : FLAG_SOME_ROUNDS;
        flow->function->has_barrier |= in->op == OP_BARRIER || in->op == OP_COLLECTIVE;
    }
}
