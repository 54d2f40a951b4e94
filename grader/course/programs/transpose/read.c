// Reads a table. libcsv splits each line into cells; this file chooses the separator, and holds the cells to a grid.
#include "base/memory.h"
#include "course/programs/transpose/number.h"
#include "course/programs/transpose/table.h"
#include <csv.h>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 40 };

// A place in the file, from 1, and the start of what stands there. Line 0 means none.
typedef struct {
    size_t line, column;
    char text[MOST_SHOWN + sizeof "..."];
} Cell;

typedef struct {
    const char *path;
    Table table;
    size_t count;
    size_t line, column;
    size_t last_filled;              // the last column of this line that holds something; 0 for none
    size_t first_line, first_column; // where the table starts
    Cell point, comma, rounded;      // the first with a decimal point, with a decimal comma, and with too many digits
    bool comma_is_decimal;
} Reader;

static Cell cell_here(const Reader *reader, const char *text) {
    Cell cell = {reader->line, reader->column, ""};
    snprintf(cell.text, sizeof cell.text, "%.*s%s", MOST_SHOWN, text, strlen(text) > MOST_SHOWN ? "..." : "");
    return cell;
}

static _Noreturn void refuse(const Reader *reader, Cell cell, const char *problem) {
    die("%s: line %zu, column %zu: %s", shown(reader->path), cell.line, cell.column, problem);
}

static _Noreturn void refuse_text(const Reader *reader, Cell cell, const char *problem) {
    refuse(reader, cell, format("\"%s\" %s", shown(cell.text), problem));
}

static _Noreturn void refuse_non_number(const Reader *reader, Cell cell) {
    const char *advice = "";
    if (isdigit((unsigned char)cell.text[strspn(cell.text, "+-")]))
        advice = " Export plain numbers, with no thousands separators or units.";
    else if (reader->count == 0)
        advice = format(" If this line is a title or headings, add SKIP=%zu to leave it out.", reader->line);
    refuse_text(reader, cell, format("is not a number.%s", advice));
}

static float read_value(Reader *reader, char *text) {
    float value;
    number_make_plain(text);
    char *comma = strchr(text, ',');
    if (comma) *comma = '.';
    Reading reading = number_read(text, &value);
    if (comma) *comma = ',';
    if (reading == NOT_A_NUMBER) refuse_non_number(reader, cell_here(reader, text));
    if (reading == NUMBER_TOO_LARGE) refuse_text(reader, cell_here(reader, text), "is too large for a float.");
    if (reading == NUMBER_ROUNDED && !reader->rounded.line) reader->rounded = cell_here(reader, text);

    if (!reader->point.line && strchr(text, '.')) reader->point = cell_here(reader, text);
    if (!reader->comma.line && comma) reader->comma = cell_here(reader, text);
    if (comma && !number_may_have_thousands(text, ',')) reader->comma_is_decimal = true;
    return value;
}

static char *trimmed(char *text, size_t length) {
    while (length > 0 && isblank((unsigned char)text[length - 1])) text[--length] = '\0';
    return text + strspn(text, " \t");
}

// Empty cells may stand after the table, or before it in every row alike, but never inside it.
static void check_column(Reader *reader) {
    if (reader->count == 0) {
        reader->first_line = reader->line;
        reader->first_column = reader->column;
    }
    size_t next = reader->last_filled ? reader->last_filled + 1 : reader->first_column;
    const char *empty = "this cell is empty, and every cell needs a number.";
    if (reader->column > next) refuse(reader, (Cell){reader->line, next, ""}, empty);
    if (reader->column < next) refuse(reader, (Cell){reader->first_line, reader->column, ""}, empty);
    reader->last_filled = reader->column;
}

static void take_cell(void *bytes, size_t length, void *opaque) {
    Reader *reader = opaque;
    char *text = length ? trimmed(bytes, length) : "";
    if (*text || reader->table.separator != ' ') reader->column++;
    if (!*text) return;
    float value = read_value(reader, text);
    check_column(reader);
    if (reader->column - reader->first_column == LONGEST_SIDE)
        refuse(reader, cell_here(reader, ""), format("a table may have at most %d columns.", LONGEST_SIDE));
    if (reader->count == INT_MAX)
        refuse(reader, cell_here(reader, ""), format("a table may have at most %d cells.", INT_MAX));
    *APPEND(reader->table.values, reader->count) = value;
}

static void end_row(Reader *reader) {
    Table *table = &reader->table;
    int cols = reader->last_filled + 1 - reader->first_column;
    if (table->rows == 0) table->cols = cols;
    Cell odd_one = {reader->line, reader->first_column + (cols < table->cols ? cols : table->cols), ""};
    if (cols != table->cols)
        refuse(reader, odd_one,
               format("this row has %d value%s, but line %zu has %d. Every row must have the same number.", cols,
                      cols == 1 ? "" : "s", reader->first_line, table->cols));
    if (table->rows++ == LONGEST_SIDE)
        refuse(reader, (Cell){reader->line, 1, ""}, format("a table may have at most %d rows.", LONGEST_SIDE));
}

