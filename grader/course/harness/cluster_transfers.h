// What cluster_calls.c tells cluster_transfers.c and cluster_names.c. Mistakes go on the board.
#pragma once
#include "course/harness/cluster.h"
#include <mpi.h>

typedef struct {
    char *start;
    size_t bytes;
} Span;

void warpbook_note_misuse(Misuse misuse, uint64_t address);
void warpbook_note_gathered(Span piece, int piece_count);

// The memory that a send or receive uses. It is empty, and so goes unchecked, if the type has gaps.
Span warpbook_span(const void *buffer, int count, MPI_Datatype type, int peer);
void warpbook_check_apart(Span a, Span b);
// No unfinished transfer may use the span, unless both only send.
void warpbook_check_unused(Span span, bool receives);

// These go around a call that starts a transfer. The first returns the buffer to give MPI, or NULL for the program's.
void *warpbook_begin_transfer(Span span, bool receives);
void warpbook_transfer_began(MPI_Request *request);
// The program has learned that a transfer is over, and keeps its request.
void warpbook_transfer_is_over(MPI_Request request);

// These go around a call that may finish transfers or, with `abandoned`, that gives them up.
void warpbook_before_wait(int count, const MPI_Request *requests);
int warpbook_after_wait(int result, const MPI_Request *requests, bool abandoned);
void warpbook_check_all_finished(void);
