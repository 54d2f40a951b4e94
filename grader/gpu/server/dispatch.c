// Answers one request: does what all calls have in common, hands it to its function, and logs it.
#include "gpu/server/calls.h"
#include <ctype.h>
#include <string.h>

enum { NANOSECONDS_PER_CALL = 2000, LONG_SLEEP = 1000000 };
#define LONGEST_SLEEP ((Nanoseconds)3600 * 1000000000)

typedef enum { NEEDS_NOTHING, NEEDS_DEVICE, NEEDS_CONTEXT, NEEDS_STREAM } Needs; // each includes those before

typedef struct {
    Handler *handler;
    Needs needs;
    int outputs; // how many of its output pointers must not be NULL
    CallKind kind;
    bool never_made_to_fail;
} Rule;

// Logged clocks tell the simulated time, so that a verdict on a timer repeats. They start days from zero, as real ones
// do.
static cudaError_t read_host_clock(ApiCall *call) {
    Nanoseconds now = (Nanoseconds)1000000 * 1000000000 + call->process->now;
    call->log.milliseconds = (double)now / 1e6;
    call->log.device = -1;
    return ANSWER(call, int64_t, now);
}

#define RULE(function, ...) \
    { .handler = function, .needs = __VA_ARGS__ }
static const Rule rules[OP_COUNT] = {
    [OP_LAST_ERROR] = RULE(get_last_error, NEEDS_NOTHING, .kind = CALL_LAST_ERROR, .never_made_to_fail = true),
    [OP_VERSION] = RULE(get_version, NEEDS_NOTHING, .outputs = 1),
    [OP_DEVICE_COUNT] = RULE(get_device_count, NEEDS_DEVICE, .outputs = 1),
    [OP_GET_DEVICE] = RULE(get_device, NEEDS_DEVICE, .outputs = 1),
    [OP_SET_DEVICE] = RULE(set_device, NEEDS_DEVICE, .kind = CALL_SET_DEVICE),
    [OP_GET_DEVICE_FLAGS] = RULE(get_device_flags, NEEDS_DEVICE, .outputs = 1),
    [OP_SET_DEVICE_FLAGS] = RULE(set_device_flags, NEEDS_DEVICE),
    [OP_PROPERTIES] = RULE(get_properties, NEEDS_DEVICE, .outputs = 1),
    [OP_ATTRIBUTE] = RULE(get_attribute, NEEDS_DEVICE, .outputs = 1),
    [OP_GET_LIMIT] = RULE(get_limit, NEEDS_CONTEXT, .outputs = 1),
    [OP_SET_LIMIT] = RULE(set_limit, NEEDS_CONTEXT),
    [OP_GET_PREFERENCE] = RULE(get_preference, NEEDS_CONTEXT, .outputs = 1),
    [OP_SET_PREFERENCE] = RULE(set_preference, NEEDS_CONTEXT),
    [OP_PRIORITY_RANGE] = RULE(get_priority_range, NEEDS_CONTEXT),
    [OP_CAN_ACCESS_PEER] = RULE(can_access_peer, NEEDS_DEVICE, .outputs = 1),
    [OP_ENABLE_PEER] = RULE(enable_peer, NEEDS_CONTEXT),
    [OP_DISABLE_PEER] = RULE(disable_peer, NEEDS_CONTEXT),
    [OP_DEVICE_SYNCHRONIZE] = RULE(synchronize_device, NEEDS_CONTEXT, .kind = CALL_SYNCHRONIZE),
    [OP_DEVICE_RESET] = RULE(reset_device, NEEDS_DEVICE),
    [OP_MEMORY_INFO] = RULE(get_memory_info, NEEDS_CONTEXT),
    [OP_MALLOC] = RULE(allocate_device, NEEDS_STREAM, .outputs = 1, .kind = CALL_ALLOCATE),
    [OP_MALLOC_PITCH] = RULE(allocate_pitched, NEEDS_CONTEXT, .outputs = 2, .kind = CALL_ALLOCATE),
    [OP_MALLOC_MANAGED] = RULE(allocate_managed, NEEDS_CONTEXT, .outputs = 1, .kind = CALL_ALLOCATE),
    [OP_MALLOC_HOST] = RULE(allocate_pinned, NEEDS_CONTEXT, .outputs = 1, .kind = CALL_ALLOCATE),
    [OP_FREE] = RULE(free_device, NEEDS_CONTEXT, .kind = CALL_FREE, .never_made_to_fail = true),
    [OP_FREE_ASYNC] = RULE(free_queued, NEEDS_STREAM, .kind = CALL_FREE, .never_made_to_fail = true),
    [OP_FREE_HOST] = RULE(free_pinned, NEEDS_CONTEXT, .kind = CALL_FREE, .never_made_to_fail = true),
    [OP_REGISTER] = RULE(register_host, NEEDS_CONTEXT),
    [OP_UNREGISTER] = RULE(unregister_host, NEEDS_CONTEXT, .never_made_to_fail = true),
    [OP_MAPPED_POINTER] = RULE(get_mapped_pointer, NEEDS_CONTEXT, .outputs = 1),
    [OP_HOST_FLAGS] = RULE(get_host_flags, NEEDS_CONTEXT, .outputs = 1),
    [OP_POINTER_ATTRIBUTES] = RULE(get_pointer_attributes, NEEDS_DEVICE, .outputs = 1),
    [OP_ADVISE] = RULE(advise, NEEDS_STREAM),
    [OP_COPY] = RULE(copy_memory, NEEDS_STREAM, .kind = CALL_COPY),
    [OP_COPY_PEER] = RULE(copy_between_peers, NEEDS_STREAM, .kind = CALL_COPY),
    [OP_COPY_TO_SYMBOL] = RULE(copy_to_symbol, NEEDS_STREAM, .kind = CALL_COPY),
    [OP_COPY_FROM_SYMBOL] = RULE(copy_from_symbol, NEEDS_STREAM, .kind = CALL_COPY),
    [OP_SET] = RULE(set_memory, NEEDS_STREAM, .kind = CALL_SET),
    [OP_SYMBOL_ADDRESS] = RULE(get_symbol_address, NEEDS_CONTEXT, .outputs = 1),
    [OP_SYMBOL_SIZE] = RULE(get_symbol_size, NEEDS_CONTEXT, .outputs = 1),
    [OP_MANAGE] = RULE(manage_variable, NEEDS_CONTEXT, .never_made_to_fail = true),
    [OP_LAUNCH] = RULE(launch_kernel, NEEDS_STREAM, .kind = CALL_LAUNCH),
    [OP_KERNEL_ATTRIBUTES] = RULE(get_kernel_attributes, NEEDS_CONTEXT, .outputs = 1),
    [OP_SET_KERNEL_ATTRIBUTE] = RULE(set_kernel_attribute, NEEDS_CONTEXT),
    [OP_OCCUPANCY] = RULE(get_occupancy, NEEDS_CONTEXT, .outputs = 1),
    [OP_BEST_BLOCK_SIZE] = RULE(get_best_block_size, NEEDS_CONTEXT, .outputs = 2),
    [OP_STREAM_CREATE] = RULE(create_stream, NEEDS_CONTEXT, .outputs = 1),
    [OP_STREAM_DESTROY] = RULE(destroy_stream, NEEDS_STREAM, .never_made_to_fail = true),
    [OP_STREAM_FLAGS] = RULE(get_stream_flags, NEEDS_STREAM, .outputs = 1),
    [OP_STREAM_PRIORITY] = RULE(get_stream_priority, NEEDS_STREAM, .outputs = 1),
    [OP_STREAM_QUERY] = RULE(query_stream, NEEDS_STREAM),
    [OP_STREAM_SYNCHRONIZE] = RULE(synchronize_stream, NEEDS_STREAM, .kind = CALL_SYNCHRONIZE),
    [OP_STREAM_WAIT] = RULE(wait_for_event, NEEDS_STREAM, .kind = CALL_STREAM_WAIT),
    [OP_CALLBACK] = RULE(add_callback, NEEDS_STREAM),
    [OP_EVENT_CREATE] = RULE(create_event, NEEDS_CONTEXT, .outputs = 1),
    [OP_EVENT_DESTROY] = RULE(destroy_event, NEEDS_CONTEXT, .never_made_to_fail = true),
    [OP_EVENT_RECORD] = RULE(record_event, NEEDS_STREAM, .kind = CALL_EVENT_RECORD),
    [OP_EVENT_QUERY] = RULE(query_event, NEEDS_CONTEXT),
    [OP_EVENT_SYNCHRONIZE] = RULE(synchronize_event, NEEDS_CONTEXT, .kind = CALL_SYNCHRONIZE),
    [OP_EVENT_ELAPSED] = RULE(get_elapsed_time, NEEDS_CONTEXT, .outputs = 1, .kind = CALL_EVENT_ELAPSED),
    [OP_HOST_CLOCK] =
        RULE(read_host_clock, NEEDS_NOTHING, .outputs = 1, .kind = CALL_HOST_CLOCK, .never_made_to_fail = true),
};

