// The calls that allocate, describe and free memory.
// Pinned and managed memory lies in the process's arena, with a gap after each allocation that host code faults in.
#include "gpu/server/calls.h"
#include <fcntl.h>

enum {
    ALIGNMENT = 512,       // of device allocations and of their rows
    ARENA_UNIT = 64 << 10, // the largest page of any machine
    MAX_ALLOCATIONS = 1 << 20,
};

Allocation *memory_at(const Process *process, uint64_t address) {
    Allocation *memory = heap_find(process->server->heap, process->id, address);
    if (!memory || memory->owner != process->id) return NULL;
    return memory->freed && is_registered(memory) ? NULL : memory; // it is ordinary host memory again
}

static size_t free_bytes(const ApiCall *call) {
    size_t total = call->server->profile->memory_bytes;
    return total - smaller(*card_used_bytes(call->process, call->context), total);
}

cudaError_t get_memory_info(ApiCall *call) {
    ANSWER(call, size_t, free_bytes(call));
    return ANSWER(call, size_t, call->server->profile->memory_bytes);
}

static Allocation *add_allocation(ApiCall *call, Allocation wanted, Block block) {
    if (heap_at(call->server->heap, MAX_ALLOCATIONS)) return NULL;
    wanted.owner = call->process->id;
    wanted.card = call->context->card;
    wanted.allocated_at = call->site;
    Allocation *memory = heap_allocate(call->server->heap, &wanted);
    if (!memory) return NULL;
    block.context = call->context;
    block.flags = call->request->flags;
    *(Block *)(memory->user = allocate(1, sizeof block)) = block;
    *card_used_bytes(call->process, call->context) += block.card_bytes;
    return memory;
}

// Running out of memory is no mistake in itself: a program may ask in order to find out.
static cudaError_t answer_allocation(ApiCall *call, const Allocation *memory, size_t bytes) {
    call->log.bytes = bytes;
    ANSWER(call, uint64_t, memory ? memory->address : 0);
    if (memory || !bytes) return cudaSuccess;
    call->process->failed_bytes = bytes;
    call->process->failed_at = call->site;
    return cudaErrorMemoryAllocation;
}

static cudaError_t allocate_on_card(ApiCall *call, Allocation wanted) {
    if (wanted.size > free_bytes(call)) queue_run_all(call->process); // cudaFreeAsync may be about to make room
    bool fits = wanted.size && wanted.size <= free_bytes(call);
    Block block = {.card_bytes = round_up(wanted.size, ALIGNMENT)};
    return answer_allocation(call, fits ? add_allocation(call, wanted, block) : NULL, wanted.size);
}

cudaError_t allocate_device(ApiCall *call) {
    return allocate_on_card(call, (Allocation){.size = call->request->bytes});
}

cudaError_t allocate_pitched(ApiCall *call) {
    const Extent *extent = &call->request->extent;
    Allocation wanted = {.pitch = round_up(extent->width, ALIGNMENT), .row_bytes = extent->width};
    if (wanted.pitch < extent->width || __builtin_mul_overflow(wanted.pitch, extent->height, &wanted.size) ||
        __builtin_mul_overflow(wanted.size, extent->depth, &wanted.size))
        wanted.size = SIZE_MAX;
    cudaError_t error = allocate_on_card(call, wanted);
    return error ? error : ANSWER(call, size_t, wanted.size ? wanted.pitch : 0);
}

static uint64_t arena_span(size_t bytes) { return round_up(bytes, ARENA_UNIT) + ARENA_UNIT; }

static bool in_arena(const Process *process, const Allocation *memory) {
    return memory->owner == process->id && host_can_reach(memory) && block_of(memory) && !is_registered(memory);
}

const Allocation *arena_nearest(const Process *process, uint64_t address) {
    const Heap *heap = process->server->heap;
    const Allocation *nearest = NULL;
    for (size_t i = 0; heap_at(heap, i); i++) {
        const Allocation *memory = heap_at(heap, i);
        if (in_arena(process, memory) && address + ARENA_UNIT / 2 - memory->address < arena_span(memory->size))
            nearest = memory;
    }
    return nearest;
}

// Returns the end of a live allocation that lies in this part of the arena, or 0.
static uint64_t obstacle_in(const Process *process, uint64_t start, uint64_t end) {
    const Heap *heap = process->server->heap;
    for (size_t i = 0; heap_at(heap, i); i++) {
        const Allocation *memory = heap_at(heap, i);
        if (memory->freed || !in_arena(process, memory)) continue;
        uint64_t offset = memory->storage - process->arena, past = offset + arena_span(memory->size);
        if (offset < end && start < past) return past;
    }
    return 0;
}

// Returns the offset of free room, or 0. Room is reused only once all has been used, so that stale pointers fault.
static uint64_t find_arena_room(Process *process, uint64_t span) {
    for (uint64_t give_up_at = process->arena_next + 2 * ARENA_BYTES; process->arena_next < give_up_at;) {
        uint64_t lap = process->arena_next / ARENA_BYTES * ARENA_BYTES;
        uint64_t start = larger(process->arena_next - lap, ARENA_UNIT);
        uint64_t blocked = start + span > ARENA_BYTES ? ARENA_BYTES
                           : lap                      ? obstacle_in(process, start, start + span)
                                                      : 0;
        process->arena_next = lap + (blocked ? blocked : start + span);
        if (!blocked) return start;
    }
    return 0;
}

