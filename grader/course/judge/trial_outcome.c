#include "course/judge/trial_outcome.h"
#include <signal.h>
#include <string.h>

bool trial_returned(const Trial *trial) {
    for (int rank = 0; rank < trial->ranks; rank++)
        if (trial->exchanges[rank]->stage != STAGE_RETURNED) return false;
    return true;
}

bool trial_was_aborted(const Trial *trial) {
    return trial->outcome.ending == ENDED_SIGNAL && trial->outcome.code == SIGABRT;
}

int trial_exit_status(const Trial *trial) { return trial->outcome.code; }
const VgpuReport *trial_report(const Trial *trial) { return trial->report; }

const char *trial_stdout(Trial *trial) {
    trial->output_judged = true;
    return text_string(&trial->outcome.out);
}

const char *trial_stderr(Trial *trial) {
    trial->output_judged = true;
    return text_string(&trial->outcome.err);
}

size_t trial_calls(const Trial *trial, CallKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < trial->report->call_count; i++)
        count += trial->report->calls[i].kind == kind && !trial->report->calls[i].error;
    return count;
}

const Slot *trial_result_slot(Trial *trial, int rank, const char *name) {
    static const Slot none;
    const Exchange *exchange = trial->exchanges[rank];
    for (uint32_t i = 0; i < exchange->result_count; i++)
        if (strcmp(exchange->results[i].name, name) == 0) return &exchange->results[i];
    trial_fail(trial, "wrong-result", "The program ended without giving a value for \"%s\".", name);
    return &none;
}

long long trial_result(Trial *trial, const char *name) { return trial_result_slot(trial, 0, name)->integer; }
double trial_result_real(Trial *trial, const char *name) { return trial_result_slot(trial, 0, name)->real; }
