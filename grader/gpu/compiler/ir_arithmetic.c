// PTX does not say which sums are signed, so each integer operation that can be undefined gets a probe of its operands.
// Until opt has run, the probe is a call that costs the inliner nothing, and that stays when the operation is folded.
#include "base/memory.h"
#include "gpu/code/probes.h"
#include "gpu/compiler/ir_passes.h"

#define PLACEHOLDER "@llvm.sideeffect"

typedef enum { WRAPS, DIVIDES, SHIFTS } Danger;

typedef struct {
    const char *operation, *probe;
    char sign;
    Danger danger;
} Risk;

static const Risk risks[] = {
    {"add", "add", 's', WRAPS},     {"sub", "sub", 's', WRAPS},    {"mul", "mul", 's', WRAPS},
    {"sdiv", "div", 's', DIVIDES},  {"srem", "rem", 's', DIVIDES}, {"udiv", "div", 'u', DIVIDES},
    {"urem", "rem", 'u', DIVIDES},  {"shl", "shift", 's', SHIFTS}, {"lshr", "shift", 's', SHIFTS},
    {"ashr", "shift", 's', SHIFTS},
};

static const Risk *risk_named(Slice operation) {
    for (size_t i = 0; i < COUNT_OF(risks); i++)
        if (ir_is(operation, risks[i].operation)) return &risks[i];
    return NULL;
}

// Returns 0 for a type that is not probed. C computes in nothing narrower than int.
static long bits_of(Slice type) {
    return ir_is(type, "i32") ? 32 : ir_is(type, "i64") ? 64 : ir_is(type, "i128") ? 128 : 0;
}

static bool is_surely_defined(const Risk *risk, long bits, Slice second) {
    long value = ir_number(second);
    if (ir_is(second, "0")) return risk->danger != DIVIDES;
    return value > 0 && (risk->danger == DIVIDES || (risk->danger == SHIFTS && value < bits));
}

// %r = add nsw i32 %a, %b
bool ir_mark_arithmetic(IrModule *module, const IrStatement *statement) {
    const Risk *risk = risk_named(statement->operation);
    Slice location = ir_location(statement), rest = statement->operands;
    if (!risk || ir_is_empty(location)) return false; // Our headers' functions have no lines.
    if (ir_skip(&rest, "nsw") != (risk->danger == WRAPS)) return false;
    Slice type = ir_take(&rest), first = ir_take_item(&rest), second = ir_take_item(&rest);
    long bits = bits_of(type);
    if (!bits || is_surely_defined(risk, bits, second) || (bits == 128 && risk->danger != DIVIDES)) return false;
    if (ir_needs_helper(module, PLACEHOLDER)) text_add(&module->helpers, "declare void " PLACEHOLDER "()\n");
    edit(&module->edits, ir_before(statement), "call void " PLACEHOLDER "() [\"%s\"(%.*s %.*s, %.*s %.*s)]%.*s\n",
         risk->operation, SLICE(type), SLICE(first), SLICE(type), SLICE(second), SLICE(location));
    return false;
}

// Of 128 bits, only whether the divisor is zero is passed on.
static void probe_wide_divisor(IrModule *module, const IrStatement *statement, const Risk *risk, Slice divisor) {
    int value = module->new_values++;
    edit(&module->edits, ir_before(statement),
         "%%nonzero%d = icmp ne %.*s, 0\n%%divisor%d = zext i1 %%nonzero%d to i32\n", value, SLICE(divisor), value,
         value);
    edit(&module->edits, statement->operands,
         "void asm sideeffect \"" PROBE_OPCODE ".%s.u32 1, $0;\", \"r\"(i32 %%divisor%d)", risk->probe, value);
}

// call void @llvm.sideeffect() [ "add"(i32 %a, i32 %b) ]
bool ir_probe_arithmetic(IrModule *module, const IrStatement *statement) {
    if (!statement->function || !ir_is(ir_callee(statement), PLACEHOLDER)) return false;
    Slice bundle = ir_inside(ir_last(statement->operands));
    const Risk *risk = risk_named(ir_inside(ir_take(&bundle)));
    if (!risk) return false;
    Slice operands = ir_inside(ir_take(&bundle)), rest = operands;
    long bits = bits_of(ir_take(&rest));
    ir_take_item(&rest);
    Slice second = ir_take_item(&rest);
    if (is_surely_defined(risk, bits, ir_last(second))) edit_delete(&module->edits, statement->whole);
    else if (bits == 128) probe_wide_divisor(module, statement, risk, second);
    else
        edit(&module->edits, statement->operands,
             "void asm sideeffect \"" PROBE_OPCODE ".%s.%c%ld $0, $1;\", \"%s\"(%.*s)", risk->probe, risk->sign, bits,
             bits == 64 ? "l,l" : "r,r", SLICE(operands));
    return true;
}
