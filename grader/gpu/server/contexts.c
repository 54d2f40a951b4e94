// The calls that choose, set up and reset devices, and the life of a context.
#include "gpu/server/calls.h"
#include <stdlib.h>
#include <string.h>

enum { DRIVER_VERSION = 13000, MAX_STACK_BYTES = 512 << 10 };

static const size_t default_limits[LIMIT_COUNT] = {[cudaLimitStackSize] = 1024,
                                                   [cudaLimitPrintfFifoSize] = 8650752,
                                                   [cudaLimitMallocHeapSize] = 8 << 20,
                                                   [cudaLimitDevRuntimePendingLaunchCount] = 2048,
                                                   [cudaLimitMaxL2FetchGranularity] = 64};

static int cards_on(const VgpuSetup *setup, int node) {
    if (setup->node_count == 0) return 1;
    return node < setup->node_count ? (int)smaller(setup->cards_on_node[node], MAX_CARDS) : 0;
}

// As with the real runtime, the list ends at the first entry that names no card, and one named twice spoils it all.
static void choose_visible(Process *process, const char *list, int cards) {
    uint64_t seen = 0;
    for (char *end; *list; list = end + 1) {
        long card = strtol(list, &end, 10);
        if (end == list || card < 0 || card >= cards) return;
        if (seen >> card & 1) {
            process->device_count = 0;
            process->no_device_error = cudaErrorInvalidDevice;
            return;
        }
        seen |= (uint64_t)1 << card;
        process->contexts[process->device_count++].card = (int)card;
        if (*end != ',') return;
    }
}

void process_greet(Process *process, const Request *request) {
    Server *server = process->server;
    process->greeted = true;
    process->no_device_error = cudaErrorNoDevice;
    process->id = server->greeted_count++;
    process->rank = (int)request->value;
    process->arena_address = request->address;
    bool known_node = request->other >= 0 && request->other < MAX_NODES;
    process->node = known_node && server->setup->node_count ? (int)request->other : 0;
    int cards = cards_on(server->setup, process->node);
    if (request->flags) {
        char list[256] = {0};
        memcpy(list, process->mailbox->text, sizeof list - 1);
        choose_visible(process, list, cards);
        return;
    }
    for (int card = 0; card < cards; card++) process->contexts[process->device_count++].card = card;
}

size_t *card_used_bytes(const Process *process, const Context *context) {
    return &process->server->used_bytes[process->node][context->card];
}

