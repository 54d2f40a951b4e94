// Taint in registers.
#include "gpu/checks/taint.h"
#include "base/memory.h"

static void set_tainted_lanes(Frame *frame, PlaneId plane, Lanes lanes) {
    frame->tainted_planes += (lanes != 0) - (frame->tainted[plane] != 0);
    frame->tainted[plane] = lanes;
}

void taint_set(Frame *frame, PlaneId plane, unsigned lane, LaneTaint value) {
    if (!value.bits || !value.taint) {
        if (frame->tainted_planes) set_tainted_lanes(frame, plane, frame->tainted[plane] & ~LANE_BITS[lane]);
        return;
    }
    if (!frame->tainted) {
        frame->tainted = allocate(frame->function->plane_count, sizeof *frame->tainted);
        frame->taints = allocate(frame->function->plane_count, sizeof *frame->taints);
    }
    frame->taints[plane].lanes[lane] = value;
    set_tainted_lanes(frame, plane, frame->tainted[plane] | LANE_BITS[lane]);
}

static void clear_outputs(const Step *step, Lanes lanes) {
    for (int i = 0; i < step->in->output_count; i++)
        set_tainted_lanes(step->frame, step->in->out[i], step->frame->tainted[step->in->out[i]] & ~lanes);
}

void taint_clear_outputs(const Step *step) { clear_outputs(step, step->lanes); }

static uint32_t whole_bytes(uint32_t bits) {
    for (uint32_t byte = 0xff; byte; byte <<= 8)
        if ((bits & byte) != byte) bits &= ~byte;
    return bits;
}

// Moving and masking bits is not yet computing with them: it is how small values are packed into words.
static LaneTaint result_taint(const Step *step, unsigned lane) {
    const Instruction *in = step->in;
    LaneTaint inputs[MAX_INPUTS] = {0}, any = {0};
    for (int i = in->input_count; i-- > 0;)
        if ((inputs[i] = taint_get(step->frame, in->in[i], lane)).bits) any = inputs[i];
    uint32_t a = input(step, 0)[lane], b = input(step, 1)[lane], unknown_a = inputs[0].bits, unknown_b = inputs[1].bits;
    LaneTaint computed = {UINT32_MAX, any.taint | 1};
    switch (in->op) {
    case OP_MOVE: return any;
    case OP_AND:
        any.bits = (unknown_a | unknown_b) & (a | unknown_a) & (b | unknown_b);
        if (in->flags & FLAG_BIT_FIELD) any.bits = whole_bytes(any.bits); // Memory is marked by the byte.
        return any;
    case OP_OR: return (LaneTaint){(unknown_a | unknown_b) & (~a | unknown_a) & (~b | unknown_b), any.taint};
    case OP_XOR: return (LaneTaint){unknown_a | unknown_b, any.taint | 1};
    case OP_SHIFT_LEFT: return unknown_b ? computed : (LaneTaint){b < 32 ? unknown_a << b : 0, any.taint};
    case OP_SHIFT_RIGHT: return unknown_b ? computed : (LaneTaint){b < 32 ? unknown_a >> b : 0, any.taint};
    case OP_SHIFT_SIGNED: return unknown_b ? computed : (LaneTaint){(int32_t)unknown_a >> (b < 31 ? b : 31), any.taint};
    case OP_SELECT:
        return inputs[2].bits ? (LaneTaint){UINT32_MAX, inputs[2].taint | 1} : inputs[!input(step, 2)[lane]];
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY: return (LaneTaint){(unknown_a | unknown_b) | -(unknown_a | unknown_b), computed.taint};
    default: return computed;
    }
}

// Rearranges the unknown bits just as the instruction rearranges the bits.
static LaneTaint rearranged_taint(const Step *step, unsigned lane, int word) {
    const Instruction *in = step->in;
    uint64_t operands[MAX_INPUTS / 2] = {0};
    Taint taint = 0;
    for (int i = 0; i < in->input_count; i += 2) {
        LaneTaint low = taint_get(step->frame, in->in[i], lane), high = taint_get(step->frame, in->in[i + 1], lane);
        bool is_data = i / 2 < (in->op == OP_SHIFT_WIDE ? 1 : in->moved_operands);
        if (!is_data && low.bits) return (LaneTaint){UINT32_MAX, low.taint | 1};
        operands[i / 2] = is_data ? join_words(low.bits, high.bits) : wide_input(step, i, lane);
        if (!taint) taint = low.bits ? low.taint : high.taint;
    }
    uint64_t bits = in->op == OP_SHIFT_WIDE ? operands[0] << in->immediate : in->scalar(in, operands);
    return (LaneTaint){bits >> 32 * word, taint};
}

void taint_propagate(const Step *step) {
    const Instruction *in = step->in;
    Lanes tainted = 0;
    for (int i = 0; i < in->input_count; i++) tainted |= step->frame->tainted[in->in[i]] & step->lanes;
    clear_outputs(step, step->lanes & ~tainted);
    bool rearranges = in->op == OP_SHIFT_WIDE || in->moved_operands;
    EACH_LANE(lane, tainted) {
        LaneTaint results[2];
        for (int i = 0; i < in->output_count; i++)
            results[i] = rearranges ? rearranged_taint(step, lane, i) : result_taint(step, lane);
        for (int i = 0; i < in->output_count; i++) {
            if (results[i].taint == (UNSET_VARIABLE | 1)) results[i].taint = taint_placed(step, lane, results[i].taint);
            taint_set(step->frame, in->out[i], lane, results[i]);
        }
    }
}
