// The queue of a process's work: what each piece must wait for, running it, and the simulated time that it takes.
#include "gpu/server/calls.h"
#include <stdlib.h>

enum { MAX_QUEUED = 16384, CALLBACK_NANOSECONDS = 5000 };

static bool is_default(const Work *work) { return work->stream == work->context->default_stream; }
static bool is_blocking(const Work *work) { return !(work->stream->flags & cudaStreamNonBlocking); }

// The default stream and the blocking streams of its card wait for each other.
static void find_predecessors(Process *process, Work *work) {
    clock_join(&work->after, &process->host);
    clock_join(&work->after, &work->stream->clock);
    if (is_default(work)) clock_join(&work->after, &work->context->blocking_work);
    else if (is_blocking(work)) clock_join(&work->after, &work->context->default_stream->clock);
    if (work->kind == WORK_WAIT) clock_join(&work->after, &work->event->clock);
}

void queue_add(ApiCall *call, const Work *wanted) {
    Process *process = call->process;
    Stream *stream = call->stream;
    Work *work = allocate(1, sizeof *work);
    *work = *wanted;
    work->stream = stream;
    work->context = stream->context;
    work->number = ++process->last_number;
    work->site = call->site;
    work->queued_at = process->now;
    find_predecessors(process, work);
    clock_join(&stream->clock, &work->after);
    clock_advance(&stream->clock, stream->lane, work->number);
    if (is_blocking(work)) clock_join(&work->context->blocking_work, &stream->clock);
    clock_join(&work->context->all_work, &stream->clock);
    clock_advance(&process->all_work, stream->lane, work->number);

    clock_join(&call->after, &work->after);
    call->log.order.lane = stream->lane;
    call->log.order.number = work->number;
    *(process->queue ? &process->queue_end->next : &process->queue) = work;
    process->queue_end = work;
    process->queued_callbacks += work->kind == WORK_CALLBACK;
    if (++process->queued == MAX_QUEUED) queue_run_all(process);
}

void flush_printed(Process *process) {
    if (errand_print(process, process->printed.data, process->printed.length, false)) text_free(&process->printed);
}

static Nanoseconds run_callback(Process *process, const Work *work) {
    Reply callback = work->callback;
    callback.error = work->context->fault;
    flush_printed(process);
    errand(process, callback);
    hazards_read_touches(process, 0);
    return CALLBACK_NANOSECONDS;
}

static Nanoseconds perform(Process *process, const Work *work) {
    bool hears_of_faults = work->kind == WORK_CALLBACK && work->callback.rows;
    if (process->server->stopped || (work->context->fault && !hears_of_faults)) return 0;
    switch (work->kind) {
    case WORK_LAUNCH: return run_launch(process, work);
    case WORK_COPY: return run_copy(process, work);
    case WORK_SET: return run_set(process, work);
    case WORK_CALLBACK: return run_callback(process, work);
    case WORK_FREE:
        hazards_note(process, &(MemoryEvent){.kind = ACCESS_STORE, .allocation = work->to.memory}, 0,
                     work->to.memory->size);
        memory_release(process, work->to.memory, work->site);
        return 0;
    default: return 0;
    }
}

static Nanoseconds start_time(const Work *work) {
    Nanoseconds start = larger(work->queued_at, work->stream->free_at);
    if (is_default(work)) start = larger(start, work->context->blocking_free_at);
    else if (is_blocking(work)) start = larger(start, work->context->default_stream->free_at);
    return work->kind == WORK_WAIT ? larger(start, work->event->time) : start;
}

static void run_first(Process *process) {
    Work *work = process->queue;
    process->queue = work->next;
    process->queued--;
    process->queued_callbacks -= work->kind == WORK_CALLBACK;
    process->running = work;
    Nanoseconds end = start_time(work) + perform(process, work);
    hazards_end_work(process);
    process->running = NULL;
    work->stream->free_at = end;
    if (is_blocking(work)) work->context->blocking_free_at = larger(work->context->blocking_free_at, end);
    if (work->kind == WORK_RECORD) work->event->time = end;
    clock_clear(&work->after);
    free((void *)work->launch.parameters);
    free(work);
}

static bool queue_is_a_chain(const Process *process) {
    for (const Work *work = process->queue; work && work->next; work = work->next)
        if (!clock_covers(&work->next->after, work->stream->lane, work->number)) return false;
    return true;
}

// Runs the queue up to the work numbered `last`. Most programs have no two things that could overlap, and then no
// accesses are noted. `waited` is what the host is about to know has finished.
static void run_through(Process *process, uint32_t last, const Clock *waited) {
    if (!process->queue || process->queue->number > last) return;
    bool in_single_file = queue_is_a_chain(process);
    while (process->queue && process->queue->number <= last) {
        const Work *work = process->queue;
        process->tracking = !in_single_file || process->of_work.count || process->of_host.count ||
                            !clock_covers(waited, work->stream->lane, work->number);
        run_first(process);
    }
}

void queue_run_all(Process *process) { run_through(process, UINT32_MAX, &process->host); }

void queue_wait(Process *process, const Clock *until) {
    run_through(process, clock_latest(until), until);
    for (size_t lane = 0; lane < until->count; lane++)
        if (!clock_covers(&process->host, lane, until->ticks[lane]))
            process->now = larger(process->now, process->lanes[lane]->free_at);
    clock_join(&process->host, until);
    if (clock_covers_all(&process->host, &process->all_work)) process->fruitless_polls = 0;
    hazards_prune(process);
    flush_printed(process);
}

cudaError_t call_wait(ApiCall *call, const Clock *until) {
    queue_wait(call->process, until);
    return (call->stream && call->stream->context ? call->stream->context : call->context)->fault;
}
