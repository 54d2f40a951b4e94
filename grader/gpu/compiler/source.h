// A source file as compilers get it: a private copy, so that an edit during the build cannot mislead the cache.
#pragma once
#include "gpu/compiler/job.h"

typedef enum { LANGUAGE_CUDA, LANGUAGE_C, LANGUAGE_CPP } Language;

Language source_language(const Source *source);
const char *source_shown_path(const Source *source);
// Appends the text to compile: UTF-8 with no byte-order mark, however the file was saved. On failure errno says why.
bool source_stage(const Source *source, Text *contents);

// The flags of a request and of one source, in a form that means the same in any folder and to any compiler.
typedef struct {
    Text preamble;   // -D, -U and -include, as directives, then the #line that names the source
    Strings folders; // -I, absolute
    Strings others;
} SourceFlags;

SourceFlags source_flags(const BuildRequest *request, const Source *source);
void source_flags_free(SourceFlags *flags);
// The absolute folder that the source's #include "..." lines start from.
char *source_folder(const Source *source);

// The file to blame when no line is known.
Place first_student_file(const Job *job);
// Finds where a student's file first uses `name` outside comments: the file being compiled, or when linking any file.
bool find_mention(const Job *job, const char *name, Place *place);
