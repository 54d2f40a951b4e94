// Every step is drawn here, so the page reads without a script; docs/book/trace.js only shows them one at a time.
#include "cli/trace/page.h"
#include "base/files.h"
#include "cli/trace/picture.h"
#include "course/student/markdown.h"
#include <inttypes.h>
#include <string.h>

static void add_book_file(Text *html, const char *tag, const char *name) {
    OWNED char *relative = format("workbook/docs/book/%s", name);
    OWNED char *path = home_path(relative);
    OWNED char *contents = markdown_read(path);
    text_add(html, "<%s>\n%s</%s>\n", tag, contents, tag);
}

static void add_sectors_cell(Text *html, const Traffic *traffic) {
    if (traffic->requests == 0) text_add(html, "<td>none</td>");
    else
        text_add(html, "<td class=\"%s\">%.3g</td>", traffic->cost > traffic->ideal ? "bad" : "good",
                 (double)traffic->cost / traffic->requests);
}

static bool starts_launch(const VgpuReport *report, const TracedAccess *access) {
    return access == report->traced || access[-1].launch != access->launch;
}

// The kernel's name, with a number from its second launch on.
static void add_launch_name(Text *html, const VgpuReport *report, const LaunchRecord *launch) {
    int number = 1;
    for (const LaunchRecord *earlier = report->launches; earlier < launch; earlier++)
        number += strcmp(earlier->name, launch->name) == 0;
    text_add_html(html, launch->name);
    if (number > 1) text_add(html, " (%d)", number);
}

static void add_totals(Text *html, const VgpuReport *report) {
    text_add(html,
             "<div class=\"table\"><table><tr><th>Whole launch</th><th>Sectors a load</th><th>Sectors a store</th>"
             "<th>Bank conflicts</th></tr>\n");
    for (const TracedAccess *access = report->traced; access < report->traced + report->traced_count; access++) {
        if (!starts_launch(report, access)) continue;
        const LaunchRecord *launch = &report->launches[access->launch];
        uint64_t conflicts = launch->counts.shared_loads.cost + launch->counts.shared_stores.cost;
        text_add(html, "<tr><td>");
        add_launch_name(html, report, launch);
        text_add(html, "</td>");
        add_sectors_cell(html, &launch->counts.global_loads);
        add_sectors_cell(html, &launch->counts.global_stores);
        text_add(html, "<td class=\"%s\">%" PRIu64 "</td></tr>\n", conflicts ? "bad" : "good", conflicts);
    }
    text_add(html, "</table></div>\n");
}

static void add_source(Text *html, const Place *place) {
    if (place->line == 0) return;
    OWNED char *line = place_text(place);
    text_add(html, "<p class=\"source\">");
    text_add_html(html, place->file);
    text_add(html, ":%d<code>", place->line);
    text_add_html(html, line ? line : "");
    text_add(html, "</code></p>\n");
}

static void add_step(Text *html, const VgpuReport *report, const TracedAccess *access) {
    bool repeat = false;
    for (const TracedAccess *earlier = report->traced; earlier < access; earlier++)
        repeat |= pictures_match(earlier, access);
    text_add(html, "<div class=\"step%s\"><p>The warp <b>%s</b> ", repeat ? " repeat" : "",
             access->store ? "writes" : "reads");
    if (*access->array) {
        text_add(html, "the array <code>");
        text_add_html(html, access->array);
        text_add(html, "</code>, in ");
    }
    text_add(html, "%s memory", access->shared ? "shared" : "global");
    text_add(html, ", %u byte%s a lane.</p>\n", access->bytes, access->bytes == 1 ? "" : "s");
    add_source(html, &access->place);
    picture_add(html, access);
    text_add(html, "</div>\n");
}

// The book cuts out what lies between the two comments.
static void add_view(Text *html, const VgpuReport *report) {
    const TracedAccess *end = report->traced + report->traced_count;
    text_add(html, "<!-- trace -->\n<div class=\"trace\">\n");
    add_totals(html, report);
    text_add(html, "<div class=\"launches\">\n");
    for (const TracedAccess *access = report->traced; access < end; access++) {
        if (starts_launch(report, access)) {
            text_add(html, "<div class=\"launch\"><h4>");
            add_launch_name(html, report, &report->launches[access->launch]);
            text_add(html, "</h4>\n");
        }
        add_step(html, report, access);
        if (access + 1 == end || starts_launch(report, access + 1)) text_add(html, "</div>\n");
    }
    text_add(html, "</div></div>\n<!-- /trace -->\n");
}

bool trace_page_write(const char *path, const VgpuReport *report) {
    Text html = {0};
    text_add(&html, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<title>What a warp touches</title>\n"
                    "<script>if (matchMedia('(prefers-color-scheme: dark)').matches) "
                    "document.documentElement.dataset.theme = 'dark';</script>\n");
    add_book_file(&html, "style", "theme.css");
    add_book_file(&html, "style", "trace.css");
    text_add(&html, "</head><body class=\"trace-page\"><h1>What a warp touches</h1>\n");
    if (report->traced_count == 0) text_add(&html, "<p>No launch's first warp touched global or shared memory.</p>\n");
    else
        text_add(
            &html,
            "<p>The first warp of each launch, one access at a time: up to %d launches of a kernel, %d accesses of "
            "each and %d in all. Point at a lane to follow it.</p>\n",
            MAX_TRACED_LAUNCHES_OF_KERNEL, MAX_TRACED_OF_LAUNCH, MAX_TRACED);
    add_view(&html, report);
    add_book_file(&html, "script", "trace.js");
    text_add(&html, "</body></html>\n");
    bool written = file_write(path, html.data, html.length);
    text_free(&html);
    return written;
}
