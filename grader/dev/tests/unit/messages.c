// The fuzz target for the server's messages, on seeded noise: a crash fails the suite. `make fuzz` searches properly.
#define LLVMFuzzerTestOneInput play_messages
#include "dev/fuzz/messages.c" // NOLINT(bugprone-suspicious-include)
#include "unit.h"
#include <stdlib.h>

TEST(server, outlives_random_messages) {
    uint8_t noise[2048];
    size_t values_returned = 0;
    for (unsigned seed = 0; seed < 300; seed++) {
        unsigned state = seed;
        for (size_t i = 0; i < sizeof noise; i++) noise[i] = rand_r(&state) >> 8;
        play_messages(noise, sizeof noise);
        values_returned += known_count - 3;
    }
    CU_ASSERT(values_returned > 100); // the noise got as far as allocating
}
