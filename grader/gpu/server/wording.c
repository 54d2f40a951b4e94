// The phrases that the runtime's findings share.
#include "base/files.h"
#include "gpu/server/calls.h"

enum { FIRST_MAPPED_ADDRESS = 1 << 16 };
#define UNSET_POINTER 0xaaaaaaaaaaaaaaaa // what the compiler puts in variables that the program does not set

Place site_place(const Server *server, Site site) { return sites_place(server->sites, site); }

char *line_text(Place place) {
    return place.line ? format("%s:%d", path_name(place.file), place.line) : format("an unknown line");
}

char *site_text(const Server *server, Site site) { return line_text(site_place(server, site)); }

static char *describe_null(const Process *process, uint64_t address) {
    const char *pointer = address ? "NULL plus an offset" : "NULL";
    if (!process->failed_bytes) return format("%s", pointer);
    OWNED char *where = site_text(process->server, process->failed_at);
    return format("%s (the allocation of %zu bytes at %s failed: the card had no room)", pointer, process->failed_bytes,
                  where);
}

char *describe_pointer(const Process *process, uint64_t address) {
    const Server *server = process->server;
    if (address < FIRST_MAPPED_ADDRESS) return describe_null(process, address);
    if (address - UNSET_POINTER < UINT32_MAX) return format("a pointer that was never set");
    const Allocation *memory = memory_at(process, address);
    bool inside = memory != NULL;
    if (!inside && !heap_is_device_address(address)) return format("ordinary host memory");
    if (!inside) memory = heap_nearest(server->heap, process->id, address);
    if (!memory) return format("a device address that is in no allocation");
    if (memory->owner != process->id) return format("device memory of another process");
    OWNED char *name = heap_describe(server->heap, memory);
    if (!inside && address < memory->address) return format("an address before the start of %s", name);
    if (!inside) return format("an address past the end of %s", name);
    const char *kind = memory->kind == MEMORY_PINNED    ? "pinned host"
                       : memory->kind == MEMORY_MANAGED ? "managed"
                                                        : "device";
    if (!memory->freed) return format("%s memory (%s)", kind, name);
    OWNED char *where = site_text(server, (Site)memory->freed_at);
    return format("%s, which was freed at %s", name, where);
}

static Finding *blame_list(Server *server, const char *kind, Site site, Text *message, const char *pattern,
                           va_list arguments) {
    text_add_list(message, pattern, arguments);
    Finding *finding = findings_add(&server->report->findings, kind, SEVERITY_ERROR, site_place(server, site), "%s",
                                    text_string(message));
    text_free(message);
    return finding;
}

Finding *blame(Server *server, const char *kind, Site site, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    Finding *finding = blame_list(server, kind, site, &(Text){0}, pattern, arguments);
    va_end(arguments);
    return finding;
}

void blame_also(Server *server, Finding *finding, Site other) {
    if (finding) finding->other = site_place(server, other);
}

cudaError_t refuse(ApiCall *call, cudaError_t error, const char *pattern, ...) {
    Text message = {0};
    text_add(&message, "%s was refused: ", call->log.kind == CALL_LAUNCH ? "The launch" : call->log.name);
    va_list arguments;
    va_start(arguments, pattern);
    blame_list(call->server, call->mistake, call->site, &message, pattern, arguments);
    va_end(arguments);
    if (call->log.kind == CALL_LAUNCH || call->log.kind == CALL_COPY || call->log.kind == CALL_SET)
        call->process->excused = true;
    return error;
}
