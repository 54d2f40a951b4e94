// Sends and receives that the program starts, and finishes later. On one machine a careless one mostly works, so each
// goes through a buffer of ours: data arrives only when the program waits for it, and a mistake shows on every run.
#include "course/harness/cluster_transfers.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_PENDING = 1024 }; // Those beyond go unchecked.

typedef struct {
    MPI_Request request;
    Span span;
    bool receives;
    bool is_over;     // and only its request is left
    char *copy;       // what MPI was given in place of the span; NULL if that is empty
    uint64_t address; // of the call that started it
    int place;        // in the array of requests that is being waited for, or -1
} Transfer;

static Transfer pending[MAX_PENDING];
static int pending_count;

static RankStatus *self(void) { return &warpbook_board->ranks[warpbook_rank]; }

void warpbook_note_misuse(Misuse misuse, uint64_t address) {
    if (self()->misuse) return;
    self()->misuse = misuse;
    self()->misuse_address = address;
}

Span warpbook_span(const void *buffer, int count, MPI_Datatype type, int peer) {
    int size = 0;
    MPI_Aint start = 0, extent = 0, true_start = 0, true_extent = 0;
    if (count <= 0 || peer == MPI_PROC_NULL || !buffer) return (Span){0};
    PMPI_Type_size(type, &size);
    PMPI_Type_get_extent(type, &start, &extent);
    PMPI_Type_get_true_extent(type, &true_start, &true_extent);
    bool has_gaps = true_start != 0 || extent != size || true_extent != size;
    return (Span){(char *)buffer, has_gaps ? 0 : (size_t)count * size};
}

void warpbook_check_apart(Span a, Span b) {
    if (a.bytes && b.bytes && a.start < b.start + b.bytes && b.start < a.start + a.bytes)
        warpbook_note_misuse(MISUSE_OVERLAP, self()->address);
}

void warpbook_check_unused(Span span, bool receives) {
    for (int i = 0; i < pending_count; i++)
        if (receives || pending[i].receives) warpbook_check_apart(span, pending[i].span);
}

void *warpbook_begin_transfer(Span span, bool receives) {
    warpbook_check_unused(span, receives);
    if (pending_count == MAX_PENDING) return NULL;
    Transfer *transfer = &pending[pending_count];
    *transfer = (Transfer){.span = span, .receives = receives, .address = self()->address, .place = -1};
    if (span.bytes && (transfer->copy = malloc(span.bytes))) memcpy(transfer->copy, span.start, span.bytes);
    return transfer->copy;
}

static Transfer *find_transfer(MPI_Request request) {
    for (int i = 0; i < pending_count; i++)
        if (pending[i].request == request) return &pending[i];
    return NULL;
}

static int empty_status(void *unused, MPI_Status *status) {
    (void)unused;
    *status = (MPI_Status){.MPI_SOURCE = MPI_PROC_NULL, .MPI_TAG = MPI_ANY_TAG};
    return MPI_SUCCESS;
}

static int free_nothing(void *unused) { return (void)unused, MPI_SUCCESS; }
static int cancel_nothing(void *unused, int complete) { return (void)unused, (void)complete, MPI_SUCCESS; }

// Open MPI gives the same request to every transfer that was over at once. A wait must say which of them it is for.
void warpbook_transfer_began(MPI_Request *request) {
    if (pending_count == MAX_PENDING) return;
    if (find_transfer(*request) &&
        PMPI_Grequest_start(empty_status, free_nothing, cancel_nothing, NULL, request) == MPI_SUCCESS)
        PMPI_Grequest_complete(*request);
    pending[pending_count++].request = *request;
}

void warpbook_before_wait(int count, const MPI_Request *requests) {
    for (int i = 0; i < pending_count; i++) pending[i].place = -1;
    for (int place = 0; requests && place < count; place++) {
        Transfer *transfer = find_transfer(requests[place]);
        if (transfer) transfer->place = place;
    }
}

static void finish(const Transfer *transfer) {
    if (!transfer->copy) return;
    if (transfer->receives) memcpy(transfer->span.start, transfer->copy, transfer->span.bytes);
    else if (memcmp(transfer->span.start, transfer->copy, transfer->span.bytes) != 0)
        warpbook_note_misuse(MISUSE_CHANGED, transfer->address);
    free(transfer->copy);
}

void warpbook_transfer_is_over(MPI_Request request) {
    Transfer *transfer = find_transfer(request);
    if (!transfer) return;
    finish(transfer);
    *transfer = (Transfer){.request = request, .is_over = true, .place = -1};
}

int warpbook_after_wait(int result, const MPI_Request *requests, bool abandoned) {
    int kept = 0;
    for (int i = 0; i < pending_count; i++) {
        if (pending[i].place < 0 || requests[pending[i].place] != MPI_REQUEST_NULL) pending[kept++] = pending[i];
        else if (!abandoned) finish(&pending[i]);
    }
    pending_count = kept;
    return result;
}

void warpbook_check_all_finished(void) {
    for (int i = 0; i < pending_count; i++)
        if (!pending[i].is_over) warpbook_note_misuse(MISUSE_UNFINISHED, pending[i].address);
}
