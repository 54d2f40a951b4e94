// How logged runtime calls are classed, on both back ends.
#pragma once

typedef enum {
    CALL_OTHER,
    CALL_ALLOCATE, // device, pinned or managed memory
    CALL_FREE,
    CALL_COPY,
    CALL_SET,
    CALL_LAUNCH,
    CALL_SYNCHRONIZE, // the host waits for a device, stream or event
    CALL_EVENT_RECORD,
    CALL_EVENT_ELAPSED,
    CALL_STREAM_WAIT,
    CALL_SET_DEVICE,
    CALL_LAST_ERROR, // cudaGetLastError or cudaPeekAtLastError
    CALL_HOST_CLOCK, // the program read a host clock; logged only if the set-up asks
} CallKind;

typedef enum { COPY_TO_DEVICE, COPY_TO_HOST, COPY_ON_DEVICE, COPY_ON_HOST } CopyDirection;
