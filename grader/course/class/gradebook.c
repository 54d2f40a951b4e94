#include "course/class/gradebook.h"
#include "base/memory.h"
#include "course/class/names.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NO_ROW = -1, SEVERAL_ROWS = -2 };

// Canvas heads a column "Homework 1 (4821)", and Moodle's gradebook "Assignment: Homework 1 (Real)".
static bool is_titled(const char *heading, const char *title) {
    const char *own = starts_with(heading, "Assignment: ") ? strchr(heading, ' ') + 1 : heading;
    if (strcasecmp(heading, title) == 0) return true;
    if (strncasecmp(own, title, strlen(title)) != 0) return false;
    const char *rest = own + strlen(title);
    size_t digits = starts_with(rest, " (") ? strspn(rest + 2, "0123456789") : 0;
    return (digits && strcmp(rest + 2 + digits, ")") == 0) || strcasecmp(rest, " (Real)") == 0;
}

static bool is_canvas_assignment(const char *heading) {
    const char *number = strrchr(heading, '(');
    return number && isdigit((unsigned char)number[1]) &&
           strcmp(number + 1 + strspn(number + 1, "0123456789"), ")") == 0;
}

static bool is_canvas(const Row *header) { return row_find(header, "Student") >= 0 && row_find(header, "ID") >= 0; }

static bool is_worksheet(const Row *header) { return row_find(header, "Identifier") >= 0; }

static bool is_header(const Row *row, const void *column) {
    for (size_t i = 1; column && i < row->count; i++)
        if (is_titled(row->cells[i].text, column)) return true;
    return is_canvas(row) || (is_worksheet(row) && row_find(row, "Grade") >= 0);
}

static _Noreturn void ask_for_column(const Sheet *sheet, const char *problem) {
    Text headings = {0};
    for (size_t i = 0; i < sheet->rows->count; i++)
        if (!is_canvas(sheet->rows) || is_canvas_assignment(sheet->rows->cells[i].text))
            text_add(&headings, "\n  %s", sheet->rows->cells[i].text);
    die("%s: %s. Name one with --column, or with \"column\" in the course file:%s", sheet->path, problem,
        headings.length ? headings.data : "\n  (it has no assignments)");
}

// Returns the one column with this title, or with NULL the one assignment's; otherwise -1.
static int only_column(const Sheet *sheet, const char *title) {
    int found = -1, count = 0;
    for (size_t i = 0; i < sheet->rows->count; i++) {
        const char *heading = sheet->rows->cells[i].text;
        if (title ? is_titled(heading, title) : is_canvas_assignment(heading)) found = (int)i, count++;
    }
    return count == 1 ? found : -1;
}

static int find_column(const Sheet *sheet, const Assignment *assignment, const char *given, bool alone) {
    const char *title = given ? given : assignment->column;
    int column = only_column(sheet, title ? title : assignment->name);
    // Moodle's worksheet is for one assignment, whatever the course file calls it.
    if (column < 0 && alone && !given && is_worksheet(sheet->rows)) column = row_find(sheet->rows, "Grade");
    if (column < 0 && alone && !title && is_canvas(sheet->rows)) column = only_column(sheet, NULL);
    if (column >= 0) return column;
    OWNED char *problem = title ? format("no one column is headed \"%s\"", title)
                                : format("it is not clear which column is for %s", assignment->name);
    ask_for_column(sheet, problem);
}

static const char *text_under(const Sheet *sheet, const Row *row, const char *heading) {
    return row_text(row, row_find(sheet->rows, heading));
}

// Canvas has rows with no ID, for points and for posting policies, and an instructor may add one for totals.
static bool is_person(const Sheet *sheet, const Row *row) {
    if (row == sheet->rows) return false;
    if (is_canvas(sheet->rows)) return *text_under(sheet, row, "ID");
    return !is_worksheet(sheet->rows) || strpbrk(text_under(sheet, row, "Identifier"), "0123456789");
}

static char *person_in(const Sheet *sheet, const Row *row) {
    if (is_canvas(sheet->rows))
        return format("%s (%s)", text_under(sheet, row, "Student"), text_under(sheet, row, "ID"));
    if (!is_worksheet(sheet->rows)) return format("%s %s", row_text(row, 0), row_text(row, 1));
    const char *name = text_under(sheet, row, "Full name"), *identifier = text_under(sheet, row, "Identifier");
    return *name ? format("%s (%s)", name, identifier) : format("%s", identifier);
}

