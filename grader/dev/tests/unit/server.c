// The server's side of a set-up and a report, called as a program's runtime library would call it.
#include "base/memory.h"
#include "dev/fuzz/sample_module.h"
#include "gpu/headers/driver_types.h"
#include "gpu/server/dispatch.h"
#include "gpu/server/lifetime.h"
#include "gpu/server/numbers.h"
#include "gpu/server/serve.h"
#include "unit.h"
#include <stdlib.h>
#include <string.h>

#define AT(pointer) ((uint64_t)(uintptr_t)(pointer))
#define CALL(process, ...) call(process, (Request){.code = REQUEST_##__VA_ARGS__})

enum { COUNT = 8, BYTES = COUNT * sizeof(uint32_t) };

static VgpuSetup setup;
static VgpuReport *report;
static Server *server;
static uint64_t output; // of the last call

static bool do_errand(Link *link, const Reply *errand) {
    void *own = (void *)(uintptr_t)errand->address;
    if (errand->kind == ERRAND_FETCH) memcpy(link->mailbox->window, own, errand->bytes);
    if (errand->kind == ERRAND_STORE) memcpy(own, link->mailbox->window, errand->bytes);
    if (errand->kind == ERRAND_ARGUMENTS) memcpy(link->mailbox->window, own, 2 * sizeof(uint64_t));
    return true;
}

static int call(Process *process, Request request) {
    request.outputs[0] = request.outputs[1] = 1;
    Reply reply = process_answer(process, &request);
    output = 0;
    memcpy(&output, process->link.mailbox->window, smaller(reply.output_bytes[0], sizeof output));
    return reply.kind == REPLY_STOP ? -1 : reply.error;
}

static void start(VgpuSetup wanted) {
    if (server) {
        server_finish(server);
        server_destroy(server);
        shared_free(report, sizeof *report);
    }
    setup = wanted;
    server = server_create(&setup, report = shared_allocate(sizeof *report));
}

static Process *join(int rank, int node, const char *visible) {
    Process *process = process_admit(server, -1, -1);
    process->link.send_errand = do_errand;
    snprintf(process->link.mailbox->text, sizeof process->link.mailbox->text, "%s", visible ? visible : "");
    CALL(process, HELLO, .address = AT(process->link.mailbox) + ARENA_OFFSET, .value = rank, .other = node,
         .flags = visible != NULL);
    CALL(process, MODULE, .address = AT(sample_module), .bytes = sizeof sample_module - 1);
    return process;
}

static uint64_t made(int error) {
    if (error) CU_FAIL("a call that sets a test up was refused");
    return output;
}

static int copy(Process *process, uint64_t to, uint64_t from) {
    return CALL(process, cudaMemcpy, .to.address = to, .from.address = from, .extent = {BYTES, 1, 1},
                .value = cudaMemcpyDefault);
}

static int launch(Process *process, uint64_t to, uint64_t from, uint64_t stream) {
    uint64_t arguments[] = {to, from};
    snprintf(process->link.mailbox->text, sizeof process->link.mailbox->text, "increment");
    return CALL(process, cudaLaunchKernel, .module = 1, .grid = {1, 1, 1}, .block = {COUNT, 1, 1},
                .address = AT(arguments), .stream = stream);
}

static size_t last_call(void) { return report->call_count - 1; }

static uint32_t in[COUNT] = {100, 200, 300, 400, 500, 600, 700, 800}, out[COUNT], host[COUNT];
static PlantedArray arrays[] = {{"in", in, BYTES, 4, .sealed = true, .read_only = true},
                                {"out", out, BYTES, 4, .unwritten = true}};

