// Stands in for a part of glibc's math.h. On arm64 that names vector types which clang's device pass does not have.
#include <bits/libm-simd-decl-stubs.h>
