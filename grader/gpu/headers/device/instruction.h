// Defines a device function that is one PTX instruction. A type's register class is given beside it, as asm takes it.
#pragma once

#define __WARPBOOK_PTX1(name, instruction, Result, result_holder, T, holder) \
    __WARPBOOK_DEVICE Result name(T a) {                                     \
        Result result;                                                       \
        asm(instruction " %0, %1;" : "=" result_holder(result) : holder(a)); \
        return result;                                                       \
    }

#define __WARPBOOK_PTX2(name, instruction, T, holder)                                \
    __WARPBOOK_DEVICE T name(T a, T b) {                                             \
        T result;                                                                    \
        asm(instruction " %0, %1, %2;" : "=" holder(result) : holder(a), holder(b)); \
        return result;                                                               \
    }

#define __WARPBOOK_PTX3(name, instruction, T, holder)                                               \
    __WARPBOOK_DEVICE T name(T a, T b, T c) {                                                       \
        T result;                                                                                   \
        asm(instruction " %0, %1, %2, %3;" : "=" holder(result) : holder(a), holder(b), holder(c)); \
        return result;                                                                              \
    }
