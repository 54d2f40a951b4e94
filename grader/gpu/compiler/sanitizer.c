#include "gpu/compiler/sanitizer.h"
#include "base/files.h"
#include "base/memory.h"
#include "gpu/compiler/backend.h"
#include "gpu/compiler/source.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define MARGIN "========="

enum { MAX_LOG = 8 << 20 };

// The first whose mark is in a report gives its kind.
static const struct {
    const char *mark, *kind;
    Severity severity;
} kinds[] = {
    {"is misaligned", "misaligned", SEVERITY_ERROR},
    {"Misaligned ", "misaligned", SEVERITY_ERROR},
    {"Invalid __", "out-of-bounds", SEVERITY_ERROR},
    {"Out-of-range ", "out-of-bounds", SEVERITY_ERROR},
    {"Malloc/Free ", "bad-free", SEVERITY_ERROR},
    {"Leaked ", "leak", SEVERITY_WARNING},
    {"call to cudaMemcpy", "bad-copy", SEVERITY_ERROR},
    {"call to cudaMemset", "bad-copy", SEVERITY_ERROR},
    {"call to cudaFree", "bad-free", SEVERITY_ERROR},
    {"call to cudaLaunch", "bad-launch", SEVERITY_ERROR},
    {"call to cudaSetDevice.", "bad-device", SEVERITY_ERROR},
};

// Frames end in "in FILE:LINE", where the tool may have dropped the file's folders.
static bool find_frame(const char *report, const Source *source, const char **at, Place *place) {
    const char *shown = source_shown_path(source);
    OWNED char *wanted = format("%s:", path_name(shown));
    for (const char *found = report; (found = strstr(found, wanted)); found++) {
        if (found == report || !strchr(" /", found[-1]) || (*at && found > *at)) continue;
        *at = found;
        *place = place_at(shown, strtol(found + strlen(wanted), NULL, 10));
        return true;
    }
    return false;
}

// The headline and the lines that say which thread did what, without the frames.
static char *summarize(const char *report) {
    OWNED char *copy = format("%s", report);
    Text summary = {0};
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        line += strspn(line, "= ");
        if (strstr(line, "Frame:") || starts_with(line, "Saved host")) break;
        if (*line && !starts_with(line, "at "))
            text_add(&summary, "%s%s", !summary.length ? "" : *line >= 'a' ? " " : ". ", line);
    }
    return summary.data;
}

// After a kernel's fault every call fails, the frees too.
static bool follows_from_fault(const char *report, const Findings *findings) {
    bool faulted = findings_have(findings, "out-of-bounds") || findings_have(findings, "misaligned");
    return faulted && (strstr(report, "Leaked ") || strstr(report, "Program hit "));
}

static void read_report(const char *report, const Source *sources, size_t source_count, Findings *findings) {
    if (follows_from_fault(report, findings)) return;
    const char *innermost = NULL;
    Place place = {0};
    for (size_t i = 0; i < source_count; i++)
        if (!sources[i].trusted) find_frame(report, &sources[i], &innermost, &place);
    for (size_t i = 0; innermost && i < COUNT_OF(kinds); i++) {
        if (!strstr(report, kinds[i].mark)) continue;
        OWNED char *summary = summarize(report);
        findings_add(findings, kinds[i].kind, kinds[i].severity, place, "Compute Sanitizer: %.900s%s",
                     summary ? summary : kinds[i].kind, summary && ends_with(summary, ".") ? "" : ".");
        return;
    }
}

// A report is a headline one space from the margin, and the indented lines after it.
void read_sanitizer_log(const char *log, const Source *sources, size_t source_count, Findings *findings) {
    OWNED char *copy = format("%s", log);
    Text report = {0};
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        if (!starts_with(line, MARGIN "  ") && report.length) {
            read_report(report.data, sources, source_count, findings);
            text_free(&report);
        }
        if (starts_with(line, MARGIN " ")) text_add(&report, "%s\n", line);
    }
    read_report(text_string(&report), sources, source_count, findings);
    text_free(&report);
}

static Outcome run_under(const char *sanitizer, const Command *command, bool reports_calls, Text *log) {
    OWNED char *folder = folder_make_temporary();
    OWNED char *log_path = format("%s/log", folder);
    OWNED char *tools = path_folder(sanitizer);
    OWNED char *toolkit = path_folder(tools);
    Command checked = *command;
    checked.argv = checked.environment = checked.readable = checked.writable = (Strings){0};
    STRINGS_ADD(&checked.argv, sanitizer, "--log-file", log_path, "--leak-check", "full", "--report-api-errors",
                reports_calls ? "explicit" : "no", "--require-cuda-init", "no", "--check-exit-code", "no",
                "--print-limit", "200");
    strings_add_all(&checked.argv, &command->argv);
    strings_add_all(&checked.environment, &command->environment);
    strings_add_all(&checked.readable, &command->readable);
    strings_add_all(&checked.writable, &command->writable);
    STRINGS_ADD(&checked.readable, toolkit);
    STRINGS_ADD(&checked.writable, folder);
    if (checked.limits.processes) checked.limits.processes += 4;
    Outcome outcome = process_run(&checked);
    file_read(log_path, MAX_LOG, log);
    folder_remove(folder);
    command_free(&checked);
    return outcome;
}

Outcome gpu_run_checked(const Command *command, const Source *sources, size_t source_count, bool reports_calls,
                        Findings *findings) {
    OWNED char *sanitizer = toolkit_program("compute-sanitizer");
    if (!sanitizer) return process_run(command);
    Text log = {0};
    Outcome outcome = run_under(sanitizer, command, reports_calls, &log);
    const char *said = text_string(&log);
    read_sanitizer_log(said, sources, source_count, findings);
    // The tool does not pass on the signal that ended the program, which is nearly always this one.
    if (outcome.ending == ENDED_EXIT && strstr(said, "Error: process didn't terminate successfully"))
        outcome.ending = ENDED_SIGNAL, outcome.code = SIGSEGV;
    // Some cards and drivers refuse the tool, and then the program has not had a fair run.
    bool refused = !*said || strstr(said, "Error: Device not supported") || strstr(said, "Error: Failed to init");
    text_free(&log);
    if (!refused) return outcome;
    outcome_free(&outcome);
    return process_run(command);
}
