// What the files that implement trial.h share. A trial lives in a process of its own and is never freed.
#pragma once
#include "course/harness/exchange.h"
#include "course/judge/grade.h"
#include "course/judge/trial.h"
#include "gpu/vgpu.h"

typedef struct {
    ArraySpec spec;
    size_t bytes;
    bool on_device;
    char *data;          // what judge() reads and writes; shared with the virtual GPU
    char *initial;       // as it was before the first run
    uint64_t address;    // on the virtual GPU
    uint64_t offset;     // in its rank's exchange
    const char *overrun; // which of its guards was written, in words, or NULL
} TrialArray;

typedef struct Cluster Cluster;

struct Trial {
    // Given.
    const GradeOptions *options;
    const Verdict *verdict;
    const Exercise *exercise;
    const Case *c;
    const char *program;
    const Findings *build_findings;
    CaseResult *result;
    Cluster *cluster; // NULL unless the exercise uses MPI

    // Declared by judge().
    uint64_t random_state;
    json_t *values;
    TrialArray arrays[MAX_SLOTS];
    size_t array_count;
    Strings allowed, forbidden, arguments;
    json_t *files; // name to text
    VgpuSetup setup;
    size_t readback_allowance;
    bool exit_allowed, reset_forbidden;
    char context[256];
    int ranks;

    // Left by the latest run.
    int runs;
    char *folder; // where it ran
    Vgpu *vgpu;
    const VgpuReport *report;
    Outcome outcome;
    Exchange **exchanges; // by rank
    bool output_judged;
};

// Runs the exercise's judge on one case, and fills in trial->result.
void trial_conduct(Trial *trial, const char *judge_library);
// Ends the case as a fault of the exercise or the machine.
_Noreturn void trial_broken(Trial *trial, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
// Adds findings to the case's, less those allowed, and with forbidden warnings as errors.
void trial_adopt(Trial *trial, const Findings *findings);
const char *trial_shown_path(const Trial *trial);
const Slot *trial_result_slot(Trial *trial, int rank, const char *name);

size_t element_size(Element element);
TrialArray *trial_find_array(Trial *trial, const void *data);
// Returns "out[7]", or "out[7] (row 1, column 2)".
char *array_element_name(const TrialArray *array, size_t index);
// Four bytes that are NaN alone as a float, and twice over as a double.
enum { POISON = 0x7ff5a5a5 };

// Writes the case for one rank to `path`. Returns the open file, which the program cannot swap for another.
int exchange_write(Trial *trial, int rank, const char *path);
// Reads it back into trial->exchanges and the arrays, and closes it.
void exchange_read(Trial *trial, int rank, int fd);

// Makes trial->report, and findings, from what the harness logged on a real GPU: one rank's calls after another's.
void gpu_records_read(Trial *trial, Findings *findings);
// Fails the case unless the program ended as it should. Returns whether it did.
bool check_ending(Trial *trial);
// That inputs are unchanged, and that nothing was written next to an array.
void check_arrays_respected(Trial *trial);
// That an array which is right was made on the device, as the exercise's work asks.
bool check_device_work(Trial *trial, const TrialArray *array);
