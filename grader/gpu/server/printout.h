// What kernels have printed. As on a card, the program gets it only when the host waits.
#pragma once
#include "base/text.h"
#include "gpu/server/link.h"
#include "gpu/server/sites.h"

typedef struct {
    Text text; // not yet passed on
    Site site; // of the launch that printed the first of it
} Printout;

void printout_add(Printout *printout, Link *link, const char *text, size_t length, Site site);
void printout_flush(Printout *printout, Link *link);
