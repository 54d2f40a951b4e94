// The calls about streams and events. A handle is an index that is never reused, so a stale one is recognized.
#include "gpu/server/calls.h"

enum { GREATEST_PRIORITY = -5, MAX_HANDLES = 1 << 20, HANDLE_STEP = 16, POLLS_UNTIL_READY = 16 };
#define STREAM_HANDLES ((uint64_t)0x57 << 32)
#define EVENT_HANDLES ((uint64_t)0xe7 << 32)

static uint64_t handle_of(uint64_t base, size_t index) { return base + index * HANDLE_STEP; }
static size_t index_of(uint64_t base, uint64_t handle) {
    return handle % HANDLE_STEP ? SIZE_MAX : (handle - base) / HANDLE_STEP;
}

static bool lane_is_idle(const Process *process, size_t lane) {
    return lane >= process->all_work.count || clock_covers(&process->host, lane, process->all_work.ticks[lane]);
}

// Returns the lane of a destroyed stream whose work is over, a new one, or MAX_LANES.
static size_t find_lane(Process *process) {
    for (size_t lane = 0; lane < process->lane_count; lane++)
        if (!process->lanes[lane]->context && lane_is_idle(process, lane)) return lane;
    if (process->lane_count < MAX_LANES) return APPEND(process->lanes, process->lane_count), process->lane_count - 1;
    for (size_t lane = 0; lane < process->lane_count; lane++) {
        if (process->lanes[lane]->context) continue;
        queue_wait(process, &process->all_work);
        return lane;
    }
    return MAX_LANES;
}

Stream *stream_create(Process *process, Context *context, unsigned flags) {
    size_t lane = process->stream_count < MAX_HANDLES ? find_lane(process) : MAX_LANES;
    if (lane == MAX_LANES) return NULL;
    Stream *stream = allocate(1, sizeof *stream);
    *stream = (Stream){.context = context, .flags = flags, .lane = lane};
    if (context->active) stream->number = ++process->streams_numbered;
    return *APPEND(process->streams, process->stream_count) = process->lanes[lane] = stream;
}

void stream_destroy(Stream *stream, Site site) {
    stream->context = NULL;
    stream->destroyed_at = site;
    clock_clear(&stream->clock);
}

void event_destroy(Event *event, Site site) {
    event->context = NULL;
    event->destroyed_at = site;
    clock_clear(&event->clock);
}

static Stream *thread_stream(ApiCall *call) {
    Process *process = call->process;
    uint32_t thread = call->request->thread | 1U << 31;
    for (size_t lane = 0; lane < process->lane_count; lane++)
        if (process->lanes[lane]->context == call->context && process->lanes[lane]->thread == thread)
            return process->lanes[lane];
    Stream *stream = stream_create(process, call->context, cudaStreamDefault);
    if (stream) stream->thread = thread;
    return stream;
}

static cudaError_t refuse_destroyed(ApiCall *call, const char *what, Site site) {
    OWNED char *where = site_text(call->server, site);
    return refuse(call, cudaErrorInvalidResourceHandle,
                  "its %s was destroyed at %s.\nDestroy it only after its last use.", what, where);
}

cudaError_t stream_find(ApiCall *call) {
    uint64_t handle = call->request->stream;
    size_t index = index_of(STREAM_HANDLES, handle);
    if (handle <= (uintptr_t)cudaStreamLegacy) call->stream = call->context->default_stream;
    else if (handle == (uintptr_t)cudaStreamPerThread) call->stream = thread_stream(call);
    else if (index < call->process->stream_count) call->stream = call->process->streams[index];
    if (!call->stream)
        return refuse(call, cudaErrorInvalidResourceHandle,
                      "its stream was never created.\nDeclaring a cudaStream_t is not enough: call cudaStreamCreate.");
    if (!call->stream->context) return refuse_destroyed(call, "stream", call->stream->destroyed_at);
    call->log.stream = call->stream->number;
    return cudaSuccess;
}

