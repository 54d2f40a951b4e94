// Values that nothing wrote. Reading one taints it, bit by bit, and the taint follows it through registers and memory.
// It is reported, at the line that first read it, only when it is used: when it decides a branch or an address, is
// printed, or goes into a result in global memory. So copying padding is no mistake.
#pragma once
#include "gpu/engine/observers.h"

// Returns how many bytes of the range nothing has written. If there are any, sets `first` to the offset of the first.
size_t unwritten_bytes(const Observers *observers, const Allocation *allocation, size_t offset, size_t count,
                       size_t *first);
// For a copy to the host. If a kernel filled part of the range with values that nothing wrote, and they are not just
// padding, adds a finding at the line that first loaded them. Returns true if that explains the unwritten bytes.
// A kernel may pass on what the host itself left unwritten, so for that it sets `if_used` instead, unless that is NULL.
bool unwritten_check_copy_out(const Observers *observers, const Allocation *from, size_t offset, size_t count,
                              Findings *findings, const Finding **if_used);
// After a copy from the host has written the range: what the host had not written stays unwritten.
void unwritten_note_upload(const Observers *observers, const Allocation *to, size_t offset, size_t count,
                           uint64_t from_address);
