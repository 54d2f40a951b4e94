// Patches and mutants, with nothing compiled.
#include "base/files.h"
#include "course/authoring/mutants.h"
#include "course/authoring/patches.h"
#include "dev/tests/unit/unit.h"
#include <string.h>

static const char solution[] = "one\ntwo\n\nfour\nfive\nsix\n", mistake[] = "one\ntwo\n\n4\nfive\nsix\n";

static bool patched_is(const char *source, const char *patch, const char *expected) {
    Text complaint = {0};
    OWNED char *patched = patch_apply(source, patch, &complaint);
    bool right = expected ? patched && strcmp(patched, expected) == 0 : !patched && complaint.length > 0;
    text_free(&complaint);
    return right;
}

TEST(patches, a_mended_solution_carries_over) {
    OWNED char *patch = patch_make("solution", solution, mistake);
    CU_ASSERT(patched_is(solution, patch, mistake));
    CU_ASSERT(patched_is("zero\n1\ntwo\n\nfour\nfive\n6\n", patch, "zero\n1\ntwo\n\n4\nfive\n6\n"));
}

TEST(patches, one_that_does_not_fit_is_refused) {
    OWNED char *patch = patch_make("solution", solution, mistake);
    CU_ASSERT(patched_is("one\ntwo\n\nFOUR\nfive\nsix\n", patch, NULL));
    CU_ASSERT(patched_is(mistake, patch, NULL));
    CU_ASSERT(patched_is(solution, "// Expect: race\n", NULL));
}

TEST(patches, files_are_read_however_they_were_saved) {
    static const char saved[] = "\xef\xbb\xbfone\r\ntwo\r\n\r\nfour\r\nfive\r\nsix";
    OWNED char *folder = folder_make_temporary();
    OWNED char *path = format("%s/file", folder);
    Text text = {0};
    CU_ASSERT(file_write(path, saved, strlen(saved)) && plain_text_read(path, &text));
    CU_ASSERT_STRING_EQUAL(text_string(&text), solution);
    text_free(&text);
    folder_remove(folder);
}

// Whether the mutants of a function's body are just these changes, a line each. The rest of it is the starter.
static bool mutates_to(const char *body, const char *expected) {
    static const char starter[] = "void f(int rows, int cols) { // 1 < 2\n%s\n}\n";
    OWNED char *before = format(starter, "// TODO");
    OWNED char *after = format(starter, body);
    OWNED bool *lines = changed_lines(before, after);
    Mutants mutants = mutants_make(after, lines);
    Text changes = {0};
    for (size_t i = 0; i < mutants.count; i++) text_add(&changes, "%s\n", mutants.items[i].change);
    bool same = strcmp(text_string(&changes), expected) == 0;
    if (!same) fputs(text_string(&changes), stderr);
    text_free(&changes);
    mutants_free(&mutants);
    return same;
}

TEST(mutants, each_kind_of_change_is_made) {
    CU_ASSERT(mutates_to("bool b = i < rows;", "`<` to `<=`\n`rows` to `cols`\n"));
    CU_ASSERT(mutates_to("float v = t[x][y] * 0.5f;", "`[x][y]` to `[y][x]`\n`*` to `+`\n`0.5f` to `1.00000000f`\n"));
    CU_ASSERT(mutates_to("if (a) g();", "`if (a) g();` dropped\n`if (a)` to `if (1)`\n"));
    CU_ASSERT(mutates_to("long n = (long)at.y-1;", "`(long)` dropped\n`y` to `x`\n`-` to `+`\n`1` to `0`\n"));
}

TEST(mutants, what_is_no_operator_is_left_alone) {
    CU_ASSERT(mutates_to("float *p = &q; /* a + b */ char *s = \"1 < 2\";", ""));
    CU_ASSERT(mutates_to("int n; k<<<g, b>>>(p->q, sizeof(int));", ""));
}
