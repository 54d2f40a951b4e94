#include "kernel_rig.h"
#include "base/memory.h"
#include "gpu/checks/checks.h"
#include <string.h>

static const char KERNEL[] = ".entry rig(.param .u64 rows) {\n"
                             ".reg .b16 %%a16, %%b16, %%c16, %%r16;\n"
                             ".reg .b32 %%a32, %%b32, %%c32, %%r32, %%t32;\n"
                             ".reg .b64 %%a64, %%b64, %%c64, %%r64, %%t64, %%row;\n"
                             ".reg .pred %%p;\n"
                             "ld.param.u64 %%row, [rows];\n"
                             "mad.wide.u32 %%row, %%tid.x, 32, %%row;\n"
                             "ld.b16 %%a16, [%%row]; ld.b16 %%b16, [%%row+8]; ld.b16 %%c16, [%%row+16];\n"
                             "ld.b32 %%a32, [%%row]; ld.b32 %%b32, [%%row+8]; ld.b32 %%c32, [%%row+16];\n"
                             "ld.b64 %%a64, [%%row]; ld.b64 %%b64, [%%row+8]; ld.b64 %%c64, [%%row+16];\n"
                             "%s;\n"
                             "st.b64 [%%row+24], 0; st.b%s [%%row+24], %%r%s;\n"
                             "}\n";

Rig rig_create(const char *ptx) {
    Rig rig = {.heap = heap_create(0, NULL, NULL)};
    checks_add(rig.observers = observers_create(rig.heap));
    rig.code = code_create(rig.heap, 0, 0);
    Text error = {0};
    if (!(rig.module = code_load(rig.code, ptx, strlen(ptx), &error))) die("%s", error.data);
    return rig;
}

void rig_destroy(Rig *rig) {
    code_destroy(rig->code);
    heap_destroy(rig->heap);
    observers_destroy(rig->observers);
}

LaunchResult rig_run(const char *body, Row *rows, Findings *findings) {
    const char *width = strstr(body, "%r64") ? "64" : strstr(body, "%r32") ? "32" : "16";
    OWNED char *ptx = format(KERNEL, body, width, width);
    Rig rig = rig_create(ptx);
    Allocation wanted = {.size = RIG_ROWS * sizeof *rows, .storage = (uint8_t *)rows, .written = true};
    Launch launch = {.kernel = module_kernel(rig.module, "rig"),
                     .grid = {1, 1, 1},
                     .block = {RIG_ROWS, 1, 1},
                     .parameters = &heap_allocate(rig.heap, &wanted)->address,
                     .step_limit = 1000000};
    Run *run = launch_start(&launch, rig.observers);
    launch_complete(run);
    LaunchResult result = launch_finish(run, findings);
    rig_destroy(&rig);
    return result;
}
