// The MPI calls that may wait, or that ask about nodes. By MPI's profiling interface, the program's MPI_Send is the
// one here, and Open MPI's own is PMPI_Send.
#include "course/harness/cluster_transfers.h"
#include <mpi.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { POLL_MICROSECONDS = 200 };

#define ENTER(direction, peer) warpbook_enter(__func__, direction, peer, __builtin_return_address(0))
#define NOTE(direction, peer) warpbook_note_call(__func__, direction, peer, __builtin_return_address(0))

static RankStatus *self(void) { return &warpbook_board->ranks[warpbook_rank]; }
static const Seat *seat(void) { return &warpbook_board->seats[warpbook_rank]; }

// Does what MPI's default handler would, but tells the judge.
static void end_on_error(MPI_Comm *comm, int *error, ...) {
    (void)comm;
    va_list rest;
    va_start(rest, error);
    warpbook_note_failed_call(va_arg(rest, const char *)); // Open MPI adds the name of the call.
    va_end(rest);
    char text[MPI_MAX_ERROR_STRING];
    int length;
    PMPI_Error_string(*error, text, &length);
    snprintf(self()->error, sizeof self()->error, "%.100s", text);
    exit(EXIT_FAILURE);
}

// The waiting here is for mpirun, not for other ranks' calls, so it does not count as being in a call.
static int start(int *argc, char ***argv, int required, int *provided) {
    if (self()->initialized) {
        self()->started_again = true;
        exit(EXIT_FAILURE);
    }
    warpbook_backs_off = true;
    int result = PMPI_Init_thread(argc, argv, required, provided);
    warpbook_backs_off = false;
    warpbook_count_polls();
    MPI_Errhandler handler;
    PMPI_Comm_create_errhandler(end_on_error, &handler);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    PMPI_Errhandler_free(&handler);
    PMPI_Info_set(MPI_INFO_ENV, "host", seat()->host);
    self()->initialized = true;
    return result;
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
    NOTE("", NO_RANK);
    return start(argc, argv, required, provided);
}

int MPI_Init(int *argc, char ***argv) {
    int provided;
    NOTE("", NO_RANK);
    return start(argc, argv, MPI_THREAD_SINGLE, &provided);
}

static bool all_finalizing(void) {
    for (int rank = 0; rank < warpbook_board->rank_count; rank++)
        if (!__atomic_load_n(&warpbook_board->ranks[rank].finalizing, __ATOMIC_SEQ_CST)) return false;
    return true;
}

// Waits for the others by probing for what nobody sends. A barrier could pair up with one of the program's.
int MPI_Finalize(void) {
    __atomic_store_n(&self()->finalizing, true, __ATOMIC_SEQ_CST);
    ENTER("", NO_RANK);
    if (!self()->finalize_address) self()->finalize_address = self()->address;
    warpbook_check_all_finished();
    for (int found; !all_finalizing();) PMPI_Iprobe(0, 32767, MPI_COMM_SELF, &found, MPI_STATUS_IGNORE);
    warpbook_leave(MPI_SUCCESS);
    warpbook_backs_off = true;
    int result = PMPI_Finalize();
    warpbook_backs_off = false;
    return result;
}

int MPI_Abort(MPI_Comm comm, int status) {
    (void)comm;
    ENTER("", NO_RANK);
    exit(status);
}

int MPI_Get_processor_name(char *name, int *length) {
    *length = snprintf(name, MPI_MAX_PROCESSOR_NAME, "%s", seat()->host);
    return MPI_SUCCESS;
}

// What really shares this machine is split again, by the node that each rank poses on.
int MPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *part) {
    ENTER("", NO_RANK);
    int result = PMPI_Comm_split_type(comm, type, key, info, part);
    if (result == MPI_SUCCESS && *part != MPI_COMM_NULL && type != OMPI_COMM_TYPE_CLUSTER) {
        MPI_Comm machine = *part;
        result = PMPI_Comm_split(machine, seat()->node, 0, part);
        PMPI_Comm_free(&machine);
    }
    return warpbook_leave(result);
}

