// CUnit tests that register themselves: TEST(heap, refuses_a_stale_address) { CU_ASSERT(...); }
// `build/tests/unit heap` runs one suite.
#pragma once
#include <CUnit/Basic.h>

void unit_register(const char *suite, const char *name, CU_TestFunc test);

#define TEST(suite, name)                                                      \
    static void suite##_##name(void);                                          \
    __attribute__((constructor)) static void register_##suite##_##name(void) { \
        unit_register(#suite, #name, suite##_##name);                          \
    }                                                                          \
    static void suite##_##name(void)
