// Atomic functions in their three scopes, fences, and the loads and stores with cache hints.
#pragma once

// `holder` is the register class of T in an asm statement.
#define __WARPBOOK_ATOMIC_IN(name, T, holder, instruction)                                                     \
    __WARPBOOK_DEVICE T name(T *address, T value) {                                                            \
        T old;                                                                                                 \
        asm volatile(instruction " %0, [%1], %2;" : "=" holder(old) : "l"(address), holder(value) : "memory"); \
        return old;                                                                                            \
    }

#define __WARPBOOK_SWAP_IN(name, T, holder, instruction)             \
    __WARPBOOK_DEVICE T name(T *address, T expected, T value) {      \
        T old;                                                       \
        asm volatile(instruction " %0, [%1], %2, %3;"                \
                     : "=" holder(old)                               \
                     : "l"(address), holder(expected), holder(value) \
                     : "memory");                                    \
        return old;                                                  \
    }

#define __WARPBOOK_SUBTRACT_IN(name, T, holder, instruction)                                               \
    __WARPBOOK_DEVICE T name(T *address, T value) {                                                        \
        T old;                                                                                             \
        asm volatile(instruction " %0, [%1], %2;" : "=r"(old) : "l"(address), "r"(0u - value) : "memory"); \
        return old;                                                                                        \
    }

#define __WARPBOOK_SCOPES(define, name, T, holder, operation)                                         \
    define(name, T, holder, "atom." operation) define(name##_block, T, holder, "atom.cta." operation) \
        define(name##_system, T, holder, "atom.sys." operation)

#define __WARPBOOK_ATOMIC(name, T, holder, operation) \
    __WARPBOOK_SCOPES(__WARPBOOK_ATOMIC_IN, name, T, holder, operation)

#define __WARPBOOK_INTEGER_ATOMICS(T, holder, bits, sign)     \
    __WARPBOOK_ATOMIC(atomicMin, T, holder, "min." sign bits) \
    __WARPBOOK_ATOMIC(atomicMax, T, holder, "max." sign bits) \
    __WARPBOOK_ATOMIC(atomicAnd, T, holder, "and.b" bits)     \
    __WARPBOOK_ATOMIC(atomicOr, T, holder, "or.b" bits)       \
    __WARPBOOK_ATOMIC(atomicXor, T, holder, "xor.b" bits)

#define __WARPBOOK_WORD_ATOMICS(T, holder, bits)            \
    __WARPBOOK_ATOMIC(atomicAdd, T, holder, "add.u" bits)   \
    __WARPBOOK_ATOMIC(atomicExch, T, holder, "exch.b" bits) \
    __WARPBOOK_SCOPES(__WARPBOOK_SWAP_IN, atomicCAS, T, holder, "cas.b" bits)

__WARPBOOK_INTEGER_ATOMICS(int, "r", "32", "s")
__WARPBOOK_INTEGER_ATOMICS(unsigned, "r", "32", "u")
__WARPBOOK_INTEGER_ATOMICS(long long, "l", "64", "s")
__WARPBOOK_INTEGER_ATOMICS(unsigned long long, "l", "64", "u")
__WARPBOOK_WORD_ATOMICS(int, "r", "32")
__WARPBOOK_WORD_ATOMICS(unsigned, "r", "32")
__WARPBOOK_WORD_ATOMICS(unsigned long long, "l", "64")
__WARPBOOK_SCOPES(__WARPBOOK_SUBTRACT_IN, atomicSub, int, "r", "add.u32")
__WARPBOOK_SCOPES(__WARPBOOK_SUBTRACT_IN, atomicSub, unsigned, "r", "add.u32")
__WARPBOOK_SCOPES(__WARPBOOK_SWAP_IN, atomicCAS, unsigned short, "h", "cas.b16")
__WARPBOOK_ATOMIC(atomicInc, unsigned, "r", "inc.u32")
__WARPBOOK_ATOMIC(atomicDec, unsigned, "r", "dec.u32")
__WARPBOOK_ATOMIC(atomicAdd, float, "f", "add.f32")
__WARPBOOK_ATOMIC(atomicAdd, double, "d", "add.f64")
__WARPBOOK_ATOMIC(atomicExch, float, "f", "exch.b32")

// A vector's elements are added atomically one by one, on the hardware too.
#define __WARPBOOK_VECTOR_ADDS(name)                                                                \
    __WARPBOOK_DEVICE float2 name(float2 *address, float2 value) {                                  \
        return {name(&address->x, value.x), name(&address->y, value.y)};                            \
    }                                                                                               \
    __WARPBOOK_DEVICE float4 name(float4 *address, float4 value) {                                  \
        return {name(&address->x, value.x), name(&address->y, value.y), name(&address->z, value.z), \
                name(&address->w, value.w)};                                                        \
    }

__WARPBOOK_VECTOR_ADDS(atomicAdd)
__WARPBOOK_VECTOR_ADDS(atomicAdd_block)
__WARPBOOK_VECTOR_ADDS(atomicAdd_system)

__WARPBOOK_DEVICE void __threadfence_block() { asm volatile("membar.cta;" : : : "memory"); }
__WARPBOOK_DEVICE void __threadfence() { asm volatile("membar.gl;" : : : "memory"); }
__WARPBOOK_DEVICE void __threadfence_system() { asm volatile("membar.sys;" : : : "memory"); }

template <class T> struct __warpbook_same { typedef T type; };

// The virtual GPU has no caches. The empty asm keeps the optimizer from reusing an earlier load.
#define __WARPBOOK_HINTED_LOAD(name)                                \
    template <class T> __WARPBOOK_DEVICE T name(const T *address) { \
        asm volatile("" : : : "memory");                            \
        return *address;                                            \
    }

#define __WARPBOOK_HINTED_STORE(name)                                                                     \
    template <class T> __WARPBOOK_DEVICE void name(T *address, typename __warpbook_same<T>::type value) { \
        *address = value;                                                                                 \
    }

template <class T> __WARPBOOK_DEVICE T __ldg(const T *address) { return *address; }
__WARPBOOK_HINTED_LOAD(__ldca)
__WARPBOOK_HINTED_LOAD(__ldcg)
__WARPBOOK_HINTED_LOAD(__ldcs)
__WARPBOOK_HINTED_LOAD(__ldcv)
__WARPBOOK_HINTED_LOAD(__ldlu)
__WARPBOOK_HINTED_STORE(__stcg)
__WARPBOOK_HINTED_STORE(__stcs)
__WARPBOOK_HINTED_STORE(__stwb)
__WARPBOOK_HINTED_STORE(__stwt)

#define __WARPBOOK_SPACE(test, name, space)                                                           \
    __WARPBOOK_DEVICE unsigned test(const void *address) { return __nvvm_isspacep_##space(address); } \
    __WARPBOOK_DEVICE size_t __cvta_generic_to_##name(const void *address) {                          \
        size_t offset;                                                                                \
        asm("cvta.to." #space ".u64 %0, %1;" : "=l"(offset) : "l"(address));                          \
        return offset;                                                                                \
    }                                                                                                 \
    __WARPBOOK_DEVICE void *__cvta_##name##_to_generic(size_t offset) {                               \
        void *address;                                                                                \
        asm("cvta." #space ".u64 %0, %1;" : "=l"(address) : "l"(offset));                             \
        return address;                                                                               \
    }

__WARPBOOK_SPACE(__isGlobal, global, global)
__WARPBOOK_SPACE(__isShared, shared, shared)
__WARPBOOK_SPACE(__isConstant, constant, const)
__WARPBOOK_SPACE(__isLocal, local, local)
