#include "judge/trial.h"

void judge(Trial *trial) {
    size_t n = trial_int(trial, "n");
    int *in = INPUT(trial, int, "in", n), *out = OUTPUT(trial, int, "out", n), *expected = PRIVATE(int, n);
    for (size_t i = 0; i < n; i++) {
        in[i] = random_between(trial, 1, 99);
        expected[i] = in[i] < 50 ? in[i] : 50;
    }
    trial_pass_int(trial, "most", 50);
    if (!trial_run(trial)) return;
    expect_array(trial, out, expected, 0);
    expect_int(trial, "the size of out", trial_result(trial, "bytes"), n * sizeof *out);
}
