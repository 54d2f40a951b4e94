#include "gpu/compiler/device_code.h"
#include "gpu/compiler/clang_pass.h"
#include "gpu/compiler/clang_tools.h"
#include "gpu/compiler/ir_alignment.h"
#include "gpu/compiler/ir_fusion.h"
#include "gpu/compiler/ir_rewrite.h"
#include "gpu/compiler/ptx_tidy.h"
#include "gpu/compiler/tool.h"

#define IR "warpbook-device.ll"
#define FINAL_IR "warpbook-final.ll"

static bool make_ir(Job *job) {
    Strings flags = {0};
    STRINGS_ADD(&flags, "-S", "-emit-llvm");
    if (!job->trusted) STRINGS_ADD(&flags, "-gline-directives-only");
    if (!job->trusted && !job->request->optimized)
        STRINGS_ADD(&flags, "-Xclang", "-fsanitize=array-bounds", "-Xclang", "-fsanitize-recover=array-bounds");
    bool done = clang_pass_run(job, job->request->optimized ? PASS_OPTIMIZED : PASS_CHECKED, &flags, IR);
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
        return tool_run(job, &argv);
    }
    // The last two passes work out how accesses to shared memory are aligned, so that llc can merge them.
    strings_add(&argv, "-passes=default<O3>,function(infer-address-spaces,%s)",
                clang_tools()->release < 18 ? "instcombine" : "infer-alignment");
    STRINGS_ADD(&argv, "-unroll-max-count=4");
    STRINGS_ADD(&argv, "-disable-vector-combine"); // which splits the load of a float4 whose w is not used
    return tool_run(job, &argv);
}

static bool run_llc(Job *job) {
    Strings argv = {0};
    STRINGS_ADD(&argv, clang_tools()->llc, job->request->optimized ? "-O3" : "-O0", "-mcpu=sm_75", "-mattr=+ptx70",
                "-nvptx-fma-level=0", FINAL_IR, "-o", JOB_OUTPUT);
    return tool_run(job, &argv);
}

bool device_code_compile(Job *job) {
    return make_ir(job) && rewrite(job, IR, ir_rewrite) && run_opt(job) && rewrite(job, FINAL_IR, ir_choose_fusions) &&
           rewrite(job, FINAL_IR, ir_check_alignment) && run_llc(job) && rewrite(job, JOB_OUTPUT, ptx_tidy);
}
