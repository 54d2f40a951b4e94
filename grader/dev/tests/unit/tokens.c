// The two tokenizers of the compiler, and the respellings that rest on one.
#include "dev/tests/unit/unit.h"
#include "gpu/compiler/cpp_tokens.h"
#include "gpu/compiler/dialect.h"
#include "gpu/compiler/ir_module.h"
#include <string.h>

static int line_of(const char *text, const char *word) {
    OWNED CppToken *tokens = cpp_scan(text);
    const CppToken *found = cpp_find(tokens, word);
    return found ? found->line : 0;
}

TEST(tokens, a_word_counts_only_in_code) {
    CU_ASSERT_EQUAL(line_of("// sum\n/* sum\n*/ \"sum\" 's' sums\nsum", "sum"), 4);
    CU_ASSERT_EQUAL(line_of("\"a \\\" sum\" '\"' R\"x(sum )\" sum\n)x\"\nsum", "sum"), 3);
    CU_ASSERT_EQUAL(line_of("// a comment that goes on \\\r\nsum\r\nsum", "sum"), 3);
    CU_ASSERT_EQUAL(line_of("#error don't\r1'000 sum", "sum"), 2);
    CU_ASSERT_EQUAL(line_of("\ns\\\num", "sum"), 2);
    CU_ASSERT_EQUAL(line_of("/* sum", "sum"), 0);
}

// `error` is at the first byte of `at` in a source of one line, or else on its first.
static void respells(const char *source, const char *at, const char *error, const char *wanted) {
    static const char preamble[] = "#define A 1\n#line 1 \"a.cu\"\n";
    OWNED char *staged = format("%s%s", preamble, source);
    OWNED char *message = format("a.cu:1:%td: error: %s\n", strstr(source, at) - source + 1, error);
    Text respelled = {0};
    CU_ASSERT_EQUAL(dialect_respell(staged, "a.cu", message, &respelled), wanted != NULL);
    CU_ASSERT_STRING_EQUAL(respelled.data + strlen(preamble), wanted ? wanted : source);
    text_free(&respelled);
}

TEST(tokens, a_launch_is_respelled_but_not_its_lookalikes) {
    const char *error = "expected expression";
    respells("k << <n >> 1,\r\n{8, 8} >> > (p);", "k", error, "k <<< n >> 1,\r\ndim3{8, 8} >>>  (p);");
    respells("k<<<size<int>(), N<2>>>>(p); puts(\"<< < >> >\"); // << < >> >", "k", error, NULL);
    respells("operator<< <A<B<C>>>(a, b);", "op", error, NULL);
}

TEST(tokens, each_other_spelling_of_nvcc_is_respelled) {
    respells("asm(\"mov %0, %tid.x;\");", "%t", "invalid % escape in", "asm(\"mov %0, %%tid.x;\");");
    respells("__shared__\n__device__ int s;", "__", "is not allowed on non-static local", "__shared__\n int s;");
    respells("main() {}", "main", "a type specifier is required", "int main() {}");
    respells("#pragma unroll \\\r\n0\r\nfor", "un", "invalid value '0'; must be positive", "  \\\r\n\r\nfor");
    const char *error = "variable-sized object may not be initialized";
    respells("int a[n[0]][2]={{0}};", "{", error, "int a[n[0]][2]; __builtin_memset(a, 0, sizeof a);");
    respells("int a[n]={0.f};", "n]", error, "int a[n]; __builtin_memset(a, 0, sizeof a);");
    respells("int a[n]={1};", "{", error, NULL);
    respells("f(p + 4);", "+", "arithmetic on a pointer to void", "f((char *)p + 4);");
    respells("f(p += 4);", "+", "arithmetic on a pointer to void", NULL);
    respells("static const int warpSize=32;", "warp", "declaration of 'warpSize' follows", "   ");
    respells("int P<T>::f() {}", "f(", "__host__ function 'f' cannot overload __host__ __device__ function",
             "int __host__ __device__ P<T>::f() {}");
    respells("extern __shared__ int s[4];", "s[", "__shared__ variable 's' cannot be 'extern'",
             " __shared__ int s[4];");
}

TEST(tokens, ir_is_read_by_its_structure_and_not_by_its_text) {
    IrModule module = ir_read("@s = constant [9 x i8] c\"; } %1 *,\" ; a comment (\n"
                              "define { i32, i8 } @\"f (x)\"(ptr %0) {\n"
                              "  switch i32 0, label %1 [\n    i32 1, label %1\n  ], !dbg !7, !prof !8\n"
                              "  %2 = tail call align 4 dereferenceable(4) ptr @g(<2 x i8> <i8 1, i8 2>, ptr %0)\n"
                              "}\n");
    CU_ASSERT_EQUAL_FATAL(module.count, 5);
    const IrStatement *function = &module.statements[1], *call = &module.statements[3];
    CU_ASSERT_FALSE(module.has_typed_pointers);
    CU_ASSERT(ir_is(ir_callee(function), "@\"f (x)\"") && ir_is(ir_arguments(function), "ptr %0"));
    CU_ASSERT(ir_is(ir_location(&module.statements[2]), ", !dbg !7"));
    CU_ASSERT(ir_is(ir_callee(call), "@g") && ir_is_empty(ir_location(call)));
    CU_ASSERT_PTR_EQUAL(ir_definition(&module, function, call->result), call);
    CU_ASSERT_PTR_NULL(ir_definition(&module, NULL, call->result));
    Slice arguments = ir_arguments(call);
    CU_ASSERT(ir_is(ir_take_type(&arguments), "<2 x i8>") && ir_is(ir_take_item(&arguments), "<i8 1, i8 2>"));
    edit(&module.edits, ir_callee(call), "@h");
    edit(&module.edits, ir_before(call), "fence\n");
    Text edited = {0};
    ir_finish(&module, &edited);
    CU_ASSERT_PTR_NOT_NULL(strstr(edited.data, "fence\n%2 = tail call align 4 dereferenceable(4) ptr @h(<2"));
    text_free(&edited);
}