cudaError_t answer(ApiCall *call, const void *value, size_t bytes) {
    memcpy(call->outputs + call->output_length, value, bytes);
    call->output_length += bytes;
    call->output_bytes[call->output_count++] = bytes;
    return cudaSuccess;
}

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

void server_out_of_memory(Server *server, Site site) {
    blame(server, "memory-limit", site,
          "The program used far more device memory than it should need, and was stopped here.\nCheck the size of each "
          "allocation, and look for one inside a loop.");
    server->stopped = true;
}

static const char *mistake_of(CallKind kind) {
    switch (kind) {
    case CALL_COPY:
    case CALL_SET: return "bad-copy";
    case CALL_FREE: return "bad-free";
    case CALL_LAUNCH: return "bad-launch";
    default: return "bad-call";
    }
}

// The real runtime answers these before it looks at the card, so a fault does not show.
static bool needs_no_card(const ApiCall *call) {
    const Request *request = call->request;
    if (request->operation == OP_MALLOC || request->operation == OP_MALLOC_HOST) return !request->bytes;
    if (request->operation == OP_COPY && (uint64_t)request->value > cudaMemcpyDefault) return true;
    return (call->log.kind == CALL_COPY || call->log.kind == CALL_SET) && !request->extent.width;
}

static cudaError_t prepare_card(ApiCall *call) {
    call->log.made_context = !call->context->active;
    cudaError_t error = context_open(call->process, call->context);
    if (error && call->log.kind == CALL_SYNCHRONIZE) queue_run_all(call->process); // callbacks hear of a fault
    return call->context->active && needs_no_card(call) ? cudaSuccess : error;
}

