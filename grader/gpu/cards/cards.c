#include "gpu/cards/cards.h"
#include "base/memory.h"
#include <strings.h>

#define KIB(count) ((size_t)(count) << 10)
#define MIB(count) ((size_t)(count) << 20)

// What an H200 reports, apart from its size.
#define CURRENT_DESIGN                                                                                                 \
    .major = 9, .minor = 0, .max_threads_per_block = 1024, .max_block = {1024, 1024, 64}, .shared_per_block = KIB(48), \
    .shared_per_block_optin = KIB(227), .shared_per_multiprocessor = KIB(228), .shared_reserved_per_block = KIB(1),    \
    .threads_per_multiprocessor = 2048, .blocks_per_multiprocessor = 32, .registers_per_multiprocessor = 65536,        \
    .clock_khz = 1980000, .memory_clock_khz = 3201000, .bus_bits = 6016, .l2_bytes = MIB(60), .copy_engines = 3

static const DeviceProfile profiles[] = {
    {.id = "current",
     .name = "Warpbook virtual GPU",
     CURRENT_DESIGN,
     .multiprocessors = 132,
     .max_grid = {2147483647, 65535, 65535},
     .memory_bytes = 150109880320,
     .context_bytes = 552402944},
    {.id = "laptop-2009",
     .name = "Warpbook virtual GPU (2009 laptop)",
     .major = 1,
     .minor = 1,
     .multiprocessors = 4,
     .max_threads_per_block = 512,
     .max_block = {512, 512, 64},
     .max_grid = {65535, 65535, 1},
     .shared_per_block = KIB(16),
     .shared_per_block_optin = KIB(16),
     .shared_per_multiprocessor = KIB(16),
     .threads_per_multiprocessor = 768,
     .blocks_per_multiprocessor = 8,
     .registers_per_multiprocessor = 8192,
     .clock_khz = 1250000,
     .memory_clock_khz = 800000,
     .bus_bits = 128,
     .copy_engines = 1,
     .memory_bytes = MIB(512),
     .context_bytes = MIB(32)},
    {.id = "tiny",
     .name = "Warpbook virtual GPU (tiny)",
     CURRENT_DESIGN,
     .multiprocessors = 2,
     .max_grid = {64, 64, 64},
     .memory_bytes = MIB(64),
     .context_bytes = MIB(2)},
    {.id = "workstation-6g",
     .name = "Warpbook virtual GPU (6 GiB workstation)",
     CURRENT_DESIGN,
     .multiprocessors = 14,
     .max_grid = {2147483647, 65535, 65535},
     .memory_bytes = MIB(6144),
     .context_bytes = MIB(64)},
};

const DeviceProfile *profile_at(size_t index) { return index < COUNT_OF(profiles) ? &profiles[index] : NULL; }

const DeviceProfile *profile_find(const char *id) {
    for (size_t i = 0; i < COUNT_OF(profiles); i++)
        if (!id || strcasecmp(id, profiles[i].id) == 0) return &profiles[i];
    return NULL;
}
