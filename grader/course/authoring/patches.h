// Answers that are stored as their difference from a solution. The `patch` and `diff` programs do the work.
// All text here has plain line ends and no byte-order mark. A missing program is a broken set-up: these functions die.
#pragma once
#include "base/text.h"

// Appends a source file or a patch, however it was saved. Its last line gets a line end. On failure errno says why.
bool plain_text_read(const char *path, Text *text);
// Returns `source` changed by a unified diff, before which anything may stand. If it does not apply, returns NULL, and
// `complaint` says why.
char *patch_apply(const char *source, const char *patch, Text *complaint);
// Returns the unified diff from `before`, the text of the file at `path`, to `after`.
char *patch_make(const char *path, const char *before, const char *after);
// Returns whether each line of `after` is new or changed since `before`, indexed from 1.
bool *changed_lines(const char *before, const char *after);
