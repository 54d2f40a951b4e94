// PTX has no instruction that divides or converts 128 bits, so those become calls that the virtual GPU answers.
#include "gpu/compiler/ir_passes.h"
#include <string.h>

// Appends a parameter to a builtin's declaration and its call, as two halves if it has 128 bits.
static void pass_on(Text *body, Text *types, Text *arguments, const char *type, char name) {
    const char *comma = types->length ? ", " : "";
    if (strcmp(type, "i128") != 0) {
        text_add(types, "%s%s", comma, type);
        text_add(arguments, "%s%s %%%c", comma, type, name);
        return;
    }
    text_add(body, "  %%%c.low = trunc i128 %%%c to i64\n  %%%c.top = lshr i128 %%%c, 64\n", name, name, name, name);
    text_add(body, "  %%%c.high = trunc i128 %%%c.top to i64\n", name, name);
    text_add(types, "%si64, i64", comma);
    text_add(arguments, "%si64 %%%c.low, i64 %%%c.high", comma, name, name);
}

// Defines `name` by the virtual GPU's builtins NAME_low and NAME_high, or NAME_value if the result is a real number.
static void define_wide_helper(Text *out, const char *name, const char *result, const char *operand, bool binary) {
    Text types = {0}, arguments = {0};
    text_add(out, "define internal %s @%s(%s %%a%s) alwaysinline {\n", result, name, operand,
             binary ? ", i128 %b" : "");
    pass_on(out, &types, &arguments, operand, 'a');
    if (binary) pass_on(out, &types, &arguments, operand, 'b');
    if (strcmp(result, "i128") == 0) {
        text_add(out, "  %%low = call i64 @%s_low(%s)\n", name, arguments.data);
        text_add(out, "  %%high = call i64 @%s_high(%s)\n", name, arguments.data);
        text_add(out,
                 "  %%bottom = zext i64 %%low to i128\n  %%unshifted = zext i64 %%high to i128\n"
                 "  %%top = shl i128 %%unshifted, 64\n  %%whole = or i128 %%top, %%bottom\n  ret i128 %%whole\n}\n");
        text_add(out, "declare i64 @%s_low(%s)\ndeclare i64 @%s_high(%s)\n", name, types.data, name, types.data);
    } else {
        text_add(out, "  %%value = call %s @%s_value(%s)\n  ret %s %%value\n}\n", result, name, arguments.data, result);
        text_add(out, "declare %s @%s_value(%s)\n", result, name, types.data);
    }
    text_free(&types);
    text_free(&arguments);
}

// %r = udiv i128 %a, %b
bool ir_call_wide_division(IrModule *module, const IrStatement *statement) {
    Slice operation = statement->operation, rest = statement->operands;
    bool divides =
        ir_is(operation, "udiv") || ir_is(operation, "sdiv") || ir_is(operation, "urem") || ir_is(operation, "srem");
    if (!divides || !ir_skip(&rest, "i128")) return false;
    Slice a = ir_take_item(&rest), b = ir_take_item(&rest);
    OWNED char *name = format("__warpbook_%.*s128", SLICE(operation));
    if (ir_needs_helper(module, name)) define_wide_helper(&module->helpers, name, "i128", "i128", true);
    edit(&module->edits, (Slice){operation.start, b.end}, "call i128 @%s(i128 %.*s, i128 %.*s)", name, SLICE(a),
         SLICE(b));
    return true;
}

// %r = uitofp i128 %a to double, or %r = fptosi float %a to i128
bool ir_call_wide_conversion(IrModule *module, const IrStatement *statement) {
    Slice operation = statement->operation, rest = statement->operands;
    bool to_real = ir_is(operation, "uitofp") || ir_is(operation, "sitofp");
    if (!to_real && !ir_is(operation, "fptoui") && !ir_is(operation, "fptosi")) return false;
    Slice from = ir_take_type(&rest), value = ir_take(&rest), to = ir_after(rest, "to");
    if (!ir_is(to_real ? from : to, "i128")) return false;
    OWNED char *real = format("%.*s", SLICE(to_real ? to : from));
    OWNED char *name = format("__warpbook_%.*s128_%s", SLICE(operation), real);
    if (ir_needs_helper(module, name))
        define_wide_helper(&module->helpers, name, to_real ? real : "i128", to_real ? "i128" : real, false);
    edit(&module->edits, (Slice){operation.start, to.end}, "call %.*s @%s(%.*s %.*s)", SLICE(to), name, SLICE(from),
         SLICE(value));
    return true;
}
