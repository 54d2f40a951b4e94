// Writes a table as text.
#include "base/files.h"
#include "base/memory.h"
#include "course/programs/transpose/number.h"
#include "course/programs/transpose/table.h"
#include "gpu/compiler/toolchain.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

void table_check_destination(const char *path, const char *source) {
    if (has_extension(path, ".xlsx") || has_extension(path, ".ods"))
        die("the result is plain text, which no spreadsheet opens by the name %s. End it in .csv or .tsv", shown(path));
    struct stat there, from;
    if (stat(path, &there) != 0) return;
    if (!S_ISREG(there.st_mode)) die("%s is not an ordinary file. Name a file to write", shown(path));
    if (is_source_name(path)) die("%s is source code. Name another file to write", shown(path));
    if (access(path, W_OK) != 0) die("cannot write %s: %s", shown(path), strerror(errno));
    if (stat(source, &from) == 0 && from.st_dev == there.st_dev && from.st_ino == there.st_ino)
        die("%s is the table that is being read. Name another file to write", shown(path));
}

static char choose_separator(const char *path, const Table *table) {
    if (has_extension(path, ".tsv")) return '\t';
    if (!has_extension(path, ".csv") || table->separator == ',' || table->separator == ';') return table->separator;
    return table->decimal == ',' ? ';' : ',';
}

// A decimal comma is quoted where it could be taken for the separator.
static void add_cell(Text *text, const Table *table, char separator, float value) {
    char number[NUMBER_SIZE];
    number_write(number, value);
    char *point = strchr(number, '.');
    if (point) *point = table->decimal;
    bool quoted = point && table->decimal == ',' && (table->cols == 1 || separator == ',');
    if (quoted) text_add(text, "\"%s\"", number);
    else text_append(text, number, strlen(number));
}

void table_write(const char *path, const Table *table) {
    char separator = choose_separator(path, table);
    Text text = {0};
    const float *value = table->values;
    for (int row = 0; row < table->rows; row++)
        for (int col = 0; col < table->cols; col++) {
            add_cell(&text, table, separator, *value++);
            text_append(&text, col + 1 < table->cols ? &separator : "\n", 1);
        }
    OWNED char *linked = realpath(path, NULL); // Replace what a link points to, not the link.
    if (!file_write(linked ? linked : path, text.data, text.length))
        die("cannot write %s: %s", shown(path), strerror(errno));
    text_free(&text);
}
