// Finds missing synchronization: two accesses to one byte, one of them a write, by streams or by the host and a stream,
// that no call puts in order. It goes by what the calls promise, not by the order in which the work happened to run.
#pragma once
#include "gpu/server/footprint.h"
#include "gpu/server/server.h"

typedef struct Hazards Hazards;

Hazards *hazards_create(Server *server);
void hazards_destroy(Hazards *hazards);

// Work runs between these two. `may_overlap` says that some other work, or the host, need not wait for it.
void hazards_begin_work(Hazards *hazards, const Work *work, bool may_overlap);
void hazards_end_work(Hazards *hazards);
// Whether the running work's accesses are wanted. Most programs have no two things that could overlap.
bool hazards_tracking(const Hazards *hazards);
void hazards_note(Hazards *hazards, Use use, uint64_t offset, uint64_t bytes);

// Notes an access of host code. While a callback runs, it counts as that work's.
void hazards_note_host(Hazards *hazards, Use use, Site site, uint64_t offset, uint64_t bytes);
// Ends the accesses of a host that had waited for `waited`, and had queued the work up to `last_number`.
void hazards_end_host(Hazards *hazards, const Clock *waited, uint32_t last_number);
// Checks a cudaFree that does not wait, by a host that had waited for `waited`. All queued work must have run.
void hazards_check_free(Hazards *hazards, Allocation *memory, Site site, const Clock *waited);
// Forgets the host's reads of a flag that it spins on.
void hazards_forget_polling(Hazards *hazards, uint64_t address);
// Adds to `writers` the work that has run and written this byte.
void hazards_find_writers(const Hazards *hazards, Allocation *memory, uint64_t offset, Clock *writers);

// Forgets the accesses that neither the host nor the work from `queue` on can overlap any more.
void hazards_prune(Hazards *hazards, const Work *queue, const Clock *waited);
void hazards_clear(Hazards *hazards);
