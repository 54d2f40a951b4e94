// Lets the virtual GPU see a local variable being used before it is set. clang fills each with a pattern, which would
// hide that; here the pattern becomes a value that the virtual GPU knows as unwritten.
#pragma once
#include "base/text.h"

typedef struct {
    Strings structs;      // "%struct.float2 = type { float, float }"
    Strings locals;       // of the current function: "%5 = float"
    Strings scalar_types; // those with a __warpbook_undefined_N function, N being the index
    char *last_cast;      // the local that the latest bitcast was of
    int next_name;
} Unwritten; // starts zeroed

// Give it each line of the module in turn. Returns true if it has appended a replacement for the line.
bool unwritten_replace(Unwritten *unwritten, const char *line, Text *out);
// Returns the first operand of a line that is one of the current function's local variables, or NULL.
char *first_local(const Unwritten *unwritten, const char *line);
// Appends the declarations that the replacements need, and frees the rest.
void unwritten_finish(Unwritten *unwritten, Text *out);
