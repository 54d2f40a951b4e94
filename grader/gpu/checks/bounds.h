// Accesses that miss their array, or touch memory that is not theirs to touch.
#pragma once
#include "gpu/engine/machine.h"

// For a lane that is not within the `size` bytes of the access's region, which may be NULL. Stops the run where
// hardware would fault; a near miss is only reported.
void report_bad_address(const Access *access, unsigned lane, uint64_t address, size_t size);
// For the compiler's check of an index against a declared size. `description` is the address of its record of the
// place.
void report_bad_index(const Step *step, unsigned lane, uint64_t description, uint64_t index);
void report_constant_written(const Access *access);
// For a store that is about to happen in a read-only allocation.
void check_input_kept(const Access *access);
void report_changed_input(const Access *access, unsigned lane);
