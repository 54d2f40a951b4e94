// Recognizes what an access is for, from the code around it: waiting for a flag, or a first guess for an atomic.
#include "base/memory.h"
#include "gpu/decoder/flow.h"
#include <stdlib.h>

enum { MAX_PASSES = 8, MAX_ATOMICS = 64 };

static bool leaves_loop(const Flow *flow, int from, int to) {
    int loop = flow->blocks[from].loop, target = to == NO_BLOCK ? NO_BLOCK : flow->blocks[to].loop;
    while (target != NO_BLOCK && target != loop) target = flow->blocks[target].outer_loop;
    return target != loop;
}

// Returns FLAG_TESTED if a branch depends on the instruction, and FLAG_STRONG too if that branch ends a loop.
static unsigned decisions(const Flow *flow, const uint16_t *decides, Instruction *in, int id) {
    const BasicBlock *block = &flow->blocks[id];
    if (in->op == OP_BRANCH)
        return FLAG_TESTED |
               (leaves_loop(flow, id, block->taken) || leaves_loop(flow, id, block->next) ? FLAG_STRONG : 0);
    unsigned flags = 0;
    EACH_PLANE(outputs(in), plane) flags |= decides[*plane];
    return flags;
}

// A volatile load that decides when a loop ends is waiting for a flag. So may be one that a small function returns.
static void mark_polls(Flow *flow) {
    OWNED uint16_t *decides = allocate(flow->function->plane_count, sizeof *decides);
    for (size_t i = 0; flow->order_count == 1 && i < flow->function->result_planes; i++) decides[i] = FLAG_TESTED;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        for (size_t i = flow->order_count; i-- > 0;) {
            BasicBlock *block = &flow->blocks[flow->order[i]];
            for (size_t k = block->count; k-- > 0;) {
                Instruction *in = &block->items[k];
                unsigned flags = decisions(flow, decides, in, flow->order[i]);
                if (in->op != OP_LOAD) EACH_PLANE(inputs(in), plane) decides[*plane] |= flags;
                else if (in->flags & FLAG_VOLATILE) in->flags |= flags;
            }
        }
    }
}

// A stale value costs a compare-and-swap loop one more round, and makes `if (x > *p) atomicMax(p, x)` try in vain.
static bool corrects(const Instruction *atomic, const Instruction *load) {
    bool same_address = atomic->in[0] == load->in[0] && atomic->immediate == load->immediate;
    bool counts =
        atomic->variant == ATOMIC_ADD || atomic->variant == ATOMIC_INCREMENT || atomic->variant == ATOMIC_DECREMENT;
    return atomic->bytes == load->bytes && (atomic->variant == ATOMIC_COMPARE_AND_SWAP || (same_address && !counts));
}

static void mark_seeds_of(Flow *flow, const Instruction *atomic, int atomic_block) {
    for (int id = atomic_block;; id = flow->blocks[id].dominator) {
        EACH_INSTRUCTION(&flow->blocks[id], in) {
            if (in == atomic) break;
            if (in->op == OP_LOAD && corrects(atomic, in)) in->flags |= FLAG_SEED;
        }
        if (!id) return;
    }
}

void flow_mark_idioms(Flow *flow) {
    mark_polls(flow);
    flow_find_marking(flow);
    OWNED int *latches = allocate(flow->block_count, sizeof *latches);
    EACH_BLOCK(flow, id) {
        const BasicBlock *block = &flow->blocks[id];
        if (block->next != NO_BLOCK && flow_dominates(flow, block->next, id)) latches[block->next] = id;
        if (block->taken != NO_BLOCK && flow_dominates(flow, block->taken, id)) latches[block->taken] = id;
    }
    unsigned atomics = 0;
    EACH_BLOCK(flow, block) EACH_INSTRUCTION(&flow->blocks[block], in) {
        if (in->op == OP_ATOMIC && in->variant != ATOMIC_ADD && atomics++ < MAX_ATOMICS) mark_seeds_of(flow, in, block);
        if ((in->op == OP_BARRIER || in->op == OP_COLLECTIVE) && flow->blocks[block].loop != NO_BLOCK)
            in->flags |=
                flow_dominates(flow, block, latches[flow->blocks[block].loop]) ? FLAG_EVERY_ROUND : FLAG_SOME_ROUNDS;
        flow->function->has_barrier |= in->op == OP_BARRIER || in->op == OP_COLLECTIVE;
    }
}
