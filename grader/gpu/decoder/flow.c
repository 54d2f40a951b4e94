// Finds a function's dominators and loops, and lays its blocks out in the order that makes warps reconverge.
#include "gpu/decoder/flow.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADED_JUMPS = 16 };

typedef struct {
    int *items;
    size_t count;
} BlockList;

int flow_add_block(Flow *flow) {
    *APPEND(flow->blocks, flow->block_count) = (BasicBlock){.next = NO_BLOCK, .taken = NO_BLOCK};
    return flow->block_count - 1;
}

static int past_empty_blocks(const Flow *flow, int target) {
    for (int hops = 0; hops < MAX_THREADED_JUMPS && target != NO_BLOCK && !flow->blocks[target].count; hops++)
        target = flow->blocks[target].next;
    return target;
}

// In unoptimized code a return statement is a block of its own that jumps to the function's one `ret`.
static void mark_return_statements(Flow *flow) {
    for (BasicBlock *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->labelled || block->count || block->next == NO_BLOCK) continue;
        const BasicBlock *target = &flow->blocks[block->next];
        if (target->count != 1 || target->items[0].op != OP_RETURN) continue;
        *APPEND(block->items, block->count) =
            (Instruction){.op = OP_RETURN, .flags = FLAG_EXPLICIT, .line = block->line};
        block->next = NO_BLOCK;
    }
}

static void thread_jumps(Flow *flow) {
    for (BasicBlock *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        block->next = past_empty_blocks(flow, block->next);
        block->taken = past_empty_blocks(flow, block->taken);
    }
}

static void rank_blocks(Flow *flow) {
    OWNED int *stack = allocate(flow->block_count, sizeof *stack);
    OWNED int *postorder = allocate(flow->block_count, sizeof *postorder);
    for (size_t i = 1; i < flow->block_count; i++) flow->blocks[i].rank = NO_BLOCK;
    size_t depth = 1, count = 0;
    while (depth) {
        const BasicBlock *top = &flow->blocks[stack[depth - 1]];
        bool taken_is_new = top->taken != NO_BLOCK && flow->blocks[top->taken].rank == NO_BLOCK;
        int child = taken_is_new ? top->taken : top->next;
        if (child != NO_BLOCK && flow->blocks[child].rank == NO_BLOCK) flow->blocks[stack[depth++] = child].rank = 0;
        else postorder[count++] = stack[--depth];
    }
    flow->order = reallocate(flow->order, count, sizeof *flow->order);
    flow->order_count = count;
    for (size_t i = 0; i < count; i++) flow->blocks[flow->order[i] = postorder[count - 1 - i]].rank = i;
}

static bool is_back_edge(const Flow *flow, int from, int to) {
    return to != NO_BLOCK && flow->blocks[to].rank <= flow->blocks[from].rank;
}

// Sends all edges back to a header through one new block, where lanes that `continue` wait for the others.
static void add_latches(Flow *flow) {
    OWNED int *edges = allocate(flow->block_count, sizeof *edges);
    OWNED int *latches = allocate(flow->block_count, sizeof *latches);
    for (size_t i = 0; i < flow->order_count; i++) {
        int from = flow->order[i], targets[] = {flow->blocks[from].next, flow->blocks[from].taken};
        for (int k = 0; k < 2; k++) {
            int header = targets[k];
            if (!is_back_edge(flow, from, header) || ++edges[header] != 2) continue;
            latches[header] = flow_add_block(flow);
            flow->blocks[latches[header]].next = header;
            flow->blocks[latches[header]].line = flow->blocks[from].line;
        }
    }
    for (size_t i = 0; i < flow->order_count; i++) {
        int from = flow->order[i], *targets[] = {&flow->blocks[from].next, &flow->blocks[from].taken};
        for (int k = 0; k < 2; k++)
            if (is_back_edge(flow, from, *targets[k]) && latches[*targets[k]]) *targets[k] = latches[*targets[k]];
    }
}

static BlockList *find_predecessors(const Flow *flow) {
    BlockList *lists = allocate(flow->block_count, sizeof *lists);
    for (size_t i = 0; i < flow->order_count; i++) {
        int from = flow->order[i], targets[] = {flow->blocks[from].next, flow->blocks[from].taken};
        for (int k = 0; k < 2; k++)
            if (targets[k] != NO_BLOCK) *APPEND(lists[targets[k]].items, lists[targets[k]].count) = from;
    }
    return lists;
}

static int common_dominator(const BasicBlock *blocks, int first, int second) {
    while (first != second) {
        if (blocks[first].rank > blocks[second].rank) first = blocks[first].dominator;
        else second = blocks[second].dominator;
    }
    return first;
}