static cudaError_t perform(ApiCall *call, const Rule *rule) {
    const VgpuSetup *setup = call->server->setup;
    if (!rule->never_made_to_fail) call->log.number = ++call->process->failable_calls;
    bool chosen_rank = call->log.number && call->process->rank == setup->failing_rank;
    call->server->report->failable_calls += chosen_rank;
    if (chosen_rank && call->log.number == setup->failing_call) {
        call->log.injected = true;
        return (cudaError_t)setup->failing_error;
    }
    if (rule->needs >= NEEDS_DEVICE && !call->context) return call->process->no_device_error;
    for (int i = 0; i < rule->outputs; i++)
        if (!call->request->outputs[i])
            return refuse(call, cudaErrorInvalidValue,
                          "the place for its result is NULL.\nPass the address of a variable, as in &result.");
    cudaError_t error = rule->needs >= NEEDS_CONTEXT ? prepare_card(call) : cudaSuccess;
    if (!error && rule->needs == NEEDS_STREAM) error = stream_find(call);
    return error ? error : rule->handler(call);
}

static void log_call(ApiCall *call) {
    Server *server = call->server;
    VgpuReport *report = server->report;
    const Clock *before = call->log.order.number ? &call->after : &call->process->host;
    bool none_dropped = report->call_count == report->calls_made++;
    if (!none_dropped || report->call_count == MAX_CALLS || report->tick_count + before->count > MAX_TICKS) return;
    call->log.order.first_tick = report->tick_count;
    call->log.order.tick_count = before->count;
    for (size_t lane = 0; lane < before->count; lane++) report->ticks[report->tick_count++] = before->ticks[lane];
    report->calls[report->call_count++] = call->log;
    if (server->setup->places_calls) *APPEND(server->call_sites, server->call_site_count) = call->site;
}

