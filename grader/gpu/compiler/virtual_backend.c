// The virtual back end's recipe. A .cu file goes through
//   clang (device) -> ir_rewrite -> opt -> ir_fusion, ir_alignment -> llc -> ptx_tidy -> clang (host), which embeds the
//   PTX as text.
// The checked build only inlines small functions and lifts scalars into registers, because optimizing deletes bugs.
#include "base/files.h"
#include "base/memory.h"
#include "gpu/compiler/backend.h"
#include "gpu/compiler/cache.h"
#include "gpu/compiler/clang_tools.h"
#include "gpu/compiler/dialect.h"
#include "gpu/compiler/ir_alignment.h"
#include "gpu/compiler/ir_fusion.h"
#include "gpu/compiler/ir_rewrite.h"
#include "gpu/compiler/ptx_tidy.h"
#include "gpu/compiler/source.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define IR "warpbook-device.ll"
#define FINAL_IR "warpbook-final.ll"
#define PTX "warpbook-device.ptx"

enum { MAX_ATTEMPTS = 5 };

typedef enum { PASS_HOST, PASS_CHECKED, PASS_OPTIMIZED } Pass;

static const char *missing(void) { return clang_tools()->missing; }

static char *version_line;

static void ask_version(void) {
    Command command = {0};
    STRINGS_ADD(&command.argv, clang_tools()->clang, "--version");
    Outcome outcome = process_run(&command);
    version_line = strndup(text_string(&outcome.out), strcspn(text_string(&outcome.out), "\n"));
    outcome_free(&outcome);
    command_free(&command);
}

static const char *version(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_version);
    return version_line;
}

static void hash_tools(Hash *hash) {
    hash_file_stamp(hash, clang_tools()->clang);
    hash_file_stamp(hash, clang_tools()->opt);
    hash_file_stamp(hash, clang_tools()->llc);
}

static Strings clang_command(void) {
    Strings argv = {0};
    OWNED char *headers = home_path("cuda");
    STRINGS_ADD(&argv, clang_tools()->clang, "-I", headers, "-MD", "-MF", JOB_DEPENDENCIES, "-MT", "made");
    STRINGS_ADD(&argv, "-fno-caret-diagnostics", "-fno-color-diagnostics", "-fno-crash-diagnostics", "-ferror-limit=8");
    // Only a use that is certain to be uninitialized is a finding.
    STRINGS_ADD(&argv, "-Wuninitialized", "-Wno-sometimes-uninitialized", "-Wno-uninitialized-const-reference");
    // nvcc and gcc let these pass.
    STRINGS_ADD(&argv, "-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal",
                "-Wno-writable-strings", "-Wno-error=return-type", "-Wno-error=return-mismatch",
                "-Wno-unknown-cuda-version", "-Wno-unknown-warning-option");
    // A mistake should do the same on every machine and in both builds.
    STRINGS_ADD(&argv, "-ftrivial-auto-var-init=pattern", "-fno-strict-aliasing", "-fno-finite-loops", "-fsigned-char");
    return argv;
}

static void add_host_flags(Strings *argv) { STRINGS_ADD(argv, "-O0", "-fPIE", "-ffp-contract=off"); }

// These must be the same for a precompiled header and for the files that use it.
static Strings cuda_command(Pass pass) {
    Strings argv = clang_command();
    STRINGS_ADD(&argv, "-x", "cuda", "-std=gnu++17", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
                "--cuda-gpu-arch=sm_75", "-Xclang", "-target-sdk-version=11.0", "-fno-strict-return");
    if (pass == PASS_HOST) {
        STRINGS_ADD(&argv, "--cuda-host-only");
        add_host_flags(&argv);
        return argv;
    }
    // With errno, sinf stays a call, for want of an instruction.
    STRINGS_ADD(&argv, "--cuda-device-only", "-Xclang", "-target-feature", "-Xclang", "+ptx70", "-fmath-errno",
                "-ffp-contract=fast", "-Xclang", "-disable-llvm-passes");
    if (pass == PASS_OPTIMIZED) STRINGS_ADD(&argv, "-O3");
    else STRINGS_ADD(&argv, "-O0", "-Xclang", "-disable-O0-optnone");
    return argv;
}

