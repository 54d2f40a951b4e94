#include "course/class/overrides.h"
#include "base/files.h"
#include "base/memory.h"
#include "course/class/sheet.h"
#include <string.h>

enum { STUDENT, EXERCISE, POINTS, REASON, COLUMN_COUNT };
static const char *const COLUMNS[COLUMN_COUNT] = {"student", "exercise", "points", "reason"};

static bool is_header(const Row *row, const void *unused) {
    (void)unused;
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (row_find(row, COLUMNS[i]) < 0) return false;
    return true;
}

static const Exercise *find_exercise(const Course *course, const char *name, const char *where) {
    Strings names = {0};
    const Exercise *found = NULL;
    for (const Exercise *e = course->all.items; e < course->all.items + course->all.count; e++) {
        if (strcasecmp(e->name, path_name(name)) == 0) found = e;
        STRINGS_ADD(&names, e->name);
    }
    if (!found) die("%sthere is no exercise \"%s\". Did you mean %s?", where, name, strings_nearest(&names, name));
    strings_free(&names);
    return found;
}

// grades.csv puts a ' before an id that looks like a formula.
static const char *without_guard(const char *id) {
    return id[0] == '\'' && id[1] && strchr("=+-@", id[1]) ? id + 1 : id;
}

static void read_row(const Class *class, const Sheet *sheet, const Row *row, json_t *overrides) {
    OWNED char *where = format("%s:%d: ", sheet->path, row->line);
    const char *cells[COLUMN_COUNT];
    for (int i = 0; i < COLUMN_COUNT; i++) {
        cells[i] = row_text(row, row_find(sheet->rows, COLUMNS[i]));
        if (!*cells[i]) die("%sthe %s column is empty", where, COLUMNS[i]);
    }
    if (strstr(cells[REASON], "\ufffd") || (strstr(cells[STUDENT], "\ufffd") && !strchr(cells[STUDENT], '-')))
        die("%sthis is not UTF-8. Save the file as \"CSV UTF-8\".", where);
    for (size_t i = sheet->rows->count; i < row->count; i++)
        if (*row->cells[i].text)
            die("%sthere are more cells than headings. Put quotes around a cell that holds a \"%c\".", where,
                sheet->separator);
    const Exercise *exercise = find_exercise(&class->course, cells[EXERCISE], where);
    if (course_place(&class->course, exercise->name) < 0) return; // One file may serve every assignment.
    const char *id = id_of(class_find_student(class, without_guard(cells[STUDENT]), where));
    double points;
    if (!cell_number(cells[POINTS], &points) || points < 0 || points > exercise->points)
        die("%sthe points for %s must be a number from 0 to %g, not \"%s\"", where, exercise->name, exercise->points,
            cells[POINTS]);
    if (!json_object_get(overrides, id)) json_object_set_new(overrides, id, json_object());
    json_t *own = json_object_get(overrides, id);
    if (json_object_get(own, exercise->name)) die("%s%s has an override for %s already", where, id, exercise->name);
    json_object_set_new(own, exercise->name, json_pack("{s:f, s:s}", "points", points, "reason", cells[REASON]));
}

json_t *overrides_read(const Class *class) {
    OWNED char *usual = class_path(class, "overrides.csv");
    const char *path = json_text(class->record, "overrides", usual);
    Text header = {0};
    text_add(&header, "student,exercise,points,reason\n");
    if (path == usual && !file_exists(usual)) store_text(usual, &header);
    Sheet sheet = sheet_read(path, is_header, NULL);
    if (!sheet.count && sheet.bytes.length) die("%s needs a row of headings: student,exercise,points,reason", path);
    json_t *overrides = json_object();
    for (size_t i = 1; i < sheet.count; i++) read_row(class, &sheet, &sheet.rows[i], overrides);
    sheet_free(&sheet);
    text_free(&header);
    return overrides;
}
