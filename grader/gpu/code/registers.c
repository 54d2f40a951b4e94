#include "gpu/code/registers.h"
#include <stdlib.h>

enum {
    RESERVED_REGISTERS = 4, // the stack pointer, and room for one instruction's results
    REGISTER_UNIT = 8,      // for each thread
    WARP_UNIT = 4,
    MAX_CALL_LEVELS = 32,
    MAX_VISITS = 1 << 26, // bounds the time for a huge function, whose estimate then comes out low
};

typedef struct {
    uint32_t *items;
    size_t count;
} Indexes;

typedef struct {
    const Function *function;
    Indexes *readers;       // of each plane
    bool *takes_register;   // each plane
    Indexes *predecessors;  // of each instruction
    PlaneId *last_live_out; // for each instruction, 1 more than the last plane found to be live after it
    unsigned *live_across;  // each instruction
    size_t visits;
} Liveness;

static bool is_predicate_result(const Liveness *liveness, const Instruction *in) {
    if (in->op == OP_AND || in->op == OP_OR || in->op == OP_XOR)
        return !liveness->takes_register[in->in[0]] && !liveness->takes_register[in->in[1]];
    return (in->op >= OP_EQUAL && in->op <= OP_LESS_WIDE) || in->op == OP_FLOAT_COMPARE;
}

static bool results_take_registers(const Liveness *liveness, const Instruction *in) {
    return in->op != OP_PARAMETER && in->op != OP_SPECIAL && in->op != OP_LOCAL_ADDRESS && in->op != OP_UNDEFINED &&
           !is_predicate_result(liveness, in);
}

static void add_index(Indexes *list, size_t index) { *APPEND(list->items, list->count) = (uint32_t)index; }

static void index_function(Liveness *liveness) {
    const Function *function = liveness->function;
    for (size_t i = 0; i < function->parameter_planes; i++)
        liveness->takes_register[function->result_planes + i] = true;
    for (size_t i = 0; i < function->instruction_count; i++) {
        const Instruction *in = &function->instructions[i];
        if (in->op != OP_PROBE) EACH_PLANE(inputs(in), plane) add_index(&liveness->readers[*plane], i);
        if (results_take_registers(liveness, in))
            EACH_PLANE(outputs(in), plane) liveness->takes_register[*plane] = true;
        if (in->op == OP_JUMP || in->op == OP_BRANCH) add_index(&liveness->predecessors[in->immediate], i);
        if (in->op != OP_JUMP && in->op != OP_RETURN && i + 1 < function->instruction_count)
            add_index(&liveness->predecessors[i + 1], i);
    }
}

static bool sets_plane(const Instruction *in, PlaneId wanted) {
    EACH_PLANE(outputs(in), plane) if (*plane == wanted) return true;
    return false;
}

// Walks back from each instruction that reads the plane to those that set it.
static void follow_plane(Liveness *liveness, PlaneId plane) {
    Indexes *pending = &liveness->readers[plane];
    for (size_t next = 0; next < pending->count && liveness->visits++ < MAX_VISITS; next++) {
        const Indexes *before = &liveness->predecessors[pending->items[next]];
        for (size_t k = 0; k < before->count; k++) {
            uint32_t index = before->items[k];
            if (liveness->last_live_out[index] == plane + 1) continue;
            liveness->last_live_out[index] = plane + 1;
            if (sets_plane(&liveness->function->instructions[index], plane)) continue;
            liveness->live_across[index]++;
            add_index(pending, index);
        }
    }
}

unsigned *registers_live_across(const Function *function) {
    size_t planes = function->plane_count, instructions = function->instruction_count;
    OWNED Indexes *readers = allocate(planes, sizeof *readers), *predecessors = allocate(instructions, sizeof(Indexes));
    OWNED bool *takes_register = allocate(planes, sizeof *takes_register);
    OWNED PlaneId *last_live_out = allocate(instructions, sizeof *last_live_out);
    Liveness liveness = {function,     readers,       takes_register,
                         predecessors, last_live_out, .live_across = allocate(instructions, sizeof(unsigned))};
    index_function(&liveness);
    for (PlaneId plane = 0; plane < planes; plane++) {
        if (takes_register[plane]) follow_plane(&liveness, plane);
        free(readers[plane].items);
    }
    for (size_t i = 0; i < instructions; i++) free(predecessors[i].items);
    return liveness.live_across;
}

// `peaks` has 1 more than the peak of each function that was begun. A recursion keeps its older values on the stack.
static size_t peak_of(const Function *function, bool with_locals, size_t *peaks, int level) {
    if (peaks[function->id]) return peaks[function->id] - 1;
    if (level == MAX_CALL_LEVELS) return 0;
    peaks[function->id] = 1;
    OWNED unsigned *live = registers_live_across(function);
    size_t peak = 0;
    for (size_t i = 0; i < function->instruction_count; i++) {
        const Instruction *in = &function->instructions[i];
        const Function *callee = in->op == OP_CALL ? in->call->callee : NULL;
        size_t here = live[i] + (callee ? peak_of(callee, with_locals, peaks, level + 1) : 0);
        if (here > peak) peak = here;
    }
    if (with_locals) peak += function->local_bytes / sizeof(uint32_t);
    peaks[function->id] = peak + 1;
    return peak;
}

unsigned kernel_registers(const Kernel *kernel, bool with_locals) {
    OWNED size_t *peaks = allocate(kernel->function->module->code->function_count, sizeof *peaks);
    size_t registers = RESERVED_REGISTERS + peak_of(kernel->function, with_locals, peaks, 0);
    return registers < MAX_THREAD_REGISTERS ? (unsigned)registers : MAX_THREAD_REGISTERS;
}

unsigned registers_allowed(unsigned block_threads, unsigned on_multiprocessor) {
    unsigned each = on_multiprocessor / round_up(block_threads, WARP_UNIT * WARP_SIZE) / REGISTER_UNIT * REGISTER_UNIT;
    return each < MAX_THREAD_REGISTERS ? each : MAX_THREAD_REGISTERS;
}
