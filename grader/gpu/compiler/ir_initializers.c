// LLVM 14 cannot write an address with an offset as a variable's whole initializer, as in `__device__ int *p = a + 2`.
// It can as a field of a struct, so such a variable becomes a struct of one field.
#include "gpu/compiler/ir_passes.h"

// Only typed pointers need the cast.
static void cast_uses(IrModule *module, const IrStatement *variable, Slice type, Slice space) {
    for (const IrStatement *user = module->statements; user < module->statements + module->count; user++) {
        Slice rest = {user->operation.start, user->whole.end};
        for (Slice token; !ir_is_empty(token = ir_take_token(&rest));)
            if (ir_same(token, variable->result))
                edit(&module->edits, token, "getelementptr ({ %.*s }, { %.*s } %.*s* %.*s, i32 0, i32 0)", SLICE(type),
                     SLICE(type), SLICE(space), SLICE(token));
    }
}

// @p = addrspace(1) global ptr getelementptr (...), align 8
bool ir_wrap_initial_address(IrModule *module, const IrStatement *statement) {
    if (!ir_starts(statement->result, "@")) return false;
    Slice rest = {statement->operation.start, statement->operands.end}, declaration = ir_take_item(&rest);
    Slice keyword = ir_find(declaration, ir_has(declaration, "global") ? "global" : "constant");
    Slice value = {keyword.end, declaration.end}, type = ir_take_type(&value);
    bool is_expression = ir_starts(ir_last(value), "(");
    if (!is_expression) return false;
    edit(&module->edits, type, "{ %.*s } { %.*s", SLICE(type), SLICE(type));
    edit(&module->edits, (Slice){value.end, value.end}, " }");
    Slice qualifiers = {declaration.start, keyword.start}, space = ir_find(qualifiers, "addrspace");
    space.end = ir_after(qualifiers, "addrspace").end;
    if (module->has_typed_pointers) cast_uses(module, statement, type, space);
    return true;
}