// The platform's own number for a row: Canvas's ID, or that in Moodle's "Participant 123", in any language.
static const char *number_of(const Sheet *sheet, const Row *row, const char *platform) {
    if (strcmp(platform, "canvas") == 0) return is_canvas(sheet->rows) ? text_under(sheet, row, "ID") : NULL;
    int column = row_find(sheet->rows, "Identifier");
    const char *text = row_text(row, column < 0 ? 0 : column), *digits = strpbrk(text, "0123456789");
    return digits && (digits > text || column >= 0) && !is_canvas(sheet->rows) ? digits : NULL;
}

static void add_key(Strings *keys, const char *text, size_t length) {
    OWNED char *part = format("%.*s", (int)length, text);
    OWNED char *folded = folded_name(part);
    if (*folded) STRINGS_ADD(keys, folded);
}

// All that a folder might be named after. Where the headings are unknown, the first columns say who a row is about.
static Strings keys_of(const Sheet *sheet, const Row *row) {
    static const char *const headings[] = {"Student",        "ID",        "SIS User ID", "SIS Login ID",
                                           "Integration ID", "Full name", "ID number",   "Email address",
                                           "Username",       "Name",      "Identifier"};
    Strings keys = {0};
    if (!is_person(sheet, row)) return keys;
    size_t first_columns = is_canvas(sheet->rows) || is_worksheet(sheet->rows) ? 0 : 3;
    for (size_t i = 0; i < COUNT_OF(headings) + first_columns; i++) {
        int place = i < COUNT_OF(headings) ? row_find(sheet->rows, headings[i]) : (int)(i - COUNT_OF(headings));
        const char *text = row_text(row, place);
        add_key(&keys, text, strlen(text));
        if (strchr(text, '@')) add_key(&keys, text, strcspn(text, "@"));
    }
    OWNED char *both = format("%s %s", row_text(row, 0), row_text(row, 1));
    if (first_columns) add_key(&keys, both, strlen(both));
    return keys;
}

// A spreadsheet may have saved 100 as 100.0.
static bool same_number(const char *cell, const char *number) {
    double one, other;
    return strcmp(cell, number) == 0 || (cell_number(cell, &one) && cell_number(number, &other) && one == other);
}

// A platform's number decides, since two students may share a name.
static int find_row(const Sheet *sheet, const Strings *keys, const json_t *student) {
    OWNED char *name = folded_name(json_text(student, "name", ""));
    const char *platform = json_text(student, "platform", NULL);
    int found = NO_ROW;
    for (size_t i = 1; i < sheet->count; i++) {
        const char *number =
            platform && is_person(sheet, &sheet->rows[i]) ? number_of(sheet, &sheet->rows[i], platform) : NULL;
        if (number ? same_number(number, json_text(student, "number", "")) : strings_contain(&keys[i], name))
            found = found == NO_ROW ? (int)i : SEVERAL_ROWS;
    }
    return found;
}

// Returns the id of each row's student, or NULL. Adds a line to `unmatched` for each student who has no row.
static const char **match_rows(const Sheet *sheet, const json_t *students, Strings *unmatched) {
    const char **ids = allocate(sheet->count, sizeof *ids);
    OWNED Strings *keys = allocate(sheet->count, sizeof *keys);
    OWNED int *rows = allocate(json_array_size(students) + 1, sizeof *rows);
    OWNED int *claims = allocate(sheet->count, sizeof *claims);
    for (size_t i = 0; i < sheet->count; i++) keys[i] = keys_of(sheet, &sheet->rows[i]);
    for (size_t i = 0; i < json_array_size(students); i++)
        if ((rows[i] = find_row(sheet, keys, json_array_get(students, i))) >= 0) claims[rows[i]]++;
    for (size_t i = 0; i < json_array_size(students); i++) {
        const char *id = id_of(json_array_get(students, i));
        if (rows[i] == NO_ROW) strings_add(unmatched, "%s: no row matches", id);
        else if (rows[i] == SEVERAL_ROWS) strings_add(unmatched, "%s: several rows match", id);
        else if (claims[rows[i]] == 1) ids[rows[i]] = id;
        else strings_add(unmatched, "%s: another submission matches line %d too", id, sheet->rows[rows[i]].line);
    }
    for (size_t i = 0; i < sheet->count; i++) strings_free(&keys[i]);
    return ids;
}

