#include "gpu/compiler/explanations.h"
#include "base/text.h"
#include "dev/tests/unit/unit.h"

static bool misreads(const char *wanted, const char *given) {
    OWNED char *warning = format("format specifies type %s but the argument has type %s [-Wformat]", wanted, given);
    return suspicion_for(warning);
}

TEST(explanations, a_format_is_suspicious_only_if_it_misreads_its_argument) {
    CU_ASSERT(misreads("'int'", "'size_t' (aka 'unsigned long')"));
    CU_ASSERT(misreads("'long'", "'int'"));
    CU_ASSERT(misreads("'int'", "'float'"));
    CU_ASSERT(misreads("'double'", "'long double'"));
    CU_ASSERT(misreads("'char *'", "'int'"));
    CU_ASSERT(misreads("'float *'", "'double *'"));
    CU_ASSERT_FALSE(misreads("'unsigned long long'", "'uint64_t' (aka 'unsigned long')"));
    CU_ASSERT_FALSE(misreads("'long *'", "'long long *'"));
    CU_ASSERT_FALSE(misreads("'short'", "'along' (aka 'int')"));
}
