#include "gpu/compiler/ir_rewrite.h"
#include "base/memory.h"
#include "gpu/compiler/ir_unwritten.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_ACCESS = 16, LONGEST_WIDENED_COPY = 256 };

typedef struct {
    Text *out;
    Text helpers;
    Strings defined;
    bool in_library; // the current function is the C++ library's
} Rewriter;

// Returns true the first time that it is given a name.
static bool is_new(Rewriter *rewriter, const char *helper) {
    if (strings_contain(&rewriter->defined, helper)) return false;
    strings_add(&rewriter->defined, "%s", helper);
    return true;
}

static const char *type_of_width(int bytes) {
    return bytes == 16 ? "<4 x i32>" : bytes == 8 ? "<2 x i32>" : bytes == 4 ? "i32" : "i16";
}

// LLVM 14 has typed pointers, and later releases only `ptr`; a bitcast from ptr to ptr is allowed.
static void define_copy(Text *out, const char *name, bool typed, int bytes, int width) {
    const char *byte_pointer = typed ? "i8*" : "ptr", *type = type_of_width(width);
    OWNED char *pointer = typed ? format("%s*", type) : format("ptr");
    text_add(out, "define internal void @%s(%s %%to, %s %%from, i64, i1) alwaysinline {\n", name, byte_pointer,
             byte_pointer);
    text_add(out, "  %%tos = bitcast %s %%to to %s\n", byte_pointer, pointer);
    text_add(out, "  %%froms = bitcast %s %%from to %s\n", byte_pointer, pointer);
    for (int i = 0; i < bytes / width; i++) {
        text_add(out, "  %%from%d = getelementptr inbounds %s, %s %%froms, i64 %d\n", i, type, pointer, i);
        text_add(out, "  %%part%d = load %s, %s %%from%d, align %d\n", i, type, pointer, i, width);
    }
    for (int i = 0; i < bytes / width; i++) {
        text_add(out, "  %%to%d = getelementptr inbounds %s, %s %%tos, i64 %d\n", i, type, pointer, i);
        text_add(out, "  store %s %%part%d, %s %%to%d, align %d\n", type, i, pointer, i, width);
    }
    text_add(out, "  ret void\n}\n");
}

// The least alignment that a call promises for its two pointers, or 0.
static int copy_alignment(const char *arguments) {
    int least = WIDEST_ACCESS, count = 0;
    for (const char *at = arguments; (at = strstr(at, " align ")); count++) {
        at += strlen(" align ");
        long alignment = strtol(at, NULL, 10);
        if (alignment < least) least = alignment;
    }
    return count == 2 ? least : 0;
}

// clang copies a struct with memcpy, which LLVM would split by field or into 8-byte pieces. nvcc moves a float4 with
// one access, and both the traffic counted and the alignment demanded depend on that.
static bool widen_copy(Rewriter *rewriter, const char *line) {
    bool typed = starts_with(line, "  call void @llvm.memcpy.p0i8.p0i8.i64(");
    if (!typed && !starts_with(line, "  call void @llvm.memcpy.p0.p0.i64(")) return false;
    const char *arguments = strchr(line, '('), *size = strstr(arguments, ", i1 false)");
    while (size && size[-1] != ' ') size--;
    long bytes = size ? strtol(size, NULL, 10) : 0;
    int width = copy_alignment(arguments);
    bool is_vector = bytes == width || (width == WIDEST_ACCESS && bytes % width == 0); // and not merely aligned
    if (!is_vector || bytes < 2 || bytes > LONGEST_WIDENED_COPY) return false;
    OWNED char *name = format("__warpbook_copy_%ld_by_%d", bytes, width);
    if (is_new(rewriter, name)) define_copy(&rewriter->helpers, name, typed, bytes, width);
    text_add(rewriter->out, "  call void @%s%s\n", name, arguments);
    return true;
}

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
static bool call_wide_division(Rewriter *rewriter, const char *line) {
    char result[64], operation[8], a[64], b[64];
    int end = 0;
    if (sscanf(line, " %63s = %7s i128 %63[^,], %63[^,]%n", result, operation, a, b, &end) != 4) return false;
    if (strlen(operation) != 4 || (!ends_with(operation, "div") && !ends_with(operation, "rem"))) return false;
    OWNED char *name = format("__warpbook_%s128", operation);
    if (is_new(rewriter, name)) define_wide_helper(&rewriter->helpers, name, "i128", "i128", true);
    text_add(rewriter->out, "  %s = call i128 @%s(i128 %s, i128 %s)%s\n", result, name, a, b, line + end);
    return true;
}

