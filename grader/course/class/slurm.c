// The jobs run the command's own --part and --merge. sbatch takes the partition, account and time from the
// instructor's SBATCH_ variables.
#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "course/class/commands.h"
#include <stdlib.h>
#include <string.h>

// Returns the job's number. `flags` are freed.
static long submit(const Class *class, const char *step, const char *ending, Strings *flags) {
    OWNED char *program = path_absolute("/proc/self/exe");
    OWNED char *here = path_absolute(".");
    OWNED char *out = path_absolute(class->folder);
    OWNED char *quoted_program = shell_quoted(program);
    OWNED char *quoted_here = shell_quoted(here);
    OWNED char *quoted_out = shell_quoted(out);
    OWNED char *logs = class_path(class, "slurm");
    OWNED char *script = format("%s/%s.sh", logs, step);
    Text text = {0};
    text_add(&text, "#!/bin/sh\ncd %s || exit 2\nexec %s class --out %s %s\n", quoted_here, quoted_program, quoted_out,
             ending);
    store_text(script, &text);
    text_free(&text);

    Command command = {.folder = logs};
    STRINGS_ADD(&command.argv, "sbatch", "--parsable", "--nodes=1", "--ntasks=1");
    strings_add(&command.argv, "--job-name=warpbook-%s", step);
    strings_add_all(&command.argv, flags);
    STRINGS_ADD(&command.argv, path_name(script));
    Outcome outcome = process_run(&command);
    if (outcome.ending == ENDED_NOT_STARTED) die("cannot run sbatch: %s", strerror(outcome.code));
    long job = atol(text_string(&outcome.out));
    if (!outcome_succeeded(&outcome) || job <= 0) die("Slurm refused %s:\n%s", script, text_string(&outcome.err));
    outcome_free(&outcome);
    command_free(&command);
    strings_free(flags);
    return job;
}

void slurm_submit(const Class *class, size_t parts, int jobs, const char *sandbox) {
    size_t students = json_array_size(class_students(class));
    if (parts > students) parts = students;
    if (!jobs) jobs = 1;
    OWNED char *mode = shell_quoted(sandbox);
    OWNED char *grading = format("--sandbox %s --jobs %d --part \"$SLURM_ARRAY_TASK_ID/%zu\"", mode, jobs, parts);
    Strings flags = {0};
    strings_add(&flags, "--array=1-%zu", parts);
    strings_add(&flags, "--cpus-per-task=%d", jobs);
    STRINGS_ADD(&flags, "--output=part-%a.log");
    long array = submit(class, "part", grading, &flags);
    // After any ending, so that the parts that did finish are reported, and the others are named.
    strings_add(&flags, "--dependency=afterany:%ld", array);
    STRINGS_ADD(&flags, "--output=merge.log");
    long merge = submit(class, "merge", "--merge", &flags);
    OWNED char *log = class_path(class, "slurm/merge.log");
    printf("Slurm job %ld grades them in %zu parts, and job %ld merges those. Its report will be in %s.\n", array,
           parts, merge, log);
}
