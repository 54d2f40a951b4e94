#include "gpu/compiler/ir_alignment.h"
#include <stdio.h>
#include <string.h>

// Makes the wide access only where it will be refused.
static void add_check(Text *out, bool is_store, const char *pointer, int alignment, const char *location) {
    const char *vector = alignment == 16 ? "v4" : "v2", *words = alignment == 16 ? "{w, w, w, w}" : "{w, w}";
    text_add(out, "  call void asm sideeffect \"{ .reg .pred p; .reg .b64 r; .reg .b32 w; and.b64 r, $0, %d; ",
             alignment - 1);
    text_add(out, "setp.ne.u64 p, r, 0; @p %s.%s.b32 %s, %s; }\", \"l\"(%s)%s\n", is_store ? "st" : "ld", vector,
             is_store ? "[$0]" : words, is_store ? words : "[$0]", pointer, location);
}

// %r = load float, float* %p, align 16, !dbg !9, or store i32 %v, ptr %p, align 8, !dbg !9
static void check_access(const char *line, Text *out) {
    char type[8], pointer[96];
    int alignment = 0, end = 0;
    bool is_store = starts_with(line, "  store ");
    if (is_store) sscanf(line, " store %7s %*[^,], %95[^,(], align %d%n", type, pointer, &alignment, &end);
    else sscanf(line, " %*s = load %7[^,], %95[^,(], align %d%n", type, pointer, &alignment, &end);
    if (!end || (alignment != 8 && alignment != 16) || !strchr(pointer, '%')) return;
    if (strcmp(type, "float") != 0 && strcmp(type, "i32") != 0) return;
    OWNED char *location =
        strndup(line + end, starts_with(line + end, ", !dbg ") ? 1 + strcspn(line + end + 1, ",") : 0);
    add_check(out, is_store, pointer, alignment, location);
}

bool ir_check_alignment(Job *job, char *ir, Text *rewritten) {
    for (char *line; (line = strsep(&ir, "\n"));) {
        if (!job->trusted && !job->request->optimized) check_access(line, rewritten);
        text_add(rewritten, "%s\n", line);
    }
    return true;
}
