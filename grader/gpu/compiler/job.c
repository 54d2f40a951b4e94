#include "gpu/compiler/job.h"
#include "base/files.h"
#include "gpu/compiler/cache.h"
#include "gpu/compiler/diagnostics.h"
#include "gpu/compiler/source.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_TOOL_FILE = 128 << 20, MAX_LOG = 32 << 10 };

static const Limits tool_limits = {.cpu_seconds = 60,
                                   .idle_seconds = 20,
                                   .memory_bytes = 1536u << 20,
                                   .output_bytes = 1 << 20,
                                   .file_bytes = MAX_TOOL_FILE,
                                   .processes = 32};

static const char *cache_of(const Job *job) {
    return !job->trusted && job->request->untrusted_cache ? job->request->untrusted_cache : job->request->cache;
}

char *job_path(const Job *job, const char *name) {
    return name[0] == '/' ? format("%s", name) : format("%s/%s", job->folder, name);
}

bool job_broken(Job *job, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    text_add_list(&job->result->log, pattern, arguments);
    va_end(arguments);
    text_add(&job->result->log, "\n");
    job->result->status = BUILD_BROKEN;
    return false;
}

bool job_read(Job *job, const char *name, Text *contents) {
    OWNED char *path = job_path(job, name);
    return file_read(path, MAX_TOOL_FILE, contents) || job_broken(job, "cannot read %s: %s", path, strerror(errno));
}

bool job_write(Job *job, const char *name, const Text *contents) {
    OWNED char *path = job_path(job, name);
    return file_write(path, contents->data, contents->length) ||
           job_broken(job, "cannot write %s: %s", path, strerror(errno));
}

char *job_shown_path(const Job *job, const char *path) {
    if (!job->source || job->trusted) return NULL;
    const char *shown = source_shown_path(job->source);
    if (strcmp(path, shown) == 0) return format("%s", shown);
    OWNED char *in_folder = job_path(job, path);
    OWNED char *real = path_absolute(in_folder);
    if (starts_with(real, job->folder) || !file_exists(real) || is_system_file(real)) return NULL;
    OWNED char *appended = job->source->appended ? path_absolute(job->source->appended) : NULL;
    if (appended && strcmp(real, appended) == 0) return NULL;
    OWNED char *here = path_absolute(".");
    bool below = starts_with(real, here) && real[strlen(here)] == '/';
    return format("%s", below ? real + strlen(here) + 1 : real);
}

// Reads one word of a make rule, in which a backslash escapes a space, a hash or a line's end, and $$ is $.
static const char *read_make_word(const char *at, Text *word) {
    for (; *at && !strchr(" \t\n", *at); at++) {
        if (at[0] == '\\' && at[1] == '\n') return at + 2;
        if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$')) at++;
        text_append(word, at, 1);
    }
    return *at ? at + 1 : at;
}

static bool take_dependencies(Job *job) {
    OWNED char *path = job_path(job, JOB_DEPENDENCIES);
    Text rule = {0};
    if (!file_read(path, MAX_TOOL_FILE, &rule)) return false;
    for (const char *at = text_string(&rule); *at;) {
        Text word = {0};
        at = read_make_word(at, &word);
        if (!word.length) continue;
        OWNED char *named = job_path(job, text_string(&word));
        OWNED char *real = starts_with(named, job->folder) ? path_absolute(named) : format("%s", named);
        if (!starts_with(real, job->folder) && !strings_contain(&job->inputs, real))
            strings_add(&job->inputs, "%s", real);
        text_free(&word);
    }
    text_free(&rule);
    unlink(path);
    return true;
}

// A source can make the compiler say anything, so the disk is asked too.
static bool disk_is_full(const Job *job, const char *said) {
    if (!strstr(said, strerror(ENOSPC)) && !strstr(said, strerror(EDQUOT))) return false;
    OWNED char *path = job_path(job, "warpbook-probe");
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool full = fd < 0 || posix_fallocate(fd, 0, MAX_TOOL_FILE) != 0;
    if (fd >= 0) close(fd);
    unlink(path);
    return full;
}

// Returns the limit that stopped a tool, or NULL.
static const char *limit_passed(const Outcome *outcome, const char *said) {
    switch (outcome->ending) {
    case ENDED_CPU_LIMIT: return "took too long";
    case ENDED_IDLE_LIMIT: return "waited for input that never came";
    case ENDED_MEMORY_LIMIT: return "needed too much memory";
    case ENDED_OUTPUT_LIMIT: return "printed too many messages";
    case ENDED_PROCESS_LIMIT: return "started too many processes";
    default: break;
    }
    bool too_large = (outcome->ending == ENDED_SIGNAL && outcome->code == SIGXFSZ) || strstr(said, strerror(EFBIG)) ||
                     strstr(said, strsignal(SIGXFSZ));
    return too_large ? "wrote too large a file" : NULL;
}

