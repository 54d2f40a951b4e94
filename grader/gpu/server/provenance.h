// Where values came from: what the host could have learnt from the device, and which words each side produced.
// With these the report's reader can tell whether kernels did the work, or the host.
#pragma once
#include "gpu/server/server.h"

// Counts bytes that could have told the host what the device holds.
void note_shown_to_host(Server *server, size_t bytes, Site site);
// Call it when the host launches or uploads: it may pass on all that it was shown so far.
void note_host_acts(Server *server);
// Notes words as the host's own, whether a copy brought them or a kernel read them where the host put them.
void note_uploaded(VgpuReport *report, const Allocation *memory, uint64_t offset, uint64_t bytes);
// Notes the words that a kernel's line has just stored.
void note_stored(VgpuReport *report, const Allocation *memory, const Place *place, uint64_t start, uint64_t end);
