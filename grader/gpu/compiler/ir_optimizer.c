// Tells LLVM's optimizer what it may and may not do.
#include "gpu/compiler/ir_passes.h"

enum { SHARED_ALIGNMENT = 16 };

// At -O0 clang forbids all inlining.
bool ir_allow_inlining(IrModule *module, const IrStatement *statement) {
    if (!ir_is(statement->operation, "attributes")) return false;
    Slice word = ir_find(ir_inside(ir_last(statement->operands)), "noinline");
    if (!ir_is_empty(word)) edit_delete(&module->edits, word);
    return true;
}

// ptxas knows where a shared array lies, and merges accesses to neighbouring elements. This lets llc do the same.
bool ir_align_shared_array(IrModule *module, const IrStatement *statement) {
    Slice whole = statement->whole;
    if (!ir_starts(statement->result, "@") || !ir_is(ir_after(whole, "addrspace"), "(3)")) return false;
    Slice alignment = ir_after(whole, "align");
    if (ir_starts(ir_after(whole, "global"), "[") && !ir_is_empty(alignment) && ir_number(alignment) < SHARED_ALIGNMENT)
        edit(&module->edits, alignment, "%d", SHARED_ALIGNMENT);
    return true;
}

// LLVM 14 believes that a barrier cannot change a shared variable, and would move its load across one.
bool ir_fence_barrier(IrModule *module, const IrStatement *statement) {
    static const char fence[] = "call void asm sideeffect \"\", \"~{memory}\"()";
    if (!statement->function || !ir_starts(ir_callee(statement), "@llvm.nvvm.bar")) return false;
    edit(&module->edits, ir_before(statement), "%s\n", fence);
    edit(&module->edits, ir_behind(statement), "\n%s", fence);
    return true;
}

// LLVM takes __restrict__ to mean that no barrier can change what a pointer points to, unless the pointer escapes.
bool ir_let_restrict_escape(IrModule *module, const IrStatement *statement) {
    if (statement->function != statement) return false;
    for (Slice rest = ir_arguments(statement), parameter; !ir_is_empty(parameter = ir_take_item(&rest));) {
        Slice type = ir_take_type(&parameter);
        if (ir_has(parameter, "noalias") && ir_has(parameter, "noundef"))
            edit(&module->edits, ir_behind(statement),
                 "\ncall void asm sideeffect \"\", \"l\"(%.*s %.*s) nounwind inaccessiblememonly", SLICE(type),
                 SLICE(ir_last(parameter)));
    }
    return false;
}
