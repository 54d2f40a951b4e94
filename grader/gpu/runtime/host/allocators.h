// Replaces malloc and its kin, new and delete, and GMP's allocator, for the program and for every library in it.
#pragma once

void warpbook_start_allocators(void);
