// A source file as compilers get it: a private copy, so that an edit during the build cannot mislead the cache.
#pragma once
#include "gpu/compiler/toolchain.h"

typedef enum { LANGUAGE_CUDA, LANGUAGE_C, LANGUAGE_CPP } Language;

Language source_language(const Source *source);
const char *source_shown_path(const Source *source);
// Appends the file's text: UTF-8 with no byte-order mark, however it was saved. On failure errno says why.
bool source_read(const Source *source, Text *contents);
// The same, followed by what is compiled after it. A file that is not text fails with EILSEQ.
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
