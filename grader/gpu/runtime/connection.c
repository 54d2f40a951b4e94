// The connection to the virtual GPU: made before main, used by one thread at a time.
// It goes through syscall(), since a program's own variable named `send` or `close` takes the place of libc's function.
#include "gpu/runtime/runtime.h"
#include "gpu/server/parcel.h"
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

Mailbox *warpbook_mailbox;
Reply warpbook_state;
uint64_t warpbook_arena;
_Thread_local int warpbook_device;
_Thread_local cudaError_t warpbook_last_error;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int connection = -1;
static bool used_cuda, forked_after_use, in_callback, reminding;
static uint64_t calls_made, slept;

void warpbook_lock(void) { pthread_mutex_lock(&lock); }
void warpbook_unlock(void) { pthread_mutex_unlock(&lock); }
void warpbook_slept(uint64_t nanoseconds) { __atomic_fetch_add(&slept, nanoseconds, __ATOMIC_RELAXED); }
bool warpbook_has_slept(void) { return __atomic_load_n(&slept, __ATOMIC_RELAXED); }
bool warpbook_in_callback(void) { return in_callback; }

static _Noreturn void give_up(const char *why) {
    fflush(stdout);
    if (why) fprintf(stderr, "warpbook: %s\n", why);
    _exit(why ? 2 : 1);
}

static void exchange(const Request *request, Reply *reply) {
    ssize_t done;
    do done = syscall(SYS_sendto, connection, request, sizeof *request, MSG_NOSIGNAL, NULL, 0);
    while (done < 0 && errno == EINTR);
    if (done > 0) {
        do done = syscall(SYS_recvfrom, connection, reply, sizeof *reply, 0, NULL, NULL);
        while (done < 0 && errno == EINTR);
    }
    if (done != sizeof *reply) give_up("the program lost its connection to the virtual GPU");
    if (reply->kind == REPLY_STOP) give_up(NULL);
}

