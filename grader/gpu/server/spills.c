#include "gpu/server/spills.h"
#include "gpu/server/blame.h"
#include "gpu/server/numbers.h"

void spills_watch(Process *process, const Work *copy, uint64_t bytes) {
    size_t handle = process->spills->count++;
    process->spills->latest[handle % MAX_SPILLS] = (Spill){copy->site, copy->to, copy->from};
    errand(&process->link,
           (Reply){.kind = ERRAND_WATCH, .address = copy->to.address, .bytes = bytes, .handle = handle});
}

void spills_report_use(Process *process, const Request *request) {
    Server *server = process->server;
    Site site = sites_add(server->sites, &request->stack);
    if (request->handle >= process->spills->count || process->spills->count - request->handle > MAX_SPILLS) return;
    if (findings_first_error(&server->report->findings)) return; // that may be why nothing wrote them
    if (!site_place(server, site).line) return;                  // code with no lines of its own only passes them on
    const Spill *spill = &process->spills->latest[request->handle % MAX_SPILLS];
    uint64_t position = request->address - spill->to.address, pitch = larger(spill->to.pitch, 1);
    uint64_t offset =
        spill->from.address - spill->from.memory->address + position / pitch * spill->from.pitch + position % pitch;
    OWNED char *name = heap_describe(server->heap, spill->from.memory);
    OWNED char *where = site_text(server, site);
    Finding *finding =
        blame(server, "uninitialized", spill->site,
              "This copy brought back bytes of %s that nothing had written, and the host used them at %s, "
              "starting with byte %zu.\ncudaMalloc does not clear memory. Does the launch have a thread "
              "for every element, and does every thread store its result?",
              name, where, (size_t)offset);
    blame_also(server, finding, site);
}
