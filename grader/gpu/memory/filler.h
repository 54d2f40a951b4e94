// The filler: what host memory holds where nothing has written. Libraries write there unseen, so the contents are the
// only record that can be trusted. As a float or a double it is a NaN, and as an int it is over two billion.
#pragma once
#include <stdint.h>

enum { FILLER = 0x7ffba7d1, FILLER_BYTES = 4 };
// A larger allocation is not filled, so that it costs nothing until it is touched.
enum { MAX_FILLED_BYTES = 32 << 20 };

static inline uint8_t filler_byte(uint64_t offset) { return (uint8_t)(FILLER >> offset % FILLER_BYTES * 8); }
