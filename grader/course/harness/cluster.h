// The board: a file that the judge and all ranks of an MPI case share. The judge writes where each rank is placed, and
// the ranks keep up what they are doing. The judge trusts nothing that it reads back.
#pragma once
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define BOARD_VARIABLE "WARPBOOK_BOARD"

enum { MAX_RANKS = 16, MAX_CARDS = 8, NO_RANK = -1 };

typedef struct {
    int32_t node, local_rank, local_size;
    int32_t card_count, cards[MAX_CARDS]; // the node's card behind each of the rank's device numbers
    int32_t has_visible;
    char host[64];
    char visible[512]; // CUDA_VISIBLE_DEVICES, if has_visible
} Seat;

typedef enum {
    RANK_UNBORN,
    RANK_RUNNING, // in its own code
    RANK_CALLING, // in an MPI call that may wait for other ranks
    RANK_IDLE,    // the same, and it has found nothing to do in this round
    RANK_READY,   // out of that call, and waiting for its turn
    RANK_ENDED,
} RankState;

// Mistakes that Open MPI does not notice.
typedef enum {
    MISUSE_NONE,
    MISUSE_OVERLAP,      // it received into memory that another transfer was using
    MISUSE_CHANGED,      // it changed what it was sending
    MISUSE_UNFINISHED,   // it never waited for a transfer
    MISUSE_BEFORE_NAMES, // it compared a string that lies just outside those that it gathered
    MISUSE_AFTER_NAMES,
    MISUSE_COUNT,
} Misuse;

// A rank's latest MPI_Alltoallv on MPI_COMM_WORLD. Open MPI does not say which counts disagree.
typedef struct {
    uint32_t number; // from 1
    uint64_t address;
    int64_t sent_bytes[MAX_RANKS], expected_bytes[MAX_RANKS];
} AllToAll;

typedef struct {
    int32_t state;
    int32_t initialized, finalizing; // MPI_Init has returned; MPI_Finalize has been called
    int32_t exit_status;
    char call[32];                  // its last MPI call that may wait
    char peer[32];                  // "to rank 1", if that call names one
    uint64_t address;               // of that call, in the program's file
    uint64_t finalize_address;      // of its first call of MPI_Finalize
    int32_t started_again;          // it called MPI_Init a second time, and was ended there
    char error[128];                // what MPI said, if it ended the rank
    uint64_t card_bytes[MAX_CARDS]; // what it has allocated on each real card
    uint32_t misuse;                // its first
    uint64_t misuse_address;
    AllToAll all_to_all;
} RankStatus;

typedef struct {
    int32_t rank_count, takes_turns, buffers_nothing;
    Seat seats[MAX_RANKS];

    pthread_mutex_t lock; // guards all below
    pthread_cond_t changed;
    uint32_t quiet_rounds; // since any rank changed its state
    int32_t next_turn;     // the first rank to be offered one
    int32_t stuck;         // no rank can ever go on
    RankStatus ranks[MAX_RANKS];
} Board;

// Within a rank's process. The names share the program's name space, hence the prefix.

extern Board *warpbook_board;
extern int warpbook_rank;

// cluster_node.c: makes this process look as if it ran on its seat's node. It keeps a file beside the board.
void warpbook_take_seat(const char *board_path);
// On a real GPU, records what this rank has allocated, and returns what all ranks have on that device's card.
size_t warpbook_share_card(int device, size_t own_bytes);

// cluster_wait.c: these go around an MPI call that may wait. `peer` is a rank of MPI_COMM_WORLD, or negative.
void warpbook_enter(const char *call, const char *direction, int peer, const void *return_address);
int warpbook_leave(int result);
// Where a call is in the program's file.
uint64_t warpbook_call_address(const void *return_address);
// Notes a call that does not wait.
void warpbook_note_call(const char *call, const char *direction, int peer, const void *return_address);
// From an error handler: notes the call that failed, which may be one that cluster_calls.c does not know.
void warpbook_note_failed_call(const char *call);
// Call once MPI has started.
void warpbook_count_polls(void);
// Sleeps without counting as the program's own sleep.
void warpbook_nap(long microseconds);
// While this is set, Open MPI's own short sleeps grow with the time that it has waited.
extern _Thread_local bool warpbook_backs_off;
