#include "gpu/checks/shapes.h"
#include <stdlib.h>

enum { TYPE_NAME_OFFSET = 4 };

// Returns false if the variable does not describe an array type of `count` elements.
static bool read_shape(const Declaration *variable, size_t count, ArrayShape *shape) {
    const char *name = variable->initial.length > TYPE_NAME_OFFSET ? variable->initial.data + TYPE_NAME_OFFSET : "";
    char *at = *name == '\'' ? strchr(name, '[') : NULL;
    *shape = (ArrayShape){0};
    for (; at && *at == '[' && shape->rank < MAX_RANK; at += *at == ']') {
        size_t size = shape->sizes[shape->rank++] = strtoul(at + 1, &at, 10);
        if (!size || count % size) return false;
        count /= size;
    }
    return shape->rank && count == 1;
}

ArrayShape guess_shape(const Run *run, size_t count) {
    const ModuleSyntax *syntax = &run->launch->kernel->function->module->syntax;
    ArrayShape found = {0}, shape;
    for (size_t i = 0; i < syntax->variable_count; i++) {
        if (!read_shape(&syntax->variables[i], count, &shape)) continue;
        if (found.rank && memcmp(found.sizes, shape.sizes, sizeof shape.sizes) != 0) return (ArrayShape){0};
        found = shape;
    }
    return found.rank ? found : (ArrayShape){1, {count}};
}