// The full mark as the export has it, or the empty string. Canvas has a row of them. Moodle's worksheet has a column,
// which follows the grade's.
static const char *full_mark_text(const Sheet *sheet, int column) {
    int maximum = row_find(sheet->rows, "Maximum Grade");
    if (maximum < 0 && !is_worksheet(sheet->rows)) maximum = column + 1;
    for (const Row *row = sheet->rows + 1; row < sheet->rows + sheet->count; row++) {
        if (number_of(sheet, row, "moodle") && *row_text(row, maximum)) return row_text(row, maximum);
        if (is_person(sheet, row)) continue;
        if (row_find(row, "Points Possible") >= 0 || cell_number(row_text(row, column), &(double){0}))
            return row_text(row, column);
    }
    return "";
}

static double full_mark(const Sheet *sheet, int column, const Assignment *assignment) {
    const char *text = full_mark_text(sheet, column);
    double points = 0;
    if (*text && !cell_number(text, &points))
        die("%s: the full mark of \"%s\" must be a plain number, not \"%s\"", sheet->path,
            row_text(sheet->rows, column), text);
    return points > 0 ? points : assignment->points;
}

Gradebook gradebook_open(const char *path, const Course *course, const char *column) {
    bool alone = course->assignment_count == 1;
    if (column && !alone) die("--column is for one assignment. Choose it with --assignment.");
    Gradebook gradebook = {.sheet = sheet_read(path, is_header, column ? column : course->assignments->column),
                           .columns = allocate(course->assignment_count, sizeof(int))};
    if (!gradebook.sheet.count)
        die("%s has neither Canvas's headings, Student and ID, nor those of Moodle's grading worksheet, Identifier and "
            "Grade. For another language or layout, give the marks' heading with --column.",
            path);
    for (size_t i = 0; i < course->assignment_count; i++) {
        gradebook.columns[i] = find_column(&gradebook.sheet, &course->assignments[i], column, alone);
        full_mark(&gradebook.sheet, gradebook.columns[i], &course->assignments[i]);
        for (size_t j = 0; j < i; j++)
            if (gradebook.columns[j] == gradebook.columns[i]) die("%s: two assignments have the same column", path);
    }
    return gradebook;
}

static char *mark_text(const Sheet *sheet, int column, double mark) {
    OWNED char *text = format("%.2f", mark);
    if (!strchr(full_mark_text(sheet, column), ',')) return format("%s", text);
    *strchr(text, '.') = ',';
    return format(sheet->separator == ',' ? "\"%s\"" : "%s", text);
}

typedef struct {
    Text text;
    size_t copied; // bytes of the export
    size_t filled;
    Strings replaced, excused;
} Copy;

// A spreadsheet may leave out the empty cells at the end of a row. *cells counts those that the row now has.
static void replace_cell(const Sheet *sheet, const Row *row, size_t column, size_t *cells, const char *text,
                         Copy *copy) {
    const Cell *cell = &row->cells[column < row->count ? column : row->count - 1];
    size_t start = column < row->count ? cell->start : cell->end;
    text_append(&copy->text, sheet->bytes.data + copy->copied, start - copy->copied);
    for (; *cells <= column; ++*cells) text_add(&copy->text, "%c", sheet->separator);
    text_add(&copy->text, "%s", text);
    copy->copied = cell->end;
}

// A download is for one assignment, so it must not put zeros in the columns of the others.
static bool anyone_answered(const Class *class, const Assignment *assignment) {
    const json_t *students = class_students(class);
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *files = json_object_get(json_array_get(students, i), "files");
        for (size_t j = 0; j < class->course.graded_count; j++)
            if (assignment->weights[j] && json_object_get(files, class->course.graded[j]->name)) return true;
    }
    return false;
}