// No number holds a line break, so each line is parsed by itself. That keeps a stray quote's error on its own line.
static void read_line(Reader *reader, struct csv_parser *parser, char *line, size_t length) {
    for (size_t i = 0; reader->table.separator == ' ' && i < length; i++)
        if (line[i] == '\t') line[i] = ' ';
    reader->column = reader->last_filled = 0;
    if (csv_parse(parser, line, length, take_cell, NULL, reader) != length || csv_fini(parser, take_cell, NULL, reader))
        refuse(reader, (Cell){reader->line, reader->column + 1, ""},
               csv_error(parser) == CSV_EPARSE ? "a quotation mark is out of place, or is not closed on this line."
                                               : csv_strerror(csv_error(parser)));
    if (reader->last_filled) end_row(reader);
}

static size_t line_length(const char *line) { return strcspn(line, "\r\n"); }

static char *next_line(char *line) {
    line += line_length(line);
    return line + (starts_with(line, "\r\n") ? 2 : *line != '\0');
}

// Returns the separator that a line shows, or 0 if it shows none. It goes by the gaps between cells. A comma gives way
// to a tab or a semicolon, beside which it is a decimal mark; blanks around any separator are padding.
static char separator_of(const char *line, bool decimal_comma) {
    bool tab = false, comma = false, space = false, sure_space = false;
    const char *end = line + line_length(line), *cell = line + strspn(line, " \t");
    if (memchr(line, ';', end - line)) return ';';
    while (cell < end) {
        const char *gap = cell + strcspn(cell, decimal_comma && *cell != '"' ? " \t\r\n" : " \t,\r\n"),
                   *next = gap + strspn(gap, " \t,");
        if (memchr(gap, ',', next - gap)) comma = true;
        else if (memchr(gap, '\t', next - gap)) tab = tab || next < end;
        else if (next < end) {
            space = true;
            sure_space = sure_space || !number_may_have_thousands(cell, ' ');
        }
        cell = next;
    }
    if (tab) return sure_space ? ' ' : '\t'; // Blanks of both kinds, as in aligned text.
    if (comma) return ',';
    return space ? ' ' : '\0';
}

static char choose_separator(char *text, bool decimal_comma) {
    for (char *line = text; *line; line = next_line(line)) {
        char separator = separator_of(line, decimal_comma);
        if (separator) return separator;
    }
    return '\t';
}

// Excel reads a first line such as "sep=;" as naming the separator. Returns that, or 0.
static char declared_separator(const char *line) {
    line += strspn(line, " \"");
    return strncasecmp(line, "sep=", 4) == 0 && line[4] && strchr("\t,; ", line[4]) ? line[4] : '\0';
}

static void check_decimal_marks(const Reader *reader) {
    if (!reader->comma.line) return;
    if (reader->point.line)
        refuse_text(reader, reader->comma,
                    format("has a comma, but \"%s\" at line %zu, column %zu has a point. Export the table with one "
                           "decimal mark, and no thousands separators.",
                           shown(reader->point.text), reader->point.line, reader->point.column));
    if (!reader->comma_is_decimal)
        refuse_text(reader, reader->comma,
                    "may have a decimal comma or a thousands separator. If it is a fraction, add DECIMAL=comma. If "
                    "not, export the table without thousands separators.");
}

static void read_lines(Reader *reader, char *line) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    csv_set_delim(&parser, reader->table.separator);
    csv_set_blk_size(&parser, 1 << 20);
    for (; *line; line = next_line(line), reader->line++) read_line(reader, &parser, line, line_length(line));
    csv_free(&parser);
}

Table table_read(const char *path, ReadOptions options) {
    Text text = table_text(path);
    Reader reader = {.path = path, .line = 1, .comma_is_decimal = options.decimal_comma};
    char *line = text.data ? text.data : "";
    char declared = declared_separator(line);
    if (declared && options.skipped_lines == 0) options.skipped_lines = 1;
    for (; *line && reader.line <= options.skipped_lines; reader.line++) line = next_line(line);

    reader.table.separator = declared ? declared : choose_separator(line, options.decimal_comma);
    read_lines(&reader, line);
    text_free(&text);
    if (reader.count == 0) die("%s holds no numbers", shown(path));
    check_decimal_marks(&reader);
    reader.table.decimal = reader.comma.line ? ',' : '.';
    if (reader.rounded.line) // It is a number, so it is safe to show.
        fprintf(stderr,
                "Note: %s, at line %zu, column %zu, is the first value that had to be rounded to fit a float.\n",
                reader.rounded.text, reader.rounded.line, reader.rounded.column);
    return reader.table;
}
