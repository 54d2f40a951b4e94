// Lets processes in, and passes their requests and the replies over their sockets.
#include "gpu/server/parcel.h"
#include "gpu/server/state.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

_Static_assert(sizeof(Mailbox) <= ARENA_OFFSET, "the mailbox must end before the arena starts");
#define SHARED_BYTES (ARENA_OFFSET + ARENA_BYTES)

static Place find_place(void *server, const Allocation *allocation, uint64_t site) {
    (void)allocation;
    return site_place(server, (Site)site);
}

static void plant(Server *server, PlantedArray *array) {
    Block *block = allocate(1, sizeof *block);
    block->planted = array;
    Allocation wanted = {.size = array->size,
                         .element_size = array->element_size,
                         .read_only = array->read_only,
                         .written = !array->unwritten,
                         .storage = array->bytes,
                         .user = block};
    snprintf(wanted.name, sizeof wanted.name, "%s", array->name ? array->name : "");
    const Allocation *memory = heap_allocate(server->heap, &wanted);
    if (!memory) die("the virtual GPU has no room for the array %s", wanted.name);
    array->address = memory->address;
    server->used_bytes[0][0] += array->size;
}

Server *server_create(const VgpuSetup *setup, VgpuReport *report) {
    Server *server = allocate(1, sizeof *server);
    server->setup = setup;
    server->profile = setup->profile ? setup->profile : profile_find(NULL);
    server->report = report;
    server->heap = heap_create(setup->memory_limit, find_place, server);
    server->sites = sites_create(setup->program, setup->sandbox);
    for (size_t i = 0; i < setup->array_count; i++) plant(server, &setup->arrays[i]);
    return server;
}

// A process that does not read its replies has broken the protocol, and is not waited for.
static bool send_reply(const Process *process, const Reply *reply) {
    return send(process->socket, reply, sizeof *reply, MSG_NOSIGNAL | MSG_DONTWAIT) == sizeof *reply;
}

static bool receive_request(const Process *process, Request *request) {
    return recv(process->socket, request, sizeof *request, MSG_DONTWAIT | MSG_TRUNC) == sizeof *request;
}

static bool send_errand(Process *process, const Reply *what) {
    if (!send_reply(process, what)) return false;
    struct pollfd waited[] = {{.fd = process->socket, .events = POLLIN},
                              {.fd = process->server->control, .events = POLLIN}};
    while (poll(waited, COUNT_OF(waited), -1) < 0 && errno == EINTR) continue;
    Request request;
    return receive_request(process, &request) && request.operation == OP_RESUME;
}

// The seals keep the process from shrinking the file, which would make our own accesses fault.
static void *map_new_file(int *file) {
    *file = memfd_create("warpbook", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (*file < 0) return MAP_FAILED;
    void *shared = MAP_FAILED;
    if (ftruncate(*file, SHARED_BYTES) == 0 &&
        fcntl(*file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0)
        shared = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, *file, 0);
    if (shared == MAP_FAILED) close(*file);
    else madvise(shared, SHARED_BYTES, MADV_DONTDUMP);
    return shared;
}

Process *process_admit(Server *server, int socket) {
    if (server->process_count == MAX_PROCESSES) return NULL;
    int file;
    uint8_t *shared = map_new_file(&file);
    if (shared == MAP_FAILED) {
        snprintf(server->report->broken, sizeof server->report->broken,
                 "it cannot reserve addresses to share with the program (%s); is there a `ulimit -v` or `ulimit -f`?",
                 strerror(errno));
        return NULL;
    }
    Process *process = server->processes[server->process_count++] = allocate(1, sizeof *process);
    process->server = server;
    process->socket = socket;
    process->file = file;
    process->send_errand = send_errand;
    process->mailbox = (Mailbox *)shared;
    process->arena = shared + ARENA_OFFSET;
    process->id = -1;
    return process;
}

static void dismiss(Server *server, int index) {
    Process *process = server->processes[index];
    close(process->socket);
    process->gone = true;
    process_end(process);
    munmap(process->mailbox, SHARED_BYTES);
    close(process->file);
    free(process);
    server->processes[index] = server->processes[--server->process_count];
}

static void open_door(Server *server, int door) {
    int socket =
        server->setup->socket_path ? accept4(door, NULL, NULL, SOCK_CLOEXEC) : parcel_receive(door, MSG_DONTWAIT);
    if (socket < 0) return;
    fcntl(socket, F_SETFL, O_NONBLOCK);
    Process *process = process_admit(server, socket);
    if (!process) close(socket);
    else if (!parcel_send(socket, process->file)) dismiss(server, server->process_count - 1);
}

static bool serve_request(Process *process) {
    Request request;
    if (!receive_request(process, &request)) return false;
    Reply reply = process_answer(process, &request);
    return !process->gone && send_reply(process, &reply) && reply.kind != REPLY_STOP;
}

void server_serve(Server *server, int door, int control) {
    enum { CONTROL, DOOR, FIRST_PROCESS };
    struct pollfd waited[FIRST_PROCESS + MAX_PROCESSES] = {{.fd = control, .events = POLLIN},
                                                           {.fd = door, .events = POLLIN}};
    server->control = control;
    while (!waited[CONTROL].revents) {
        int count = server->process_count;
        for (int i = 0; i < count; i++)
            waited[FIRST_PROCESS + i] = (struct pollfd){.fd = server->processes[i]->socket, .events = POLLIN};
        if (poll(waited, FIRST_PROCESS + count, -1) < 0) continue;
        for (int i = count - 1; i >= 0; i--)
            if (waited[FIRST_PROCESS + i].revents && !serve_request(server->processes[i])) dismiss(server, i);
        if (waited[DOOR].revents & POLLHUP) waited[DOOR].fd = -1;
        else if (waited[DOOR].revents) open_door(server, door);
    }
}

void server_finish(Server *server) {
    VgpuReport *report = server->report;
    while (server->process_count) dismiss(server, 0);
    for (size_t i = 0; i < server->call_site_count; i++)
        report->calls[i].place = site_place(server, server->call_sites[i]);
    if (report->bytes_seen_by_host && server->setup->array_count)
        report->first_seen_by_host = site_place(server, server->first_shown_at);
}

void server_destroy(Server *server) {
    for (size_t i = 0; heap_at(server->heap, i); i++) free(heap_at(server->heap, i)->user);
    heap_destroy(server->heap);
    sites_destroy(server->sites);
    free(server->call_sites);
    free(server);
}
