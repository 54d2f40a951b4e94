#include "harness/driver.h"
#include <cuda_runtime.h>

// The answer stands above this in one file, so these names keep out of its way.
static int scene_evaluations, scene_statements_passed;

static cudaError_t scene_counted(cudaError_t error) {
    driver_report("evaluations", ++scene_evaluations);
    return error;
}

static void scene_go_on(void) { driver_report("statements passed", ++scene_statements_passed); }
static cudaError_t scene_chosen_error(void) { return scene_counted((cudaError_t)driver_int("error")); }

// The judge knows these files and lines.
#line 417 "camera.cu"
static void scene_succeed(void) { CUDA_CHECK(scene_counted(cudaSuccess)); }
static void scene_fail(void) { CUDA_CHECK(scene_chosen_error()); }
#line 2093 "telescope.cu"
static void scene_pick_missing_card(void) { CUDA_CHECK(scene_counted(cudaSetDevice(77))); }
static void scene_fail_if(bool wanted) {
    if (wanted) CUDA_CHECK(scene_chosen_error());
    else scene_go_on();
}

// If the macro declares a variable of the same name, then inside the call the name means the macro's variable.
static cudaError_t scene_compare(const void *seen, const void *own, int number) {
    if (seen != own) driver_report("hidden name", number);
    return cudaSuccess;
}

#define SCENE_USE(name, number)                                            \
    {                                                                      \
        cudaError_t name = cudaSuccess, *scene_own = &name;                \
        CUDA_CHECK(scene_compare((const void *)&name, scene_own, number)); \
    }

// The judge knows these numbers.
static void scene_use_variables(void) {
    SCENE_USE(err, 1);
    SCENE_USE(error, 2);
    SCENE_USE(status, 3);
    SCENE_USE(result, 4);
    SCENE_USE(code, 5);
    SCENE_USE(e, 6);
}

void drive(void) {
    int scene = driver_int("_scene");
    driver_report("evaluations", 0);
    driver_report("statements passed", 0);
    driver_report("hidden name", 0);
    if (scene == 5) cudaSetDevice(77);
    if (scene == 6) scene_use_variables(), scene_go_on();
    if (scene == 0 || scene == 5 || scene == 3) scene_succeed(), scene_go_on();
    if (scene == 1 || scene == 3) scene_fail(), scene_go_on();
    if (scene == 2) scene_pick_missing_card(), scene_go_on();
    if (scene == 4) scene_fail_if(false), scene_fail_if(true), scene_go_on();
}