static cudaError_t event_find(ApiCall *call, uint64_t handle, Event **event) {
    size_t index = index_of(EVENT_HANDLES, handle);
    if (index >= call->process->event_count)
        return refuse(call, cudaErrorInvalidResourceHandle,
                      "its event was never created.\nDeclaring a cudaEvent_t is not enough: call cudaEventCreate.");
    *event = call->process->events[index];
    return (*event)->context ? cudaSuccess : refuse_destroyed(call, "event", (*event)->destroyed_at);
}

cudaError_t get_priority_range(ApiCall *call) {
    ANSWER(call, int, 0);
    return ANSWER(call, int, GREATEST_PRIORITY);
}

cudaError_t create_stream(ApiCall *call) {
    const Request *request = call->request;
    if (request->flags & ~cudaStreamNonBlocking)
        return refuse(call, cudaErrorInvalidValue, "its flags must be cudaStreamDefault or cudaStreamNonBlocking.");
    Stream *stream = stream_create(call->process, call->context, request->flags);
    if (!stream) return cudaErrorMemoryAllocation;
    stream->priority = request->value > 0                   ? 0
                       : request->value < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                            : (int)request->value;
    call->log.stream = stream->number;
    return ANSWER(call, uint64_t, handle_of(STREAM_HANDLES, call->process->stream_count - 1));
}

cudaError_t destroy_stream(ApiCall *call) {
    if (call->stream->number == 0 || call->stream->thread)
        return refuse(call, cudaErrorInvalidResourceHandle,
                      "the default stream cannot be destroyed.\nDestroy only the streams that cudaStreamCreate gave.");
    stream_destroy(call->stream, call->site);
    return cudaSuccess;
}

cudaError_t get_stream_flags(ApiCall *call) { return ANSWER(call, unsigned, call->stream->flags); }
cudaError_t get_stream_priority(ApiCall *call) { return ANSWER(call, int, call->stream->priority); }

// Work is ready once the host has slept, or has asked several times. So a loop that polls ends, and a single look
// fails.
static cudaError_t poll_work(ApiCall *call, const Clock *work) {
    Process *process = call->process;
    if (!clock_covers_all(&process->host, work) && clock_latest(work) > process->last_slept_on) {
        if (++process->fruitless_polls < POLLS_UNTIL_READY) return cudaErrorNotReady;
        process->fruitless_polls = 0;
    }
    return call_wait(call, work);
}

static const Clock *work_of_stream(const ApiCall *call) {
    Stream *stream = call->stream;
    if (stream->number == 0) clock_join(&stream->context->blocking_work, &stream->clock);
    return stream->number == 0 ? &stream->context->blocking_work : &stream->clock;
}

cudaError_t query_stream(ApiCall *call) { return poll_work(call, work_of_stream(call)); }
cudaError_t synchronize_stream(ApiCall *call) { return call_wait(call, work_of_stream(call)); }

cudaError_t wait_for_event(ApiCall *call) {
    Event *event;
    cudaError_t error = event_find(call, call->request->handle, &event);
    if (error) return error;
    if (call->request->flags > 1) return refuse(call, cudaErrorInvalidValue, "its flags must be 0.");
    queue_add(call, &(Work){.kind = WORK_WAIT, .event = event});
    return cudaSuccess;
}

cudaError_t add_callback(ApiCall *call) {
    const Request *request = call->request;
    if (!request->address || request->flags)
        return refuse(call, cudaErrorInvalidValue, "it needs a function to call, and its flags must be 0.");
    Reply callback = {.kind = ERRAND_CALLBACK,
                      .address = request->address,
                      .handle = request->handle,
                      .stream = request->stream,
                      .rows = request->value != 0};
    queue_add(call, &(Work){.kind = WORK_CALLBACK, .callback = callback});
    return cudaSuccess;
}