static void start_log(ApiCall *call, const Rule *rule) {
    const Process *process = call->process;
    const Request *request = call->request;
    call->log = (Call){.kind = rule->kind,
                       .rank = process->rank,
                       .node = process->node,
                       .device = call->context ? call->context->card : -1,
                       .flags = request->flags,
                       .records = {-1, -1},
                       .launch = -1,
                       .order.process = process->id};
    for (size_t i = 0; i + 1 < sizeof call->log.name && isgraph((unsigned char)request->name[i]); i++)
        call->log.name[i] = request->name[i];
}

static void answer_call(Process *process, const Request *request, const Rule *rule, Reply *reply) {
    Server *server = process->server;
    ApiCall call = {.server = server,
                    .process = process,
                    .request = request,
                    .site = sites_add(server->sites, &request->stack),
                    .mistake = mistake_of(rule->kind)};
    if (request->device >= 0 && request->device < process->device_count)
        call.context = &process->contexts[request->device];
    if (server->setup->call_limit && server->report->calls_made >= server->setup->call_limit) {
        blame(server, "endless-loop", call.site,
              "The program made %zu CUDA calls, far more than it should need, and was stopped here.\nLook for a loop "
              "around this line that never ends, or that makes a call for every element.",
              server->report->calls_made);
        server->stopped = true;
        return;
    }
    start_log(&call, rule);
    process->now += NANOSECONDS_PER_CALL;
    reply->error = call.log.error = perform(&call, rule);
    log_call(&call);
    clock_clear(&call.after);
    memcpy(reply->output_bytes, call.output_bytes, sizeof call.output_bytes);
    memcpy(process->mailbox->window, call.outputs, call.output_length);
}

// A host that waits for a callback, on a flag or a condition variable, has waited for all that came before it too.
static void run_callbacks(Process *process) {
    Clock until = {0};
    for (const Work *work = process->queue; work; work = work->next) {
        if (work->kind != WORK_CALLBACK) continue;
        clock_join(&until, &work->after);
        clock_advance(&until, work->stream->lane, work->number);
    }
    queue_wait(process, &until);
    clock_clear(&until);
}

static void pass_time(Process *process, Nanoseconds slept) {
    process->now += smaller(slept, LONGEST_SLEEP);
    if (slept >= LONG_SLEEP) process->last_slept_on = process->last_number;
}

Reply process_answer(Process *process, const Request *request) {
    Server *server = process->server;
    Reply reply = {.kind = REPLY_DONE, .logs_clocks = server->setup->logs_clocks};
    const Rule *rule = request->operation < OP_COUNT ? &rules[request->operation] : NULL;
    if (server->stopped || !rule || process->greeted == (request->operation == OP_HELLO))
        return (Reply){.kind = REPLY_STOP};
    pass_time(process, request->slept);
    hazards_read_touches(process, request->operation == OP_TOUCHES ? request->address : 0);
    switch (request->operation) {
    case OP_HELLO: process_greet(process, request); break;
    case OP_MODULE: module_receive(process, request); break;
    case OP_IDLE: run_callbacks(process); break;
    case OP_USED_UNWRITTEN: report_unwritten_use(process, request, sites_add(server->sites, &request->stack)); break;
    case OP_USED_VARIABLE: report_variable_use(process, request); break;
    default:
        if (rule->handler) answer_call(process, request, rule, &reply);
    }
    if (server->stopped) {
        flush_printed(process);
        reply.kind = REPLY_STOP;
    }
    reply.in_flight = !clock_covers_all(&process->host, &process->all_work);
    reply.owes_callbacks = process->queued_callbacks > 0;
    return reply;
}
