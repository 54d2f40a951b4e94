#include "gpu/runtime/conversation.h"
#include "gpu/runtime/connection.h"
#include "gpu/runtime/errands.h"
#include "gpu/runtime/watched.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

Reply warpbook_state;

static bool used_cuda, forked_after_use, in_callback;
static uint64_t slept;

void warpbook_slept(uint64_t nanoseconds) { __atomic_fetch_add(&slept, nanoseconds, __ATOMIC_RELAXED); }
bool warpbook_has_slept(void) { return __atomic_load_n(&slept, __ATOMIC_RELAXED); }
bool warpbook_in_callback(void) { return in_callback; }
bool warpbook_forked_after_use(void) { return forked_after_use; }

Reply warpbook_converse(Request *request) {
    int saved_errno = errno;
    Reply reply;
    request->slept = __atomic_exchange_n(&slept, 0, __ATOMIC_RELAXED);
    for (warpbook_exchange(request, &reply); reply.kind != REPLY_DONE;
         warpbook_exchange(&(Request){.code = REQUEST_RESUME}, &reply)) {
        in_callback = reply.kind == ERRAND_CALLBACK;
        warpbook_watch_in_flight(in_callback);
        warpbook_do_errand(&reply);
        in_callback = false;
    }
    warpbook_state = reply;
    warpbook_watch_in_flight(reply.in_flight || in_callback);
    errno = saved_errno;
    return reply;
}

void warpbook_tell(Request *request) {
    warpbook_lock();
    if (warpbook_mailbox) warpbook_converse(request);
    warpbook_unlock();
}

static int number_from(const char *variable) { return getenv(variable) ? atoi(getenv(variable)) : 0; }

// The real runtime reads its environment at the first call, so a program may still set CUDA_VISIBLE_DEVICES in main.
void warpbook_start_using_cuda(void) {
    if (used_cuda) return;
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    used_cuda = true;
    warpbook_connect();
    snprintf(warpbook_mailbox->text, sizeof warpbook_mailbox->text, "%s", visible ? visible : "");
    warpbook_converse(&(Request){.code = REQUEST_HELLO,
                                 .address = warpbook_arena,
                                 .value = number_from("WARPBOOK_RANK"),
                                 .other = number_from("WARPBOOK_NODE"),
                                 .flags = visible != NULL});
}

void warpbook_leave_parent(void) {
    warpbook_disconnect();
    forked_after_use = used_cuda;
    warpbook_state = (Reply){0};
    warpbook_watch_in_flight(false);
}
