// A launch that is paused and resumed must do just what it does in one go.
#include "base/memory.h"
#include "gpu/engine/machine.h"
#include "kernel_rig.h"
#include "unit.h"
#include <stdlib.h>

enum { BLOCKS = 3, THREADS = 48, FLAG = 0, TICKET = 1, RESULTS = 4, WORDS = RESULTS + 2 * BLOCKS * THREADS };

// Every part of the scheduler has a say in the results: tickets and clocks record the order of lanes, warps and blocks.
static const char PTX[] =
    ".file 1 \"mixed.cu\"\n"
    ".func (.param .b32 result) triangle(.param .b32 count) {\n"
    ".reg .b32 %n, %sum; .reg .pred %p; .loc 1 2 1\n"
    "ld.param.b32 %n, [count]; mov.b32 %sum, 0;\n"
    "again: add.s32 %sum, %sum, %n; sub.s32 %n, %n, 1; setp.gt.s32 %p, %n, 0; @%p bra again;\n"
    "st.param.b32 [result], %sum; ret; }\n"
    ".entry mixed(.param .u64 words) {\n"
    ".reg .b32 %t, %v, %w, %ticket, %time; .reg .b64 %words, %at, %mine; .reg .pred %p;\n"
    ".shared .align 4 .b8 tile[192];\n"
    ".loc 1 10 1\n ld.param.u64 %words, [words]; mov.b32 %t, %tid.x;\n"
    "mad.lo.s32 %v, %ctaid.x, 48, %t; mad.wide.u32 %mine, %v, 8, %words;\n"
    // Some lanes call a function that loops a different number of times for each.
    ".loc 1 11 1\n mov.b32 %v, 0; rem.u32 %w, %t, 3; setp.eq.s32 %p, %w, 0; @%p bra joined;\n"
    "{ .param .b32 in; .param .b32 out; st.param.b32 [in], %t; call (out), triangle, (in); ld.param.b32 %v, [out]; }\n"
    "joined: .loc 1 12 1\n mov.b64 %at, tile; mad.wide.u32 %at, %t, 4, %at; st.shared.b32 [%at], %v; bar.sync 0;\n"
    ".loc 1 13 1\n ld.shared.b32 %v, [%at+4];\n" // The last thread reads past the end.
    ".loc 1 14 1\n activemask.b32 %w; shfl.sync.bfly.b32 %v, %v, 1, 31, %w;\n"
    // The first block waits for the last.
    ".loc 1 15 1\n setp.eq.s32 %p, %ctaid.x, 2; @%p atom.exch.b32 %w, [%words], 1;\n"
    "wait: .loc 1 16 1\n ld.volatile.b32 %w, [%words]; setp.eq.s32 %p, %w, 0; @%p bra wait;\n"
    ".loc 1 17 1\n atom.add.u32 %ticket, [%words+4], 1; mov.b32 %time, %clock;\n"
    ".loc 1 18 1\n st.b32 [%words+8], %t;\n"                      // a race
    ".loc 1 19 1\n ld.b32 %w, [%words+12]; add.s32 %w, %w, %v;\n" // a word that nothing wrote
    ".loc 1 20 1\n mad.lo.s32 %w, %ticket, 4096, %w; st.v2.b32 [%mine+16], {%w, %time};\n"
    "ret; }\n";

typedef struct {
    uint32_t words[WORDS];
    Findings findings;
    LaunchResult result;
    uint64_t steps, pauses;
} Outcome;

static void pause_at_access(UNUSED void *self, const Access *access) { run_pause(access->step->run); }
static const Observer PAUSER = {.after_load = pause_at_access, .before_store = pause_at_access};

// Advances by `stride` steps at a time, at most `most_pauses` times.
static Outcome *run_mixed(uint64_t stride, const Observer *observer, uint64_t most_pauses) {
    Outcome *outcome = allocate(1, sizeof *outcome);
    Rig rig = rig_create(PTX);
    if (observer) observers_add(rig.observers, observer);
    Allocation *words = heap_allocate(rig.heap, &(Allocation){.size = sizeof outcome->words});
    heap_set(rig.heap, words, 0, 0, 3 * sizeof(uint32_t));
    Launch launch = {.kernel = module_kernel(rig.module, "mixed"),
                     .grid = {BLOCKS, 1, 1},
                     .block = {THREADS, 1, 1},
                     .parameters = &words->address};
    Run *run = launch_start(&launch, rig.observers);
    while (outcome->pauses < most_pauses && launch_advance(run, stride)) {
        outcome->pauses++;
        if (!observer) CU_ASSERT_EQUAL(launch_steps(run), outcome->pauses * stride);
    }
    outcome->steps = launch_steps(run);
    outcome->result = launch_finish(run, &outcome->findings);
    heap_read(words, 0, outcome->words, sizeof outcome->words);
    rig_destroy(&rig);
    return outcome;
}

static void assert_as_in_one_go(const Outcome *stepped) {
    OWNED Outcome *whole = run_mixed(UINT64_MAX, NULL, UINT64_MAX);
    CU_ASSERT_EQUAL(stepped->result, whole->result);
    CU_ASSERT_EQUAL(stepped->steps, whole->steps);
    CU_ASSERT(memcmp(stepped->words, whole->words, sizeof whole->words) == 0);
    CU_ASSERT_EQUAL_FATAL(stepped->findings.count, whole->findings.count);
    for (int i = 0; i < whole->findings.count; i++) {
        CU_ASSERT_EQUAL(stepped->findings.items[i].place.line, whole->findings.items[i].place.line);
        CU_ASSERT_STRING_EQUAL(stepped->findings.items[i].message, whole->findings.items[i].message);
    }
}

TEST(stepping, the_kernel_runs_to_its_end_with_three_findings) {
    OWNED Outcome *whole = run_mixed(UINT64_MAX, NULL, UINT64_MAX);
    CU_ASSERT_EQUAL(whole->result, LAUNCH_FINISHED);
    CU_ASSERT_EQUAL(whole->pauses, 0);
    CU_ASSERT_EQUAL(whole->words[FLAG], 1);
    CU_ASSERT_EQUAL(whole->words[TICKET], BLOCKS * THREADS);
    CU_ASSERT_EQUAL(whole->findings.count, 3);
    CU_ASSERT(findings_have(&whole->findings, "out-of-bounds"));
    CU_ASSERT(findings_have(&whole->findings, "race"));
    CU_ASSERT(findings_have(&whole->findings, "uninitialized"));
}

TEST(stepping, any_number_of_steps_at_a_time_gives_the_same_memory_and_findings) {
    static const uint64_t strides[] = {1, 2, 3, 7, 64, 500};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        OWNED Outcome *stepped = run_mixed(strides[i], NULL, UINT64_MAX);
        CU_ASSERT_EQUAL(stepped->pauses, (stepped->steps - 1) / strides[i]);
        assert_as_in_one_go(stepped);
    }
}

TEST(stepping, an_observer_can_pause_a_launch) {
    OWNED Outcome *paused = run_mixed(UINT64_MAX, &PAUSER, UINT64_MAX);
    CU_ASSERT(paused->pauses >= 6 * BLOCKS * 2); // Each of a block's two warps makes at least six accesses.
    assert_as_in_one_go(paused);
}

TEST(stepping, a_paused_launch_can_be_given_up) {
    OWNED Outcome *begun = run_mixed(10, NULL, 4);
    CU_ASSERT_EQUAL(begun->steps, 40);
    CU_ASSERT_EQUAL(begun->words[TICKET], 0);
    CU_ASSERT_EQUAL(begun->findings.count, 0);
}
