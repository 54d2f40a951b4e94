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
