// Draws one access of one warp: its 32 lanes, and the sectors or banks that they reach.
#pragma once
#include "base/text.h"
#include "gpu/report/report.h"

// Appends a sentence or two on what the access cost, as HTML, and the drawing, as SVG.
void picture_add(Text *html, const TracedAccess *access);
// Whether the two would be drawn alike, but for their labels.
bool pictures_match(const TracedAccess *one, const TracedAccess *other);
