#include "gpu/runtime/host/origins.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/stack.h"

enum {
    SLOTS = 1 << 13,
    MAX_ORIGINS = SLOTS / 2,
    MAX_UNWINDINGS = 2000, // each takes microseconds, and GMP or std::string may allocate millions of times
};

static struct {
    uint64_t hash;
    Stack stack;
} origins[MAX_ORIGINS];
static Origin slots[SLOTS];
static uint32_t origin_count, unwindings;

// Two threads may add one stack twice, which does no harm.
static Origin keep(const Stack *stack) {
    uint64_t hash = 0;
    for (int i = 0; i < MAX_FRAMES && stack->frames[i]; i++) hash = (hash + stack->frames[i]) * 0x9e3779b97f4a7c15;
    uint32_t slot = (hash >> 40) % SLOTS;
    for (Origin known; (known = __atomic_load_n(&slots[slot], __ATOMIC_ACQUIRE)); slot = (slot + 1) % SLOTS)
        if (origins[known].hash == hash) return known;
    if (origin_count >= MAX_ORIGINS) return 0;
    uint32_t added = __atomic_add_fetch(&origin_count, 1, __ATOMIC_RELAXED);
    if (added >= MAX_ORIGINS) return 0;
    origins[added].hash = hash;
    origins[added].stack = *stack;
    __atomic_store_n(&slots[slot], added, __ATOMIC_RELEASE);
    return added;
}

Origin warpbook_origin_of(const void *frame) {
    Stack stack;
    if (warpbook_follow_frames(frame, &stack)) return keep(&stack);
    if (unwindings >= MAX_UNWINDINGS) return 0;
    unwindings++;
    warpbook_capture_stack(&stack);
    return keep(&stack);
}

Stack warpbook_origin_stack(Origin origin) { return origins[origin].stack; }
