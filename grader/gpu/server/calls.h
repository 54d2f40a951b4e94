// The runtime's calls. dispatch.c does what they have in common, and then hands each to its function here.
#pragma once
#include "gpu/server/state.h"

#pragma GCC visibility push(hidden)

typedef struct {
    Server *server;
    Process *process;
    const Request *request;
    Context *context; // of the thread's current device; NULL if there is none
    Stream *stream;   // for the calls that take one
    Site site;
    const char *mistake; // the kind of finding that a refusal is
    Call log;
    Clock after; // of the work that it queued
    uint32_t output_bytes[MAX_OUTPUTS];
    size_t output_count, output_length;
    uint8_t outputs[2 * sizeof(struct cudaDeviceProp)];
} ApiCall;

typedef cudaError_t Handler(ApiCall *call);

// Gives the next of the call's outputs, and returns cudaSuccess.
cudaError_t answer(ApiCall *call, const void *value, size_t bytes);
#define ANSWER(call, type, value) answer(call, &(type){value}, sizeof(type))
// Adds a finding that reads "cudaX was refused: ...", and returns `error`.
cudaError_t refuse(ApiCall *call, cudaError_t error, const char *pattern, ...) __attribute__((format(printf, 3, 4)));

// Queues a copy of `wanted` on the call's stream.
void queue_add(ApiCall *call, const Work *wanted);
// Makes the host wait, and returns the card's fault, if any.
cudaError_t call_wait(ApiCall *call, const Clock *until);
// Sets the call's stream, or refuses it.
cudaError_t stream_find(ApiCall *call);
// Refuses a number that is none of the process's devices.
cudaError_t check_device(ApiCall *call, int64_t device);
// Finds the variable that the call names, or refuses it.
cudaError_t symbol_find(ApiCall *call, Allocation **variable);
// Returns the kernel that the call names, or NULL.
const Kernel *kernel_named(ApiCall *call);
// Makes the range that the call gives reachable by kernels, though its bytes stay in the process. NULL if it cannot.
Allocation *memory_register(ApiCall *call, MemoryKind kind);
void report_variable_use(Process *process, const Request *request);
void module_receive(Process *process, const Request *request);

// contexts.c
Handler get_last_error, get_version, get_device_count, get_device, set_device, get_device_flags, set_device_flags,
    get_limit, set_limit, get_preference, set_preference, can_access_peer, enable_peer, disable_peer,
    synchronize_device, reset_device;
// properties.c
Handler get_properties, get_attribute;
// memory.c
Handler get_memory_info, allocate_device, allocate_pitched, allocate_managed, allocate_pinned, free_device, free_queued,
    free_pinned, register_host, unregister_host, get_mapped_pointer, get_host_flags, get_pointer_attributes, advise;
// copies.c
Handler copy_memory, copy_between_peers, copy_to_symbol, copy_from_symbol, set_memory;
// modules.c
Handler get_symbol_address, get_symbol_size, manage_variable;
// kernels.c
Handler launch_kernel, get_kernel_attributes, set_kernel_attribute, get_occupancy, get_best_block_size;
// streams.c
Handler get_priority_range, create_stream, destroy_stream, get_stream_flags, get_stream_priority, query_stream,
    synchronize_stream, wait_for_event, add_callback, create_event, destroy_event, record_event, query_event,
    synchronize_event, get_elapsed_time;

#pragma GCC visibility pop
