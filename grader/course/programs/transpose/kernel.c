#include "course/programs/transpose/kernel.h"
#include "base/files.h"
#include "base/memory.h"
#include "course/programs/transpose/number.h"
#include "gpu/vgpu.h"
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Far more than any transpose takes, so that only an endless loop reaches it.
static const uint64_t BASE_STEPS = 100000000, STEPS_PER_CELL = 1000;

static size_t table_bytes(const Table *table) { return sizeof(float) * table->rows * table->cols; }

static void build_answer(const Exercise *exercise, const char *answer, Backend backend, Build *build) {
    OWNED char *program = exercise_file(exercise, "program/raw-floats.cu");
    if (!file_exists(program)) die("%s is missing", shown(program));
    Source sources[] = {{.path = answer}, {.path = program, .trusted = true}};
    BuildRequest request = {.backend = backend, .sources = sources, .source_count = 2, .cache = cache_folder()};
    Strings folders = exercise_include_folders(exercise);
    for (size_t i = 0; i < folders.count; i++) strings_add(&request.flags, "-I%s", folders.items[i]);
    build_program(&request, build);
    if (build->status == BUILD_BROKEN) die("cannot build:\n%s", printable(build->log.data, build->log.length));
    strings_free(&folders);
    strings_free(&request.flags);
}

// Runs the program on a file of floats, and adds what the virtual GPU finds to the build's findings.
static bool run_on_file(Build *build, Backend backend, const char *path, const Table *table) {
    Command command = {.interactive = true};
    STRINGS_ADD(&command.argv, build->program, path);
    strings_add(&command.argv, "%d", table->rows);
    strings_add(&command.argv, "%d", table->cols);
    VgpuSetup setup = {.program = build->program,
                       .hidden_path = SHARED_HEADERS,
                       .step_limit = BASE_STEPS + STEPS_PER_CELL * table->rows * table->cols};
    Vgpu *vgpu = backend == BACKEND_VIRTUAL ? vgpu_start(&setup) : NULL;
    if (vgpu) vgpu_connect(vgpu, &command);
    Outcome outcome = process_run(&command);
    if (vgpu) {
        const VgpuReport *report = vgpu_finish(vgpu);
        if (report->broken[0]) fprintf(stderr, "The virtual GPU failed: %s\n", report->broken);
        findings_merge(&build->findings, &report->findings);
        vgpu_free(vgpu);
    }
    if (outcome.ending == ENDED_NOT_STARTED) fprintf(stderr, "Cannot start the program: %s\n", strerror(outcome.code));
    if (outcome.ending == ENDED_SIGNAL && !findings_first_error(&build->findings))
        fprintf(stderr, "The program was ended by a signal: %s\n", strsignal(outcome.code));
    bool succeeded = outcome_succeeded(&outcome);
    outcome_free(&outcome);
    command_free(&command);
    return succeeded;
}

// Returns the floats that the answer made of the table, or NULL.
static float *run_answer(Build *build, Backend backend, const Table *table) {
    OWNED char *folder = folder_make_temporary();
    OWNED char *path = format("%s/floats", folder);
    bool written = file_write(path, table->values, table_bytes(table));
    int error = errno;
    Text result = {0};
    bool ran = written && run_on_file(build, backend, path, table) && file_read(path, table_bytes(table), &result);
    folder_remove(folder);
    if (!written) die("cannot write %s: %s", shown(path), strerror(error));
    if (!ran || result.length != table_bytes(table)) text_free(&result);
    return (float *)result.data;
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// A learner's kernel is not to be trusted with someone's data, and checking costs little beside reading the text.
static bool is_transpose(const float *result, const Table *table) {
    for (int row = 0; row < table->rows; row++)
        for (int col = 0; col < table->cols; col++) {
            float wanted = table->values[row * table->cols + col], got = result[col * table->rows + row];
            if (bits_of(got) == bits_of(wanted)) continue;
            char wanted_text[NUMBER_SIZE], got_text[NUMBER_SIZE] = "never written";
            number_write(wanted_text, wanted);
            if (bits_of(got) != UINT32_MAX) number_write(got_text, got);
            fprintf(stderr, "Row %d, column %d of the result should be %s, and it was %s.\n", col + 1, row + 1,
                    wanted_text, got_text);
            return false;
        }
    return true;
}

bool transpose_with_answer(Table *table, const Exercise *exercise, const char *answer, Backend backend) {
    OWNED Build *build = allocate(1, sizeof *build);
    build_answer(exercise, answer, backend, build);
    float *result = build->program ? run_answer(build, backend, table) : NULL;
    findings_print(stderr, &build->findings, "build/bin/warpbook");
    bool right = result && !findings_first_error(&build->findings) && is_transpose(result, table);
    build_free(build);
    free(right ? table->values : result);
    if (right) *table = (Table){result, table->cols, table->rows, table->separator, table->decimal};
    return right;
}