static bool crashed(const Outcome *outcome, const char *said) {
    if (outcome->ending == ENDED_SIGNAL && outcome->code == SIGKILL) return false; // from outside
    return strstr(said, "LLVM ERROR") || strstr(said, "Stack dump") || strstr(said, "failed due to signal");
}

static void assign_blame(Job *job, const char *tool, const Outcome *outcome, const char *said) {
    Findings *findings = &job->result->findings;
    const char *limit = limit_passed(outcome, said);
    job->result->status = BUILD_REJECTED;
    if (outcome->ending == ENDED_NOT_STARTED) job_broken(job, "cannot run %s: %s", tool, strerror(outcome->code));
    else if (disk_is_full(job, said)) job_broken(job, "the disk that holds %s is full", cache_of(job));
    else if (job->trusted) job_broken(job, "%s failed on one of Warpbook's own files", tool);
    else if (findings_first_error(findings)) return;
    else if (limit)
        findings_add(findings, "compile-error", SEVERITY_ERROR, first_student_file(job),
                     "Compiling was stopped, because it %s.\nLook for a huge initialized array, a macro or template "
                     "that expands without end, or an #include of something that is not a source file.",
                     limit);
    else if (crashed(outcome, said))
        findings_add(findings, "unsupported", SEVERITY_ERROR, first_student_file(job),
                     "The compiler could not translate this file.\nLook for alloca in device code, or a __device__ "
                     "pointer that is initialized to the middle of an array.");
    else job_broken(job, "%s failed", tool);
    job->cacheable = false;
}

// A tool runs in another folder than ours.
static void add_absolute(Strings *to, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        OWNED char *real = path_absolute(paths->items[i]);
        STRINGS_ADD(to, paths->items[i][0] == '/' ? paths->items[i] : real);
    }
}

static Command tool_command(const Job *job, const Strings *argv) {
    Command command = {.argv = *argv, .folder = job->folder, .limits = tool_limits};
    STRINGS_ADD(&command.environment, "LC_ALL=C", "TMPDIR=.", "LLVM_DISABLE_SYMBOLIZATION=1");
    if (!job->trusted) command.sandbox = job->request->sandbox;
    add_absolute(&command.readable, &job->request->readable);
    add_absolute(&command.readable, &job->readable);
    strings_add(&command.writable, "%s", job->folder);
    return command;
}

bool job_run(Job *job, Strings *argv) {
    Command command = tool_command(job, argv);
    *argv = (Strings){0};
    Outcome outcome = process_run(&command);
    OWNED char *said = format("%s%s", text_string(&outcome.out), text_string(&outcome.err));
    Build *result = job->result;
    // The host and device passes tend to say the same.
    if (!strstr(text_string(&result->log), said)) text_add(&result->log, "%.*s", MAX_LOG, said);
    if (job->source) read_compiler_messages(job, said);
    else read_linker_messages(job, said);
    bool succeeded = outcome_succeeded(&outcome);
    // With no list of what was read, as after a missing header, nothing would tell when to try again.
    if (!take_dependencies(job) && !succeeded) job->cacheable = false;
    if (!succeeded) assign_blame(job, command.argv.items[0], &outcome, said);
    outcome_free(&outcome);
    command_free(&command);
    return succeeded;
}

static void make_and_store(Job *job, const CacheEntry *entry, bool (*make)(Job *, const void *), const void *context) {
    job->folder = cache_make_private_folder(entry);
    if (!job->folder) {
        job_broken(job, "cannot write in %s: %s", cache_of(job), strerror(errno));
        return;
    }
    struct timespec start;
    clock_gettime(CLOCK_REALTIME_COARSE, &start);
    job->cacheable = true;
    OWNED char *output = job_path(job, JOB_OUTPUT);
    if (make(job, context) && !(job->result->program = cache_keep_file(entry, output)))
        job_broken(job, "cannot write in %s: %s", cache_of(job), strerror(errno));
    if (job->cacheable && job->result->status != BUILD_BROKEN) cache_record(entry, job->result, &job->inputs, start);
    folder_remove(job->folder);
    free(job->folder);
    strings_free(&job->inputs);
    strings_free(&job->readable);
}

void job_do(Job *job, Hash key, bool (*make)(Job *, const void *), const void *context) {
    CacheEntry entry = cache_entry(cache_of(job), key);
    if (!cache_fetch(&entry, job->result)) {
        cache_lock(&entry); // Whoever was making the same thing will have finished.
        if (!cache_fetch(&entry, job->result)) make_and_store(job, &entry, make, context);
    }
    cache_entry_free(&entry);
}
