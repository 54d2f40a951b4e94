#include "gpu/server/serve.h"
#include "gpu/protocol/parcel.h"
#include "gpu/server/dispatch.h"
#include "gpu/server/lifetime.h"
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

static void open_door(Server *server, int door, int control) {
    int socket =
        server->setup->socket_path ? accept4(door, NULL, NULL, SOCK_CLOEXEC) : parcel_receive(door, MSG_DONTWAIT);
    if (socket < 0) return;
    fcntl(socket, F_SETFL, O_NONBLOCK);
    Process *process = process_admit(server, socket, control);
    if (!process) close(socket);
    else if (!parcel_send(socket, process->link.file)) process_dismiss(server, server->process_count - 1);
}

static bool serve_request(Process *process) {
    Request request;
    if (!link_receive(&process->link, &request)) return false;
    Reply reply = process_answer(process, &request);
    return !process->link.gone && link_reply(&process->link, &reply) && reply.kind != REPLY_STOP;
}

void server_serve(Server *server, int door, int control) {
    enum { CONTROL, DOOR, FIRST_PROCESS };
    struct pollfd waited[FIRST_PROCESS + MAX_PROCESSES] = {{.fd = control, .events = POLLIN},
                                                           {.fd = door, .events = POLLIN}};
    while (!waited[CONTROL].revents) {
        int count = server->process_count;
        for (int i = 0; i < count; i++)
            waited[FIRST_PROCESS + i] = (struct pollfd){.fd = server->processes[i]->link.socket, .events = POLLIN};
        if (poll(waited, FIRST_PROCESS + count, -1) < 0) continue;
        for (int i = count - 1; i >= 0; i--)
            if (waited[FIRST_PROCESS + i].revents && !serve_request(server->processes[i])) process_dismiss(server, i);
        if (waited[DOOR].revents & POLLHUP) waited[DOOR].fd = -1;
        else if (waited[DOOR].revents) open_door(server, door, control);
    }
}

void server_finish(Server *server) {
    VgpuReport *report = server->report;
    while (server->process_count) process_dismiss(server, 0);
    for (size_t i = 0; i < server->call_site_count; i++)
        report->calls[i].place = site_place(server, server->call_sites[i]);
    if (report->bytes_seen_by_host && server->setup->array_count)
        report->first_seen_by_host = site_place(server, server->first_shown_at);
}