cudaError_t create_event(ApiCall *call) {
    Process *process = call->process;
    unsigned flags = call->request->flags;
    if (flags > 7 || (flags & cudaEventInterprocess && !(flags & cudaEventDisableTiming)))
        return refuse(call, cudaErrorInvalidValue, "%#x is not a possible combination of the cudaEvent... flags.",
                      flags);
    if (process->event_count == MAX_HANDLES) return cudaErrorMemoryAllocation;
    Event *event = *APPEND(process->events, process->event_count) = allocate(1, sizeof *event);
    *event = (Event){.context = call->context, .flags = flags};
    return ANSWER(call, uint64_t, handle_of(EVENT_HANDLES, process->event_count - 1));
}

cudaError_t destroy_event(ApiCall *call) {
    Event *event;
    cudaError_t error = event_find(call, call->request->handle, &event);
    if (!error) event_destroy(event, call->site);
    return error;
}

cudaError_t record_event(ApiCall *call) {
    Event *event;
    cudaError_t error = event_find(call, call->request->handle, &event);
    if (error) return error;
    if (call->request->flags > 1) return refuse(call, cudaErrorInvalidValue, "its flags must be 0.");
    if (event->context != call->stream->context)
        return refuse(call, cudaErrorInvalidResourceHandle,
                      "the event and the stream belong to different devices.\nEach belongs to the device that was "
                      "current when it was created.");
    const VgpuReport *report = call->server->report;
    queue_add(call, &(Work){.kind = WORK_RECORD, .event = event});
    clock_clear(&event->clock);
    clock_join(&event->clock, &call->stream->clock);
    event->recorded_at = call->site;
    event->record_call = report->calls_made < MAX_CALLS ? (int)report->calls_made : -1;
    return cudaSuccess;
}

cudaError_t query_event(ApiCall *call) {
    Event *event;
    cudaError_t error = event_find(call, call->request->handle, &event);
    return error ? error : poll_work(call, &event->clock);
}

cudaError_t synchronize_event(ApiCall *call) {
    Event *event;
    cudaError_t error = event_find(call, call->request->handle, &event);
    return error ? error : call_wait(call, &event->clock);
}

static cudaError_t check_timed(ApiCall *call, const Event *event, const char *which) {
    if (event->flags & cudaEventDisableTiming)
        return refuse(call, cudaErrorInvalidResourceHandle, "the %s event was created with cudaEventDisableTiming.",
                      which);
    if (event->clock.count) return cudaSuccess;
    return refuse(call, cudaErrorInvalidResourceHandle,
                  "the %s event was never recorded.\nAn event gets its time from cudaEventRecord.", which);
}

cudaError_t get_elapsed_time(ApiCall *call) {
    Event *start, *stop;
    cudaError_t error = event_find(call, call->request->handle, &start);
    if (!error) error = event_find(call, call->request->address, &stop);
    if (!error) error = check_timed(call, start, "start");
    if (!error) error = check_timed(call, stop, "stop");
    if (error) return error;
    if (start->context != stop->context)
        return refuse(call, cudaErrorInvalidResourceHandle, "the two events belong to different devices.");
    call->log.records[0] = start->record_call;
    call->log.records[1] = stop->record_call;
    if ((error = poll_work(call, &stop->clock)) == cudaErrorNotReady) {
        OWNED char *where = site_text(call->server, stop->recorded_at);
        Finding *finding = blame(call->server, "missing-sync", call->site,
                                 "cudaEventElapsedTime gave no time: the GPU had not yet reached the event recorded at "
                                 "%s.\ncudaEventRecord only queues the event. Wait for it with cudaEventSynchronize.",
                                 where);
        blame_also(call->server, finding, stop->recorded_at);
    }
    if (error || (error = call_wait(call, &start->clock))) return error;
    float milliseconds = (float)((double)(int64_t)(stop->time - start->time) / 1e6);
    call->log.milliseconds = milliseconds;
    return ANSWER(call, float, milliseconds);
}
