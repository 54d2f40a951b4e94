// Turns C++ symbols back into the names that the student wrote.
#include "gpu/code/code.h"
#include <stdlib.h>
#include <string.h>

// From the C++ runtime library; its header is not C.
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

enum { MAX_DEMANGLED_SYMBOL = 400 }; // A crafted symbol can expand exponentially.

// Returns the last `wanted` in `text` that is outside all brackets, or NULL.
static char *last_outermost(char *text, char wanted) {
    char *found = NULL;
    int depth = 0;
    for (char *c = text; *c; c++) {
        if (!depth && *c == wanted) found = c;
        depth += (*c == '(' || *c == '<') - (*c == ')' || *c == '>');
    }
    return found;
}

static void drop_through(char *text, const char *last) {
    if (last) memmove(text, last + 1, strlen(last + 1) + 1);
}

char *source_name(const char *symbol) {
    bool mangled = starts_with(symbol, "_Z") && strlen(symbol) <= MAX_DEMANGLED_SYMBOL;
    char *name = mangled ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    if (!name) return format("%s", symbol);
    char *parameters = ends_with(name, ")") ? last_outermost(name, '(') : NULL;
    if (parameters) {
        *parameters = '\0';
        drop_through(name, last_outermost(name, ' ')); // A template's symbol includes its result type.
    }
    return name;
}

char *short_source_name(const char *symbol) {
    char *name = source_name(symbol);
    drop_through(name, last_outermost(name, ':'));
    return name;
}
