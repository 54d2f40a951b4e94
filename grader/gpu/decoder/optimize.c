// Tidies decoded code. Mistakes are looked for in unoptimized builds, which are full of copies and of index arithmetic
// that a loop repeats. Only pure operations change here, so every access to memory stays as the student wrote it.
#include "base/memory.h"
#include "gpu/decoder/flow.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned definitions, uses;
    int block;       // of its definition
    bool varies;     // unless it has one definition, which comes before every use
    PlaneId same_as; // itself, or an earlier plane with the same value
    PlaneId renumbered;
} PlaneFacts;

typedef struct {
    Flow *flow;
    PlaneFacts *planes;
    Instruction *computed; // pure operations so far
    size_t computed_count;
    Table computed_by_hash;
} Optimizer;

static void find_definitions(Optimizer *optimizer) {
    const Function *function = optimizer->flow->function;
    PlaneFacts *planes = optimizer->planes;
    for (size_t i = 0; i < function->plane_count; i++) planes[i].same_as = i;
    for (size_t i = 0; i < function->constant_count; i++) planes[function->constants[i].plane].definitions = 1;
    for (size_t i = 0; i < function->result_planes + function->parameter_planes; i++) planes[i].definitions = 1;
    for (size_t i = 0; i < function->result_planes; i++) planes[i].uses = planes[i].varies = true;
    EACH_BLOCK(optimizer->flow, block) EACH_INSTRUCTION(&optimizer->flow->blocks[block], in) {
        EACH_PLANE(inputs(in), plane) {
            PlaneFacts *facts = &planes[*plane];
            facts->varies |= !facts->definitions || !flow_dominates(optimizer->flow, facts->block, block);
        }
        EACH_PLANE(outputs(in), plane) {
            planes[*plane].block = block;
            planes[*plane].varies |= planes[*plane].definitions++ > 0;
        }
    }
}

static bool is_steady(const Optimizer *optimizer, PlaneList list) {
    EACH_PLANE(list, plane) if (optimizer->planes[*plane].varies) return false;
    return true;
}

static bool same_operation(const Instruction *a, const Instruction *b) {
    return a->op == b->op && a->variant == b->variant && a->flags == b->flags && a->rounding == b->rounding &&
           a->immediate == b->immediate && a->scalar == b->scalar && a->output_count == b->output_count &&
           !memcmp(&a->type, &b->type, sizeof a->type) && !memcmp(&a->source_type, &b->source_type, sizeof a->type) &&
           !memcmp(a->in, b->in, sizeof a->in);
}

// Whether the result is at hand already. If not, remembers it for the operations to come.
static bool reuse_result(Optimizer *optimizer, Instruction *in, int block) {
    uint64_t hash = in->op + 64 * (in->variant + 256 * ((uintptr_t)in->scalar + (uint64_t)in->immediate));
    EACH_PLANE(inputs(in), plane) hash = hash * 1000003 + *plane;
    int index = table_find(&optimizer->computed_by_hash, "", hash);
    const Instruction *earlier = index == NOT_FOUND ? NULL : &optimizer->computed[index];
    if (earlier && same_operation(earlier, in) &&
        flow_dominates(optimizer->flow, optimizer->planes[earlier->out[0]].block, block)) {
        for (int i = 0; i < in->output_count; i++) optimizer->planes[in->out[i]].same_as = earlier->out[i];
        return true;
    }
    table_set(&optimizer->computed_by_hash, "", hash, optimizer->computed_count);
    *APPEND(optimizer->computed, optimizer->computed_count) = *in;
    return false;
}

// Returns the block before the outermost loop in which the operation's inputs do not change, or else `block`.
static int earliest_block(const Optimizer *optimizer, Instruction *in, int block) {
    const BasicBlock *blocks = optimizer->flow->blocks;
    while (blocks[block].loop != NO_BLOCK) {
        const BasicBlock *header = &blocks[blocks[block].loop];
        int before = header->dominator;
        if (blocks[before].loop != header->outer_loop) break;
        EACH_PLANE(inputs(in), plane)
        if (!flow_dominates(optimizer->flow, optimizer->planes[*plane].block, before)) return block;
        block = before;
    }
    return block;
}

