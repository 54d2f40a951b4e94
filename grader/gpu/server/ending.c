// The end of a process: its last work, its crash if it had one, and what it never freed.
#include "gpu/server/state.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { NULL_PAGES = 1 << 16, MALLOC_HEADER = 16 };

// The C library's free looks just before its pointer for the size.
static bool crashed_in_free(const Crash *crash, const Allocation *memory) {
    return memory && crash->in_library && memory->address - crash->address - 1 < MALLOC_HEADER;
}

static void explain_free(Server *server, const char *kind, const Allocation *memory, Site site) {
    OWNED char *name = heap_describe(server->heap, memory);
    blame(server, kind, site,
          "Host code gave %s to free or delete, and crashed.\nThey take only what malloc or new gave. Use %s.", name,
          memory->kind == MEMORY_PINNED ? "cudaFreeHost" : "cudaFree");
}

static void explain_device_pointer(Process *process, const Crash *crash, Site site) {
    const Allocation *memory = heap_nearest(process->server->heap, process->id, crash->address);
    if (crashed_in_free(crash, memory)) {
        explain_free(process->server, "device-pointer", memory, site);
        return;
    }
    OWNED char *what = describe_pointer(process, crash->address);
    blame(process->server, "device-pointer", site,
          "Host code %s %s, and crashed.\nOnly kernels can follow a pointer from cudaMalloc. The host reaches that "
          "memory "
          "with cudaMemcpy and cudaMemset, and frees it with cudaFree.",
          crash->in_library ? "gave a library function a pointer to" : "followed a pointer to", what);
}

// Returns false if the address has nothing to do with pinned or managed memory.
static bool explain_arena_fault(Process *process, const Crash *crash, Site site) {
    Server *server = process->server;
    const Allocation *memory = arena_nearest(process, crash->address);
    if (!memory) return false;
    OWNED char *name = heap_describe(server->heap, memory);
    OWNED char *where = memory->freed ? site_text(server, (Site)memory->freed_at) : NULL;
    if (memory->freed)
        blame(server, "use-after-free", site,
              "Host code used %s, which was freed at %s, and crashed.\nFree memory only after its last use.", name,
              where);
    else if (crashed_in_free(crash, memory)) explain_free(server, "bad-free", memory, site);
    else
        blame(
            server, "out-of-bounds", site,
            "Host code reached byte %lld of %s, which is outside it, and crashed.\nCompare the index with the size of "
            "the allocation, which is in bytes.",
            (long long)(crash->address - memory->address), name);
    return true;
}

static const char *explain_signal(const Crash *crash) {
    switch (crash->signal) {
    case SIGFPE: return "it divided an integer by zero.\nWhich divisor on this line can be 0?";
    case SIGABRT:
        return "it was aborted.\nA failed assert does this, and so does free when its pointer was freed before, or "
               "when "
               "something has written outside an array from malloc.";
    case SIGSEGV:
    case SIGBUS:
        if (crash->overflowed_stack)
            return "it ran out of stack.\nA large array belongs in memory from malloc, not in a local variable. Does "
                   "every recursion end?";
        if (crash->address < NULL_PAGES && crash->code != SI_KERNEL)
            return "it followed a NULL pointer.\nDid the allocation succeed, and was the pointer set?";
        return "it used memory that is not its own.\nLook for an index past the end of an array, and for a pointer "
               "that "
               "was never set or was already freed.";
    default: return "it reached code that cannot run.\nDoes every function that should return a value do so?";
    }
}

static void explain_crash(Process *process, const Crash *crash) {
    Site site = sites_add(process->server->sites, &crash->stack);
    bool faulted = crash->signal == SIGSEGV || crash->signal == SIGBUS;
    if (faulted && heap_is_device_address(crash->address)) explain_device_pointer(process, crash, site);
    else if (!faulted || !explain_arena_fault(process, crash, site))
        blame(process->server, "crash", site, "The program crashed in host code: %s", explain_signal(crash));
}

