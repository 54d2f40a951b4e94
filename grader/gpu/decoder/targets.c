// Works out which of a kernel's pointers it may write through. Reads of the other arrays can race with nothing, so
// the race checker need not remember them. A wrong "may" only costs time.
#include "base/memory.h"
#include "gpu/decoder/flow.h"
#include <stdlib.h>

enum { MAX_PASSES = 16 };

static PointerSources sources_of(const PointerSources *sources, Instruction *in) {
    bool reads_memory = in->op == OP_LOAD || in->op == OP_ATOMIC;
    if (has_call(in) || (reads_memory && in->bytes >= sizeof(uint64_t))) return ANY_POINTER;
    if (in->op == OP_PARAMETER) return in->immediate / 8 < 63 ? 1ull << in->immediate / 8 : ANY_POINTER;
    PointerSources found = 0;
    if (!reads_memory) EACH_PLANE(inputs(in), plane) found |= sources[*plane];
    return found;
}

// Returns whether anything changed.
static bool spread(Flow *flow, PointerSources *sources) {
    bool changed = false;
    EACH_BLOCK(flow, block) EACH_INSTRUCTION(&flow->blocks[block], in) {
        PointerSources found = sources_of(sources, in);
        EACH_PLANE(outputs(in), plane) {
            changed |= (found & ~sources[*plane]) != 0;
            sources[*plane] |= found;
        }
    }
    return changed;
}

PointerSources flow_written_pointers(Flow *flow) {
    OWNED PointerSources *sources = allocate(flow->function->plane_count, sizeof *sources);
    for (int pass = 0; spread(flow, sources); pass++)
        if (pass == MAX_PASSES) return ANY_POINTER;
    PointerSources written = 0;
    EACH_BLOCK(flow, block) EACH_INSTRUCTION(&flow->blocks[block], in) {
        if (in->op == OP_STORE || in->op == OP_ATOMIC) written |= sources[in->in[1]];
        if (in->op != OP_CALL) continue;
        if (!in->call->callee) return ANY_POINTER;
        EACH_PLANE(inputs(in), plane) written |= sources[*plane];
    }
    return written;
}