static cudaError_t allocate_in_arena(ApiCall *call, MemoryKind kind) {
    Process *process = call->process;
    size_t bytes = call->request->bytes;
    uint64_t offset = bytes && bytes <= ARENA_BYTES / 2 ? find_arena_room(process, arena_span(bytes)) : 0;
    Allocation wanted = {.kind = kind,
                         .size = bytes,
                         .written = true,
                         .storage = process->arena + offset,
                         .address = process->arena_address + offset};
    Allocation *memory = offset && wanted.address ? add_allocation(call, wanted, (Block){0}) : NULL;
    if (memory) errand(process, (Reply){.kind = ERRAND_MAP, .address = memory->address, .bytes = bytes});
    return answer_allocation(call, memory, bytes);
}

cudaError_t allocate_managed(ApiCall *call) {
    unsigned flags = call->request->flags;
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return refuse(call, cudaErrorInvalidValue, "its flags must be cudaMemAttachGlobal or cudaMemAttachHost.");
    return allocate_in_arena(call, MEMORY_MANAGED);
}

cudaError_t allocate_pinned(ApiCall *call) {
    unsigned flags = call->request->flags;
    if (flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return refuse(call, cudaErrorInvalidValue, "%#x is not a combination of the cudaHostAlloc... flags.", flags);
    call->log.pinned = true;
    return allocate_in_arena(call, MEMORY_PINNED);
}

static void forget_registered(Process *process, const Allocation *memory) {
    for (size_t i = 0; i < process->registered_count; i++)
        if (process->registered[i] == memory) process->registered[i] = process->registered[--process->registered_count];
}

void memory_release(Process *process, Allocation *memory, Site site) {
    const Block *block = block_of(memory);
    *card_used_bytes(process, block->context) -= block->card_bytes;
    if (block->registered) forget_registered(process, memory);
    if (in_arena(process, memory)) {
        errand(process, (Reply){.kind = ERRAND_UNMAP, .address = memory->address, .bytes = memory->size});
        fallocate(process->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  memory->storage - (uint8_t *)process->mailbox, arena_span(memory->size));
    }
    heap_free(process->server->heap, memory, site);
}

static const char *how_to_free(const Allocation *memory) {
    if (!memory) return "Memory from malloc is freed with free, and an array that is a variable needs no freeing.";
    if (is_registered(memory) && memory->kind == MEMORY_MANAGED) return "A __managed__ variable needs no freeing.";
    if (is_registered(memory)) return "Undo cudaHostRegister with cudaHostUnregister, and then free it as usual.";
    if (memory->kind == MEMORY_PINNED) return "Memory from cudaMallocHost or cudaHostAlloc is freed with cudaFreeHost.";
    if (memory->kind == MEMORY_SYMBOL) return "A __device__ or __constant__ variable needs no freeing.";
    if (memory->kind == MEMORY_KERNEL) return "Memory from malloc in a kernel is freed with free in a kernel.";
    return "Memory from cudaMalloc or cudaMallocManaged is freed with cudaFree.";
}

static cudaError_t check_free(ApiCall *call, const Allocation *memory, bool pinned) {
    uint64_t address = call->request->address;
    Block *block = block_of(memory);
    if (block) block->is_no_leak = true;
    if (!block || block->registered || pinned != (memory->kind == MEMORY_PINNED)) {
        OWNED char *what = describe_pointer(call->process, address);
        bool stray = !memory && (heap_is_device_address(address) || !starts_with(what, "ordinary"));
        return refuse(call, cudaErrorInvalidValue, "it was given %s.\n%s", what,
                      stray ? "Free exactly the pointer that the allocation gave. Start pointers as NULL, which is "
                              "always safe to free."
                            : how_to_free(memory));
    }
    if (!block->planted && !memory->freed && !block->freeing_at && address == memory->address) return cudaSuccess;
    OWNED char *name = heap_describe(call->server->heap, memory);
    if (block->planted)
        return refuse(call, cudaErrorInvalidValue,
                      "%s belongs to the caller, who still needs it.\nFree only what your own code allocated.", name);
    if (address != memory->address)
        return refuse(call, cudaErrorInvalidValue,
                      "the pointer is %zu bytes into %s.\nFree exactly the pointer that the allocation gave.",
                      (size_t)(address - memory->address), name);
    OWNED char *where = site_text(call->server, memory->freed ? (Site)memory->freed_at : block->freeing_at);
    return refuse(call, cudaErrorInvalidValue,
                  "%s was already freed at %s.\nDecide which code owns it and free it there alone, or set the pointer "
                  "to NULL after freeing it.",
                  name, where);
}

// As on a real card, freeing waits for the work that might still use the memory.
static cudaError_t wait_and_release(ApiCall *call, Allocation *memory) {
    cudaError_t error = call_wait(call, &call->context->all_work);
    queue_wait(call->process, &block_of(memory)->context->all_work);
    queue_run_all(call->process);
    if (!error) memory_release(call->process, memory, call->site);
    return error;
}

static cudaError_t free_now(ApiCall *call, bool pinned) {
    if (!call->request->address) return cudaSuccess;
    Allocation *memory = memory_at(call->process, call->request->address);
    cudaError_t error = check_free(call, memory, pinned);
    if (error) return error;
    call->log.bytes = memory->size;
    call->log.pinned = pinned;
    return wait_and_release(call, memory);
}

cudaError_t free_device(ApiCall *call) { return free_now(call, false); }
cudaError_t free_pinned(ApiCall *call) { return free_now(call, true); }

cudaError_t free_queued(ApiCall *call) {
    if (!call->request->address) return cudaSuccess;
    Allocation *memory = memory_at(call->process, call->request->address);
    cudaError_t error = check_free(call, memory, false);
    if (error) return error;
    call->log.bytes = memory->size;
    block_of(memory)->freeing_at = call->site ? call->site : UINT32_MAX;
    queue_add(call, &(Work){.kind = WORK_FREE, .to.memory = memory});
    return cudaSuccess;
}

Allocation *memory_register(ApiCall *call, MemoryKind kind) {
    Process *process = call->process;
    Allocation wanted = {
        .kind = kind, .size = call->request->bytes, .written = true, .address = call->request->address};
    if (process->registered_count == MAX_REGISTERED || !wanted.address || wanted.size > ARENA_BYTES) return NULL;
    Allocation *memory = add_allocation(call, wanted, (Block){.registered = true});
    if (memory) process->registered[process->registered_count++] = memory;
    return memory;
}

cudaError_t register_host(ApiCall *call) {
    const Request *request = call->request;
    const Allocation *known = memory_at(call->process, request->address);
    if (!request->address || !request->bytes || request->bytes > ARENA_BYTES || request->flags > 15 ||
        heap_is_device_address(request->address) || (known && !is_registered(known)))
        return refuse(call, cudaErrorInvalidValue,
                      "it needs some bytes of ordinary host memory, and the cudaHostRegister... flags.");
    if (call->process->registered_count == MAX_REGISTERED) return cudaErrorMemoryAllocation;
    call->log.bytes = request->bytes;
    call->log.pinned = true;
    return memory_register(call, MEMORY_PINNED) ? cudaSuccess : cudaErrorHostMemoryAlreadyRegistered;
}

cudaError_t unregister_host(ApiCall *call) {
    Allocation *memory = memory_at(call->process, call->request->address);
    if (is_registered(memory) && memory->kind == MEMORY_PINNED && memory->address == call->request->address)
        return wait_and_release(call, memory);
    call->mistake = "bad-free";
    return refuse(call, memory || !call->request->address ? cudaErrorInvalidValue : cudaErrorHostMemoryNotRegistered,
                  "the pointer is not one that cudaHostRegister was given, or it was unregistered already.");
}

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
    block_of(memory)->exposed = true;
    return ANSWER(call, uint64_t, call->request->address);
}

