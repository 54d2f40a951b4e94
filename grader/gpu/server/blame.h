// Adds findings at places in host code.
#pragma once
#include "gpu/server/server.h"

// Returns a new "file.cu:12", or "an unknown line".
char *site_text(const Server *server, Site site);
// Adds an error. Returns NULL if there is one of that kind at that line already.
Finding *blame(Server *server, const char *kind, Site site, const char *pattern, ...)
    __attribute__((format(printf, 4, 5)));
// Names a second line that takes part. `finding` may be NULL.
void blame_also(Server *server, Finding *finding, Site other);
