#include "gpu/server/blame.h"
#include "base/files.h"

char *site_text(const Server *server, Site site) {
    Place place = site_place(server, site);
    return place.line ? format("%s:%d", path_name(place.file), place.line) : format("an unknown line");
}

Finding *blame(Server *server, const char *kind, Site site, const char *pattern, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_add_list(&message, pattern, arguments);
    va_end(arguments);
    Finding *finding = findings_add(&server->report->findings, kind, SEVERITY_ERROR, site_place(server, site), "%s",
                                    text_string(&message));
    text_free(&message);
    return finding;
}

void blame_also(Server *server, Finding *finding, Site other) {
    if (finding) finding->other = site_place(server, other);
}
