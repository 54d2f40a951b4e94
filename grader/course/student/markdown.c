#include "course/student/markdown.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/terminal.h"
#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { MAX_MARKDOWN_BYTES = 1 << 20 };

char *markdown_read(const char *path) {
    Text contents = {0};
    if (!file_read(path, MAX_MARKDOWN_BYTES, &contents)) die("cannot read %s: %s", path, strerror(errno));
    char *kept = contents.data;
    for (const char *c = kept + (starts_with(kept, "\ufeff") ? strlen("\ufeff") : 0); *c; c++)
        if (*c != '\r') *kept++ = *c;
    *kept = '\0';
    return contents.data;
}

// Whether `text` starts with [words](target).
static bool starts_link(const char *text) {
    const char *close = *text == '[' ? strchr(text, ']') : NULL;
    return close && close[1] == '(' && strchr(close, ')');
}

static void print_paragraph(FILE *stream, int indent, Text *paragraph) {
    Text plain = {0};
    bool in_code = false, in_link = false;
    for (const char *c = text_string(paragraph); *c; c++) {
        in_code ^= *c == '`';
        if (!in_code && starts_link(c)) in_link = true;
        else if (!in_code && in_link && starts_with(c, "](") && strchr(c, ')')) c = strchr(c, ')'), in_link = false;
        else if (!in_code && starts_with(c, "**")) c++;
        else text_append(&plain, c, 1);
    }
    print_wrapped(stream, indent, text_string(&plain));
    text_free(&plain);
    text_free(paragraph);
}

// Whether the line looks like a list's item or a table's row. Within plain prose that is only chance.
static bool stands_alone(const char *line) {
    return starts_with(line, "- ") || *line == '|' || (isdigit((unsigned char)*line) && starts_with(line + 1, ". "));
}

void markdown_print(FILE *stream, int indent, const char *markdown) {
    OWNED char *safe = printable(markdown, strlen(markdown));
    for (size_t end = strlen(safe); end > 0 && safe[end - 1] == '\n';) safe[--end] = '\0';
    Text paragraph = {0};
    bool fenced = false;
    for (char *rest = safe + strspn(safe, "\n"), *line; (line = strsep(&rest, "\n"));) {
        bool fence = starts_with(line, "```");
        bool next_item = stands_alone(line) && stands_alone(text_string(&paragraph));
        if (fence || !*line || next_item) print_paragraph(stream, indent, &paragraph);
        if (fence) fenced = !fenced;
        else if (!*line) fputc('\n', stream);
        else if (fenced) fprintf(stream, "%*s%s\n", indent + 4, "", line);
        else text_add(&paragraph, "%s%s", paragraph.length ? " " : "", line + strspn(line, " "));
    }
    print_paragraph(stream, indent, &paragraph);
}

Strings markdown_headings(const char *markdown) {
    Strings headings = {0};
    for (const char *at = markdown; (at = strstr(at, "\n## "));) {
        at += strlen("\n## ");
        strings_add(&headings, "%.*s", (int)strcspn(at, "\n"), at);
    }
    return headings;
}

char *markdown_section(const char *markdown, const char *heading) {
    OWNED char *line = format("\n## %s\n", heading);
    const char *start = strstr(markdown, line);
    if (!start) return NULL;
    start += strlen(line);
    const char *end = strstr(start, "\n## ");
    return end ? format("%.*s", (int)(end - start), start) : format("%s", start);
}
