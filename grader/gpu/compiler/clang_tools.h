// Finds clang, with the opt and llc of the same release, without running anything. WARPBOOK_CLANG chooses one.
#pragma once
#include "base/text.h"

typedef struct {
    char *missing; // why there are no tools, or NULL
    char *clang, *opt, *llc;
    char *prefix; // the folder above their bin
    int release;
    Strings linker;
} ClangTools;

const ClangTools *clang_tools(void);