static void append_before_branch(BasicBlock *block, const Instruction *in) {
    Instruction *last = APPEND(block->items, block->count);
    if (block->taken != NO_BLOCK) *last = last[-1], last--;
    *last = *in;
}

// Returns false if the instruction is no longer needed in this block.
static bool simplify(Optimizer *optimizer, Instruction *in, int block) {
    EACH_PLANE(inputs(in), plane) *plane = optimizer->planes[*plane].same_as;
    if (!is_pure(in) || !is_steady(optimizer, inputs(in)) || !is_steady(optimizer, outputs(in))) return true;
    if (in->op == OP_MOVE) {
        optimizer->planes[in->out[0]].same_as = in->in[0];
        return false;
    }
    int earliest = earliest_block(optimizer, in, block);
    if (reuse_result(optimizer, in, earliest)) return false;
    if (earliest == block) return true;
    EACH_PLANE(outputs(in), plane) optimizer->planes[*plane].block = earliest;
    append_before_branch(&optimizer->flow->blocks[earliest], in);
    return false;
}

static void simplify_all(Optimizer *optimizer) {
    EACH_BLOCK(optimizer->flow, id) {
        BasicBlock *block = &optimizer->flow->blocks[id];
        size_t kept = 0;
        EACH_INSTRUCTION(block, in) if (simplify(optimizer, in, id)) block->items[kept++] = *in;
        block->count = kept;
    }
}

static bool is_used(const Optimizer *optimizer, Instruction *in) {
    EACH_PLANE(outputs(in), plane) if (optimizer->planes[*plane].uses) return true;
    return false;
}

static void remove_unused(Optimizer *optimizer) {
    Flow *flow = optimizer->flow;
    EACH_BLOCK(flow, block)
    EACH_INSTRUCTION(&flow->blocks[block], in) EACH_PLANE(inputs(in), plane) optimizer->planes[*plane].uses++;
    for (size_t i = flow->order_count; i-- > 0;) {
        BasicBlock *block = &flow->blocks[flow->order[i]];
        size_t first_kept = block->count;
        for (size_t k = block->count; k-- > 0;) {
            Instruction *in = &block->items[k];
            if (!is_pure(in) || is_used(optimizer, in)) block->items[--first_kept] = *in;
            else EACH_PLANE(inputs(in), plane) optimizer->planes[*plane].uses--;
        }
        block->count -= first_kept;
        if (first_kept) memmove(block->items, block->items + first_kept, block->count * sizeof *block->items);
    }
}

static void renumber(PlaneFacts *planes, PlaneList list, size_t *count) {
    EACH_PLANE(list, plane) {
        if (!planes[*plane].renumbered) planes[*plane].renumbered = ++*count;
        *plane = planes[*plane].renumbered - 1;
    }
}

// Numbers the planes that are left in order of use, so that frames are small and are read from front to back.
static void compact_planes(Optimizer *optimizer) {
    Function *function = optimizer->flow->function;
    PlaneFacts *planes = optimizer->planes;
    size_t count = 0, constants = 0;
    while (count < function->result_planes + function->parameter_planes) planes[count].renumbered = count + 1, count++;
    EACH_BLOCK(optimizer->flow, block) EACH_INSTRUCTION(&optimizer->flow->blocks[block], in) {
        if (in->op == OP_ATOMIC && is_used(optimizer, in)) in->flags |= FLAG_RESULT_USED;
        renumber(planes, inputs(in), &count);
        renumber(planes, outputs(in), &count);
    }
    for (size_t i = 0; i < function->constant_count; i++) {
        Constant constant = function->constants[i];
        if (planes[constant.plane].renumbered)
            function->constants[constants++] = (Constant){planes[constant.plane].renumbered - 1, constant.value};
    }
    function->constant_count = constants;
    function->plane_count = count ?: 1;
}

void flow_optimize(Flow *flow) {
    Optimizer optimizer = {.flow = flow, .planes = allocate(flow->function->plane_count, sizeof(PlaneFacts))};
    find_definitions(&optimizer);
    simplify_all(&optimizer);
    remove_unused(&optimizer);
    flow_mark_loops(flow);
    compact_planes(&optimizer);
    free(optimizer.planes);
    free(optimizer.computed);
    table_free(&optimizer.computed_by_hash);
}