// Sends a request and does the errands that it brings, until it is done.
static Reply converse(Request *request) {
    int saved_errno = errno;
    Reply reply;
    request->slept = __atomic_exchange_n(&slept, 0, __ATOMIC_RELAXED);
    for (exchange(request, &reply); reply.kind != REPLY_DONE; exchange(&(Request){.operation = OP_RESUME}, &reply)) {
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

// Returns the new connection, or -1.
static int knock(void) {
    const char *fd = getenv(DOOR_FD_VARIABLE), *path = getenv(DOOR_PATH_VARIABLE);
    if (fd) {
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return -1;
        bool sent = parcel_send(atoi(fd), ends[1]);
        syscall(SYS_close, ends[1]);
        return sent ? ends[0] : -1;
    }
    if (!path) give_up("this program is built for the virtual GPU: start it with `warpbook run`");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int end = syscall(SYS_socket, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    return syscall(SYS_connect, end, (struct sockaddr *)&address, sizeof address) == 0 ? end : -1;
}

static void map_shared_file(int file) {
    void *mailbox = mmap(NULL, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    void *arena = mmap(NULL, ARENA_BYTES, PROT_NONE, MAP_SHARED | MAP_NORESERVE, file, ARENA_OFFSET);
    if (mailbox == MAP_FAILED || arena == MAP_FAILED) give_up("the program cannot share memory with the virtual GPU");
    madvise(arena, ARENA_BYTES, MADV_DONTDUMP);
    warpbook_mailbox = mailbox;
    warpbook_arena = AT(arena);
    syscall(SYS_close, file);
}

static int number_from(const char *variable) { return getenv(variable) ? atoi(getenv(variable)) : 0; }

static void connect_once(void) {
    if (connection >= 0) return;
    if ((connection = knock()) < 0) give_up("the program cannot reach the virtual GPU");
    map_shared_file(parcel_receive(connection, 0));
}

// The real runtime reads its environment at the first call, so a program may still set CUDA_VISIBLE_DEVICES in main.
static void start_using_cuda(void) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    used_cuda = true;
    connect_once();
    snprintf(warpbook_mailbox->text, sizeof warpbook_mailbox->text, "%s", visible ? visible : "");
    converse(&(Request){.operation = OP_HELLO,
                        .address = warpbook_arena,
                        .value = number_from("WARPBOOK_RANK"),
                        .other = number_from("WARPBOOK_NODE"),
                        .flags = visible != NULL});
}

// As on real hardware, a child may use CUDA only if its parent had not yet.
static void leave_parents_connection(void) {
    lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    syscall(SYS_close, connection);
    connection = -1;
    forked_after_use = used_cuda;
    warpbook_mailbox = NULL;
    warpbook_state = (Reply){0};
    warpbook_watch_in_flight(false);
}

static void note_exit(int status, void *unused) {
    (void)unused;
    if (!warpbook_mailbox) return;
    warpbook_mailbox->exited = true;
    warpbook_mailbox->exit_status = status;
    warpbook_capture_stack(&warpbook_mailbox->last_seen);
}

__attribute__((constructor(101))) void warpbook_start(void) {
    connect_once();
    warpbook_catch_crashes();
    pthread_atfork(NULL, NULL, leave_parents_connection);
    on_exit(note_exit, NULL);
}

void warpbook_tell(Request *request) {
    warpbook_lock();
    if (warpbook_mailbox) converse(request);
    warpbook_unlock();
}

void warpbook_tell_about(const void *symbol, Request *request) {
    warpbook_lock();
    if (!used_cuda) start_using_cuda();
    if (warpbook_mailbox && warpbook_name_symbol(symbol)) converse(request);
    warpbook_unlock();
}

// Queued work runs when a call waits for it. A host that waits for a callback in some other way makes no such call.
static void *remind_of_callbacks(void *unused) {
    for (uint64_t calls_seen = 0;;) {
        warpbook_lock();
        if (calls_seen == calls_made) converse(&(Request){.operation = OP_IDLE});
        calls_seen = calls_made;
        bool more = reminding = warpbook_state.owes_callbacks;
        warpbook_unlock();
        if (!more) return unused;
        __real_usleep(50000);
    }
}

static void deliver_outputs(const Request *request, const Reply *reply) {
    const uint8_t *next = warpbook_mailbox->window;
    for (int i = 0; i < MAX_OUTPUTS; next += reply->output_bytes[i++])
        if (request->outputs[i]) __real_memcpy(POINTER(request->outputs[i]), next, reply->output_bytes[i]);
}

static cudaError_t call_locked(Request *request, const void *symbol) {
    static uint32_t thread_count;
    static _Thread_local uint32_t thread;
    if (forked_after_use) return cudaErrorInitializationError;
    if (in_callback) return cudaErrorNotPermitted;
    if (!used_cuda && request->operation != OP_HOST_CLOCK) start_using_cuda();
    if (!thread) thread = ++thread_count;
    request->thread = thread;
    request->device = warpbook_device;
    if (symbol) {
        request->handle = AT(symbol);
        request->module = warpbook_name_symbol(symbol);
    }
    calls_made++;
    Reply reply = converse(request);
    deliver_outputs(request, &reply);
    pthread_t reminder;
    if (reply.owes_callbacks && !reminding && pthread_create(&reminder, NULL, remind_of_callbacks, NULL) == 0)
        reminding = pthread_detach(reminder) == 0;
    return (cudaError_t)reply.error;
}

cudaError_t warpbook_call(Request *request, const char *name, const void *symbol) {
    strncpy(request->name, name, sizeof request->name - 1);
    warpbook_capture_stack(&request->stack);
    if (request->operation >= OP_COPY && request->operation <= OP_COPY_FROM_SYMBOL) warpbook_find_rooms(request);
    warpbook_lock();
    cudaError_t error = call_locked(request, symbol);
    warpbook_unlock();
    if (error != cudaSuccess && error != cudaErrorNotReady) warpbook_last_error = error;
    return error;
}