TEST(server, runs_queued_work_on_planted_arrays_at_the_end) {
    start((VgpuSetup){.arrays = arrays, .array_count = 2, .watches_words = true, .traced = true, .counted = true});
    memset(out, 0, sizeof out);
    CU_ASSERT_EQUAL(launch(join(0, 0, NULL), arrays[1].address, arrays[0].address, 0), cudaSuccess);
    CU_ASSERT_EQUAL(out[7], 0);
    server_finish(server);
    CU_ASSERT_EQUAL(out[7], 801);
    CU_ASSERT_EQUAL(report->findings.count, 0);
    CU_ASSERT(word_set_has(&report->stored_by_kernels, 801) && !word_set_has(&report->stored_by_kernels, 800));
    CU_ASSERT_STRING_EQUAL(report->launches[0].name, "increment");
    CU_ASSERT_EQUAL(report->launches[0].counts.global_stores.requests, 1);
    CU_ASSERT(report->traced_count == 2 && report->traced[1].store && report->traced[1].offsets[7] == 28);
}

TEST(server, guards_planted_arrays) {
    start((VgpuSetup){.arrays = arrays, .array_count = 2});
    Process *process = join(0, 0, NULL);
    memset(host, 0, sizeof host);
    CU_ASSERT(copy(process, AT(host), arrays[0].address) != cudaSuccess && host[0] == 0);
    CU_ASSERT(findings_have(&report->findings, "host-answer"));
    CU_ASSERT_EQUAL(CALL(process, cudaFree, .address = arrays[1].address), cudaErrorInvalidValue);
    copy(process, arrays[0].address, AT(in));
    CU_ASSERT(findings_have(&report->findings, "changed-input"));
}

TEST(server, counts_what_the_host_saw_before_its_last_launch) {
    start((VgpuSetup){.arrays = arrays, .array_count = 2});
    Process *process = join(0, 0, NULL);
    uint64_t pinned = made(CALL(process, cudaHostAlloc, .bytes = BYTES));
    launch(process, arrays[1].address, arrays[0].address, 0);
    launch(process, pinned, arrays[0].address, 0);
    copy(process, AT(host), arrays[1].address);
    CU_ASSERT_EQUAL(report->bytes_seen_by_host, 0);
    launch(process, arrays[1].address, pinned, 0);
    CU_ASSERT_EQUAL(report->bytes_seen_by_host, 2 * BYTES);
}

TEST(server, fails_the_chosen_call_of_the_chosen_rank) {
    start((VgpuSetup){.failing_call = 2, .failing_rank = 1, .failing_error = cudaErrorUnknown});
    for (int rank = 0; rank < 2; rank++) {
        Process *process = join(rank, 0, NULL);
        uint64_t memory = made(CALL(process, cudaMalloc, .bytes = 1));
        CALL(process, cudaFree, .address = memory);
        CALL(process, cudaGetLastError);
        CU_ASSERT_EQUAL(CALL(process, cudaMalloc, .bytes = 1), rank ? cudaErrorUnknown : cudaSuccess);
    }
    CU_ASSERT(report->calls[last_call()].injected && report->calls[last_call()].number == 2);
    CU_ASSERT(report->failable_calls == 2 && report->findings.count == 0);
}

TEST(server, processes_on_one_card_share_its_memory) {
    const size_t scratch = (size_t)3600 << 20;
    start((VgpuSetup){
        .profile = profile_find("workstation-6g"), .node_count = 2, .cards_on_node = {2, 1}, .memory_limit = 4096});
    Process *first = join(0, 0, "1"), *second = join(1, 0, "1,0");
    uint64_t memory = made(CALL(first, cudaMalloc, .bytes = scratch));
    CU_ASSERT(report->calls[0].device == 1 && report->calls[0].made_context);
    CU_ASSERT_EQUAL(CALL(second, cudaMalloc, .bytes = scratch), cudaErrorMemoryAllocation);
    CU_ASSERT_EQUAL(made(CALL(second, cudaMemGetInfo)),
                    setup.profile->memory_bytes - scratch - 2 * setup.profile->context_bytes);
    CU_ASSERT_EQUAL(CALL(second, cudaMalloc, .bytes = scratch, .device = 1), cudaSuccess);
    CU_ASSERT_EQUAL(CALL(join(2, 1, NULL), cudaMalloc, .bytes = scratch), cudaSuccess);
    CU_ASSERT_EQUAL(copy(second, memory, AT(in)), cudaErrorInvalidValue);
    CALL(first, cudaFree, .address = memory);
    CU_ASSERT_EQUAL(CALL(second, cudaMalloc, .bytes = scratch), cudaSuccess);
}

