#include "course/judge/gpu_record.h"
#include "course/judge/cluster_state.h"
#include <string.h>

// cudaError_t values from here up come from a kernel that faulted, not from the call that returns them.
enum { FIRST_STICKY_ERROR = 700 };

static const char *refusal_kind(CallKind kind) {
    switch (kind) {
    case CALL_LAUNCH: return "bad-launch";
    case CALL_COPY:
    case CALL_SET: return "bad-copy";
    case CALL_FREE: return "bad-free";
    case CALL_SET_DEVICE: return "bad-device";
    default: return NULL;
    }
}

static void add_refusal(const GpuCall *call, Findings *findings) {
    const char *kind = refusal_kind(call->kind);
    if (!kind || !call->error || call->injected || call->error >= FIRST_STICKY_ERROR || findings_have(findings, kind))
        return;
    if (call->kind == CALL_LAUNCH)
        findings_add(
            findings, kind, SEVERITY_ERROR, (Place){0},
            "The card refused a launch of %u x %u x %u blocks of %u x %u x %u threads, so the kernel never ran.",
            call->grid[0], call->grid[1], call->grid[2], call->block[0], call->block[1], call->block[2]);
    else
        findings_add(findings, kind, SEVERITY_ERROR, (Place){0}, "The card refused a call of %s, with error %d.",
                     call->name, call->error);
}

static void add_call(VgpuReport *report, const GpuCall *from, int rank) {
    if (report->call_count == MAX_CALLS) return;
    Call *call = &report->calls[report->call_count++];
    *call = (Call){.kind = from->kind,
                   .error = from->error,
                   .injected = from->injected,
                   .number = from->number,
                   .rank = rank,
                   .device = from->device,
                   .bytes = from->bytes,
                   .flags = from->flags,
                   .direction = from->direction,
                   .launch = -1};
    snprintf(call->name, sizeof call->name, "%s", from->kind == CALL_LAUNCH ? "cudaLaunchKernel" : from->name);
    if (call->kind != CALL_LAUNCH || call->error) return;
    call->launch = (int)report->launch_count++;
    memcpy(report->launches[call->launch].grid, from->grid, sizeof from->grid);
    memcpy(report->launches[call->launch].block, from->block, sizeof from->block);
}

static void read_record(Trial *trial, int rank, VgpuReport *report, Findings *findings) {
    const GpuRecord *record = &trial->exchanges[rank]->gpu;
    if (*record->unusable) trial_broken(trial, "The card cannot be used: %s", record->unusable);
    for (uint64_t i = 0; i < record->call_count; i++) {
        add_call(report, &record->calls[i], rank);
        add_refusal(&record->calls[i], findings);
    }
    report->calls_made = report->call_count;
    report->failable_calls += record->failable_calls;
    if (*record->last_error)
        findings_add(findings, "gpu-error", SEVERITY_ERROR, (Place){0}, "A kernel faulted on the card: %s.",
                     record->last_error);
    else if (record->leaked_bytes && !findings_have(findings, "leak"))
        findings_add(findings, "leak", SEVERITY_WARNING, (Place){0}, "%llu bytes were allocated and never freed.",
                     (unsigned long long)record->leaked_bytes);
}

void gpu_records_read(Trial *trial, Findings *findings) {
    VgpuReport *report = shared_allocate(sizeof *report);
    for (int rank = 0; rank < trial->ranks; rank++) read_record(trial, rank, report, findings);
    trial->report = report;
    for (size_t i = 0; trial->cluster && i < report->call_count; i++) cluster_place_call(trial, &report->calls[i]);
}
