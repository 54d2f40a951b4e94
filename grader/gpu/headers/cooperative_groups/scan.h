// inclusive_scan and exclusive_scan stand beside reduce, which is built from them.
#pragma once
#include "reduce.h"