static bool precompile_headers(Job *job, const void *pass) {
    Strings argv = cuda_command(*(const Pass *)pass);
    OWNED char *empty = home_path("cuda/empty.cu");
    STRINGS_ADD(&argv, "-include", "cuda_runtime.h", "-fpch-instantiate-templates");
    STRINGS_ADD(&argv, "-S", "-Xclang", "-emit-pch", empty, "-o", JOB_OUTPUT);
    return job_run(job, &argv);
}

// Parsing cuda_runtime.h and the standard headers that it brings would take most of a small file's time.
static bool add_precompiled_headers(Job *job, Pass pass, Strings *argv) {
    OWNED Build *headers = allocate(1, sizeof *headers);
    Job precompiling = {.request = job->request, .trusted = true, .result = headers};
    OWNED char *step = format("precompile %d", pass);
    job_do(&precompiling, job_key(&precompiling, step), precompile_headers, &pass);
    bool ready = headers->status == BUILD_DONE || job_broken(job, "%s", text_string(&headers->log));
    if (ready) {
        STRINGS_ADD(argv, "-Xclang", "-include-pch", "-Xclang", headers->program);
        STRINGS_ADD(&job->readable, headers->program);
    }
    build_free(headers);
    return ready;
}

// If clang has refused what nvcc would take, respells the staged source and forgets the failure.
static bool respell(Job *job) {
    Build *result = job->result;
    Text staged = {0}, respelled = {0};
    bool changed =
        result->status == BUILD_REJECTED && job_read(job, job->copy, &staged) &&
        dialect_respell(staged.data, source_shown_path(job->source), text_string(&result->log), &respelled) &&
        job_write(job, job->copy, &respelled);
    text_free(&staged);
    text_free(&respelled);
    if (!changed) return false;
    result->status = BUILD_DONE;
    result->findings.count = 0;
    text_free(&result->log);
    return job->cacheable = true;
}

static bool run_respelling(Job *job, const Strings *argv) {
    for (int attempt = 1;; attempt++) {
        Strings copy = {0};
        strings_add_all(&copy, argv);
        if (job_run(job, &copy)) return true;
        if (attempt == MAX_ATTEMPTS || !respell(job)) return false;
    }
}

// Finishes a clang command with the source and its own flags, and runs it.
static bool run_clang(Job *job, Strings *argv, const char *output) {
    SourceFlags flags = source_flags(job->request, job->source);
    OWNED char *folder = source_folder(job->source);
    STRINGS_ADD(argv, "-iquote", folder, "-fdebug-compilation-dir=.", job->copy, "-o", output);
    for (size_t i = 0; i < flags.folders.count; i++) STRINGS_ADD(argv, "-I", flags.folders.items[i]);
    strings_add_all(argv, &flags.others);
    source_flags_free(&flags);
    bool done = run_respelling(job, argv);
    strings_free(argv);
    return done;
}

static bool run_cuda_pass(Job *job, Pass pass, const Strings *flags, const char *output) {
    Strings argv = cuda_command(pass);
    strings_add_all(&argv, flags);
    bool done = add_precompiled_headers(job, pass, &argv) && run_clang(job, &argv, output);
    strings_free(&argv);
    return done;
}

static bool make_ir(Job *job) {
    Strings flags = {0};
    STRINGS_ADD(&flags, "-S", "-emit-llvm");
    if (!job->trusted) STRINGS_ADD(&flags, "-gline-directives-only");
    if (!job->trusted && !job->request->optimized)
        STRINGS_ADD(&flags, "-Xclang", "-fsanitize=array-bounds", "-Xclang", "-fsanitize-recover=array-bounds");
    bool done = run_cuda_pass(job, job->request->optimized ? PASS_OPTIMIZED : PASS_CHECKED, &flags, IR);
    strings_free(&flags);
    return done;
}

static bool rewrite(Job *job, const char *name, bool (*change)(Job *job, char *text, Text *changed)) {
    Text before = {0}, after = {0};
    bool done = job_read(job, name, &before) && change(job, before.data, &after) && job_write(job, name, &after);
    text_free(&before);
    text_free(&after);
    return done;
}

