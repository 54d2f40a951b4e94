#include "cli/traffic.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PRINTED_ROWS = 24 };

static const struct {
    const char *name, *key, *unit;
    size_t offset;
} accesses[] = {
    {"global load", "global_load", "sectors", offsetof(Counts, global_loads)},
    {"global store", "global_store", "sectors", offsetof(Counts, global_stores)},
    {"shared load", "shared_load", "conflicts", offsetof(Counts, shared_loads)},
    {"shared store", "shared_store", "conflicts", offsetof(Counts, shared_stores)},
};

typedef struct {
    const LineCounts *line;
    size_t access, order;
    Traffic traffic;
} Row;

static Traffic traffic_of(const Counts *counts, size_t access) {
    return *(const Traffic *)((const char *)counts + accesses[access].offset);
}

static uint64_t waste(const Row *row) {
    return row->traffic.cost > row->traffic.ideal ? row->traffic.cost - row->traffic.ideal : 0;
}

static int worst_first(const void *a, const void *b) {
    const Row *first = a, *second = b;
    if (waste(first) != waste(second)) return waste(first) > waste(second) ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static void print_row(FILE *stream, const Row *row) {
    const Place *place = &row->line->place;
    const char *unit = accesses[row->access].unit; // a plural
    OWNED char *where = format("%s:%d in %s", place->file, place->line, row->line->kernel);
    OWNED char *safe = printable(where, strlen(where));
    fprintf(stream, "  %s%-12s %10" PRIu64 " %10" PRIu64 " %-9.*s %10" PRIu64 "%s  %s\n",
            style(stream, waste(row) ? STYLE_YELLOW : STYLE_PLAIN), accesses[row->access].name, row->traffic.requests,
            row->traffic.cost, (int)strlen(unit) - (row->traffic.cost == 1), unit, row->traffic.ideal,
            style(stream, STYLE_PLAIN), safe);
    if (waste(row)) place_quote(stream, place, 4);
}

void print_traffic(FILE *stream, const VgpuReport *report) {
    OWNED Row *rows = allocate(report->line_count * COUNT_OF(accesses) + 1, sizeof *rows);
    size_t count = 0;
    for (size_t line = 0; line < report->line_count; line++)
        for (size_t access = 0; access < COUNT_OF(accesses); access++) {
            rows[count] = (Row){&report->lines[line], access, count, traffic_of(&report->lines[line].counts, access)};
            if (rows[count].traffic.requests > 0) count++;
        }
    if (count == 0) {
        fputs("No kernel loaded from or stored to global or shared memory.\n", stream);
        return;
    }
    qsort(rows, count, sizeof *rows, worst_first);
    fprintf(stream, "Memory traffic by line, worst first:\n  %s%-12s %10s %10s %-9s %10s  %s%s\n",
            style(stream, STYLE_BOLD), "access", "requests", "cost", "", "ideal", "line", style(stream, STYLE_PLAIN));
    for (size_t i = 0; i < count && i < MAX_PRINTED_ROWS; i++) print_row(stream, &rows[i]);
    if (count > MAX_PRINTED_ROWS) fprintf(stream, "  and %zu more, which --json writes\n", count - MAX_PRINTED_ROWS);
}

static void set_count(json_t *object, const char *access, const char *what, uint64_t count) {
    OWNED char *key = format("%s_%s", access, what);
    json_object_set_new(object, key, json_integer(count));
}

static json_t *with_counts(json_t *object, const Counts *counts) {
    for (size_t access = 0; access < COUNT_OF(accesses); access++) {
        Traffic traffic = traffic_of(counts, access);
        set_count(object, accesses[access].key, "requests", traffic.requests);
        set_count(object, accesses[access].key, accesses[access].unit, traffic.cost);
        set_count(object, accesses[access].key, "ideal", traffic.ideal);
    }
    return object;
}

json_t *launches_to_json(const VgpuReport *report) {
    json_t *list = json_array();
    for (size_t i = 0; i < report->launch_count; i++) {
        const LaunchRecord *launch = &report->launches[i];
        json_t *entry = json_pack("{s:o, s:[iii], s:[iii], s:I}", "name", json_printable(launch->name), "grid",
                                  launch->grid[0], launch->grid[1], launch->grid[2], "block", launch->block[0],
                                  launch->block[1], launch->block[2], "steps", (json_int_t)launch->counts.steps);
        json_array_append_new(list, with_counts(entry, &launch->counts));
    }
    return list;
}

json_t *lines_to_json(const VgpuReport *report) {
    json_t *list = json_array();
    for (size_t i = 0; i < report->line_count; i++) {
        const LineCounts *line = &report->lines[i];
        json_t *entry = json_pack("{s:o, s:i, s:o}", "file", json_printable(line->place.file), "line", line->place.line,
                                  "kernel", json_printable(line->kernel));
        json_array_append_new(list, with_counts(entry, &line->counts));
    }
    return list;
}