static bool has_leaked(const Process *process, const Allocation *memory) {
    const Block *block = block_of(memory);
    return !memory->freed && memory->owner == process->id && block && block->context && !block->registered &&
           !block->context->fault && !block->is_no_leak;
}

static void report_leak(Process *process, const Allocation *first) {
    Server *server = process->server;
    Place place = site_place(server, (Site)first->allocated_at);
    size_t count = 0, bytes = 0;
    for (size_t i = first->id; heap_at(server->heap, i); i++) {
        Allocation *memory = heap_at(server->heap, i);
        if (!has_leaked(process, memory)) continue;
        Place other = site_place(server, (Site)memory->allocated_at);
        if (other.line != place.line || strcmp(other.file, place.file) != 0) continue;
        count++;
        bytes += memory->size;
        block_of(memory)->is_no_leak = true;
    }
    OWNED char *what = count == 1 ? format("The %zu bytes allocated here were", bytes)
                                  : format("%zu allocations made here, %zu bytes in all, were", count, bytes);
    findings_add(
        &server->report->findings, "leak", SEVERITY_WARNING, place,
        "%s never freed.\nCall %s after the last use, on every path. Code that leaks each time it runs uses up "
        "the memory in the end.",
        what, first->kind == MEMORY_PINNED ? "cudaFreeHost" : "cudaFree");
}

static void report_leaks(Process *process) {
    const Server *server = process->server;
    for (size_t i = 0, lines = 0; heap_at(server->heap, i) && lines < MAX_FINDINGS; i++) {
        if (!has_leaked(process, heap_at(server->heap, i))) continue;
        report_leak(process, heap_at(server->heap, i));
        lines++;
    }
}

// With planted arrays, the program's end is the harness's and not the student's.
static void report_lost_output(Process *process) {
    if (!process->printed.length || process->server->setup->array_count) return;
    blame(process->server, "missing-sync", process->printed_at,
          "The program ended without waiting for this kernel, so what it printed was lost.\nA launch returns at once, "
          "and "
          "a kernel's printf appears only when the host waits. Call cudaDeviceSynchronize before the end.");
}

// The judge reads them, which is a copy to the host in all but name.
static void check_planted_outputs(Process *process) {
    Server *server = process->server;
    for (size_t i = 0; i < server->setup->array_count && process->id == 0 && !process->excused; i++) {
        const Allocation *array = heap_at(server->heap, i);
        heap_check_copy_out(server->heap, array, 0, array->size, &server->report->findings);
    }
}

static void free_process(Process *process) {
    for (int i = 0; i < process->device_count; i++) context_close(process, &process->contexts[i], 0);
    hazards_clear(process);
    for (size_t i = 0; i < process->module_count; i++) text_free(&process->modules[i]);
    for (size_t i = 0; i < process->stream_count; i++) free(process->streams[i]);
    for (size_t i = 0; i < process->event_count; i++) free(process->events[i]);
    for (size_t i = 0; i < process->variable_count; i++) {
        free(process->variables[i].symbol);
        heap_free(process->server->heap, process->variables[i].memory, 0);
    }
    free(process->variables);
    free(process->modules);
    free(process->streams);
    free(process->lanes);
    free(process->events);
    clock_clear(&process->host);
    clock_clear(&process->all_work);
    text_free(&process->printed);
}

void process_end(Process *process) {
    const Server *server = process->server;
    Crash crash = *(volatile Crash *)&process->mailbox->crash;
    bool exited = process->mailbox->exited;
    if (!process->greeted) process->id = server->greeted_count; // the first to come owns the planted arrays
    if (process->id == 0) server->report->last_seen = process->mailbox->last_seen;
    hazards_read_touches(process, 0);
    queue_wait(process, &process->all_work);
    check_planted_outputs(process);
    if (crash.signal && !process->crash_explained) explain_crash(process, &crash);
    // A program that gave up over a mistake had no chance to tidy up.
    bool gave_up = process->mailbox->exit_status && findings_first_error(&server->report->findings);
    if (exited && !crash.signal && !gave_up && !server->stopped) {
        report_lost_output(process);
        report_leaks(process);
    }
    free_process(process);
}
