// Which lanes a probe concerns. Arithmetic is probed so often that observers hear only of the lanes where C leaves the
// result undefined.
#pragma once
#include "gpu/engine/machine.h"

#define LANES_WHERE_(condition) EVERY_LANE(lane) lanes |= all_if(condition) & LANE_BITS[lane]

INLINE Lanes undefined_in_words(const Step *step) {
    const uint32_t *a = input(step, 0), *b = input(step, 2);
    uint32_t has_sign = is_signed(step->in->type);
    Lanes lanes = 0;
    switch (step->in->variant) {
    case PROBE_ADD: LANES_WHERE_((int32_t)(~(a[lane] ^ b[lane]) & (a[lane] ^ (a[lane] + b[lane]))) < 0); break;
    case PROBE_SUBTRACT: LANES_WHERE_((int32_t)((a[lane] ^ b[lane]) & (a[lane] ^ (a[lane] - b[lane]))) < 0); break;
    case PROBE_MULTIPLY: // Modulo 2^32 the product is exact, so a float need only tell whether it has wrapped.
        LANES_WHERE_(__builtin_fabsf((float)(int32_t)a[lane] * (float)(int32_t)b[lane] -
                                     (float)(int32_t)(a[lane] * b[lane])) > 0x1p31f);
        break;
    case PROBE_SHIFT: LANES_WHERE_(b[lane] >= 32); break;
    default: LANES_WHERE_((b[lane] == 0) | (has_sign & (b[lane] == UINT32_MAX) & (a[lane] == 1u << 31)));
    }
    return lanes;
}

INLINE bool is_undefined_in_pairs(const Instruction *in, int64_t a, int64_t b) {
    int64_t result;
    switch (in->variant) {
    case PROBE_ADD: return __builtin_add_overflow(a, b, &result);
    case PROBE_SUBTRACT: return __builtin_sub_overflow(a, b, &result);
    case PROBE_MULTIPLY: return __builtin_mul_overflow(a, b, &result);
    case PROBE_SHIFT: return (uint64_t)b >= 64;
    default: return b == 0 || (is_signed(in->type) && b == -1 && a == INT64_MIN);
    }
}

INLINE Lanes probed_lanes(const Step *step) {
    if (step->in->variant > LAST_ARITHMETIC_PROBE) return step->lanes;
    if (step->in->type.bits == 32) return undefined_in_words(step) & step->lanes;
    Lanes lanes = 0;
    EACH_LANE(lane, step->lanes) {
        if (is_undefined_in_pairs(step->in, wide_input(step, 0, lane), wide_input(step, 2, lane)))
            lanes |= LANE_BITS[lane];
    }
    return lanes;
}