static int named(int peer, MPI_Comm comm) { return comm == MPI_COMM_WORLD ? peer : NO_RANK; }

#define SENDS(name, real)                                                                                \
    int MPI_##name(const void *buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm) { \
        ENTER("to", named(peer, comm));                                                                  \
        warpbook_check_unused(warpbook_span(buffer, count, type, peer), false);                          \
        return warpbook_leave((real)(buffer, count, type, peer, tag, comm));                             \
    }
SENDS(Send, warpbook_board->buffers_nothing ? PMPI_Ssend : PMPI_Send)
SENDS(Ssend, PMPI_Ssend)
SENDS(Rsend, PMPI_Rsend)
SENDS(Bsend, PMPI_Bsend)

int MPI_Recv(void *buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm, MPI_Status *status) {
    ENTER("from", named(peer, comm));
    warpbook_check_unused(warpbook_span(buffer, count, type, peer), true);
    return warpbook_leave(PMPI_Recv(buffer, count, type, peer, tag, comm, status));
}

int MPI_Sendrecv(const void *sent, int sent_count, MPI_Datatype sent_type, int to, int sent_tag, void *received,
                 int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Status *status) {
    ENTER("", NO_RANK);
    warpbook_check_apart(warpbook_span(sent, sent_count, sent_type, to), warpbook_span(received, count, type, from));
    return warpbook_leave(
        PMPI_Sendrecv(sent, sent_count, sent_type, to, sent_tag, received, count, type, from, tag, comm, status));
}

#define STARTS(name, real, Buffer, receives)                                                      \
    int MPI_##name(Buffer buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm, \
                   MPI_Request *request) {                                                        \
        NOTE(receives ? "from" : "to", named(peer, comm));                                        \
        void *copy = warpbook_begin_transfer(warpbook_span(buffer, count, type, peer), receives); \
        int result = (real)(copy ? copy : buffer, count, type, peer, tag, comm, request);         \
        if (result == MPI_SUCCESS) warpbook_transfer_began(request);                              \
        return result;                                                                            \
    }
STARTS(Isend, warpbook_board->buffers_nothing ? PMPI_Issend : PMPI_Isend, const void *, false)
STARTS(Issend, PMPI_Issend, const void *, false)
STARTS(Irsend, PMPI_Irsend, const void *, false)
STARTS(Ibsend, PMPI_Ibsend, const void *, false)
STARTS(Irecv, PMPI_Irecv, void *, true)

int MPI_Request_free(MPI_Request *request) {
    warpbook_before_wait(1, request);
    return warpbook_after_wait(PMPI_Request_free(request), request, true);
}

static void note_sizes(int64_t *bytes, const int *counts, MPI_Datatype type) {
    int size = 0;
    PMPI_Type_size(type, &size);
    for (int peer = 0; peer < warpbook_board->rank_count; peer++) bytes[peer] = (int64_t)counts[peer] * size;
}

int MPI_Alltoallv(const void *sent, const int *sent_counts, const int *sent_starts, MPI_Datatype sent_type,
                  void *received, const int *counts, const int *starts, MPI_Datatype type, MPI_Comm comm) {
    ENTER("", NO_RANK);
    if (comm == MPI_COMM_WORLD && sent != MPI_IN_PLACE && sent_counts && counts) {
        AllToAll *noted = &self()->all_to_all;
        note_sizes(noted->sent_bytes, sent_counts, sent_type);
        note_sizes(noted->expected_bytes, counts, type);
        noted->address = self()->address;
        noted->number++;
    }
    return warpbook_leave(
        PMPI_Alltoallv(sent, sent_counts, sent_starts, sent_type, received, counts, starts, type, comm));
}

// A program that polls in a loop of its own should not spin either.
static int after_poll(int result, bool found) {
    if (!found) warpbook_nap(POLL_MICROSECONDS);
    return result;
}