TEST(server, shows_only_the_visible_cards) {
    start((VgpuSetup){.node_count = 2, .cards_on_node = {4, 0}});
    CU_ASSERT_EQUAL(made(CALL(join(0, 0, NULL), cudaGetDeviceCount)), 4);
    CU_ASSERT_EQUAL(made(CALL(join(0, 0, "3,1,7,2"), cudaGetDeviceCount)), 2);
    CU_ASSERT_EQUAL(CALL(join(0, 0, "-1"), cudaGetDeviceCount), cudaErrorNoDevice);
    CU_ASSERT_EQUAL(CALL(join(0, 1, NULL), cudaMalloc, .bytes = 1), cudaErrorNoDevice);
    for (size_t i = 0; i < report->call_count; i++) CU_ASSERT_FALSE(report->calls[i].made_context);
}

TEST(server, orders_calls_as_streams_and_events_do) {
    start((VgpuSetup){0});
    Process *process = join(0, 0, NULL);
    uint64_t one = made(CALL(process, cudaStreamCreateWithFlags)), two = made(CALL(process, cudaStreamCreateWithFlags));
    uint64_t apart = made(CALL(process, cudaStreamCreateWithFlags, .flags = cudaStreamNonBlocking));
    uint64_t event = made(CALL(process, cudaEventCreateWithFlags));
    size_t created = last_call(), in_one = created + 1, in_two = created + 2, waited = created + 4;
    CALL(process, cudaEventRecord, .handle = event, .stream = one);
    launch(process, 0, 0, two);
    CALL(process, cudaStreamWaitEvent, .handle = event, .stream = apart);
    launch(process, 0, 0, apart);
    launch(process, 0, 0, 0);
    size_t in_default = last_call();
    CALL(process, cudaStreamSynchronize, .stream = one);
    CU_ASSERT(vgpu_ordered(report, created, in_two) && vgpu_ordered(report, in_one, waited));
    CU_ASSERT(!vgpu_ordered(report, in_one, in_two) && !vgpu_ordered(report, in_two, waited));
    CU_ASSERT(vgpu_ordered(report, in_two, in_default) && !vgpu_ordered(report, waited, in_default));
    CU_ASSERT(vgpu_ordered(report, in_one, last_call()) && !vgpu_ordered(report, in_two, last_call()));
    CU_ASSERT(!vgpu_ordered(report, in_default, in_two) && !vgpu_ordered(report, in_one, in_one));
}

TEST(server, stops_a_program_at_each_limit) {
    start((VgpuSetup){.call_limit = 2});
    Process *process = join(0, 0, NULL);
    CU_ASSERT(CALL(process, cudaRuntimeGetVersion) == 0 && CALL(process, cudaRuntimeGetVersion) == 0 &&
              CALL(process, cudaRuntimeGetVersion) == -1);
    CU_ASSERT(findings_have(&report->findings, "endless-loop"));

    const VgpuSetup setups[] = {{.memory_limit = 1 << 20}, {.step_limit = 1000}};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        start(setups[i]);
        process = join(0, 0, NULL);
        uint64_t memory = made(CALL(process, cudaMalloc, .bytes = 1 << 30));
        CALL(process, cudaMemsetAsync, .to.address = memory, .extent = {1 << 30, 1, 1}, .value = 1);
        CU_ASSERT_EQUAL(CALL(process, cudaDeviceSynchronize), -1);
        CU_ASSERT(findings_have(&report->findings, i ? "endless-loop" : "memory-limit"));
    }
}

// A model of ordering that shares nothing with the server's: each step has the set of all steps sure to be over by
// then.
enum { STEPS = 40, STREAMS = 4, DEFAULT = 0, NON_BLOCKING = 3, EVENTS = 2, WORDS = 24 };

