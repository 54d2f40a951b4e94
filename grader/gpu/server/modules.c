// A process's device code, which each card loads when it first needs it, and the calls about its variables.
#include "gpu/server/calls.h"
#include <string.h>

enum { MAX_MODULES = 256 };

void module_receive(Process *process, const Request *request) {
    if (process->module_count == MAX_MODULES || request->bytes > MAX_PTX_BYTES - process->module_bytes) {
        blame(process->server, "unsupported", 0, "The program has more device code than the virtual GPU can load.");
        process->server->stopped = true;
        return;
    }
    process->module_bytes += request->bytes;
    Text *ptx = APPEND(process->modules, process->module_count);
    *ptx = (Text){.data = allocate(request->bytes + 1, 1), .length = request->bytes, .capacity = request->bytes + 1};
    errand_fetch(process, request->address, ptx->data, ptx->length);
}

static bool load_modules(ApiCall *call) {
    Process *process = call->process;
    Context *context = call->context;
    if (!context->code) {
        context->code = code_create(call->server->heap, process->id, context->card);
        code_hide_files(context->code, "lessons/include/");
    }
    while (context->module_count < process->module_count) {
        const Text *ptx = &process->modules[context->module_count];
        Text error = {0};
        Module *module = code_load(context->code, ptx->data, ptx->length, &error);
        if (module) *APPEND(context->modules, context->module_count) = module;
        else
            blame(call->server, "unsupported", call->site, "The virtual GPU cannot load the device code: %s",
                  text_string(&error));
        text_free(&error);
        if (!module) return false;
        for (size_t i = 0; i < process->variable_count; i++)
            if (process->variables[i].module == context->module_count)
                module_place_variable(module, process->variables[i].symbol, process->variables[i].memory, false);
    }
    return true;
}

static char *copy_symbol(const Mailbox *mailbox) {
    return memcpy(allocate(sizeof mailbox->text, 1), mailbox->text, sizeof mailbox->text - 1);
}

void report_variable_use(Process *process, const Request *request) {
    OWNED char *symbol = copy_symbol(process->mailbox), *name = short_source_name(symbol);
    blame(process->server, "device-pointer", sites_add(process->server->sites, &request->stack),
          "Host code %s `%.100s` directly, but that variable is on the device.\nOn the host its name stands for an "
          "unused "
          "copy, which kernels never see. Use %s.",
          request->flags ? "writes" : "reads", name, request->flags ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol");
    process->excused = true;
}

// Returns the module of the kernel or variable that the call names, or NULL, and sets `symbol` to a new copy of its
// name.
static Module *find_module(ApiCall *call, char **symbol) {
    *symbol = copy_symbol(call->process->mailbox);
    if (!load_modules(call)) call->server->stopped = true;
    uint32_t number = call->request->module;
    return number > 0 && number <= call->context->module_count ? call->context->modules[number - 1] : NULL;
}

cudaError_t symbol_find(ApiCall *call, Allocation **variable) {
    OWNED char *symbol = NULL;
    Module *module = find_module(call, &symbol);
    if ((*variable = module ? module_variable(module, symbol) : NULL)) return cudaSuccess;
    if (call->server->stopped) return cudaErrorInvalidPtx;
    return refuse(call, cudaErrorInvalidSymbol,
                  "its symbol is not a __device__ or __constant__ variable.\nPass the variable itself: no & before it, "
                  "no quotes around it and no offset added. Memory from cudaMalloc is copied with cudaMemcpy.");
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

const Kernel *kernel_named(ApiCall *call) {
    OWNED char *symbol = NULL;
    Module *module = find_module(call, &symbol);
    return module ? module_kernel(module, symbol) : NULL;
}

cudaError_t manage_variable(ApiCall *call) {
    Process *process = call->process;
    OWNED char *symbol = NULL;
    Module *module = find_module(call, &symbol);
    Allocation *memory = module ? memory_register(call, MEMORY_MANAGED) : NULL;
    if (!memory || !module_place_variable(module, symbol, memory, true)) {
        if (!call->server->stopped)
            blame(call->server, "unsupported", 0,
                  "The virtual GPU cannot make `%.100s` a __managed__ variable. It can hold 64 of them.", symbol);
        call->server->stopped = true;
        return cudaErrorInvalidSymbol;
    }
    *block_of(memory) = (Block){.registered = true, .exposed = true}; // it belongs to no card, and outlives a reset
    *APPEND(process->variables, process->variable_count) =
        (ManagedVariable){call->request->module, format("%s", symbol), memory};
    errand_store(process, memory->address, memory->storage, memory->size);
    return cudaSuccess;
}
