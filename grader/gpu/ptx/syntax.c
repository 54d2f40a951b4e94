// The names of PTX types and state spaces, the meaning of literals, and freeing a parsed module.
#include "gpu/ptx/syntax.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

static bool spelled(const char *name, size_t length, const char *spelling) {
    return !strncmp(name, spelling, length) && !spelling[length];
}

Type type_named(const char *name, size_t length) {
    static const struct {
        const char *name;
        Type type;
    } types[] = {
        {"b8", {TYPE_BITS, 8, false}},         {"b16", {TYPE_BITS, 16, false}},     {"b32", {TYPE_BITS, 32, false}},
        {"b64", {TYPE_BITS, 64, false}},       {"u8", {TYPE_UNSIGNED, 8, false}},   {"u16", {TYPE_UNSIGNED, 16, false}},
        {"u32", {TYPE_UNSIGNED, 32, false}},   {"u64", {TYPE_UNSIGNED, 64, false}}, {"s8", {TYPE_SIGNED, 8, false}},
        {"s16", {TYPE_SIGNED, 16, false}},     {"s32", {TYPE_SIGNED, 32, false}},   {"s64", {TYPE_SIGNED, 64, false}},
        {"f16", {TYPE_FLOAT, 16, false}},      {"f32", {TYPE_FLOAT, 32, false}},    {"f64", {TYPE_FLOAT, 64, false}},
        {"f16x2", {TYPE_FLOAT, 32, true}},     {"bf16", {TYPE_BFLOAT, 16, false}},  {"bf16x2", {TYPE_BFLOAT, 32, true}},
        {"pred", {TYPE_PREDICATE, 32, false}},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (spelled(name, length, types[i].name)) return types[i].type;
    return (Type){0};
}

Space space_named(const char *name, size_t length) {
    static const char *const names[] = {
        [SPACE_GLOBAL] = "global", [SPACE_CONST] = "const", [SPACE_SHARED] = "shared",
        [SPACE_LOCAL] = "local",   [SPACE_PARAM] = "param", [SPACE_REGISTER] = "reg",
    };
    for (Space space = SPACE_GLOBAL; space <= SPACE_REGISTER; space++)
        if (spelled(name, length, names[space])) return space;
    return spelled(name, length, "shared::cta") ? SPACE_SHARED : SPACE_GENERIC;
}

uint64_t literal_bits(const Operand *literal, Type type) {
    if (type.kind == TYPE_PREDICATE) return literal->bits ? UINT32_MAX : 0;
    if (type.kind != TYPE_FLOAT || type.bits == 16 || type.paired) return literal->bits;
    if (literal->kind == (type.bits == 32 ? OPERAND_FLOAT : OPERAND_DOUBLE)) return literal->bits;
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } in = {literal->bits}, out = {0};
    double value = literal->kind == OPERAND_FLOAT    ? in.narrow
                   : literal->kind == OPERAND_DOUBLE ? in.wide
                                                     : (double)(int64_t)in.bits;
    if (type.bits == 32) out.narrow = (float)value;
    else out.wide = value;
    return out.bits;
}

static void free_declarations(Declaration *declarations, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_free(&declarations[i].initial);
        free(declarations[i].relocations);
    }
    free(declarations);
}

static void free_function(FunctionSyntax *function) {
    for (size_t i = 0; i < function->statement_count; i++) {
        Statement *statement = &function->statements[i];
        for (size_t k = 0; k < statement->operand_count; k++) free(statement->operands[k].items);
        free(statement->operands);
    }
    free(function->statements);
    free(function->outer_scopes);
    free_declarations(function->declarations, function->declaration_count);
}

void ptx_free(ModuleSyntax *module) {
    for (size_t i = 0; i < module->function_count; i++) free_function(&module->functions[i]);
    for (size_t i = 0; i < module->string_count; i++) free(module->strings[i]);
    free_declarations(module->variables, module->variable_count);
    free(module->functions);
    free(module->files);
    free(module->strings);
    *module = (ModuleSyntax){0};
}
