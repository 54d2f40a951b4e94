#include "gpu/server/budget.h"
#include "gpu/server/blame.h"

bool server_spend(Server *server, uint64_t steps, Site site) {
    uint64_t limit = server->setup->step_limit;
    server->steps += steps;
    if (server->stopped || !limit || server->steps < limit) return !server->stopped;
    blame(server, "endless-loop", site,
          "The program kept the GPU busy for far longer than it should need, and was stopped here.\nLook for a loop "
          "around this line whose condition never becomes false.");
    server->stopped = true;
    return false;
}

bool server_allows_call(Server *server, Site site) {
    if (!server->setup->call_limit || server->report->calls_made < server->setup->call_limit) return true;
    blame(server, "endless-loop", site,
          "The program made %zu CUDA calls, far more than it should need, and was stopped here.\nLook for a loop "
          "around this line that never ends, or that makes a call for every element.",
          server->report->calls_made);
    server->stopped = true;
    return false;
}

void server_out_of_memory(Server *server, Site site) {
    blame(server, "memory-limit", site,
          "The program used far more device memory than it should need, and was stopped here.\nCheck the size of each "
          "allocation, and look for one inside a loop.");
    server->stopped = true;
}
