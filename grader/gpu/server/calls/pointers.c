// The calls that ask about memory, or say where managed memory had best lie.
#include "gpu/server/allocations.h"
#include "gpu/server/calls/call.h"
#include "gpu/server/devices.h"

static Allocation *live_memory(const ApiCall *call) {
    Allocation *memory = memory_at(call->process, call->request->address);
    return memory && !memory->freed ? memory : NULL;
}

cudaError_t get_mapped_pointer(ApiCall *call) {
    const Allocation *memory = live_memory(call);
    if (call->request->flags) return refuse(call, cudaErrorInvalidValue, "its flags must be 0.");
    if (!memory || memory->kind != MEMORY_PINNED) {
        OWNED char *what = describe_pointer(call->process, call->request->address);
        return refuse(call, cudaErrorInvalidValue,
                      "it was given %s.\nOnly memory from cudaHostAlloc, cudaMallocHost or cudaHostRegister is mapped.",
                      what);
    }
    notes_of(memory)->exposed = true;
    return ANSWER(call, uint64_t, call->request->address);
}

cudaError_t get_host_flags(ApiCall *call) {
    const Allocation *memory = live_memory(call);
    if (!memory || memory->kind != MEMORY_PINNED) return cudaErrorInvalidValue;
    return ANSWER(call, unsigned, notes_of(memory)->flags | cudaHostAllocMapped);
}

cudaError_t get_pointer_attributes(ApiCall *call) {
    const Allocation *memory = live_memory(call);
    void *pointer = (void *)(uintptr_t)call->request->address;
    struct cudaPointerAttributes attributes = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL, pointer};
    if (memory) {
        attributes.type = memory->kind == MEMORY_PINNED    ? cudaMemoryTypeHost
                          : memory->kind == MEMORY_MANAGED ? cudaMemoryTypeManaged
                                                           : cudaMemoryTypeDevice;
        for (int device = 0; device < call->process->devices->count; device++)
            if (call->process->devices->contexts[device].card == memory->card) attributes.device = device;
        attributes.devicePointer = pointer;
        if (!host_can_reach(memory)) attributes.hostPointer = NULL;
    }
    return answer(call, &attributes, sizeof attributes);
}

cudaError_t get_symbol_address(ApiCall *call) {
    Allocation *variable;
    cudaError_t error = symbol_find(call, &variable);
    return error ? error : ANSWER(call, uint64_t, variable->address);
}

cudaError_t get_symbol_size(ApiCall *call) {
    Allocation *variable;
    cudaError_t error = symbol_find(call, &variable);
    return error ? error : ANSWER(call, size_t, variable->size);
}

// The calls below change nothing that a program could see, so checking them is all that there is to do.
static cudaError_t check_managed(ApiCall *call, size_t bytes) {
    const Request *request = call->request;
    const Allocation *memory = live_memory(call);
    if (!memory || memory->kind != MEMORY_MANAGED) {
        OWNED char *what = describe_pointer(call->process, request->address);
        return refuse(call, cudaErrorInvalidValue, "it was given %s.\nIt is for memory from cudaMallocManaged.", what);
    }
    size_t room = memory->size - (request->address - memory->address);
    if (!bytes || bytes > room)
        return refuse(call, cudaErrorInvalidValue,
                      "it was asked about %zu bytes, and there are %zu from that pointer on.", bytes, room);
    return cudaSuccess;
}

static bool names_a_place(ApiCall *call) {
    return call->request->value == cudaCpuDeviceId || !check_device(call, call->request->value);
}

cudaError_t prefetch(ApiCall *call) {
    if (call->request->flags)
        return refuse(call, cudaErrorInvalidValue, "its flags must be 0. The stream comes after them.");
    cudaError_t error = check_managed(call, call->request->bytes);
    return error || names_a_place(call) ? error : cudaErrorInvalidDevice;
}

cudaError_t advise(ApiCall *call) {
    int64_t advice = call->request->other;
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
        return refuse(call, cudaErrorInvalidValue, "%lld is not one of the cudaMemAdvise... values.",
                      (long long)advice);
    bool has_place = advice >= cudaMemAdviseSetPreferredLocation && advice != cudaMemAdviseUnsetPreferredLocation;
    cudaError_t error = check_managed(call, call->request->bytes);
    return error || !has_place || names_a_place(call) ? error : cudaErrorInvalidValue;
}

cudaError_t attach_memory(ApiCall *call) {
    const Request *request = call->request;
    unsigned flags = request->flags;
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return refuse(call, cudaErrorInvalidValue,
                      "its flags must be one of cudaMemAttachGlobal, cudaMemAttachHost and cudaMemAttachSingle.");
    if (flags == cudaMemAttachSingle && call->stream == call->context->default_stream)
        return refuse(call, cudaErrorInvalidValue,
                      "cudaMemAttachSingle, which is also the flag when none is given, does not work with the default "
                      "stream.\nPass a stream from cudaStreamCreate, or use cudaMemAttachGlobal.");
    cudaError_t error = check_managed(call, 1);
    if (error || !request->bytes || request->bytes == live_memory(call)->size) return error;
    return refuse(call, cudaErrorInvalidValue,
                  "it was given a size of %zu bytes, and the allocation has %zu.\nOnly a whole allocation can be "
                  "attached. A size of 0 means all of it.",
                  (size_t)request->bytes, live_memory(call)->size);
}
