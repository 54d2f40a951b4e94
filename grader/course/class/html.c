#include "course/class/html.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/version.h"
#include <ctype.h>
#include <errno.h>
#include <string.h>

static void add_escaped(Text *page, const char *text) {
    OWNED char *safe = printable(text, strlen(text));
    static const char special[] = "<>&\"'", *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    for (const char *at = safe; *at; at++) {
        const char *found = strchr(special, *at);
        if (found) text_add(page, "%s", entities[found - special]);
        else text_append(page, at, 1);
    }
}

// Findings quote code between backticks.
static void add_message(Text *page, const char *message) {
    OWNED char *copy = format("%s", message);
    bool quoted = false;
    for (char *rest = copy, *part; (part = strsep(&rest, "`")); quoted = !quoted)
        html(page, !quoted ? "%s" : rest ? "<code>%s</code>" : "`%s", part);
}

static void add_url_part(Text *page, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        text_add(page, *at < 0x80 && (isalnum(*at) || strchr("-_.", *at)) ? "%c" : "%%%02X", *at);
}

void html(Text *page, const char *markup, ...) {
    va_list values;
    va_start(values, markup);
    for (; *markup; markup++) {
        if (*markup != '%') text_append(page, markup, 1);
        else if (*++markup == 's') add_escaped(page, va_arg(values, const char *));
        else if (*markup == 'm') add_message(page, va_arg(values, const char *));
        else if (*markup == 'u') add_url_part(page, va_arg(values, const char *));
        else if (*markup == 'd') text_add(page, "%d", va_arg(values, int));
        else if (*markup == 'g') text_add(page, "%g", va_arg(values, double));
        else text_append(page, markup, 1);
    }
    va_end(values);
}

void html_begin(Text *page, const char *title) {
    OWNED char *styles = home_path("class/page.css");
    html(page,
         "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s</title>\n<style>\n",
         title);
    if (!file_read(styles, 1 << 20, page)) die("cannot read %s: %s", styles, strerror(errno));
    html(page, "</style>\n</head>\n<body>\n<main>\n");
}

void html_end(Text *page) { html(page, "<footer>Warpbook %s</footer>\n</main>\n</body>\n</html>\n", WARPBOOK_VERSION); }
