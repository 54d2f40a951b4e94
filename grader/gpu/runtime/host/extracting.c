// std::istream's >> stores a number inside the C++ library, where the hooks would miss it. This is a file of its own so
// that only programs that use it need that library.
#include "gpu/runtime/watch.h"

// At the end of its input it stores nothing, so only a change counts as a store.
#define EXTRACTOR(wrapper, real, Bits)                                                           \
    void *real(void *stream, void *place);                                                       \
    void *wrapper(void *stream, void *place) {                                                   \
        Bits before = *(const Bits *)place;                                                      \
        stream = real(stream, place);                                                            \
        if (*(const Bits *)place != before)                                                      \
            warpbook_watch(place, sizeof before, HOST_WRITES, NULL, __builtin_frame_address(0)); \
        return stream;                                                                           \
    }

// For float, double and int.
EXTRACTOR(__wrap__ZNSirsERf, __real__ZNSirsERf, int)
EXTRACTOR(__wrap__ZNSirsERd, __real__ZNSirsERd, long)
EXTRACTOR(__wrap__ZNSirsERi, __real__ZNSirsERi, int)