// %r = uitofp i128 %a to double, or %r = fptosi float %a to i128
static bool call_wide_conversion(Rewriter *rewriter, const char *line) {
    char result[64], operation[8], from[8], value[64], to[8];
    int end = 0;
    if (sscanf(line, " %63s = %7s %7s %63s to %7[^,]%n", result, operation, from, value, to, &end) != 5) return false;
    bool to_real = ends_with(operation, "itofp") && strcmp(from, "i128") == 0;
    if (!to_real && !(starts_with(operation, "fpto") && strcmp(to, "i128") == 0)) return false;
    OWNED char *name = format("__warpbook_%s128_%s", operation, to_real ? to : from);
    if (is_new(rewriter, name)) define_wide_helper(&rewriter->helpers, name, to, from, false);
    text_add(rewriter->out, "  %s = call %s @%s(%s %s)%s\n", result, to, name, from, value, line + end);
    return true;
}

// clang lets device code call any constexpr function, and nvcc none of the host's. These are the ones students try.
static void mark_host_only_call(Rewriter *rewriter, const char *line) {
    static const char *const templates[] = {"min",  "max",  "clamp", "ceil", "cos",   "exp", "fabs",  "floor", "fmax",
                                            "fmin", "fmod", "log",   "log2", "log10", "sin", "round", "sqrt"};
    const char *callee = strstr(line, " @_Z"), *location = strstr(line, ", !dbg !");
    if (!callee || !location) return;
    const char *name = starts_with(callee, " @_ZNSt14numeric_limits") ? "numeric_limits" : NULL;
    for (size_t i = 0; i < COUNT_OF(templates) && !name; i++) {
        OWNED char *mangled = format(" @_ZSt%zu%sI", strlen(templates[i]), templates[i]);
        if (starts_with(callee, mangled)) name = templates[i];
    }
    if (name)
        text_add(rewriter->out, "  call void asm sideeffect \"" HOST_ONLY_MARK "%s\", \"\"()%s\n", name, location);
}

// %r = fptoui float %a to i8. nvcc converts to 32 bits and keeps the low ones, so a pixel of 256.0 becomes 0.
static bool convert_through_word(Rewriter *rewriter, const char *line) {
    char result[64], sign[4], from[8], value[64], to[8];
    int end = 0;
    if (sscanf(line, " %63s = fpto%3s %7s %63s to %7[^,]%n", result, sign, from, value, to, &end) != 5) return false;
    if (strcmp(to, "i8") != 0 && strcmp(to, "i16") != 0) return false;
    text_add(rewriter->out, "  %%word.%s = fpto%s %s %s to i32%s\n", result + 1, sign, from, value, line + end);
    text_add(rewriter->out, "  %s = trunc i32 %%word.%s to %s%s\n", result, result + 1, to, line + end);
    return true;
}

// LLVM takes __restrict__ to mean that no barrier can change what a pointer points to, unless the pointer escapes.
static void let_restricted_pointers_escape(Rewriter *rewriter, const char *definition) {
    static const char mark[] = " noalias noundef %";
    for (const char *at = definition; (at = strstr(at, mark)); at++) {
        const char *type = at, *name = at + strlen(mark);
        while (type > definition && !strchr(" (", type[-1])) type--;
        if (strcspn(type, "\"])>") < (size_t)(at - type)) continue; // only the end of a longer type
        text_add(rewriter->out, "  call void asm sideeffect \"\", \"l\"(%.*s %%%.*s) nounwind inaccessiblememonly\n",
                 (int)(at - type), type, (int)strcspn(name, ",)"), name);
    }
}

// LLVM 14 believes that a barrier cannot change a shared variable, and would move its load across one.
static bool fence_barrier(Rewriter *rewriter, const char *line) {
    static const char fence[] = "  call void asm sideeffect \"\", \"~{memory}\"()\n";
    if (!starts_with(line, "  ") || !strstr(line, " @llvm.nvvm.bar")) return false;
    text_add(rewriter->out, "%s%s\n%s", fence, line, fence);
    return true;
}

