#include "gpu/compiler/llvm_bugs.h"
#include "base/memory.h"
#include "gpu/compiler/ir_tokens.h"
#include <stdlib.h>
#include <string.h>

// clang declares such a struct as { i24 }, and accesses it as an i32. LLVM 14 crashes on an i24 that is passed or
// returned. Where another field lies in the fourth byte, clang casts to i24 instead, and then the type must stay.
void widen_odd_bit_fields(const char *ir, Text *widened) {
    static const char *const types[][2] = {{"i24", "i32"}, {"i40", "i64"}, {"i48", "i64"}, {"i56", "i64"}};
    Edits edits = {0};
    Slice whole = {ir, ir + strlen(ir)};
    unsigned used = 0, cast = 0; // a bit for each type
    for (Slice rest = whole, token, before = {0}; !ir_is_empty(token = ir_take_token(&rest)); before = token) {
        for (size_t i = 0; ir_starts(token, "i") && i < COUNT_OF(types); i++) {
            used |= (unsigned)ir_is(token, types[i][0]) << i;
            cast |= (unsigned)(ir_is(token, types[i][0]) && ir_is(before, "to")) << i;
        }
    }
    for (Slice rest = whole, token; used != cast && !ir_is_empty(token = ir_take_token(&rest));)
        for (size_t i = 0; i < COUNT_OF(types); i++)
            if (!(cast >> i & 1) && ir_is(token, types[i][0])) edit(&edits, token, "%s", types[i][1]);
    edits_apply(&edits, ir, widened);
}

// The register in "..., %r1;", given the first token of the next line.
static Slice last_register(const CppToken *next) { return (Slice){next[-3].start, next[-2].end}; }

// LLVM up to 18 drops the `% 64` of a rotation's count, in every build, and then writes
//     shr.b64 %lhs, %rd1, %r1;
//     sub.u32 %amt2, 64, %r1;
//     shl.b64 %rhs, %rd1, %amt2;
// But a shift in PTX does not wrap its count, so 65 gives 0.
static void mend_rotation(const CppToken *line, Edits *edits) {
    if (!cpp_is(line, "shl") && !cpp_is(line, "shr")) return;
    const CppToken *second = cpp_next_line(line), *third = cpp_is(second, "sub") ? cpp_next_line(second) : second;
    if (second - line < 8 || third - second < 8 || !cpp_is(line + 4, "lhs") || !cpp_is(second + 4, "amt2")) return;
    if (cpp_is(second - 2, "amt2")) return; // a later release's, which is right
    edit(edits, (Slice){line->start, line->start}, "and.b32 %%amt2, %.*s, 63;\n\t", SLICE(last_register(second)));
    edit(edits, last_register(second), "%%amt2");
    edit(edits, last_register(third), "%%amt2");
}

// For `x >> 49 & 0xffff` with a signed x of 64 bits, LLVM writes
//     bfe.u64 %rd2, %rd1, 49, 16;
// which has zeros where the copies of the sign should be. With an unsigned x it has dropped the mask by then.
static void mend_field_past_the_sign(const CppToken *line, Edits *edits) {
    if (!starts_with(line->start, "bfe.u64 \t")) return; // The tab tells it from a user's own assembly.
    const CppToken *next = cpp_next_line(line);
    if (next - line < 12 || next[-4].kind != CPP_NUMBER || next[-2].kind != CPP_NUMBER) return;
    long start = strtol(next[-4].start, NULL, 10), length = strtol(next[-2].start, NULL, 10);
    if (start + length <= 64 || length >= 64) return;
    Slice result = {line[3].start, line[4].end};
    edit(edits, (Slice){line[2].start, line[2].end}, "s64");
    edit(edits, (Slice){next[-1].end, next[-1].end}, "\n\tand.b64 %.*s, %.*s, %llu;", SLICE(result), SLICE(result),
         (1ull << length) - 1);
}

void mend_instruction(const CppToken *line, Edits *edits) {
    mend_rotation(line, edits);
    mend_field_past_the_sign(line, edits);
}
