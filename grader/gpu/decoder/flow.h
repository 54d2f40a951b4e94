// A function as a graph of basic blocks, between decoding and execution.
#pragma once
#include "gpu/code/code.h"

enum { NO_BLOCK = -1 };

typedef struct {
    Instruction *items;
    size_t count;
    int next;  // where it goes on; NO_BLOCK after a return
    int taken; // where the OP_BRANCH that ends it goes, or NO_BLOCK
    bool labelled;
    LineId line; // of its last jump

    // The rest is filled in by flow_analyze.
    int rank; // in reverse postorder; NO_BLOCK if it is never reached
    int dominator, first_dominated, dominated_count;
    int loop;       // the header of the innermost loop that holds it, which may be itself, or NO_BLOCK
    int outer_loop; // of a header: the loop around its own
} BasicBlock;

typedef struct {
    Function *function;
    BasicBlock *blocks; // block 0 is the entry, and nothing jumps to it
    size_t block_count;
    // The blocks that are reached. Each comes after its dominators, a loop's blocks are together, and the one block
    // that closes a loop is its last. So lanes that part meet again if those furthest behind always run first.
    int *order;
    size_t order_count;
} Flow;

#define EACH_BLOCK(flow, id) \
    for (size_t place_ = 0, id; place_ < (flow)->order_count && (id = (flow)->order[place_], 1); place_++)
#define EACH_INSTRUCTION(block, in) \
    for (Instruction *in = (block)->items; in && in < (block)->items + (block)->count; in++)

int flow_add_block(Flow *flow);
void flow_analyze(Flow *flow);
bool flow_dominates(const Flow *flow, int first, int second);
// Removes copies and repeated or unused arithmetic, and sets the flags that depend on how results are used.
// It never removes or moves an access to memory.
void flow_optimize(Flow *flow);
void flow_mark_loops(Flow *flow);
PointerSources flow_written_pointers(Flow *flow);
// Gives the function its instructions, and frees the flow.
void flow_finish(Flow *flow);