cudaError_t get_host_flags(ApiCall *call) {
    const Allocation *memory = live_memory(call);
    if (!memory || memory->kind != MEMORY_PINNED) return cudaErrorInvalidValue;
    return ANSWER(call, unsigned, block_of(memory)->flags | cudaHostAllocMapped);
}

cudaError_t get_pointer_attributes(ApiCall *call) {
    const Allocation *memory = live_memory(call);
    void *pointer = (void *)(uintptr_t)call->request->address;
    struct cudaPointerAttributes attributes = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL, pointer};
    if (memory) {
        attributes.type = memory->kind == MEMORY_PINNED    ? cudaMemoryTypeHost
                          : memory->kind == MEMORY_MANAGED ? cudaMemoryTypeManaged
                                                           : cudaMemoryTypeDevice;
        for (int device = 0; device < call->process->device_count; device++)
            if (call->process->contexts[device].card == memory->card) attributes.device = device;
        attributes.devicePointer = pointer;
        if (!host_can_reach(memory)) attributes.hostPointer = NULL;
    }
    return answer(call, &attributes, sizeof attributes);
}

cudaError_t advise(ApiCall *call) {
    const Request *request = call->request;
    const Allocation *memory = live_memory(call);
    if (!memory || memory->kind != MEMORY_MANAGED) {
        OWNED char *what = describe_pointer(call->process, request->address);
        return refuse(call, cudaErrorInvalidValue, "it was given %s.\nIt is for memory from cudaMallocManaged.", what);
    }
    size_t room = memory->size - (request->address - memory->address);
    if (!request->bytes || request->bytes > room)
        return refuse(call, cudaErrorInvalidValue,
                      "it was asked about %zu bytes, and there are %zu from that pointer on.", (size_t)request->bytes,
                      room);
    if (request->value == cudaCpuDeviceId || !check_device(call, request->value)) return cudaSuccess;
    return request->other ? cudaErrorInvalidValue : cudaErrorInvalidDevice;
}
