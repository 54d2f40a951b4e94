// The calls about streams and events.
#include "gpu/runtime/runtime.h"

cudaError_t cudaStreamCreate(cudaStream_t *stream) { return FORWARD(OP_STREAM_CREATE, .outputs = {AT(stream)}); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags) {
    return FORWARD(OP_STREAM_CREATE, .outputs = {AT(stream)}, .flags = flags);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority) {
    return FORWARD(OP_STREAM_CREATE, .outputs = {AT(stream)}, .flags = flags, .value = priority);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return FORWARD(OP_STREAM_DESTROY, .stream = AT(stream)); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return FORWARD(OP_STREAM_QUERY, .stream = AT(stream)); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return FORWARD(OP_STREAM_SYNCHRONIZE, .stream = AT(stream)); }

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags) {
    return FORWARD(OP_STREAM_FLAGS, .stream = AT(stream), .outputs = {AT(flags)});
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    return FORWARD(OP_STREAM_PRIORITY, .stream = AT(stream), .outputs = {AT(priority)});
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags) {
    return FORWARD(OP_STREAM_WAIT, .stream = AT(stream), .handle = AT(event), .flags = flags);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned int flags) {
    return FORWARD(OP_CALLBACK, .stream = AT(stream), .address = AT(callback), .handle = AT(data), .value = 1,
                   .flags = flags);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    return FORWARD(OP_CALLBACK, .stream = AT(stream), .address = AT(function), .handle = AT(data));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return FORWARD(OP_EVENT_CREATE, .outputs = {AT(event)}); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
    return FORWARD(OP_EVENT_CREATE, .outputs = {AT(event)}, .flags = flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) { return FORWARD(OP_EVENT_DESTROY, .handle = AT(event)); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return FORWARD(OP_EVENT_QUERY, .handle = AT(event)); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return FORWARD(OP_EVENT_SYNCHRONIZE, .handle = AT(event)); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return FORWARD(OP_EVENT_RECORD, .handle = AT(event), .stream = AT(stream));
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned int flags) {
    return FORWARD(OP_EVENT_RECORD, .handle = AT(event), .stream = AT(stream), .flags = flags);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return FORWARD(OP_EVENT_ELAPSED, .outputs = {AT(milliseconds)}, .handle = AT(start), .address = AT(stop));
}
