// What only the process can do: reach its own memory, print, and call its functions.
#include "gpu/server/state.h"
#include <string.h>

bool errand(Process *process, Reply what) {
    if (!process->gone && !process->send_errand(process, &what)) process->gone = true;
    return !process->gone;
}

bool errand_print(Process *process, const char *text, size_t length, bool is_error) {
    for (size_t done = 0, piece; done < length; done += piece) {
        piece = smaller(length - done, WINDOW_BYTES);
        memcpy(process->mailbox->window, text + done, piece);
        if (!errand(process, (Reply){.kind = ERRAND_PRINT, .bytes = piece, .handle = is_error})) return false;
    }
    return true;
}

bool errand_fetch(Process *process, uint64_t address, void *bytes, size_t count) {
    for (size_t done = 0, piece; done < count; done += piece) {
        piece = smaller(count - done, WINDOW_BYTES);
        if (!errand(process, (Reply){.kind = ERRAND_FETCH, .address = address + done, .bytes = piece, .rows = 1}))
            return false;
        memcpy((char *)bytes + done, process->mailbox->window, piece);
    }
    return true;
}

bool errand_store(Process *process, uint64_t address, const void *bytes, size_t count) {
    for (size_t done = 0, piece; done < count; done += piece) {
        piece = smaller(count - done, WINDOW_BYTES);
        memcpy(process->mailbox->window, (const char *)bytes + done, piece);
        if (!errand(process, (Reply){.kind = ERRAND_STORE, .address = address + done, .bytes = piece, .rows = 1}))
            return false;
    }
    return true;
}
