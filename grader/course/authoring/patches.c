#include "course/authoring/patches.h"
#include "base/files.h"
#include "base/memory.h"
#include "gpu/compiler/source.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool plain_text_read(const char *path, Text *text) {
    Text saved = {0};
    bool read = source_stage(&(Source){.path = path}, &saved);
    text_append(text, "", 0);
    for (char *rest = saved.data, *line; (line = strsep(&rest, "\n")) && (rest || *line);)
        // That is diff's note on a last line with no end, which no longer holds.
        if (!starts_with(line, "\\ ")) text_add(text, "%.*s\n", (int)strlen(line) - ends_with(line, "\r"), line);
    text_free(&saved);
    return read;
}

static void write_input(const char *folder, const char *name, const char *text) {
    OWNED char *path = format("%s/%s", folder, name);
    if (!file_write(path, text, strlen(text))) die("cannot write %s: %s", path, strerror(errno));
}

// Runs a command that is given two files, named "first" and "second".
static Outcome run_on(const char *first, const char *second, const char *const *words) {
    OWNED char *folder = folder_make_temporary();
    write_input(folder, "first", first);
    write_input(folder, "second", second);
    Command command = {.folder = folder};
    strings_add_words(&command.argv, words);
    STRINGS_ADD(&command.argv, "first", "second");
    STRINGS_ADD(&command.environment, "LC_ALL=C");
    Outcome outcome = process_run(&command);
    command_free(&command);
    folder_remove(folder);
    if (outcome.ending != ENDED_EXIT) die("cannot run `%s`. If it is not installed: make setup mutate", words[0]);
    return outcome;
}

char *patch_apply(const char *source, const char *patch, Text *complaint) {
    // The outermost line of a hunk's context may have changed. With more fuzz, a hunk could land anywhere.
    Outcome outcome = run_on(
        source, patch,
        (const char *const[]){"patch", "--unified", "--force", "--fuzz=1", "--reject-file=-", "--output=-", NULL});
    char *patched = outcome_succeeded(&outcome) ? format("%s", text_string(&outcome.out)) : NULL;
    for (char *rest = outcome.err.data, *line; !patched && (line = strsep(&rest, "\n"));)
        if (*line && !starts_with(line, "patching file"))
            text_add(complaint, "%s%s", complaint->length ? " " : "", line);
    outcome_free(&outcome);
    return patched;
}

static char *run_diff(const char *before, const char *after, const char *const *words) {
    Outcome outcome = run_on(before, after, words);
    if (outcome.code > 1) die("diff failed: %s", text_string(&outcome.err));
    char *printed = format("%s", text_string(&outcome.out));
    outcome_free(&outcome);
    return printed;
}

char *patch_make(const char *path, const char *before, const char *after) {
    OWNED char *label = format("--label=%s", path);
    return run_diff(
        before, after,
        (const char *const[]){"diff", "--unified=2", "--suppress-blank-empty", label, "--label=mistake", NULL});
}

bool *changed_lines(const char *before, const char *after) {
    OWNED char *marks =
        run_diff(before, after,
                 (const char *const[]){"diff", "--ignore-space-change", "--old-line-format=", "--new-line-format=+",
                                       "--unchanged-line-format==", NULL});
    bool *changed = allocate(strlen(marks) + 2, sizeof *changed);
    for (size_t i = 0; marks[i]; i++) changed[i + 1] = marks[i] == '+';
    return changed;
}
