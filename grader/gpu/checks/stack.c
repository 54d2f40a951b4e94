// A card makes room for the stack that its compiler can work out, so only recursion can pass cudaLimitStackSize.
// What a call takes there is an estimate, kept low, and so this is a warning. The engine ends a recursion without end.
#include "gpu/code/registers.h"
#include "gpu/engine/notes.h"
#include "gpu/engine/wording.h"
#include <stdlib.h>

enum { RETURN_ADDRESS_BYTES = 8, LONGEST_CYCLE = 32, MAX_INSTRUCTIONS_AFTER_TAIL_CALL = 64 };

typedef struct {
    size_t *call_bytes; // for each instruction that is a call
} FunctionNote;

typedef struct {
    size_t bytes;
    unsigned depth;
    LineId line;
    uint64_t block;
    unsigned thread;
} Deepest;

typedef struct {
    bool is_optimized;
    Notes functions, frames; // a frame's note is the bytes of stack that recursion has taken up to it
    Deepest deepest;
} Stacks;

// The compiler checks each index of an array. Other local variables are likely to live in registers on a card.
static bool has_local_array(const Function *function) {
    for (size_t i = 0; i < function->instruction_count; i++)
        if (function->instructions[i].op == OP_LIBRARY && function->instructions[i].variant == LIBRARY_BAD_INDEX)
            return true;
    return false;
}

static bool reads_any(const Instruction *in, const bool *planes) {
    EACH_PLANE(inputs(in), plane) if (planes[*plane]) return true;
    return false;
}

// Returns the same for operations whose operands may be taken in any order with each other, or OP_REFUSED.
static Op accumulation_of(const Instruction *in) {
    if (in->op == OP_ADD_WIDE) return OP_ADD;
    if (in->op == OP_MULTIPLY_WIDE) return OP_MULTIPLY;
    bool any_order =
        in->op == OP_ADD || in->op == OP_MULTIPLY || in->op == OP_AND || in->op == OP_OR || in->op == OP_XOR;
    return any_order ? in->op : OP_REFUSED;
}

// An optimizer makes a loop of a call whose result is returned as it is, or as in `return n * f(n - 1)`.
static bool becomes_a_loop(const Function *function, const Instruction *in) {
    OWNED bool *from_result = allocate(function->plane_count, sizeof *from_result);
    EACH_PLANE(outputs(in), plane) from_result[*plane] = true;
    Op accumulation = OP_REFUSED;
    for (int count = 0; count < MAX_INSTRUCTIONS_AFTER_TAIL_CALL && in->op != OP_RETURN; count++) {
        in = in->op == OP_JUMP ? function->instructions + in->immediate : in + 1;
        if (in->op == OP_PROBE) continue;
        if (!is_pure(in) && in->op != OP_LOAD && in->op != OP_JUMP && in->op != OP_RETURN) return false;
        if (!reads_any(in, from_result)) continue;
        EACH_PLANE(outputs(in), plane) from_result[*plane] = true;
        if (in->op == OP_MOVE || in->op == OP_RETURN) continue;
        if (accumulation == OP_REFUSED) accumulation = accumulation_of(in);
        if (accumulation == OP_REFUSED || accumulation != accumulation_of(in)) return false;
    }
    return in->op == OP_RETURN;
}

static size_t *estimate_calls(const Function *function, bool is_optimized) {
    size_t *bytes = allocate(function->instruction_count, sizeof *bytes);
    size_t locals = is_optimized || has_local_array(function) ? function->local_bytes : 0;
    OWNED unsigned *live = registers_live_across(function);
    for (size_t i = 0; i < function->instruction_count; i++) {
        const Instruction *in = &function->instructions[i];
        if (in->op == OP_CALL && (locals || !becomes_a_loop(function, in)))
            bytes[i] = round_up(RETURN_ADDRESS_BYTES + live[i] * sizeof(uint32_t) + locals, RETURN_ADDRESS_BYTES);
    }
    return bytes;
}

static size_t bytes_of_call(Stacks *stacks, const Frame *frame) {
    const Function *caller = frame->caller->function;
    FunctionNote *note = notes_make(&stacks->functions, caller->id, sizeof *note);
    if (!note->call_bytes) note->call_bytes = estimate_calls(caller, stacks->is_optimized);
    return note->call_bytes[frame->call - caller->instructions];
}

static bool is_recursive(const Frame *frame) {
    const Frame *older = frame->caller;
    for (int i = 0; older && i < LONGEST_CYCLE; i++, older = older->caller)
        if (older->function == frame->function) return true;
    return false;
}

static void frame_begins(void *self, Warp *warp, Frame *frame) {
    Stacks *stacks = self;
    size_t *bytes = notes_make(&stacks->frames, frame->id, sizeof *bytes);
    *bytes = frame->caller ? *(size_t *)note_at(&stacks->frames, frame->caller->id) : 0;
    if (is_recursive(frame)) *bytes += bytes_of_call(stacks, frame);
    if (*bytes <= stacks->deepest.bytes) return;
    stacks->deepest =
        (Deepest){*bytes, frame->depth, frame->line, warp->block->number, thread_of(warp, first_lane(frame->lanes))};
}

static void free_function_note(void *note) { free(((FunctionNote *)note)->call_bytes); }

static void launch_ends(void *self, Run *run) {
    Stacks *stacks = self;
    const Deepest *deepest = &stacks->deepest;
    if (deepest->bytes > run->launch->stack_limit && !findings_have(run->findings, "stack-overflow"))
        report(run, "stack-overflow", SEVERITY_WARNING, deepest->line,
               "%s went %u calls deep. On a card that takes about %zu bytes of stack, and a thread has %zu.\n"
               "A card would fault, or overwrite other memory. Turn the recursion into a loop, or ask for more before "
               "the launch, as with cudaDeviceSetLimit(cudaLimitStackSize, %zu).",
               thread_name(run, deepest->block, deepest->thread, true).text, deepest->depth, deepest->bytes,
               run->launch->stack_limit, round_up(2 * deepest->bytes, 1024));
    notes_free(&stacks->functions, free_function_note);
    notes_free(&stacks->frames, NULL);
    stacks->deepest = (Deepest){0};
}

static bool wants(void *self, const Launch *launch) {
    ((Stacks *)self)->is_optimized = launch->counted;
    return launch->stack_limit && launch->kernel->function->call_count;
}

const Observer stack_checker = {sizeof(Stacks), .wants = wants, .frame_begins = frame_begins,
                                .launch_ends = launch_ends};