static void fill_cell(const Sheet *sheet, const Row *row, int column, size_t *cells, double mark, Copy *copy) {
    const char *present = row_text(row, column), *heading = row_text(sheet->rows, column);
    OWNED char *person = person_in(sheet, row);
    if (strcasecmp(present, "EX") == 0) {
        strings_add(&copy->excused, "%s, %s", person, heading);
        return;
    }
    double before;
    if (*present && strcmp(present, "-") != 0 && !(cell_number(present, &before) && before == mark))
        strings_add(&copy->replaced, "%s, %s: %s -> %.2f", person, heading, present, mark);
    OWNED char *text = mark_text(sheet, column, mark);
    replace_cell(sheet, row, column, cells, text, copy);
    copy->filled++;
}

static void fill_row(const Gradebook *gradebook, const Class *class, const bool *answered, const Row *row,
                     const json_t *marks, Copy *copy) {
    const Sheet *sheet = &gradebook->sheet;
    size_t cells = row->count;
    for (int column = 0; column < (int)sheet->rows->count; column++) {
        for (size_t i = 0; i < class->course.assignment_count; i++) {
            const json_t *mark = json_array_get(marks, i);
            const Assignment *assignment = &class->course.assignments[i];
            if (gradebook->columns[i] != column || !json_is_number(mark) || !answered[i]) continue;
            double scaled = json_number_value(mark) * full_mark(sheet, column, assignment) / assignment->points;
            fill_cell(sheet, row, column, &cells, round_to_cents(scaled), copy);
        }
    }
}

static void print_and_free(const char *heading, Strings *lines) {
    if (lines->count) printf("%s\n", heading);
    for (size_t i = 0; i < lines->count; i++) printf("  %s\n", lines->items[i]);
    strings_free(lines);
}

static void print_columns(const Gradebook *gradebook, const Class *class, const bool *answered) {
    for (size_t i = 0; i < class->course.assignment_count; i++) {
        const Assignment *assignment = &class->course.assignments[i];
        const char *heading = row_text(gradebook->sheet.rows, gradebook->columns[i]);
        if (!answered[i]) {
            printf("  Nobody handed in a file for %s, so \"%s\" is left as it was.\n", assignment->name, heading);
            continue;
        }
        double points = full_mark(&gradebook->sheet, gradebook->columns[i], assignment);
        printf("  %s is in \"%s\"", assignment->name, heading);
        if (points != assignment->points)
            printf(", scaled from %g points to that column's %g", assignment->points, points);
        else printf(", out of %g", points);
        puts(".");
    }
}

void gradebook_fill(const Gradebook *gradebook, const Class *class, const json_t *marks) {
    const Sheet *sheet = &gradebook->sheet;
    Strings unmatched = {0}, absent = {0};
    OWNED const char **ids = match_rows(sheet, class_students(class), &unmatched);
    OWNED bool *answered = allocate(class->course.assignment_count, sizeof *answered);
    for (size_t i = 0; i < class->course.assignment_count; i++)
        answered[i] = anyone_answered(class, &class->course.assignments[i]);
    Copy copy = {0};
    for (size_t i = 1; i < sheet->count; i++) {
        const Row *row = &sheet->rows[i];
        if (ids[i]) {
            fill_row(gradebook, class, answered, row, json_object_get(json_object_get(marks, ids[i]), "assignments"),
                     &copy);
        } else if (is_person(sheet, row)) {
            OWNED char *person = person_in(sheet, row);
            STRINGS_ADD(&absent, person);
        }
    }
    text_append(&copy.text, sheet->bytes.data + copy.copied, sheet->bytes.length - copy.copied);
    OWNED char *path = class_path(class, "gradebook.csv");
    store_text(path, &copy.text);
    printf("\nFilled in %zu mark%s in %s, a copy of %s.\n", copy.filled, copy.filled == 1 ? "" : "s", path,
           sheet->path);
    print_columns(gradebook, class, answered);
    print_and_free("Marks in the export that the copy replaces:", &copy.replaced);
    print_and_free("Excused, and left so:", &copy.excused);
    print_and_free("Not matched, so enter these by hand:", &unmatched);
    print_and_free("In the gradebook with no submission, and left as they were:", &absent);
    text_free(&copy.text);
}

void gradebook_free(Gradebook *gradebook) {
    sheet_free(&gradebook->sheet);
    free(gradebook->columns);
}