int MPI_Allgather(const void *sent, int sent_count, MPI_Datatype sent_type, void *received, int count,
                  MPI_Datatype type, MPI_Comm comm) {
    ENTER("", NO_RANK);
    int ranks, result = PMPI_Allgather(sent, sent_count, sent_type, received, count, type, comm);
    if (result == MPI_SUCCESS && PMPI_Comm_size(comm, &ranks) == MPI_SUCCESS)
        warpbook_note_gathered(warpbook_span(received, count, type, NO_RANK), ranks);
    return warpbook_leave(result);
}

#define WAITS(name, parameters, arguments)            \
    int MPI_##name parameters {                       \
        ENTER("", NO_RANK);                           \
        return warpbook_leave(PMPI_##name arguments); \
    }
#define WAITS_FOR_PEER(name, direction, parameters, arguments) \
    int MPI_##name parameters {                                \
        ENTER(direction, named(peer, c));                      \
        return warpbook_leave(PMPI_##name arguments);          \
    }
#define FINISHES(name, count, found, parameters, arguments)                                \
    int MPI_##name parameters {                                                            \
        ENTER("", NO_RANK);                                                                \
        warpbook_before_wait(count, q);                                                    \
        int result = warpbook_leave(warpbook_after_wait(PMPI_##name arguments, q, false)); \
        return after_poll(result, found);                                                  \
    }

int MPI_Iprobe(int peer, int tag, MPI_Comm comm, int *found, MPI_Status *status) {
    ENTER("from", named(peer, comm));
    int result = warpbook_leave(PMPI_Iprobe(peer, tag, comm, found, status));
    return after_poll(result, *found);
}

int MPI_Improbe(int peer, int tag, MPI_Comm comm, int *found, MPI_Message *message, MPI_Status *status) {
    ENTER("from", named(peer, comm));
    int result = warpbook_leave(PMPI_Improbe(peer, tag, comm, found, message, status));
    return after_poll(result, *found);
}

int MPI_Request_get_status(MPI_Request request, int *found, MPI_Status *status) {
    ENTER("", NO_RANK);
    int result = PMPI_Request_get_status(request, found, status);
    if (result == MPI_SUCCESS && *found) warpbook_transfer_is_over(request);
    return after_poll(warpbook_leave(result), *found);
}

// Parameters that many calls share: what is sent, and what is received.
#define SENT const void *s, int sn, MPI_Datatype st
#define SENT_PARTS const void *s, const int *sn, const int *sd, MPI_Datatype st
#define RECEIVED void *r, int rn, MPI_Datatype rt
#define RECEIVED_PARTS void *r, const int *rn, const int *rd, MPI_Datatype rt
#define REDUCED const void *s, void *r, int n, MPI_Datatype t, MPI_Op op

// clang-format off
WAITS_FOR_PEER(Probe, "from", (int peer, int tag, MPI_Comm c, MPI_Status *u), (peer, tag, c, u))
WAITS_FOR_PEER(Mprobe, "from", (int peer, int tag, MPI_Comm c, MPI_Message *m, MPI_Status *u), (peer, tag, c, m, u))
WAITS(Mrecv, (RECEIVED, MPI_Message *m, MPI_Status *u), (r, rn, rt, m, u))
WAITS(Sendrecv_replace, (RECEIVED, int to, int stag, int from, int rtag, MPI_Comm c, MPI_Status *u),
      (r, rn, rt, to, stag, from, rtag, c, u))
WAITS(Buffer_detach, (void *buffer, int *size), (buffer, size))
FINISHES(Wait, 1, true, (MPI_Request *q, MPI_Status *u), (q, u))
FINISHES(Waitall, n, true, (int n, MPI_Request *q, MPI_Status *u), (n, q, u))
FINISHES(Waitany, n, true, (int n, MPI_Request *q, int *which, MPI_Status *u), (n, q, which, u))
FINISHES(Waitsome, n, true, (int n, MPI_Request *q, int *found, int *which, MPI_Status *u), (n, q, found, which, u))
FINISHES(Test, 1, *found, (MPI_Request *q, int *found, MPI_Status *u), (q, found, u))
FINISHES(Testall, n, *found, (int n, MPI_Request *q, int *found, MPI_Status *u), (n, q, found, u))
FINISHES(Testany, n, *found, (int n, MPI_Request *q, int *which, int *found, MPI_Status *u), (n, q, which, found, u))
FINISHES(Testsome, n, *found, (int n, MPI_Request *q, int *found, int *which, MPI_Status *u), (n, q, found, which, u))
WAITS(Barrier, (MPI_Comm c), (c))
WAITS(Bcast, (RECEIVED, int root, MPI_Comm c), (r, rn, rt, root, c))
WAITS(Gather, (SENT, RECEIVED, int root, MPI_Comm c), (s, sn, st, r, rn, rt, root, c))
WAITS(Gatherv, (SENT, RECEIVED_PARTS, int root, MPI_Comm c), (s, sn, st, r, rn, rd, rt, root, c))
WAITS(Scatter, (SENT, RECEIVED, int root, MPI_Comm c), (s, sn, st, r, rn, rt, root, c))
WAITS(Scatterv, (SENT_PARTS, RECEIVED, int root, MPI_Comm c), (s, sn, sd, st, r, rn, rt, root, c))
WAITS(Allgatherv, (SENT, RECEIVED_PARTS, MPI_Comm c), (s, sn, st, r, rn, rd, rt, c))
WAITS(Alltoall, (SENT, RECEIVED, MPI_Comm c), (s, sn, st, r, rn, rt, c))
WAITS(Alltoallw, (const void *s, const int *sn, const int *sd, const MPI_Datatype *st, void *r, const int *rn,
                  const int *rd, const MPI_Datatype *rt, MPI_Comm c), (s, sn, sd, st, r, rn, rd, rt, c))
WAITS(Reduce, (REDUCED, int root, MPI_Comm c), (s, r, n, t, op, root, c))
WAITS(Allreduce, (REDUCED, MPI_Comm c), (s, r, n, t, op, c))
WAITS(Scan, (REDUCED, MPI_Comm c), (s, r, n, t, op, c))
WAITS(Exscan, (REDUCED, MPI_Comm c), (s, r, n, t, op, c))
WAITS(Reduce_scatter_block, (REDUCED, MPI_Comm c), (s, r, n, t, op, c))
WAITS(Reduce_scatter, (const void *s, void *r, const int *n, MPI_Datatype t, MPI_Op op, MPI_Comm c), (s, r, n, t, op, c))
WAITS(Comm_split, (MPI_Comm c, int colour, int key, MPI_Comm *made), (c, colour, key, made))
WAITS(Comm_dup, (MPI_Comm c, MPI_Comm *made), (c, made))
WAITS(Comm_create, (MPI_Comm c, MPI_Group g, MPI_Comm *made), (c, g, made))
WAITS(Comm_create_group, (MPI_Comm c, MPI_Group g, int tag, MPI_Comm *made), (c, g, tag, made))
WAITS(Cart_create, (MPI_Comm c, int n, const int *sizes, const int *periodic, int reorder, MPI_Comm *made),
      (c, n, sizes, periodic, reorder, made))
WAITS(Cart_sub, (MPI_Comm c, const int *kept, MPI_Comm *made), (c, kept, made))
WAITS(Win_create, (void *p, MPI_Aint n, int unit, MPI_Info i, MPI_Comm c, MPI_Win *w), (p, n, unit, i, c, w))
WAITS(Win_allocate, (MPI_Aint n, int unit, MPI_Info i, MPI_Comm c, void *p, MPI_Win *w), (n, unit, i, c, p, w))
WAITS(Win_allocate_shared, (MPI_Aint n, int unit, MPI_Info i, MPI_Comm c, void *p, MPI_Win *w), (n, unit, i, c, p, w))
WAITS(Win_free, (MPI_Win *w), (w))
// clang-format on
