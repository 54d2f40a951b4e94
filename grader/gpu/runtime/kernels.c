// Kernels and device variables: the hooks that clang's generated code registers and launches them with, and their
// calls.
#include "gpu/runtime/runtime.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Module {
    const char *ptx;
    uint32_t number; // from 1
    struct Module *next;
} Module;

typedef struct Symbol {
    const void *on_host;
    const char *name;
    const Module *module;
    struct Symbol *next;
} Symbol;

// What clang passes for each .cu file.
typedef struct {
    int magic, version;
    const char *ptx;
} FatBinary;

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} Configuration;

enum { MAX_NESTED_LAUNCHES = 16 }; // a kernel's argument may be a call that launches another

extern const char __start_warpbook_managed[] __attribute__((weak)), __stop_warpbook_managed[] __attribute__((weak));

static Module *unsent, **last_unsent = &unsent;
static Symbol *symbols;
static _Thread_local Configuration configurations[MAX_NESTED_LAUNCHES];
static _Thread_local unsigned configured;

void *__cudaRegisterFatBinary(const FatBinary *binary) {
    static uint32_t count;
    Module *module = malloc(sizeof *module);
    *module = (Module){.ptx = binary->ptx, .number = ++count};
    *last_unsent = module;
    last_unsent = &module->next;
    return module;
}

void __cudaRegisterFatBinaryEnd(void *module) { (void)module; }
void __cudaUnregisterFatBinary(void *module) { (void)module; }

static void register_symbol(const Module *module, const void *on_host, const char *name) {
    Symbol *symbol = malloc(sizeof *symbol);
    *symbol = (Symbol){on_host, name, module, symbols};
    symbols = symbol;
}

// Both get more arguments, which say nothing that the PTX does not.
void __cudaRegisterFunction(void *module, const void *stub, const char *name) { register_symbol(module, stub, name); }

void __cudaRegisterVar(void *module, const void *shadow, const char *name, const char *same_name, int external,
                       size_t bytes) {
    (void)same_name, (void)external;
    register_symbol(module, shadow, name);
    if (AT(shadow) < AT(__start_warpbook_managed) || AT(shadow) >= AT(__stop_warpbook_managed)) {
        if (AT(shadow) >= AT(__data_start)) warpbook_watch_variable(AT(shadow), bytes); // the host may read a const one
        return;
    }
    Request request = {.operation = OP_MANAGE, .address = AT(shadow), .bytes = bytes};
    if (warpbook_call(&request, "__managed__", shadow) == cudaSuccess) warpbook_watch_registered(AT(shadow), bytes);
}

uint32_t warpbook_name_symbol(const void *on_host) {
    for (; unsent; unsent = unsent->next)
        warpbook_tell(&(Request){.operation = OP_MODULE, .address = AT(unsent->ptx), .bytes = strlen(unsent->ptx)});
    last_unsent = &unsent;
    for (const Symbol *symbol = symbols; symbol; symbol = symbol->next) {
        if (symbol->on_host != on_host) continue;
        snprintf(warpbook_mailbox->text, sizeof warpbook_mailbox->text, "%s", symbol->name);
        return symbol->module->number;
    }
    return 0;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    configurations[configured++ % MAX_NESTED_LAUNCHES] = (Configuration){grid, block, shared_bytes, stream};
    return 0;
}

// A kernel called through a pointer, without <<<...>>>, gets an empty grid, which is refused.
unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, cudaStream_t *stream) {
    Configuration top = configured ? configurations[--configured % MAX_NESTED_LAUNCHES] : (Configuration){0};
    *grid = top.grid;
    *block = top.block;
    *shared_bytes = top.shared_bytes;
    *stream = top.stream;
    return 0;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    return FORWARD_ABOUT(kernel, OP_LAUNCH, .grid = {grid.x, grid.y, grid.z}, .block = {block.x, block.y, block.z},
                         .address = AT(arguments), .bytes = shared_bytes, .stream = AT(stream));
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    return FORWARD_ABOUT(kernel, OP_KERNEL_ATTRIBUTES, .outputs = {AT(attributes)});
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    return FORWARD_ABOUT(kernel, OP_SET_KERNEL_ATTRIBUTE, .other = attribute, .value = value);
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache config) {
    static const int carveouts[] = {cudaSharedmemCarveoutDefault, cudaSharedmemCarveoutMaxShared,
                                    cudaSharedmemCarveoutMaxL1, 50};
    return FORWARD_ABOUT(kernel, OP_SET_KERNEL_ATTRIBUTE, .other = cudaFuncAttributePreferredSharedMemoryCarveout,
                         .value = (unsigned)config <= cudaFuncCachePreferEqual ? carveouts[config] : INT32_MAX);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig config) {
    (void)kernel; // banks have one size only, so there is nothing to set
    return FORWARD(OP_SET_PREFERENCE, .other = PREFERENCE_BANK_SIZE, .value = config);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int block_size,
                                                          size_t shared_bytes) {
    return FORWARD_ABOUT(kernel, OP_OCCUPANCY, .outputs = {AT(blocks)}, .value = block_size, .bytes = shared_bytes);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel, int block_size,
                                                                   size_t shared_bytes, unsigned int flags) {
    (void)flags; // they concern caching, which the virtual GPU has none of
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}

cudaError_t __warpbookBestBlockSize(int *grid_size, int *block_size, const void *kernel, size_t shared_bytes,
                                    int block_size_limit) {
    Request request = {.operation = OP_BEST_BLOCK_SIZE,
                       .outputs = {AT(grid_size), AT(block_size)},
                       .bytes = shared_bytes,
                       .value = block_size_limit};
    return warpbook_call(&request, "cudaOccupancyMaxPotentialBlockSize", kernel);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    return FORWARD_ABOUT(symbol, OP_SYMBOL_ADDRESS, .outputs = {AT(pointer)});
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    return FORWARD_ABOUT(symbol, OP_SYMBOL_SIZE, .outputs = {AT(bytes)});
}
