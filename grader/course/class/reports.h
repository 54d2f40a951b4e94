// Writes all that instructors and students read, from the stored verdicts. It grades nothing.
#pragma once
#include "course/class/gradebook.h"

// Prints what needs a look and which marks changed. `gradebook` may be NULL. Returns whether every mark is known.
bool reports_write(const Class *class, const json_t *overrides, const Gradebook *gradebook);
