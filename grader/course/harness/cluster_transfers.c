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

void warpbook_transfer_began(MPI_Request request) {
    if (pending_count < MAX_PENDING) pending[pending_count++].request = request;
}

// Open MPI gives the same request to every send that was over at once, so each place takes just one transfer.
void warpbook_before_wait(int count, const MPI_Request *requests) {
    for (int i = 0; i < pending_count; i++) pending[i].place = -1;
    for (int place = 0; requests && place < count; place++) {
        int i = 0;
        while (i < pending_count && (pending[i].request != requests[place] || pending[i].place >= 0)) i++;
        if (i < pending_count) pending[i].place = place;
    }
}

static void finish(const Transfer *transfer) {
    if (!transfer->copy) return;
    if (transfer->receives) memcpy(transfer->span.start, transfer->copy, transfer->span.bytes);
    else if (memcmp(transfer->span.start, transfer->copy, transfer->span.bytes) != 0)
        warpbook_note_misuse(MISUSE_CHANGED, transfer->address);
    free(transfer->copy);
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
    if (pending_count) warpbook_note_misuse(MISUSE_UNFINISHED, pending[0].address);
}
