// Searches whose races do no harm. wrong/marking.cu has their broken lookalikes.
#include "scenario.h"

enum { NODES = 200, FARTHEST = NODES / 2, UNSEEN = -1 };

struct Graph {
    int count, *neighbours;
};

// A ring, with two neighbours a node.
static Graph ring(void) {
    int neighbours[2 * NODES];
    for (int i = 0; i < 2 * NODES; i++) neighbours[i] = (i / 2 + (i % 2 ? 1 : NODES - 1)) % NODES;
    Graph graph = {NODES, unwritten(2 * NODES)};
    cudaMemcpy(graph.neighbours, neighbours, sizeof neighbours, cudaMemcpyHostToDevice);
    return graph;
}

// The two fronts meet at the far side of the ring.
static void search(void (*step)(Graph, int *, int)) {
    Graph graph = ring();
    int *level = counting(NODES, UNSEEN, 0);
    cudaMemset(level, 0, sizeof *level);
    for (int now = 1; now <= FARTHEST; now++) step<<<2, 128>>>(graph, level, now);
    EXPECT(fetch(level, FARTHEST), FARTHEST);
    EXPECT(fetch(level, NODES - 3), 3);
}

__global__ void push(Graph graph, int *level, int now) {
    int v = GLOBAL_INDEX;
    // warning race: the same mark
    if (v >= graph.count || level[v] != now - 1) return;
    for (int e = 2 * v; e < 2 * v + 2; e++) {
        int w = graph.neighbours[e];
        if (level[w] == UNSEEN) level[w] = now;
    }
}

SCENARIO(search_from_the_frontier) { search(push); }

__global__ void push_own_level(Graph graph, int *level, int now) {
    int v = GLOBAL_INDEX;
    // warning race: the same mark
    if (v < graph.count && level[v] == now - 1)
        for (int e = 2 * v; e < 2 * v + 2; e++)
            if (level[graph.neighbours[e]] < 0) level[graph.neighbours[e]] = level[v] + 1;
}

SCENARIO(search_that_adds_one_to_its_own_level) { search(push_own_level); }

__global__ void pull(Graph graph, int *level, int now) {
    int v = GLOBAL_INDEX;
    if (v >= graph.count || level[v] != UNSEEN) return;
    for (int e = 2 * v; e < 2 * v + 2; e++) {
        // warning race: the same mark
        if (level[graph.neighbours[e]] != now - 1) continue;
        level[v] = now;
        break;
    }
}

SCENARIO(search_towards_the_frontier) { search(pull); }

__global__ void note_values(bool *seen, int *fresh, const int *values) {
    int value = values[GLOBAL_INDEX] / 64;
    // warning race: the same mark
    if (!seen[value]) fresh[value] = seen[value] = true;
}

SCENARIO(flag_tested_before_it_is_set) {
    bool *seen = zeros<bool>(3);
    note_values<<<2, 64>>>(seen, zeros(3), counting(128));
    EXPECT(fetch(seen, 1), true);
    EXPECT(fetch(seen, 2), false);
}