// The iteration of Cooper, Harvey and Kennedy.
static void find_dominators(Flow *flow, const BlockList *predecessors) {
    BasicBlock *blocks = flow->blocks;
    for (size_t i = 1; i < flow->block_count; i++) blocks[i].dominator = NO_BLOCK;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 1; i < flow->order_count; i++) {
            int block = flow->order[i], best = NO_BLOCK;
            for (size_t k = 0; k < predecessors[block].count; k++) {
                int from = predecessors[block].items[k];
                if (blocks[from].dominator != NO_BLOCK)
                    best = best == NO_BLOCK ? from : common_dominator(blocks, from, best);
            }
            changed |= blocks[block].dominator != best;
            blocks[block].dominator = best;
        }
    }
}

// Numbers the dominator tree so that each block's descendants form one range.
static void number_dominated(Flow *flow) {
    OWNED int *next_free = allocate(flow->block_count, sizeof *next_free);
    for (size_t i = flow->order_count; i-- > 0;) {
        BasicBlock *block = &flow->blocks[flow->order[i]];
        block->dominated_count++;
        if (i) flow->blocks[block->dominator].dominated_count += block->dominated_count;
    }
    for (size_t i = 0; i < flow->order_count; i++) {
        BasicBlock *block = &flow->blocks[flow->order[i]];
        block->first_dominated = next_free[block->dominator];
        next_free[block->dominator] += block->dominated_count;
        next_free[flow->order[i]] = block->first_dominated + 1;
    }
}

bool flow_dominates(const Flow *flow, int first, int second) {
    const BasicBlock *above = &flow->blocks[first];
    return (unsigned)(flow->blocks[second].first_dominated - above->first_dominated) < (unsigned)above->dominated_count;
}

// Marks the blocks that `header` dominates and that lead back to it. Returns how many, or 0 if it heads no loop.
static size_t mark_loop(Flow *flow, const BlockList *predecessors, int header, int *queue) {
    BasicBlock *blocks = flow->blocks;
    size_t count = 0;
    blocks[header].outer_loop = blocks[header].loop;
    for (size_t i = 0; i == 0 || i <= count; i++) {
        int block = i ? queue[i - 1] : header;
        for (size_t k = 0; k < predecessors[block].count; k++) {
            int from = predecessors[block].items[k];
            if (blocks[from].loop != header && flow_dominates(flow, header, from))
                blocks[queue[count++] = from].loop = header;
        }
    }
    return count;
}

// Outer loops come first, so each inner loop is gathered within the range of the one around it.
static void gather_loops(Flow *flow, const BlockList *predecessors) {
    OWNED int *spare = allocate(flow->block_count, sizeof *spare);
    for (size_t i = 0; i < flow->block_count; i++) flow->blocks[i].loop = NO_BLOCK;
    for (size_t i = 0; i < flow->order_count; i++) {
        int header = flow->order[i];
        size_t members = mark_loop(flow, predecessors, header, spare), inside = 0, outside = 0;
        for (size_t k = i; inside < members; k++) {
            if (flow->blocks[flow->order[k]].loop == header) flow->order[i + inside++] = flow->order[k];
            else spare[outside++] = flow->order[k];
        }
        memcpy(flow->order + i + inside, spare, outside * sizeof *spare);
    }
}

void flow_analyze(Flow *flow) {
    mark_return_statements(flow);
    thread_jumps(flow);
    rank_blocks(flow);
    add_latches(flow);
    rank_blocks(flow);
    OWNED BlockList *predecessors = find_predecessors(flow);
    find_dominators(flow, predecessors);
    number_dominated(flow);
    gather_loops(flow, predecessors);
    for (size_t i = 0; i < flow->block_count; i++) free(predecessors[i].items);
}

// Appends a block, with block numbers as the targets of its jumps.
static void append_block(Function *function, BasicBlock *block, int following) {
    int onward = block->next;
    if (block->taken != NO_BLOCK) {
        Instruction *branch = &block->items[block->count - 1];
        bool flipped = block->taken == following;
        branch->variant ^= flipped;
        branch->immediate = flipped ? block->next : block->taken;
        if (flipped) onward = following;
    }
    for (size_t i = 0; i < block->count; i++)
        *APPEND(function->instructions, function->instruction_count) = block->items[i];
    if (onward != NO_BLOCK && onward != following)
        *APPEND(function->instructions, function->instruction_count) =
            (Instruction){.op = OP_JUMP, .immediate = onward, .line = block->line};
}

void flow_finish(Flow *flow) {
    Function *function = flow->function;
    OWNED size_t *starts = allocate(flow->block_count, sizeof *starts);
    for (size_t i = 0; i < flow->order_count; i++) {
        starts[flow->order[i]] = function->instruction_count;
        append_block(function, &flow->blocks[flow->order[i]],
                     i + 1 < flow->order_count ? flow->order[i + 1] : NO_BLOCK);
    }
    for (size_t i = 0; i < function->instruction_count; i++) {
        Instruction *instruction = &function->instructions[i];
        if (instruction->op == OP_JUMP || instruction->op == OP_BRANCH)
            instruction->immediate = starts[instruction->immediate];
    }
    for (size_t i = 0; i < flow->block_count; i++) free(flow->blocks[i].items);
    free(flow->blocks);
    free(flow->order);
}
