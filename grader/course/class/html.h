// Pages that stand alone, so that one can be mailed or uploaded. They have no scripts, and allow none.
#pragma once
#include "base/text.h"

// Adds markup. In it %s is a string, which is escaped; %m the same, with `code` set as code; %u a string for a URL's
// path; %d an int; and %g a double.
void html(Text *page, const char *markup, ...);
void html_begin(Text *page, const char *title);
void html_end(Text *page);
