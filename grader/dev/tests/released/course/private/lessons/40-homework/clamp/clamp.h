#pragma once

// Sets out[i] to the smaller of in[i] and most. Both arrays are in device memory.
void clamp(int *out, const int *in, int most, int n);
