// Tells an endless loop from a long one. A loop is endless if it comes back to a place with all that steers it just as
// it was. Looking for that is slow, so it is no checker of every launch: call it for one that has run for long.
#pragma once
#include "gpu/engine/launch.h"

// Advances the launch by up to twice `steps`. Ends it with an "endless-loop" finding if it repeats within those.
// A loop that waits for another thread counts only `with_waits`.
void look_for_repeats(Run *run, uint64_t steps, bool with_waits);
