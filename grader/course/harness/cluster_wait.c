// How ranks wait, and how they find that they are deadlocked, with no clock involved.
//
// A rank that waits in Open MPI polls, and calls sched_yield after each poll that finds nothing. Here that call puts it
// to sleep until every rank that is in an MPI call has found nothing too: that is one round. Entering or leaving a
// call, and a poll that moves data, start the count of rounds again. So waiting takes the same number of polls however
// busy the machine is, and if many rounds go by with no rank outside MPI, none will ever leave it.
#undef _GNU_SOURCE
#define _GNU_SOURCE
#include "course/harness/cluster.h"
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ROUNDS_BEFORE_SLEEP = 16, // while some rank runs its own code: its next call will wake the others
    ROUNDS_BEFORE_DEADLOCK = 256,
    MAX_FRAMES = 32,
    NAP_MICROSECONDS = 200,
};

_Thread_local bool warpbook_backs_off;

static RankStatus *self;
static pid_t own_process;
static uintptr_t load_bias;
static _Thread_local int depth;      // of MPI calls
static _Thread_local unsigned polls; // since the last one that found nothing

static void lock(void) { pthread_mutex_lock(&warpbook_board->lock); }
static void unlock(void) { pthread_mutex_unlock(&warpbook_board->lock); }

static int ranks_in(RankState state) {
    int count = 0;
    for (int rank = 0; rank < warpbook_board->rank_count; rank++)
        count += warpbook_board->ranks[rank].state == (int32_t)state;
    return count;
}

