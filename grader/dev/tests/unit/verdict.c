// The rules of docs/grading.md, on a made-up exercise of 10 points.
#include "course/judge/grade.h"
#include "dev/tests/unit/unit.h"
#include <string.h>

enum { CASES = 4 };

// A letter a case: Passed, Failed, Skipped, Broken, Endless, or failed as a Host answer.
static Verdict settled(const char *letters) {
    static Case cases[CASES] = {{.weight = 0}, {.weight = 1}, {.weight = 1}, {.weight = 1, .counted = true}};
    static const Exercise exercise = {.points = 10, .cases = cases, .case_count = CASES};
    static CaseResult build = {.status = STATUS_PASSED}, results[CASES];
    memset(results, 0, sizeof results);
    for (int i = 0; i < CASES; i++) {
        char letter = letters[i];
        results[i].status = letter == 'P'   ? STATUS_PASSED
                            : letter == 'S' ? STATUS_SKIPPED
                            : letter == 'B' ? STATUS_BROKEN
                                            : STATUS_FAILED;
        results[i].endless = letter == 'E';
        if (letter == 'H') findings_add(&results[i].findings, "host-answer", SEVERITY_ERROR, (Place){0}, "host");
    }
    Verdict verdict = {.exercise = &exercise, .build = &build, .cases = results};
    verdict_settle(&verdict);
    return verdict;
}

static bool gives(const char *letters, Status status, double score) {
    Verdict verdict = settled(letters);
    return verdict.status == status && verdict.score == score;
}

TEST(verdict, only_a_pass_has_full_marks) {
    CU_ASSERT(gives("PPPP", STATUS_PASSED, 10));
    CU_ASSERT(gives("PPPF", STATUS_FAILED, 6.66));
    CU_ASSERT(gives("FPPP", STATUS_FAILED, 5));
}

TEST(verdict, a_trivial_case_earns_nothing_alone) { CU_ASSERT(gives("PFFF", STATUS_FAILED, 0)); }
TEST(verdict, speed_counts_only_once_the_result_is_right) { CU_ASSERT(gives("PPFP", STATUS_FAILED, 3.33)); }
TEST(verdict, skipped_is_never_passed) { CU_ASSERT(gives("PPPS", STATUS_SKIPPED, 6.66)); }
TEST(verdict, a_fault_of_ours_is_no_failure) { CU_ASSERT(gives("PBFP", STATUS_BROKEN, 0)); }
TEST(verdict, one_host_answer_voids_the_rest) { CU_ASSERT(gives("PPHP", STATUS_FAILED, 0)); }
TEST(verdict, cases_after_two_endless_ones_never_count) { CU_ASSERT(gives("EEPP", STATUS_FAILED, 0)); }
