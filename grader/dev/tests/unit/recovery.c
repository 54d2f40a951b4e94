// Which refused calls count as dealt with, on made-up logs.
#include "gpu/report/recovery.h"
#include "base/memory.h"
#include "dev/tests/unit/unit.h"

enum { INVALID_VALUE = 1, INVALID_DEVICE = 101 };

// A letter a call, in capitals if it gave an error: kernels a and b, cudaSetDevice, a setting, a copy, the last error.
static bool recovers(const char *letters, const char *kind, Recovery needed) {
    static const Call calls[] = {['a'] = {.kind = CALL_LAUNCH, .kernel = 1},
                                 ['b'] = {.kind = CALL_LAUNCH, .kernel = 2},
                                 ['d'] = {.kind = CALL_SET_DEVICE, .name = "cudaSetDevice"},
                                 ['s'] = {.kind = CALL_OTHER, .name = "cudaFuncSetAttribute"},
                                 ['c'] = {.kind = CALL_COPY, .name = "cudaMemcpy"},
                                 ['e'] = {.kind = CALL_LAST_ERROR}};
    VgpuReport *report = shared_allocate(sizeof *report);
    int last_error = 0;
    for (; *letters; letters++) {
        Call *call = &report->calls[report->call_count++];
        *call = calls[*letters | ('a' - 'A')];
        if (*letters < 'a' && *letters != 'E') last_error = *letters == 'D' ? INVALID_DEVICE : INVALID_VALUE;
        if (*letters < 'a') call->error = last_error;
    }
    bool recovered = recovered_from(report, kind, needed);
    shared_free(report, sizeof *report);
    return recovered;
}

TEST(recovery, a_launch_must_be_read_and_tried_again) {
    CU_ASSERT(recovers("AEAEae", "bad-launch", SAME_CALL_AGAIN));
    CU_ASSERT(!recovers("AaE", "bad-launch", ANY_WAY_ROUND));
    CU_ASSERT(!recovers("aAEc", "bad-launch", ANY_WAY_ROUND));
    CU_ASSERT(!recovers("AEaBE", "bad-launch", ANY_WAY_ROUND));
}

TEST(recovery, another_kernel_will_do_only_if_the_result_is_checked) {
    CU_ASSERT(recovers("AEb", "bad-launch", ANY_WAY_ROUND));
    CU_ASSERT(!recovers("AEb", "bad-launch", SAME_CALL_AGAIN));
}

TEST(recovery, devices_and_settings_may_be_tried_too) {
    CU_ASSERT(recovers("dDd", "bad-device", ANY_WAY_ROUND));
    CU_ASSERT(!recovers("dDd", "bad-device", SAME_CALL_AGAIN));
    CU_ASSERT(!recovers("dDEa", "bad-device", ANY_WAY_ROUND));
    CU_ASSERT(recovers("SEs", "bad-call", SAME_CALL_AGAIN));
    CU_ASSERT(!recovers("Ss", "bad-call", ANY_WAY_ROUND));
}

TEST(recovery, other_findings_stay) {
    CU_ASSERT(!recovers("CEc", "bad-copy", ANY_WAY_ROUND));
    CU_ASSERT(!recovers("AEa", "bad-device", ANY_WAY_ROUND));
}
