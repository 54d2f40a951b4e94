// What clang's code calls when integer arithmetic goes wrong. The layouts are UndefinedBehaviorSanitizer's.
#include "gpu/runtime/host/notes.h"
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    uint16_t kind;
    uint16_t is_signed : 1, width_bits : 15; // the logarithm of the width
} Type;

typedef struct {
    const char *file;
    uint32_t line, column;
    const Type *types[]; // a shift has two
} Operation;

static unsigned width_of(const Type *type) { return 1u << type->width_bits; }

// A value that is wider than a pointer is passed by its address.
static int64_t value_of(const Type *type, uintptr_t passed) {
    if (width_of(type) > 64) return *(const int64_t *)passed;
    unsigned unused = 64 - width_of(type);
    return type->is_signed ? (int64_t)(passed << unused) >> unused : (int64_t)passed;
}

static HostMistake mistake_in(const Operation *operation, HostMistakeKind kind, uintptr_t left, uintptr_t right) {
    return (HostMistake){.kind = kind,
                         .bytes = width_of(operation->types[0]) / 8,
                         .left = value_of(operation->types[0], left),
                         .right = value_of(operation->types[kind == MISTAKE_SHIFT], right)};
}

static void warn_once(Operation *operation, HostMistake mistake, const char *symbol) {
    if (__atomic_exchange_n(&operation->column, UINT32_MAX, __ATOMIC_RELAXED) != UINT32_MAX)
        warpbook_warn(&mistake, symbol);
}

#define HANDLER(name, kind, symbol)                                                     \
    void __ubsan_handle_##name(Operation *operation, uintptr_t left, uintptr_t right) { \
        warn_once(operation, mistake_in(operation, kind, left, right), symbol);         \
    }
HANDLER(add_overflow, MISTAKE_OVERFLOW, "+")
HANDLER(sub_overflow, MISTAKE_OVERFLOW, "-")
HANDLER(mul_overflow, MISTAKE_OVERFLOW, "*")
HANDLER(shift_out_of_bounds, MISTAKE_SHIFT, NULL)

void __ubsan_handle_negate_overflow(Operation *operation, uintptr_t value) {
    HostMistake mistake = mistake_in(operation, MISTAKE_OVERFLOW, value, value);
    mistake.left = 0;
    warn_once(operation, mistake, "-");
}

// Dividing the lowest value by -1 ends the program on most processors, as dividing by zero does.
void __ubsan_handle_divrem_overflow(Operation *operation, uintptr_t left, uintptr_t right) {
    HostMistake mistake = mistake_in(operation, MISTAKE_DIVISION, left, right);
    warpbook_stop(&mistake, "/");
}
