// Puts device code into a host object. clang is given an empty file to embed, so that one compilation of the host code
// serves both the checked and the optimized build.
#pragma once
#include "base/text.h"

// Whether the object has a kernel or a device variable, and so a place for device code.
bool embed_has_place(const Text *object);
// Does nothing to an object that has no such place.
void embed_device_code(Text *object, const Text *code);
