// A table of floats, and the text that spreadsheets export it as. docs/tables.md lists the forms that are read.
// Bad input ends the program with status 2, and a message that names its line and column.
#pragma once
#include "base/text.h"

enum { LONGEST_SIDE = 2000000 }; // what lesson 4's transpose() promises to take

typedef struct {
    float *values; // row by row, from malloc
    int rows, cols;
    char separator; // tab, comma, semicolon, or a space for any run of blanks
    char decimal;   // point or comma
} Table;

typedef struct {
    size_t skipped_lines; // at the top, such as headings
    bool decimal_comma;   // 1,234 is a fraction, even if nothing else in the file shows it
} ReadOptions;

// Returns a file's text, with blanks for any byte-order mark. Dies, saying what it is instead, if it is not plain text.
Text table_text(const char *path);
// Warns, on standard error, if a cell has more digits than a float keeps.
Table table_read(const char *path, ReadOptions options);

// Dies if writing a table to `path` would destroy something or mislead a spreadsheet.
void table_check_destination(const char *path, const char *source);
// Writes all of the table or nothing. A name that ends in .csv or .tsv chooses the separator.
void table_write(const char *path, const Table *table);

// Returns a path as it is safe to show. It is meant for a last message, and is never freed.
const char *shown(const char *path);
