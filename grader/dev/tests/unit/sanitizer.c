// The logs are shortened from those of Compute Sanitizer on an H200.
#include "gpu/compiler/sanitizer.h"
#include "dev/tests/unit/unit.h"

#define OVERRUN(thread)                                                                   \
    "========= Invalid __global__ write of size 4 bytes\n"                                \
    "=========     at fill(float *)+0x70 in fill.cu:13\n"                                 \
    "=========     by thread (" thread ",0,0) in block (1,0,0)\n"                         \
    "=========     Access to 0x7f02e2800190 is out of bounds\n"                           \
    "=========     Saved host backtrace up to driver entry point at kernel launch time\n" \
    "=========         Host Frame: main in fill.cu:30 [0x8e7e] in program\n========= \n"
#define LEAK                                                                                                         \
    "========= Leaked 256 bytes at 0x7fc3f4800000\n"                                                                 \
    "=========     Saved host backtrace up to driver entry point at allocation time\n"                               \
    "=========         Host Frame: cudaError cudaMalloc<int>(int**, unsigned long) in cuda_runtime.h:879 [0x91fa]\n" \
    "=========         Host Frame: render(int, int*) in fill.cu:12 [0x8cb6] in program\n"                            \
    "=========         Host Frame: main in fill.cu:23 [0x8e0c] in program\n========= \n"
#define REFUSED_COPY                                                                                         \
    "========= Program hit cudaErrorInvalidValue (error 1) due to \"invalid argument\" on CUDA API call to " \
    "cudaMemcpy.\n"                                                                                          \
    "=========     Saved host backtrace up to driver entry point at error\n"                                 \
    "=========         Host Frame: main in fill.cu:21 [0x8e10] in program\n========= \n"

static const Finding *only_finding(const char *log, const char *kind, int line) {
    static Findings findings;
    findings.count = 0;
    read_sanitizer_log(log, &(Source){.path = "lab 1/fill.cu"}, 1, &findings);
    CU_ASSERT_EQUAL(findings.count, 1);
    CU_ASSERT_STRING_EQUAL(findings.items[0].kind, kind);
    CU_ASSERT_STRING_EQUAL(findings.items[0].place.file, "lab 1/fill.cu");
    CU_ASSERT_EQUAL(findings.items[0].place.line, line);
    return &findings.items[0];
}

TEST(sanitizer, gives_one_finding_for_a_fault_and_all_that_follows) {
    const Finding *finding = only_finding(OVERRUN("36") OVERRUN("37") REFUSED_COPY LEAK, "out-of-bounds", 13);
    CU_ASSERT_STRING_EQUAL(finding->message,
                           "Compute Sanitizer: Invalid __global__ write of size 4 bytes by thread (36,0,0) in block "
                           "(1,0,0). Access to 0x7f02e2800190 is out of bounds.");
}

TEST(sanitizer, warns_of_a_leak_at_the_students_innermost_line) {
    CU_ASSERT_EQUAL(only_finding(LEAK, "leak", 12)->severity, SEVERITY_WARNING);
}

TEST(sanitizer, names_a_refused_call) { only_finding(REFUSED_COPY, "bad-copy", 21); }