static bool run_opt(Job *job) {
    Strings argv = {0};
    STRINGS_ADD(&argv, clang_tools()->opt, "-S", IR, "-o", FINAL_IR);
    if (!job->request->optimized) {
        // Small functions are inlined, as that decides which products fuse.
        STRINGS_ADD(&argv, "-passes=always-inline,function(sroa),cgscc(inline),function(sroa,instsimplify,dce)",
                    "-inline-threshold=200");
        return job_run(job, &argv);
    }
    // The last two passes work out how accesses to shared memory are aligned, so that llc can merge them.
    strings_add(&argv, "-passes=default<O3>,function(infer-address-spaces,%s)",
                clang_tools()->release < 18 ? "instcombine" : "infer-alignment");
    STRINGS_ADD(&argv, "-unroll-max-count=4");
    STRINGS_ADD(&argv, "-disable-vector-combine"); // which splits the load of a float4 whose w is not used
    return job_run(job, &argv);
}

static bool run_llc(Job *job) {
    Strings argv = {0};
    STRINGS_ADD(&argv, clang_tools()->llc, job->request->optimized ? "-O3" : "-O0", "-mcpu=sm_75", "-mattr=+ptx70",
                "-nvptx-fma-level=0", FINAL_IR, "-o", PTX);
    return job_run(job, &argv);
}

static bool make_ptx(Job *job) {
    return make_ir(job) && rewrite(job, IR, ir_rewrite) && run_opt(job) && rewrite(job, FINAL_IR, ir_choose_fusions) &&
           rewrite(job, FINAL_IR, ir_check_alignment) && run_llc(job) && rewrite(job, PTX, ptx_tidy);
}

// The runtime turns host addresses into lines, and watches loads and stores for memory that the device is using.
static void add_host_checks(const Job *job, Strings *argv) {
    STRINGS_ADD(argv, "-c");
    if (job->trusted) return;
    STRINGS_ADD(argv, "-gdwarf-4", "-gline-tables-only", "-fsanitize-coverage=func,trace-loads,trace-stores");
    OWNED char *here = path_absolute(".");
    if (!strchr(here, '=') && here[1]) strings_add(argv, "-fdebug-prefix-map=%s/=", here);
}

static bool compile_cuda(Job *job) {
    if (!make_ptx(job)) return false;
    Strings flags = {0};
    STRINGS_ADD(&flags, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", PTX);
    add_host_checks(job, &flags);
    bool done = run_cuda_pass(job, PASS_HOST, &flags, JOB_OUTPUT);
    strings_free(&flags);
    return done;
}

static void allow_tools(Job *job) {
    OWNED char *headers = home_path("cuda");
    STRINGS_ADD(&job->readable, headers, clang_tools()->prefix);
}

static bool compile(Job *job) {
    allow_tools(job);
    Language language = source_language(job->source);
    if (language == LANGUAGE_CUDA) return compile_cuda(job);
    Strings argv = clang_command();
    STRINGS_ADD(&argv, language == LANGUAGE_C ? "-std=gnu17" : "-std=gnu++17");
    add_host_flags(&argv);
    add_host_checks(job, &argv);
    return run_clang(job, &argv, JOB_OUTPUT);
}

static bool link_program(Job *job, const Strings *objects) {
    OWNED char *options = home_path("runtime.link");
    OWNED char *library = home_path("libwarpbook-runtime.a");
    if (!file_exists(library)) return job_broken(job, "%s is missing; `make` builds it", library);
    allow_tools(job);
    STRINGS_ADD(&job->readable, options, library);
    STRINGS_ADD(&job->inputs, options, library);
    Text flags = {0};
    bool staged = job_read(job, options, &flags) && job_write(job, "runtime.link", &flags);
    text_free(&flags);
    if (!staged) return false;
    Strings argv = {0};
    strings_add_all(&argv, &clang_tools()->linker);
    for (size_t i = 0; i < objects->count; i++) {
        const char *word = objects->items[i];
        if (!starts_with(word, "-lcuda")) STRINGS_ADD(&argv, word); // Our runtime stands in for -lcudart and -lcuda.
    }
    STRINGS_ADD(&argv, "-Wl,@runtime.link", library, "-Wl,--as-needed", "-l:libstdc++.so.6", "-lm", "-lpthread", "-o",
                JOB_OUTPUT);
    return job_run(job, &argv);
}

const BackendSteps virtual_steps = {missing, version, hash_tools, compile, link_program};
