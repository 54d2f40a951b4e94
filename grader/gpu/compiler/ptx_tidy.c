#include "gpu/compiler/ptx_tidy.h"
#include "base/memory.h"
#include "gpu/compiler/diagnostics.h"
#include "gpu/compiler/ir_rewrite.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    long *numbers;
    Strings names;
    size_t count;
} StudentFiles;

// Reads the string whose opening quote is at `at`, and returns where it ends.
static const char *read_string(const char *at, Text *value) {
    for (at++; *at && *at != '"' && *at != '\n'; at++) {
        char byte = *at;
        if (byte == '\\' && at[1]) byte = *++at;
        if (at[-1] == '\\' && isdigit((unsigned char)at[0]) && isdigit((unsigned char)at[1]) && at[2]) {
            byte = (at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0');
            at += 2;
        }
        text_append(value, &byte, 1);
    }
    return *at == '"' ? at + 1 : at;
}

// file = ".file" NUMBER [FOLDER] NAME, after the number
static char *shown_file(const Job *job, const char *strings) {
    Text first = {0}, second = {0};
    const char *end = read_string(strings, &first);
    if (starts_with(end, " \"")) read_string(end + 1, &second);
    OWNED char *path = format("%s%s%s", text_string(&first), second.length ? "/" : "", text_string(&second));
    text_free(&first);
    text_free(&second);
    char *shown = starts_with(path, "./") ? job_shown_path(job, path + 2) : NULL;
    return shown ? shown : job_shown_path(job, path);
}

static StudentFiles list_files(const Job *job, const char *ptx, Text *directives) {
    StudentFiles files = {0};
    for (const char *at = ptx; (at = strstr(at, "\n\t.file\t"));) {
        char *strings;
        long number = strtol(at + strlen("\n\t.file\t"), &strings, 10);
        at = strings;
        OWNED char *shown = starts_with(strings, " \"") ? shown_file(job, strings + 1) : NULL;
        if (!shown) continue;
        *APPEND(files.numbers, files.count) = number;
        STRINGS_ADD(&files.names, shown);
        text_add(directives, "\t.file\t%ld \"", number);
        for (const char *letter = shown; *letter; letter++)
            text_add(directives, "%s%c", strchr("\"\\", *letter) ? "\\" : "", *letter == '\n' ? '?' : *letter);
        text_add(directives, "\"\n");
    }
    return files;
}

// location = FILE LINE COLUMN. Returns false, and leaves `place` alone, unless it is a line of the student's.
static bool read_location(const StudentFiles *files, const char *location, Place *place) {
    char *rest;
    long number = strtol(location, &rest, 10), line = strtol(rest, NULL, 10);
    if (line == 0) return false; // The optimizer merged several lines.
    for (size_t i = 0; i < files->count; i++) {
        if (files->numbers[i] != number) continue;
        *place = place_at(files->names.items[i], line);
        return true;
    }
    return false;
}

// A C++ name outside std is the program's own; the virtual GPU answers, or refuses by name, the others.
static void check_external(Job *job, const char *declaration) {
    const char *name = strstr(declaration, " _Z");
    if (!name) return;
    name += name[3] == 'N' ? 4 : 3;
    OWNED char *last_part = NULL;
    for (char *letters; isdigit((unsigned char)*name); name = letters + strlen(last_part)) {
        long length = strtol(name, &letters, 10);
        free(last_part);
        last_part = strndup(letters, length);
    }
    if (last_part) report_undefined_device_function(job, last_part);
}

// .extern .const .align 4 .b8 weights[16];
static void check_external_variable(Job *job, const char *declaration) {
    const char *last_word = strrchr(declaration, ' ') + 1;
    OWNED char *name = strndup(last_word, strcspn(last_word, "[;"));
    if (name[0] != '_') report_undefined_device_variable(job, name); // not the C++ library's own
}

bool ptx_tidy(Job *job, char *ptx, Text *tidied) {
    Text file_directives = {0};
    StudentFiles files = list_files(job, ptx, &file_directives);
    Place place = job_first_file(job);
    for (char *line; (line = strsep(&ptx, "\n"));) {
        if (starts_with(line, "\t.section\t.debug")) break;
        if (starts_with(line, ".extern .func")) check_external(job, line);
        if (starts_with(line, ".extern .global") || starts_with(line, ".extern .const"))
            check_external_variable(job, line);
        if (starts_with(line, "\t.loc\t") && !read_location(&files, line + strlen("\t.loc\t"), &place)) continue;
        if (starts_with(line, "\t" HOST_ONLY_MARK))
            report_host_only_call(job, place, line + strlen("\t" HOST_ONLY_MARK));
        if (!starts_with(line, "\t.file\t")) text_add(tidied, "%s\n", line);
    }
    text_append(tidied, text_string(&file_directives), file_directives.length + 1);
    text_free(&file_directives);
    free(files.numbers);
    strings_free(&files.names);
    return job->result->status == BUILD_DONE;
}
