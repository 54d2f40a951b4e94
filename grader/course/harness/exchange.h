// The file through which the judge and the student's process trade one case: an Exchange, then the arrays.
// The process reads it as it starts and writes it back as it ends. The judge trusts nothing that comes back.
#pragma once
#include <stddef.h>
#include <stdint.h>

// The file's name is this variable's value, then the MPI rank or 0.
#define EXCHANGE_VARIABLE "WARPBOOK_CASE"

enum {
    MAX_SLOTS = 96,
    MAX_GPU_CALLS = 8192,
    GUARD_BYTES = 4096, // before and after every array
    GUARD_BYTE = 0xa7,
};

typedef enum { SLOT_NUMBER, SLOT_TEXT, SLOT_HOST_ARRAY, SLOT_DEVICE_ARRAY } SlotKind;

typedef struct {
    char name[32];
    int32_t kind;
    int64_t integer;
    double real;
    uint64_t offset, bytes; // among the arrays; a text is one too
    uint64_t address;       // of a device array
} Slot;

// One runtime call on a real GPU, where no virtual GPU sees it.
typedef struct {
    char name[40];
    int32_t kind, error, injected, device, direction;
    uint32_t flags, grid[3], block[3];
    uint64_t bytes, number;
} GpuCall;

// The limits of an older card, imposed on a real one. All zero if there are none.
typedef struct {
    char name[64];
    int32_t major, minor, multiprocessors, threads, block[3], grid[3];
    uint64_t shared_bytes, memory_bytes;
} GpuLimits;

typedef struct {
    uint64_t failing_call;
    int32_t failing_error;
    GpuLimits limits;
    char last_error[64]; // what the device said once the program was over, if not success
    char unusable[128];  // why the card could not be used at all
    uint64_t failable_calls, leaked_bytes, call_count;
    GpuCall calls[MAX_GPU_CALLS];
} GpuRecord;

typedef enum { STAGE_NOT_ENDED, STAGE_EXITED, STAGE_RETURNED } Stage;

typedef struct {
    int32_t stage;
    uint32_t slot_count, result_count;
    uint64_t array_bytes;
    Slot slots[MAX_SLOTS], results[MAX_SLOTS];
    GpuRecord gpu;
} Exchange;

// The log of calls is most of an Exchange, and is empty on the virtual GPU. Only its used part is read and written.
#define EXCHANGE_BYTES(call_count) (offsetof(Exchange, gpu.calls) + (call_count) * sizeof(GpuCall))