// ptxas knows where a shared array lies, and merges accesses to neighbouring elements. This lets llc do the same.
static bool align_shared_array(Rewriter *rewriter, const char *line) {
    const char *alignment = strstr(line, ", align ");
    if (line[0] != '@' || !strstr(line, " addrspace(3) global [") || !alignment) return false;
    char *rest;
    if (strtol(alignment + strlen(", align "), &rest, 10) >= WIDEST_ACCESS) return false;
    text_add(rewriter->out, "%.*s, align %d%s\n", (int)(alignment - line), line, WIDEST_ACCESS, rest);
    return true;
}

// At -O0 clang forbids all inlining.
static bool allow_inlining(Rewriter *rewriter, const char *line) {
    const char *word = starts_with(line, "attributes #") ? strstr(line, " noinline") : NULL;
    if (word) text_add(rewriter->out, "%.*s%s\n", (int)(word - line), line, word + strlen(" noinline"));
    return word;
}

// Whether the value that `assignment` defines is soon passed as a reference: ... dereferenceable(4) %7, ...
static bool is_bound_to_reference(const char *assignment) {
    enum { NEARBY = 4096 };
    const char *name = assignment;
    while (name[-1] != ' ') name--;
    OWNED char *nearby = strndup(assignment, NEARBY);
    OWNED char *argument = format(") %.*s", (int)(assignment - name), name);
    const char *use = strstr(nearby, argument);
    return use && strchr(",)", use[strlen(argument)]);
}

// %r = icmp ule i64 %i, 32, !nosanitize: clang's bounds check where only an address is taken, as in &tile[i - 1].
// That is harmless until it is followed, which the virtual GPU checks by itself except in local arrays.
static bool adjust_address_check(const Unwritten *unwritten, const char *line, const char *following, Text *out) {
    const char *test = strstr(line, " = icmp ule ");
    const char *next = test && following && strstr(line, "!nosanitize") ? strstr(following, " = getelementptr ") : NULL;
    if (!next) return false;
    OWNED char *address = strndup(next, strcspn(next, "\n"));
    OWNED char *local = first_local(unwritten, address);
    if (local && !is_bound_to_reference(next)) return false;
    text_add(out, "%.*s = icmp ", (int)(test - line), line);
    if (local) text_add(out, "ult %s\n", test + strlen(" = icmp ule "));
    else text_add(out, "eq i1 true, true\n");
    return true;
}

// Returns true if it has appended a replacement for the line.
static bool replace_instruction(Rewriter *rewriter, const char *line) {
    if (!starts_with(line, "  %")) return widen_copy(rewriter, line);
    if (!rewriter->in_library) mark_host_only_call(rewriter, line);
    // PTX has no instruction that divides or converts 128 bits.
    if (strstr(line, " i128")) return call_wide_division(rewriter, line) || call_wide_conversion(rewriter, line);
    return strstr(line, " = fpto") && convert_through_word(rewriter, line);
}

bool ir_rewrite(Job *job, char *ir, Text *rewritten) {
    Unwritten unwritten = {0};
    bool optimized = job->request->optimized;
    Rewriter rewriter = {.out = rewritten};
    for (char *line; (line = strsep(&ir, "\n"));) {
        if (!optimized && !job->trusted && unwritten_replace(&unwritten, line, rewritten)) continue;
        if (adjust_address_check(&unwritten, line, ir, rewritten)) continue;
        if (optimized && (align_shared_array(&rewriter, line) || fence_barrier(&rewriter, line))) continue;
        if (!optimized && allow_inlining(&rewriter, line)) continue;
        if (!replace_instruction(&rewriter, line)) text_add(rewritten, "%s\n", line);
        if (!starts_with(line, "define ")) continue;
        rewriter.in_library = strstr(line, " @_ZSt") || strstr(line, " @_ZNSt");
        if (optimized) let_restricted_pointers_escape(&rewriter, line);
    }
    text_add(rewritten, "%s", text_string(&rewriter.helpers));
    unwritten_finish(&unwritten, rewritten);
    text_free(&rewriter.helpers);
    strings_free(&rewriter.defined);
    return true;
}
