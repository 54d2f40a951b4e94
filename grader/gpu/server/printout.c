#include "gpu/server/printout.h"

void printout_add(Printout *printout, Link *link, const char *text, size_t length, Site site) {
    if (printout->text.length >= WINDOW_BYTES) return; // the process is gone, and cannot take it
    if (!printout->text.length) printout->site = site;
    text_append(&printout->text, text, length);
    if (printout->text.length >= WINDOW_BYTES) printout_flush(printout, link);
}

void printout_flush(Printout *printout, Link *link) {
    if (errand_print(link, printout->text.data, printout->text.length, false)) text_free(&printout->text);
}
