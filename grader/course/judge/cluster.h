// What the judge.c of an MPI exercise adds to trial.h. The case's "cluster" says which nodes there are, and trial_run
// starts a process for each rank. Ranks, nodes and each node's cards are numbered from 0.
// Each array goes to the rank that its ArraySpec names, and must be in host memory. Every rank gets the case's values.
#pragma once
#include "course/judge/trial.h"

enum { NO_CARD = -1 };

int cluster_ranks(const Trial *trial);
int cluster_node_of(const Trial *trial, int rank);
const char *cluster_host_of(const Trial *trial, int rank);
// How many cards the rank's node has, and whether CUDA_VISIBLE_DEVICES lets the rank see one of them.
int cluster_cards_of(const Trial *trial, int rank);
bool cluster_sees(const Trial *trial, int rank, int card);

// Before a run: only one rank at a time may run from one MPI call that waits to its next. This brings out, on every
// run, a race for something outside MPI, such as a card's memory. Virtual GPU only.
void cluster_take_turns(Trial *trial);
// MPI_Send waits for its receive however short the message, as the standard allows.
void cluster_buffer_nothing(Trial *trial);
// In later runs, the call that stands where `call` does among its rank's does nothing, and returns `error`.
void cluster_fail_call(Trial *trial, const Call *call, int error);

// After a run. Whatever the verdict, a map of nodes, ranks and cards ends the case's notes.

// The rank's runtime call after `call`, or with NULL its first; NULL after its last. On both back ends, `device` is
// the node's own number for the card.
const Call *cluster_next_call(const Trial *trial, int rank, const Call *call);
// What the rank's driver gave to driver_report. If it did not, the case fails.
long long cluster_result(Trial *trial, int rank, const char *name);
// The card of the rank's last launch or, with none, of its last allocation; or NO_CARD.
int cluster_card_used(const Trial *trial, int rank);
// How many ranks used this card of `rank`'s node.
int cluster_card_users(const Trial *trial, int rank, int card);
