// What a compiler's error means to a beginner, and which errors come of a feature that the virtual GPU lacks.
#pragma once

// Returns what to think about after a compiler's error, or NULL.
const char *advice_for(const char *message);
// Returns what a warning means, if it is one that is worth showing, or NULL.
const char *suspicion_for(const char *warning);
// The same for a warning about undefined arithmetic. The compiler folds constants, so no run would notice.
const char *bad_arithmetic_for(const char *warning);
// If an error comes of using what the virtual GPU lacks, returns a sentence that names it. The caller frees it.
char *unsupported_feature(const char *message);
