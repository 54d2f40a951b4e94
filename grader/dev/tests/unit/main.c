// Runs every unit test, or the one suite named.
#include "unit.h"

void unit_register(const char *suite, const char *name, CU_TestFunc test) {
    if (!CU_registry_initialized()) CU_initialize_registry();
    CU_pSuite found = CU_get_suite(suite);
    CU_add_test(found ? found : CU_add_suite(suite, NULL, NULL), name, test);
}

int main(int argc, char **argv) {
    CU_basic_set_mode(CU_BRM_NORMAL);
    CU_ErrorCode error = argc > 1 ? CU_basic_run_suite(CU_get_suite(argv[1])) : CU_basic_run_tests();
    int failed = error != CUE_SUCCESS || CU_get_number_of_failures() > 0;
    CU_cleanup_registry();
    return failed;
}
