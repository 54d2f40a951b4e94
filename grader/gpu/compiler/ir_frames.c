// Inlining would let a local variable outlive its function. So a function that may hand out the address of one stays a
// real call, whose frame the virtual GPU sees end.
#include "gpu/compiler/ir_passes.h"

static Slice first_term(Slice terms) { return ir_take(&terms); }

static Slice item_value(Slice operands, int index) {
    Slice item = ir_take_item(&operands);
    while (index--) item = ir_take_item(&operands);
    return ir_last(item);
}

static bool is_local_address(const IrModule *module, const IrStatement *function, Slice value) {
    const IrStatement *source = ir_definition(module, function, value);
    if (!source || source->function != function) return false;
    if (ir_is(source->operation, "getelementptr"))
        return is_local_address(module, function, item_value(source->operands, 1));
    if (!ir_is(source->operation, "bitcast")) return ir_is(source->operation, "alloca");
    Slice rest = source->operands;
    ir_take_type(&rest);
    return is_local_address(module, function, ir_take(&rest));
}

static bool returns_a_pointer(const IrStatement *statement) {
    Slice rest = statement->operands, type = ir_take_type(&rest);
    return ir_is(statement->operation, "ret") && (ir_is(type, "ptr") || ir_is(ir_last(type), "*"));
}

static bool lends_a_local(const IrModule *module, const IrStatement *function) {
    bool keeps_address = false, returns_pointer = false;
    for (const IrStatement *at = function + 1; at->function == function; at++) {
        bool is_store = ir_is(at->operation, "store"), is_return = returns_a_pointer(at);
        returns_pointer |= is_return;
        if ((!is_store && !is_return) || !is_local_address(module, function, item_value(at->operands, 0))) continue;
        if (is_store && !is_local_address(module, function, item_value(at->operands, 1))) return true;
        keeps_address = true;
    }
    return keeps_address && returns_pointer;
}

static bool must_be_inlined(const IrModule *module, Slice group) {
    for (const IrStatement *at = module->statements; at < module->statements + module->count; at++)
        if (ir_is(at->operation, "attributes") && ir_same(first_term(at->operands), group))
            return ir_has(ir_inside(ir_last(at->operands)), "alwaysinline");
    return true;
}

bool ir_keep_lending_frame(IrModule *module, const IrStatement *statement) {
    if (statement->function != statement || !lends_a_local(module, statement)) return false;
    for (Slice rest = statement->operands, term; !ir_is_empty(term = ir_take(&rest));)
        if (ir_starts(term, "#") && !must_be_inlined(module, term))
            edit(&module->edits, term, "noinline %.*s", SLICE(term));
    return false;
}
