#include "gpu/compiler/dialect.h"
#include "base/memory.h"
#include <fnmatch.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HERE "\001" // stands at the error's column
#define NAME "[A-Za-z_][A-Za-z0-9_]*"

enum { LONGEST_LINE = 1000, MAX_GROUPS = 6, MAX_ERRORS = 16 };

typedef struct {
    const char *error;             // as fnmatch takes it
    const char *text, *respelling; // an extended regular expression, and what replaces it, with \1 for a group
    bool everywhere;               // the text is never valid, and may hide in a macro: respell it on every line
} Rule;

static const Rule rules[] = {
    // Visual Studio's formatter parts the brackets of a launch.
    {"expected expression", "<< +<(.*)>> *>", "<<<\\1>>>", true},
    {"expected expression", "<<<(.*)>> +>", "<<<\\1>>>", true},
    {"expected expression", "(<<<|<<<.*,) *\\{(.*>>>)", "\\1dim3{\\2", true},
    {"invalid % escape*", "(, *)%(lane|n?warpid|n?smid|clock|globaltimer|n?tid\\.|n?ctaid\\.|gridid|[a-z]*_smem_size)",
     "\\1%%\\2", true},
    {"*not allowed on non-static local*", "__device__ +__shared__|__shared__ +__device__", "__shared__", true},
    {"*", "^ *" HERE "main *\\(", "int main(", false},
    {"*'#pragma unroll'*", "^[ \t]*# *pragma +unroll.*", "", true},
    {"invalid value '*'; must be positive", "^[ \t]*# *pragma +unroll.*", "", false},
    {"variable-sized object may not be initialized",
     "(" NAME ")((\\[[^]]*\\])+) *= *" HERE "?[{ ]+(0|0?\\.0*f?|false)?[ }]+;",
     "\\1\\2; __builtin_memset(\\1, 0, sizeof \\1);", false},
    {"arithmetic on a pointer to void", "([(,=] *)(" NAME ") *" HERE "([-+][^-+=])", "\\1(char *)\\2 \\3", false},
    {"*declaration of 'warpSize' follows*", "(const |constexpr )+ *int +" HERE "warpSize *= *32 *;", "", false},
    // A member's definition need not repeat its declaration's qualifiers.
    {"__host__ function * cannot overload __host__ __device__ *", "(" NAME "(<[^<>]*>)?::" HERE ")",
     "__host__ __device__ \\1", false},
    {"__shared__ variable * cannot be 'extern'", "extern +([^;]*" HERE ")", "\\1", false},
    // nvcc leaves a shared variable's constructor out.
    {"initialization is not supported for __shared__*", "(static +)?__shared__ ([^;=]*)" HERE "(" NAME ")([^;=,({]*);",
     "typedef \\2\\3_type\\4; __shared__ __align__(alignof(\\3_type)) char \\3_bytes[sizeof(\\3_type)]; "
     "\\3_type &\\3 = *(\\3_type *)\\3_bytes;",
     false},
};

typedef struct {
    int line, column;
    char text[200];
} Error;

static size_t read_errors(const char *file, const char *messages, Error errors[MAX_ERRORS]) {
    OWNED char *copy = format("%s", messages);
    size_t count = 0;
    for (char *rest = copy, *line; count < MAX_ERRORS && (line = strsep(&rest, "\n"));) {
        Error *error = &errors[count];
        if (starts_with(line, file))
            count +=
                sscanf(line + strlen(file), ":%d:%d: error: %199[^\n]", &error->line, &error->column, error->text) == 3;
    }
    return count;
}

// Returns the line with the rule's first match replaced and without HERE, or NULL if nothing matches.
static char *replaced(const char *line, const regex_t *text, const char *respelling) {
    regmatch_t groups[MAX_GROUPS];
    if (regexec(text, line, MAX_GROUPS, groups, 0) != 0) return NULL;
    Text result = {0};
    text_append(&result, line, groups[0].rm_so);
    for (const char *at = respelling; *at; at++) {
        const regmatch_t *group = *at == '\\' ? &groups[*++at - '0'] : NULL;
        if (!group) text_append(&result, at, 1);
        else if (group->rm_so >= 0) text_append(&result, line + group->rm_so, group->rm_eo - group->rm_so);
    }
    text_add(&result, "%s", line + groups[0].rm_eo);
    char *mark = strchr(result.data, HERE[0]);
    if (mark) memmove(mark, mark + 1, strlen(mark));
    return result.data;
}

// Respells one line, whose error is at `column`, or 0 if that is of no account.
static bool respell_line(char **line, int column, const regex_t *text, const char *respelling) {
    if (strlen(*line) > LONGEST_LINE || column < 0 || (size_t)column > strlen(*line)) return false;
    OWNED char *marked = column ? format("%.*s" HERE "%s", column - 1, *line, *line + column - 1) : NULL;
    char *result = marked ? replaced(marked, text, respelling) : NULL;
    if (!result) result = replaced(*line, text, respelling);
    if (!result) return false;
    free(*line);
    *line = result;
    return true;
}

static bool apply(const Rule *rule, const Error *error, char **lines, size_t count) {
    regex_t text;
    if (fnmatch(rule->error, error->text, 0) != 0 || regcomp(&text, rule->text, REG_EXTENDED) != 0) return false;
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (!rule->everywhere && i + 1 != (size_t)error->line) continue;
        changed |= respell_line(&lines[i], rule->everywhere ? 0 : error->column, &text, rule->respelling);
    }
    regfree(&text);
    return changed;
}

bool dialect_respell(const char *staged, const char *file, const char *messages, Text *respelled) {
    OWNED char *copy = format("%s", staged);
    Strings lines = {0};
    size_t preamble = 0;
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        STRINGS_ADD(&lines, line);
        if (!preamble && starts_with(line, "#line 1 ")) preamble = lines.count;
    }
    Error errors[MAX_ERRORS];
    bool changed = false;
    // From the last error to the first, so that the columns of those still to come hold.
    for (size_t i = read_errors(file, messages, errors); i-- > 0;)
        for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
            changed |= apply(&rules[rule], &errors[i], lines.items + preamble, lines.count - preamble);
    for (size_t i = 0; i < lines.count; i++) text_add(respelled, "%s\n", lines.items[i]);
    strings_free(&lines);
    return changed;
}
