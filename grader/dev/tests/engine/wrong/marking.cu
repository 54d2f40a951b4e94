// Tests before stores that look like a search's marking, and whose result does depend on who comes first.
#include "../scenario.h"

__global__ void count_distinct(int *seen, int *count) {
    // error race: no barrier
    if (!seen[threadIdx.x / 64]) {
        seen[threadIdx.x / 64] = 1;
        atomicAdd(count, 1);
    }
}

SCENARIO(first_finder_counts) { count_distinct<<<1, 64>>>(zeros(1), zeros(1)); }

__global__ void count_in_a_variable(int *seen, int *counts) {
    int found = 0;
    for (int i = 0; i < 4; i++) {
        // error race: nothing to order them
        if (seen[i]) continue;
        seen[i] = 1;
        found++;
    }
    counts[blockIdx.x] = found;
}

SCENARIO(first_finder_counts_in_a_variable) { count_in_a_variable<<<2, 1>>>(zeros(4), zeros(2)); }

__global__ void remember_winning(int *taken, int *won) {
    int first = 0;
    // error race: nothing to order them
    if (*taken == 0) *taken = first = 1;
    won[blockIdx.x] = first;
}

SCENARIO(first_finder_remembers) { remember_winning<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void note_winning(int *taken, int *won) {
    // error race: nothing to order them
    if (*taken == 0) *taken = won[blockIdx.x] = 1;
}

SCENARIO(first_finder_notes_that_it_won) { note_winning<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void note_duplicates(int *seen, int *duplicate) {
    // error race: nothing to order them
    if (*seen) duplicate[blockIdx.x] = 1;
    else *seen = 1;
}

SCENARIO(latecomer_notes_a_duplicate) { note_duplicates<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void claim(int *owner) {
    // error race: nothing to order them
    if (*owner == 0) *owner = blockIdx.x + 1;
}

SCENARIO(first_finder_claims) { claim<<<2, 1>>>(zeros(1)); }

__global__ void spread(int *level, int now) {
    int v = blockIdx.x + 1;
    // error race: nothing to order them
    if (level[v - 1] != now) return;
    if (level[v] == -1) level[v] = now;
}

SCENARIO(search_that_tests_for_its_own_mark) {
    int *level = counting(3, -1, 0);
    cudaMemset(level, 0, sizeof *level);
    spread<<<2, 1>>>(level, 0);
}

__global__ void grow_in_place(int *cells) {
    int i = blockIdx.x + 1;
    // error race: nothing to order them
    if (cells[i - 1] != 1) return;
    if (cells[i] < 1) cells[i] = 1;
}

SCENARIO(automaton_updated_in_place) { grow_in_place<<<2, 1>>>(counting(3, 1, -1)); }

__global__ void add_under_plain_lock(int *lock, int *total) {
    // error race: nothing to order them
    if (*lock != 0) return;
    *lock = 1;
    *total += blockIdx.x;
}

SCENARIO(lock_taken_with_a_plain_store) { add_under_plain_lock<<<2, 1>>>(zeros(1), zeros(1)); }

__device__ __noinline__ bool is_first(int *seen) {
    // error race: no barrier
    if (*seen) return false;
    *seen = 1;
    return true;
}

__global__ void queue_in_one_warp(int *seen, int *queue, int *count) {
    if (is_first(&seen[threadIdx.x % 4])) queue[atomicAdd(count, 1)] = threadIdx.x % 4;
}

SCENARIO(first_finder_queues_through_a_function) { queue_in_one_warp<<<1, 32>>>(zeros(4), zeros(32), zeros(1)); }

__global__ void exchange_for_maximum(int *best) {
    int mine = 100 - GLOBAL_INDEX;
    // error race: atomically updated
    if (mine > *best) atomicExch(best, mine);
}

SCENARIO(test_and_exchange_is_no_maximum) { exchange_for_maximum<<<4, 1>>>(zeros(1)); }

__global__ void stop_at_quota(int *count) {
    // error race: atomically updated
    if (*count < 1000) atomicAdd(count, 1);
}

SCENARIO(plain_test_beside_a_count) { stop_at_quota<<<2, 32>>>(zeros(1)); }

__global__ void act_on_early_flag(int *flag, int *out) {
    // error race: nothing to order them
    if (blockIdx.x == 0 && *flag) *out = 1;
    if (blockIdx.x == 1) *flag = 1;
}

SCENARIO(flag_that_comes_too_late_on_this_run) { act_on_early_flag<<<2, 1>>>(zeros(1), zeros(1)); }

__global__ void keep_in_local_array(int *values, int *out) {
    int kept[2] = {};
    // error race: no barrier
    kept[threadIdx.x % 2] = values[threadIdx.x ^ 1];
    values[threadIdx.x] = 0;
    out[threadIdx.x] = kept[threadIdx.x % 2];
}

SCENARIO(racing_read_passes_through_a_local_array) { keep_in_local_array<<<1, 32>>>(zeros(32), zeros(32)); }

__global__ void count_if_first(volatile int *seen, int *count) {
    // error race: nothing to order them
    if (*seen) return;
    *seen = 1;
    atomicAdd(count, 1);
}

SCENARIO(volatile_does_not_make_a_claim_safe) { count_if_first<<<3, 1>>>(zeros(1), zeros(1)); }
