#include "gpu/server/waiting.h"
#include "gpu/server/allocations.h"
#include "gpu/server/hazards.h"
#include "gpu/server/queue.h"
#include "gpu/server/touches.h"

static void wait_for_writer(Process *process, uint64_t address) {
    Allocation *memory = memory_at(process, address);
    if (!memory) return;
    hazards_forget_polling(process->hazards, address);
    queue_run_all(process);
    Clock writers = {0};
    hazards_find_writers(process->hazards, memory, address - memory->address, &writers);
    queue_wait(process, &writers);
    clock_clear(&writers);
}

void host_catch_up(Process *process, uint64_t polled) {
    if (!touches_read(process, polled)) return;
    hazards_end_host(process->hazards, &process->queue->host, process->queue->last_number);
    if (polled) wait_for_writer(process, polled);
}

void host_await_callbacks(Process *process) {
    Clock until = {0};
    for (const Work *work = process->queue->first; work; work = work->next) {
        if (work->kind != WORK_CALLBACK) continue;
        clock_join(&until, &work->after);
        clock_advance(&until, work->stream->track, work->number);
    }
    queue_wait(process, &until);
    clock_clear(&until);
}
