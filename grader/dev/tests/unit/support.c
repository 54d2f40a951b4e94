#include "base/files.h"
#include "base/finding.h"
#include "base/json.h"
#include "base/process.h"
#include "dev/tests/unit/unit.h"
#include <errno.h>
#include <signal.h>
#include <string.h>

static Outcome run_shell(const char *script, Limits limits) {
    Command command = {.limits = limits};
    STRINGS_ADD(&command.argv, "sh", "-c", script);
    Outcome outcome = process_run(&command);
    command_free(&command);
    return outcome;
}

TEST(text, printable_keeps_text_and_disarms_the_rest) {
    static const char bytes[] = "caf\xc3\xa9\t\033[2J\xff\xc2\x9b\n";
    OWNED char *safe = printable(bytes, sizeof bytes - 1);
    CU_ASSERT(starts_with(safe, "caf\xc3\xa9\t") && ends_with(safe, "\n"));
    CU_ASSERT(!strchr(safe, '\033') && !strchr(safe, '\xff') && !strstr(safe, "\xc2\x9b"));
}

TEST(text, a_quoted_word_reaches_the_shell_whole) {
    static const char word[] = "it's $(echo no) `a` \"b\" \\ *";
    OWNED char *quoted = shell_quoted(word);
    OWNED char *script = format("printf %%s %s", quoted);
    Outcome outcome = run_shell(script, (Limits){0});
    CU_ASSERT_STRING_EQUAL(text_string(&outcome.out), word);
    outcome_free(&outcome);
}

TEST(text, finds_the_nearest_name) {
    Strings names = {0};
    STRINGS_ADD(&names, "deep-copy", "grid-stride", "one-block");
    CU_ASSERT_STRING_EQUAL(strings_nearest(&names, "grid_strde"), "grid-stride");
    strings_free(&names);
}

TEST(files, refuses_a_file_past_the_limit_and_reads_json_with_a_mark) {
    OWNED char *folder = folder_make_temporary();
    OWNED char *path = format("%s/new folder/a.json", folder);
    static const char contents[] = "\xef\xbb\xbf{\"name\": \"x\"}\r\n";
    Text text = {0};
    json_error_t error;
    CU_ASSERT(file_write(path, contents, sizeof contents - 1));
    CU_ASSERT(!file_read(path, 4, &text) && errno == EFBIG);
    json_t *read = json_read(path, &error);
    CU_ASSERT_STRING_EQUAL(json_text(read, "name", ""), "x");
    json_decref(read);
    CU_ASSERT(folder_remove(folder) && !folder_exists(folder));
}

TEST(findings, one_cause_is_one_finding_and_errors_displace_warnings) {
    static Findings findings;
    for (int line = 1; line <= MAX_FINDINGS; line++)
        findings_add(&findings, "leak", SEVERITY_WARNING, place_at("a.cu", line), "leaked");
    CU_ASSERT_PTR_NULL(findings_first_error(&findings));
    CU_ASSERT_PTR_NOT_NULL(findings_add(&findings, "race", SEVERITY_ERROR, place_at("a.cu", 3), "first"));
    CU_ASSERT_PTR_NULL(findings_add(&findings, "race", SEVERITY_ERROR, place_at("a.cu", 3), "again"));
    CU_ASSERT_STRING_EQUAL(findings_first_error(&findings)->message, "first");
}

TEST(process, tells_each_ending_apart) {
    static const struct {
        const char *script;
        Limits limits;
        Ending ending;
    } runs[] = {{"exit 3", {.cpu_seconds = 5}, ENDED_EXIT},
                {"kill -SEGV $$", {.cpu_seconds = 5}, ENDED_SIGNAL},
                {"while :; do :; done", {.cpu_seconds = 0.1}, ENDED_CPU_LIMIT},
                {"sleep 100", {.idle_seconds = 0.1}, ENDED_IDLE_LIMIT},
                {"yes", {.output_bytes = 1000}, ENDED_OUTPUT_LIMIT},
                {"for i in 1 2 3 4 5 6; do sleep 100 & done; wait", {.processes = 3}, ENDED_PROCESS_LIMIT}};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        Outcome outcome = run_shell(runs[i].script, runs[i].limits);
        CU_ASSERT_EQUAL(outcome.ending, runs[i].ending);
        if (i < 2) CU_ASSERT_EQUAL(outcome.code, i == 0 ? 3 : SIGSEGV);
        outcome_free(&outcome);
    }
}