static void await_change(void) {
    if (!warpbook_board->stuck) pthread_cond_wait(&warpbook_board->changed, &warpbook_board->lock);
    if (!warpbook_board->stuck) return;
    unlock();
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

static void start_round(void) {
    for (int rank = 0; rank < warpbook_board->rank_count; rank++)
        if (warpbook_board->ranks[rank].state == RANK_IDLE) warpbook_board->ranks[rank].state = RANK_CALLING;
    pthread_cond_broadcast(&warpbook_board->changed);
}

// A return address may belong to the next line.
uint64_t warpbook_call_address(const void *return_address) { return (uintptr_t)return_address - 1 - load_bias; }

static bool some_run(void) { return ranks_in(RANK_RUNNING) + ranks_in(RANK_UNBORN) > 0; }

// Lets the next rank that is ready run. Returns whether there was one.
static bool give_turn(void) {
    for (int i = 0; i < warpbook_board->rank_count; i++) {
        int rank = (warpbook_board->next_turn + i) % warpbook_board->rank_count;
        if (warpbook_board->ranks[rank].state != RANK_READY) continue;
        warpbook_board->ranks[rank].state = RANK_RUNNING;
        warpbook_board->next_turn = rank + 1;
        return true;
    }
    return false;
}

// Every change of state may be what another rank waits for.
// A turn is given only when no other rank can move, so that turns come in the same order on every run.
static void become(RankState state) {
    self->state = state;
    warpbook_board->quiet_rounds = 0;
    if (!some_run() && ranks_in(RANK_CALLING) + ranks_in(RANK_IDLE) == 0) give_turn();
    start_round();
}

static void end_round(void) {
    if (warpbook_board->quiet_rounds >= ROUNDS_BEFORE_SLEEP) {
        if (some_run()) return;
        if (give_turn()) warpbook_board->quiet_rounds = 0;
    }
    if (++warpbook_board->quiet_rounds > ROUNDS_BEFORE_DEADLOCK) warpbook_board->stuck = true;
    start_round();
}

static void sit_out_round(void) {
    if (polls > 1) become(RANK_CALLING);
    polls = 0;
    self->state = RANK_IDLE;
    if (ranks_in(RANK_CALLING) == 0) end_round();
    while (self->state == RANK_IDLE || warpbook_board->stuck) await_change();
}

static int count_poll(void) {
    polls++;
    return 0;
}

// The function is in a library that Open MPI links, and the program does not.
void warpbook_count_polls(void) {
    int (*call_on_each_poll)(int (*)(void)) = (int (*)(int (*)(void)))dlsym(RTLD_DEFAULT, "opal_progress_register");
    if (call_on_each_poll) call_on_each_poll(count_poll);
}

void warpbook_nap(long microseconds) {
    ppoll(NULL, 0, &(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000}, NULL);
}

// Outside the calls that cluster_calls.c knows, nothing says when the wait ends, so the rank counts as running.
int sched_yield(void) {
    if (!self) return 0;
    lock();
    if (depth > 0) {
        sit_out_round();
    } else {
        give_turn();
        become(self->state == RANK_IDLE ? RANK_CALLING : self->state);
    }
    unlock();
    if (depth == 0) warpbook_nap(NAP_MICROSECONDS);
    return 0;
}

// Open MPI waits for mpirun in a loop of short sleeps. On a busy machine those would add up to real CPU time.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library uses a reserved one.
int usleep(useconds_t microseconds) {
    static _Thread_local long waited;
    long nap = warpbook_backs_off && waited / 16 > microseconds ? waited / 16 : microseconds;
    waited = warpbook_backs_off ? waited + nap : 0;
    warpbook_nap(nap);
    return 0;
}

void warpbook_note_call(const char *call, const char *direction, int peer, const void *return_address) {
    snprintf(self->call, sizeof self->call, "%s", call);
    self->peer[0] = '\0';
    if (peer >= 0) snprintf(self->peer, sizeof self->peer, "%s rank %d", direction, peer);
    self->address = warpbook_call_address(return_address);
}

void warpbook_note_failed_call(const char *call) {
    extern const char __executable_start[], __etext[];
    void *frames[MAX_FRAMES], *caller = NULL;
    int count = backtrace(frames, MAX_FRAMES);
    bool past_mpi = false;
    for (int i = 0; i < count; i++) {
        bool own = (char *)frames[i] >= __executable_start && (char *)frames[i] < __etext;
        if (warpbook_call_address(frames[i]) == self->address) return; // It is the call last noted.
        if (own && past_mpi && !caller) caller = frames[i];
        past_mpi |= !own;
    }
    if (caller) warpbook_note_call(call, "", NO_RANK, caller);
}

void warpbook_enter(const char *call, const char *direction, int peer, const void *return_address) {
    if (depth++ > 0) return;
    warpbook_note_call(call, direction, peer, return_address);
    lock();
    become(RANK_CALLING);
    unlock();
}

int warpbook_leave(int result) {
    if (--depth > 0) return result;
    lock();
    become(warpbook_board->takes_turns && self->initialized && !self->finalizing ? RANK_READY : RANK_RUNNING);
    while (self->state == RANK_READY) await_change();
    unlock();
    return result;
}

// mpirun kills the other ranks as soon as one fails. Staying until they have gone as far as they can makes the report
// the same on every run.
static void outlast_the_others(int status, void *unused) {
    (void)unused;
    if (getpid() != own_process) return;
    fflush(stdout);
    lock();
    self->exit_status = status;
    become(RANK_ENDED);
    while (ranks_in(RANK_ENDED) < warpbook_board->rank_count) await_change();
    unlock();
}

static int note_load_bias(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    load_bias = program->dlpi_addr;
    return 1; // The program itself comes first.
}

__attribute__((constructor(102))) static void join_cluster(void) {
    const char *path = getenv(BOARD_VARIABLE), *rank = getenv("OMPI_COMM_WORLD_RANK");
    int fd = path && rank ? open(path, O_RDWR) : -1;
    warpbook_board = mmap(NULL, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (warpbook_board == MAP_FAILED || !rank) {
        fputs("This program is a rank of a virtual cluster: only the judge can start it.\n", stderr);
        _exit(125);
    }
    close(fd);
    warpbook_rank = atoi(rank);
    own_process = getpid();
    dl_iterate_phdr(note_load_bias, NULL);
    warpbook_take_seat(path);
    on_exit(outlast_the_others, NULL);
    self = &warpbook_board->ranks[warpbook_rank];
    lock();
    become(RANK_RUNNING);
    unlock();
}