typedef struct {
    Process *process;
    uint64_t memory, streams[STREAMS], events[EVENTS];
    uint64_t of_host, of_stream[STREAMS], of_event[EVENTS], writers[WORDS], readers[WORDS];
    bool has_conflict;
} Model;

static uint64_t model_blocking_work(const Model *model) {
    return model->of_stream[0] | model->of_stream[1] | model->of_stream[2];
}

// Returns the steps that come before this one.
static uint64_t model_queue(Model *model, int stream, int step, uint64_t before) {
    before |= model->of_host | model->of_stream[stream];
    if (stream != NON_BLOCKING) before |= stream == DEFAULT ? model_blocking_work(model) : model->of_stream[DEFAULT];
    model->of_stream[stream] = before | (uint64_t)1 << step;
    return before;
}

static void model_access(Model *model, int word, bool writes, int step, uint64_t before) {
    model->has_conflict |= ((model->writers[word] | (writes ? model->readers[word] : 0)) & ~before) != 0;
    (writes ? model->writers : model->readers)[word] |= (uint64_t)1 << step;
}

static void take_random_step(Model *model, int step, unsigned *seed) {
    Process *process = model->process;
    int stream = rand_r(seed) % STREAMS, event = rand_r(seed) % EVENTS, word = rand_r(seed) % WORDS;
    uint64_t handle = model->streams[stream], address = model->memory + 4 * word;
    switch (rand_r(seed) % 8) {
    case 0:
    case 1:
        CALL(process, cudaMemsetAsync, .to.address = address, .extent = {4, 1, 1}, .flags = TRANSFER_ASYNC,
             .stream = handle);
        model_access(model, word, true, step, model_queue(model, stream, step, 0));
        break;
    case 2:
        process->link.mailbox->touches[process->link.mailbox->touch_count++] = (Touch){address, 4, .writes = event};
        model_access(model, word, event, step, model->of_host);
        model->of_host |= (uint64_t)1 << step;
        break;
    case 3:
        CALL(process, cudaEventRecord, .handle = model->events[event], .stream = handle);
        model->of_event[event] = model_queue(model, stream, step, 0);
        break;
    case 4:
    case 5:
        CALL(process, cudaStreamWaitEvent, .handle = model->events[event], .stream = handle);
        model_queue(model, stream, step, model->of_event[event]);
        break;
    case 6:
        CALL(process, cudaEventSynchronize, .handle = model->events[event]);
        model->of_host |= model->of_event[event];
        break;
    default:
        CALL(process, cudaStreamSynchronize, .stream = handle);
        model->of_host |= stream == DEFAULT ? model_blocking_work(model) : model->of_stream[stream];
    }
}

TEST(server, finds_a_missing_wait_exactly_when_a_model_does) {
    enum { PROGRAMS = 1500 };
    int faulty = 0, disagreements = 0;
    for (unsigned program = 0; program < PROGRAMS; program++) {
        start((VgpuSetup){0});
        Model model = {.process = join(0, 0, NULL)};
        model.memory = made(CALL(model.process, cudaMallocManaged, .bytes = 4 * WORDS, .flags = cudaMemAttachGlobal));
        for (int i = 1; i < STREAMS; i++)
            model.streams[i] = made(CALL(model.process, cudaStreamCreateWithFlags, .flags = i == NON_BLOCKING));
        for (int i = 0; i < EVENTS; i++) model.events[i] = made(CALL(model.process, cudaEventCreateWithFlags));
        unsigned seed = program;
        for (int step = 0; step < STEPS; step++) take_random_step(&model, step, &seed);
        server_finish(server);
        faulty += model.has_conflict;
        disagreements += model.has_conflict != findings_have(&report->findings, "missing-sync");
    }
    CU_ASSERT_EQUAL(disagreements, 0);
    CU_ASSERT(faulty > PROGRAMS / 5 && faulty < PROGRAMS * 4 / 5);
}
