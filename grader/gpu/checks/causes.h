// One mistake often brings several findings. At the end of a launch, those that merely follow from another are dropped.
#pragma once
#include "gpu/engine/machine.h"

// Whether one of the launch's findings explains this one.
bool has_cause(const Run *run, const Finding *effect);
// Removes the launch's findings for which `dropped` is true, keeping the order of the rest.
void drop_findings(Run *run, const bool *dropped);
