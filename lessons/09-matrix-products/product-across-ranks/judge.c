#include "../reference.h"
#include "judge/cluster.h"

static const double LARGEST_SHARE = 0.45;

static double instructions_of(const Trial *trial, int rank) {
    const VgpuReport *report = trial_report(trial);
    double steps = 0;
    for (const Call *call = report->calls; call < report->calls + report->call_count; call++)
        if (call->kind == CALL_LAUNCH && call->rank == rank && call->launch >= 0)
            steps += report->launches[call->launch].counts.steps;
    return steps;
}

static bool expect_own_card(Trial *trial, int rank) {
    int card = cluster_card_used(trial, rank);
    if (instructions_of(trial, rank) == 0)
        trial_fail(trial, "slow", "The result is right, but rank %d ran no kernel.\nEvery rank takes a share of C.",
                   rank);
    else if (cluster_card_users(trial, rank, card) > 1)
        trial_fail(trial, "bad-binding",
                   "The result is right, but on %s, %d ranks share GPU %d, though the node has a GPU for each.\nChoose "
                   "the device by the rank's number on its own node, before any call that needs one.",
                   cluster_host_of(trial, rank), cluster_card_users(trial, rank, card), card);
    return !trial_failed(trial);
}

// The answer is its own yardstick, so that it may use any kernel. Returns its instructions with one rank, or 0.
static double run_alone(Trial *trial, const Product *product) {
    trial_pass_int(trial, "alone", true);
    trial_context(trial, "With MPI_COMM_SELF for `comm`, and only rank 0 calling:");
    if (!trial_run(trial) || !expect_product(trial, product)) return 0;
    trial_context(trial, "%s", "");
    return instructions_of(trial, 0);
}

static void expect_work_divided(Trial *trial, double alone) {
    int busiest = 0;
    for (int rank = 1; rank < cluster_ranks(trial); rank++)
        if (instructions_of(trial, rank) > instructions_of(trial, busiest)) busiest = rank;
    double share = instructions_of(trial, busiest) / alone;
    trial_note(trial, "The busiest rank did %.2f of the work of one rank alone; the target is at most %.2f", share,
               LARGEST_SHARE);
    if (!(share <= LARGEST_SHARE))
        trial_fail(trial, "slow",
                   "The result is right, but rank %d does %.2f of the work that one rank alone would, and the target "
                   "is at most %.2f.\nEach of the %d ranks should multiply only its own part.",
                   busiest, share, LARGEST_SHARE, cluster_ranks(trial));
}

void judge(Trial *trial) {
    Product product = declare_product(trial);
    bool shared_out = trial_has(trial, "shared_out");
    double alone = shared_out ? run_alone(trial, &product) : 0;
    if (trial_failed(trial)) return;

    trial_pass_int(trial, "alone", false);
    if (trial_has(trial, "reordered"))
        trial_note(trial, "Here `comm` has the ranks of MPI_COMM_WORLD in another order.");
    if (!trial_run(trial) || !expect_product(trial, &product) || !shared_out) return;
    for (int rank = 0; rank < cluster_ranks(trial); rank++)
        if (!expect_own_card(trial, rank)) return;
    expect_work_divided(trial, alone);
}