cudaError_t context_open(Process *process, Context *context) {
    if (context->active || context->fault) return context->fault;
    const DeviceProfile *profile = process->server->profile;
    size_t *used = card_used_bytes(process, context);
    if (*used + profile->context_bytes > profile->memory_bytes) return cudaErrorMemoryAllocation;
    if (!(context->default_stream = stream_create(process, context, cudaStreamDefault)))
        return cudaErrorMemoryAllocation;
    *used += profile->context_bytes;
    context->active = true;
    context->first_allocation = heap_count(process->server->heap);
    memcpy(context->limits, default_limits, sizeof default_limits);
    context->preferences[PREFERENCE_BANK_SIZE] = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

void context_close(Process *process, Context *context, Site site) {
    if (!context->active) return;
    Heap *heap = process->server->heap;
    hazards_clear(process);
    for (size_t i = context->first_allocation; heap_at(heap, i); i++) {
        Allocation *memory = heap_at(heap, i);
        if (!memory->freed && block_of(memory) && block_of(memory)->context == context)
            memory_release(process, memory, site);
    }
    for (size_t i = 0; i < process->stream_count; i++)
        if (process->streams[i]->context == context) stream_destroy(process->streams[i], site);
    for (size_t i = 0; i < process->event_count; i++)
        if (process->events[i]->context == context) event_destroy(process->events[i], site);
    if (context->code) code_destroy(context->code);
    free(context->modules);
    free(context->settings);
    clock_clear(&context->blocking_work);
    clock_clear(&context->all_work);
    *card_used_bytes(process, context) -= process->server->profile->context_bytes;
    // A reset does not cure a fault: the card stays out of reach until the process ends.
    cudaError_t fault = context->fault ? cudaErrorDevicesUnavailable : cudaSuccess;
    *context = (Context){.card = context->card, .was_reset = true, .fault = fault};
}

cudaError_t check_device(ApiCall *call, int64_t device) {
    int count = call->process->device_count;
    if (device >= 0 && device < count) return cudaSuccess;
    OWNED char *seen = count == 1 ? format("one GPU, device 0") : format("%d GPUs, devices 0 to %d", count, count - 1);
    call->mistake = "bad-device";
    call->log.device = -1;
    return refuse(call, cudaErrorInvalidDevice,
                  "there is no device %lld. This process can see %s.\nDevices are numbered from 0 on each machine, and "
                  "cudaGetDeviceCount says how many there are.%s",
                  (long long)device, seen,
                  call->log.kind == CALL_SET_DEVICE ? " Later calls go on using the device chosen before." : "");
}

cudaError_t get_last_error(ApiCall *call) {
    return call->context ? (cudaError_t)call->request->value : call->process->no_device_error;
}

cudaError_t get_version(ApiCall *call) { return ANSWER(call, int, DRIVER_VERSION); }
cudaError_t get_device(ApiCall *call) { return ANSWER(call, int, call->request->device); }

cudaError_t get_device_count(ApiCall *call) { return ANSWER(call, int, call->process->device_count); }

// Unlike most calls, those that only set a card up succeed after a fault.
static cudaError_t set_up(ApiCall *call, Context *context) {
    call->log.device = context->card;
    call->log.made_context = !context->active;
    return context->active ? cudaSuccess : context_open(call->process, context);
}

cudaError_t set_device(ApiCall *call) {
    cudaError_t error = check_device(call, call->request->value);
    return error ? error : set_up(call, &call->process->contexts[call->request->value]);
}

cudaError_t get_device_flags(ApiCall *call) {
    const Context *context = call->context;
    return ANSWER(call, unsigned, context->flags | (context->active || !context->was_reset ? cudaDeviceMapHost : 0));
}

cudaError_t set_device_flags(ApiCall *call) {
    unsigned flags = call->request->flags, schedule = flags & cudaDeviceScheduleMask;
    if (flags & ~cudaDeviceMask)
        return refuse(call, cudaErrorInvalidValue, "%#x is not a combination of the cudaDevice... flags.", flags);
    if (schedule & (schedule - 1))
        return refuse(call, cudaErrorInvalidValue, "it was given more than one of the cudaDeviceSchedule... flags.");
    call->context->flags = flags;
    return set_up(call, call->context);
}

static cudaError_t check_limit(ApiCall *call) {
    int64_t limit = call->request->other;
    if (limit == cudaLimitDevRuntimeSyncDepth) return cudaErrorUnsupportedLimit;
    if (limit >= 0 && limit < LIMIT_COUNT) return cudaSuccess;
    return refuse(call, cudaErrorInvalidValue, "%lld is not one of the cudaLimit... values.", (long long)limit);
}

cudaError_t get_limit(ApiCall *call) {
    cudaError_t error = check_limit(call);
    return error ? error : ANSWER(call, size_t, call->context->limits[call->request->other]);
}

// The heap and the buffer for printf keep the size that they had when a kernel first used them.
static bool is_settled(ApiCall *call, int64_t limit) {
    if (limit != cudaLimitMallocHeapSize && limit != cudaLimitPrintfFifoSize) return false;
    queue_run_all(call->process);
    if (limit == cudaLimitPrintfFifoSize) return call->context->has_printed;
    const Allocation *memory;
    for (size_t i = call->context->first_allocation; (memory = heap_at(call->server->heap, i)); i++)
        if (memory->kind == MEMORY_KERNEL && memory->owner == call->process->id && memory->card == call->context->card)
            return true;
    return false;
}

cudaError_t set_limit(ApiCall *call) {
    cudaError_t error = check_limit(call);
    if (error) return error;
    if (is_settled(call, call->request->other))
        return refuse(call, cudaErrorInvalidValue,
                      "a kernel has already used that memory.\nSet the limit before the first launch.");
    size_t bytes = call->request->bytes;
    if (call->request->other == cudaLimitStackSize) {
        if (bytes > MAX_STACK_BYTES) return cudaErrorInvalidValue;
        bytes = round_up(bytes, 16);
    }
    call->context->limits[call->request->other] = bytes;
    return cudaSuccess;
}

cudaError_t get_preference(ApiCall *call) {
    if ((uint64_t)call->request->other >= PREFERENCE_COUNT) return cudaErrorInvalidValue;
    return ANSWER(call, int, call->context->preferences[call->request->other]);
}

cudaError_t set_preference(ApiCall *call) {
    const Request *request = call->request;
    bool cache = request->other == PREFERENCE_CACHE;
    if ((uint64_t)request->value > (cache ? cudaFuncCachePreferEqual : cudaSharedMemBankSizeEightByte))
        return refuse(call, cudaErrorInvalidValue, "%lld is not one of its settings.", (long long)request->value);
    if (cache) call->context->preferences[PREFERENCE_CACHE] = (int)request->value; // banks have one size only
    return cudaSuccess;
}

cudaError_t can_access_peer(ApiCall *call) {
    const Request *request = call->request;
    cudaError_t error = check_device(call, request->value);
    if (error || (error = check_device(call, request->other))) return error;
    return ANSWER(call, int, request->value != request->other);
}

static cudaError_t find_peer(ApiCall *call, uint64_t *bit) {
    cudaError_t error = check_device(call, call->request->value);
    if (!error) *bit = (uint64_t)1 << call->process->contexts[call->request->value].card;
    return error;
}

cudaError_t enable_peer(ApiCall *call) {
    uint64_t bit;
    cudaError_t error = find_peer(call, &bit);
    if (error) return error;
    if (call->request->value == call->request->device) {
        call->mistake = "bad-device";
        return refuse(call, cudaErrorPeerAccessUnsupported, "device %d is the current one, and cannot be its own peer.",
                      call->request->device);
    }
    if (call->request->flags) return refuse(call, cudaErrorInvalidValue, "its flags must be 0.");
    if (call->context->peers & bit) return cudaErrorPeerAccessAlreadyEnabled;
    call->context->peers |= bit;
    return cudaSuccess;
}

cudaError_t disable_peer(ApiCall *call) {
    uint64_t bit;
    cudaError_t error = find_peer(call, &bit);
    if (error) return error;
    if (!(call->context->peers & bit)) return cudaErrorPeerAccessNotEnabled;
    call->context->peers &= ~bit;
    return cudaSuccess;
}

cudaError_t synchronize_device(ApiCall *call) { return call_wait(call, &call->context->all_work); }

cudaError_t reset_device(ApiCall *call) {
    queue_wait(call->process, &call->context->all_work);
    queue_run_all(call->process); // another card's work may use this one's memory
    context_close(call->process, call->context, call->site);
    return cudaSuccess;
}
