// A group's copy. Its threads share the bytes out at once, and wait is the barrier that makes the copy safe to read.
#pragma once
#pragma clang system_header
#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T>
__WARPBOOK_DEVICE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
    for (size_t i = group.thread_rank(); i < bytes / sizeof(T); i += group.size()) to[i] = from[i];
    for (size_t i = bytes - bytes % sizeof(T) + group.thread_rank(); i < bytes; i += group.size())
        ((char *)to)[i] = ((const char *)from)[i];
}

template <class Group, class T>
__WARPBOOK_DEVICE void memcpy_async(const Group &group, T *to, size_t to_count, const T *from, size_t from_count) {
    memcpy_async(group, to, from, min(to_count, from_count) * sizeof(T));
}

template <class Group> __WARPBOOK_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __WARPBOOK_DEVICE void wait_prior(const Group &group) { group.sync(); }

} // namespace cooperative_groups
