// Builds a program as cached steps: one to compile each source, and one to link.
#include "base/files.h"
#include "base/memory.h"
#include "gpu/compiler/backend.h"
#include "gpu/compiler/cache.h"
#include "gpu/compiler/source.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const BackendSteps *steps_of(Backend backend) { return backend == BACKEND_GPU ? &gpu_steps : &virtual_steps; }

const char *backend_missing(Backend backend) { return steps_of(backend)->missing(); }

const char *backend_version(Backend backend) { return backend_missing(backend) ? "" : steps_of(backend)->version(); }

void backend_hash(Backend backend, Hash *hash) {
    if (!backend_missing(backend)) steps_of(backend)->hash_tools(hash);
    OWNED char *recipe = home_path("toolchain.sum");
    hash_file(hash, recipe);
    if (backend == BACKEND_GPU) return;
    OWNED char *library = home_path("libwarpbook-runtime.a");
    hash_file(hash, library);
}

static void hash_strings(Hash *hash, const Strings *list) {
    hash_bytes(hash, &list->count, sizeof list->count);
    for (size_t i = 0; i < list->count; i++) hash_string(hash, list->items[i]);
}

Hash job_key(const Job *job, const char *step) {
    Hash key = {0};
    bool sandboxed = job->request->sandbox && !job->trusted;
    OWNED char *kind = format("%s %d %d %d", step, job->request->backend, job->trusted, sandboxed);
    OWNED char *recipe = home_path("toolchain.sum");
    hash_string(&key, kind);
    hash_string(&key, recipe);
    hash_file(&key, recipe);
    steps_of(job->request->backend)->hash_tools(&key);
    return key;
}

static bool compile_staged(Job *job, const void *staged) {
    static const char *const copies[] = {"warpbook-source.cu", "warpbook-source.c", "warpbook-source.cpp"};
    job->copy = copies[source_language(job->source)];
    if (job->source->appended) STRINGS_ADD(&job->readable, job->source->appended);
    return job_write(job, job->copy, staged) && steps_of(job->request->backend)->compile(job);
}

static Hash source_key(const Job *job, const SourceFlags *flags) {
    Language language = source_language(job->source);
    bool optimized = job->request->optimized && job->request->backend == BACKEND_VIRTUAL && language == LANGUAGE_CUDA;
    OWNED char *folder = source_folder(job->source);
    OWNED char *here = path_absolute(job->trusted ? "/" : "."); // findings name headers from here
    OWNED char *step = format("compile %d %d %s %s", language, optimized, folder, here);
    Hash key = job_key(job, step);
    hash_strings(&key, &flags->folders);
    hash_strings(&key, &flags->others);
    hash_bytes(&key, flags->preamble.data, flags->preamble.length);
    return key;
}

static void refuse_unreadable(Job *job) {
    const char *reason = strerror(errno);
    if (job->trusted) {
        job_broken(job, "cannot read %s: %s", job->source->path, reason);
        return;
    }
    job->result->status = BUILD_REJECTED;
    findings_add(&job->result->findings, "compile-error", SEVERITY_ERROR, first_student_file(job),
                 "This file cannot be read: %s.", reason);
}

static void compile(const BuildRequest *request, const Source *source, Build *result) {
    Job job = {.request = request, .source = source, .trusted = source->trusted, .result = result};
    SourceFlags flags = source_flags(request, source);
    Text *staged = &flags.preamble;
    if (source_stage(source, staged)) job_do(&job, source_key(&job, &flags), compile_staged, staged);
    else refuse_unreadable(&job);
    source_flags_free(&flags);
}

static bool copy_in(Job *job, const char *path, Strings *names) {
    strings_add(names, "part%zu%s", names->count, ends_with(path, ".a") ? ".a" : ".o");
    OWNED char *copy = job_path(job, names->items[names->count - 1]);
    return file_copy(path, copy) || job_broken(job, "cannot copy %s to %s: %s", path, copy, strerror(errno));
}

static bool is_object(const char *flag) { return flag[0] != '-' && (ends_with(flag, ".o") || ends_with(flag, ".a")); }

// The linker works on copies, so that in a sandbox it need not see the cache.
static bool link_objects(Job *job, const void *context) {
    const Strings *objects = context, *flags = &job->request->link_flags;
    Strings arguments = {0};
    bool ready = true;
    for (size_t i = 0; i < objects->count && ready; i++) ready = copy_in(job, objects->items[i], &arguments);
    for (size_t i = 0; i < flags->count && ready; i++) {
        const char *flag = flags->items[i];
        bool is_folder = starts_with(flag, "-L") && flag[2];
        OWNED char *path = path_absolute(is_folder ? flag + 2 : flag);
        if (is_object(flag)) ready = copy_in(job, path, &arguments);
        else if (is_folder) strings_add(&arguments, "-L%s", path);
        else strings_add(&arguments, "%s", flag);
        if (is_object(flag)) strings_add(&job->inputs, "%s", path);
    }
    bool linked = ready && steps_of(job->request->backend)->link(job, &arguments);
    OWNED char *output = job_path(job, JOB_OUTPUT);
    // GNU ld marks its output executable afterwards, which a sandbox does not let it do.
    if (linked && job->request->sandbox) chmod(output, 0755);
    strings_free(&arguments);
    return linked;
}

static void link_program(const BuildRequest *request, const Strings *objects, Build *result) {
    Job job = {.request = request, .trusted = true, .result = result};
    for (size_t i = 0; i < request->source_count; i++) job.trusted &= request->sources[i].trusted;
    OWNED char *here = path_absolute("."); // link flags may be relative
    OWNED char *step = format("link %s", here);
    Hash key = job_key(&job, step);
    hash_strings(&key, objects);
    hash_strings(&key, &request->link_flags);
    job_do(&job, key, link_objects, objects);
}

// Adds one step's result to the build's, and hands over the file that it made.
static char *absorb(Build *build, Build *step) {
    char *made = step->program;
    if (step->status > build->status) build->status = step->status;
    findings_merge(&build->findings, &step->findings);
    text_add(&build->log, "%s", text_string(&step->log));
    text_free(&step->log);
    *step = (Build){0};
    return made;
}

void build_program(const BuildRequest *request, Build *build) {
    *build = (Build){0};
    const char *missing = backend_missing(request->backend);
    if (missing) {
        build->status = BUILD_BROKEN;
        text_add(&build->log, "%s\n", missing);
        return;
    }
    OWNED Build *step = allocate(1, sizeof *step);
    Strings objects = {0};
    for (size_t i = 0; i < request->source_count && build->status != BUILD_BROKEN; i++) {
        compile(request, &request->sources[i], step);
        OWNED char *object = absorb(build, step);
        if (object) strings_add(&objects, "%s", object);
    }
    if (build->status == BUILD_DONE) {
        link_program(request, &objects, step);
        build->program = absorb(build, step);
    }
    strings_free(&objects);
}

void build_free(Build *build) {
    free(build->program);
    text_free(&build->log);
    build->program = NULL;
}
