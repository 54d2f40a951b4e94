// Each instruction against the same sum in C, on seeded operands that are rich in edge cases.
#include "base/memory.h"
#include "gpu/code/lanes.h"
#include "kernel_rig.h"
#include "unit.h"
#include <fenv.h>
#include <inttypes.h>
#include <math.h>

static uint64_t next_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

static uint64_t next_operand(uint64_t *state) {
    static const uint64_t edges[] = {0,
                                     1,
                                     2,
                                     31,
                                     32,
                                     33,
                                     63,
                                     64,
                                     0x7fff,
                                     0x8000,
                                     0xffff,
                                     INT32_MAX,
                                     0x80000000,
                                     UINT32_MAX,
                                     INT64_MAX,
                                     1ull << 63,
                                     UINT64_MAX,
                                     0x007fffff,
                                     0x00800000,
                                     0x7f7fffff,
                                     0x7f800000,
                                     0xff800000,
                                     0x7fc00000,
                                     0x4f000000,
                                     0xcf000000,
                                     0x4f800000,
                                     0x7ffull << 52,
                                     0xfffull << 52,
                                     0x7ff8ull << 48,
                                     0x41eull << 52,
                                     0x43eull << 52,
                                     0xc3eull << 52};
    uint64_t bits = next_random(state), choice = next_random(state);
    switch (choice % 6) {
    case 0: return edges[bits % COUNT_OF(edges)];
    case 1: return bits >> choice / 8 % 64;
    case 2: return (int64_t)(bits % 141) - 70;
    case 3: return float_bits((float)(int32_t)bits / (float)(1 << choice / 8 % 31));
    case 4: return double_bits((double)(int64_t)bits / (double)(1ull << choice / 8 % 63));
    default: return bits;
    }
}

static Row *run_seeded(const char *body) {
    static Row rows[RIG_ROWS];
    static Findings findings;
    uint64_t state = strlen(body);
    for (int i = 0; i < RIG_ROWS; i++) {
        rows[i].a = next_operand(&state);
        rows[i].b = i % 16 ? next_operand(&state) : rows[i].a;
        rows[i].c = next_operand(&state);
    }
    findings.count = 0;
    CU_ASSERT_EQUAL(rig_run(body, rows, &findings), LAUNCH_FINISHED);
    if (findings.count) printf("%s: %s\n", body, findings.items[0].message);
    return rows;
}

static bool agrees(const char *body, const Row *row, uint64_t wanted) {
    if (!strstr(body, "%r64")) wanted &= strstr(body, "%r32") ? UINT32_MAX : UINT16_MAX;
    if (row->result != wanted)
        printf("%s on %" PRIx64 ", %" PRIx64 ", %" PRIx64 ": %" PRIx64 ", wanted %" PRIx64 "\n", body, row->a, row->b,
               row->c, row->result, wanted);
    return row->result == wanted;
}

// `wanted` is an expression in a, b and c, which have the type T and are made from the operands' bits by `read`.
#define CHECK_AS(T, read, body, wanted)                                                              \
    do {                                                                                             \
        const Row *row = run_seeded(body), *end = row + RIG_ROWS;                                    \
        for (; row < end; row++) {                                                                   \
            __attribute__((unused)) volatile T a = read(row->a), b = read(row->b), c = read(row->c); \
            if (!agrees(body, row, (wanted))) break;                                                 \
        }                                                                                            \
        CU_ASSERT_PTR_EQUAL(row, end);                                                               \
    } while (0)

#define CHECK(T, body, wanted) CHECK_AS(T, (T), body, wanted)
#define CHECK_FLOAT(body, wanted) CHECK_AS(float, as_float, body, wanted)
#define CHECK_DOUBLE(body, wanted) CHECK_AS(double, as_double, body, wanted)
#define BY_ZERO ((uint64_t)a >> 32 ? UINT64_MAX : UINT32_MAX)
#define OF_TWO(opcode, bits) opcode " %r" #bits ", %a" #bits ", %b" #bits
#define OF_THREE(opcode, bits) OF_TWO(opcode, bits) ", %c" #bits
#define TESTING(opcode, bits) opcode " %p, %a" #bits ", %b" #bits "; selp.b32 %r32, 1, 0, %p"

#define CHECK_WIDTH(bits)                                                                   \
    CHECK(uint##bits##_t, OF_TWO("add.s" #bits, bits), (uint64_t)a + b);                    \
    CHECK(uint##bits##_t, OF_TWO("sub.s" #bits, bits), (uint64_t)a - b);                    \
    CHECK(uint##bits##_t, OF_THREE("mad.lo.s" #bits, bits), (uint64_t)a *b + c);            \
    CHECK(uint##bits##_t, OF_TWO("mul.hi.u" #bits, bits), (unsigned __int128)a *b >> bits); \
    CHECK(int##bits##_t, OF_TWO("mul.hi.s" #bits, bits), (__int128)a *b >> bits);           \
    CHECK(uint##bits##_t, OF_TWO("div.u" #bits, bits), b ? a / b : BY_ZERO);                \
    CHECK(uint##bits##_t, OF_TWO("rem.u" #bits, bits), b ? a % b : BY_ZERO);                \
    CHECK(int##bits##_t, OF_TWO("div.s" #bits, bits), b ? (__int128)a / b : BY_ZERO);       \
    CHECK(int##bits##_t, OF_TWO("rem.s" #bits, bits), b ? (__int128)a % b : BY_ZERO);       \
    CHECK(int##bits##_t, OF_TWO("min.s" #bits, bits), a < b ? a : b);                       \
    CHECK(uint##bits##_t, OF_TWO("max.u" #bits, bits), a > b ? a : b);                      \
    CHECK(uint##bits##_t, OF_TWO("xor.b" #bits, bits), a ^ b);                              \
    CHECK(int##bits##_t, "abs.s" #bits " %r" #bits ", %a" #bits, a < 0 ? -(__int128)a : a); \
    CHECK(int##bits##_t, TESTING("setp.le.s" #bits, bits), a <= b);                         \
    CHECK(uint##bits##_t, TESTING("setp.hi.u" #bits, bits), a > b);                         \
    CHECK(uint##bits##_t, TESTING("setp.ne.b" #bits, bits), a != b);                        \
    CHECK(uint##bits##_t, "shl.b" #bits " %r" #bits ", %a" #bits ", %b32",                  \
          (uint32_t)row->b < bits ? (uint64_t)a << (uint32_t)row->b : 0);                   \
    CHECK(uint##bits##_t, "shr.u" #bits " %r" #bits ", %a" #bits ", %b32",                  \
          (uint32_t)row->b < bits ? a >> (uint32_t)row->b : 0);                             \
    CHECK(int##bits##_t, "shr.s" #bits " %r" #bits ", %a" #bits ", %b32",                   \
          a >> ((uint32_t)row->b < bits ? (uint32_t)row->b : bits - 1))

TEST(instructions, short_integers) { CHECK_WIDTH(16); }
TEST(instructions, integers) { CHECK_WIDTH(32); }
TEST(instructions, long_integers) { CHECK_WIDTH(64); }

TEST(instructions, wide_products_carries_and_constant_shifts) {
    CHECK(int32_t, "mul.wide.s32 %r64, %a32, %b32", (int64_t)a * b);
    CHECK(uint32_t, "mad.wide.u32 %r64, %a32, %b32, %c64", (uint64_t)a * b + row->c);
    CHECK(uint32_t, "add.cc.u32 %t32, %a32, %b32; addc.u32 %r32, %c32, 0", c + (((uint64_t)a + b) >> 32));
    CHECK(uint64_t, "sub.cc.u64 %t64, %a64, %b64; subc.u64 %r64, %c64, 0", c - (a < b));
    CHECK(uint32_t, "mad.lo.cc.u32 %t32, %a32, %b32, %c32; madc.hi.u32 %r32, %a32, %b32, 0",
          ((uint64_t)a * b + c) >> 32);
    CHECK(int32_t, OF_TWO("add.sat.s32", 32), (int64_t)fmin(fmax((double)a + b, INT32_MIN), INT32_MAX));
    for (int count = 1; count < 64; count += 10) {
        OWNED char *left = format("shl.b64 %%r64, %%a64, %d", count + 1),
                   *right = format("shr.s64 %%r64, %%a64, %d", count + 1);
        CHECK(uint64_t, left, a << (count + 1));
        CHECK(int64_t, right, a >> (count + 1));
    }
}

TEST(instructions, bits) {
    CHECK(uint64_t, "popc.b64 %r32, %a64", __builtin_popcountll(a));
    CHECK(uint32_t, "clz.b32 %r32, %a32", a ? __builtin_clz(a) : 32);
    CHECK(uint32_t, "brev.b32 %t32, %a32; clz.b32 %r32, %t32", a ? __builtin_ctz(a) : 32);
    CHECK(uint32_t, "bfe.u32 %r32, %a32, 5, 9", a >> 5 & 511);
    CHECK(uint32_t, "bfe.s32 %r32, %a32, 8, 8", (int8_t)(a >> 8));
    CHECK(uint32_t, "bfi.b32 %r32, %a32, %b32, 28, 8", a << 28 | (b & 0x0fffffff));
    CHECK(uint32_t, "prmt.b32 %r32, %a32, 0, 0x0123", __builtin_bswap32(a));
    CHECK(uint32_t, OF_THREE("shf.r.wrap.b32", 32), ((uint64_t)b << 32 | a) >> c % 32);
    CHECK(uint32_t, OF_THREE("lop3.b32", 32) ", 0xca", (a & b) | (~a & c));
    CHECK(uint32_t, "mov.b64 %r64, {%a32, %b32}", (uint64_t)b << 32 | a);
    CHECK(int8_t, "cvt.s64.s8 %r64, %a16", a);
    CHECK(int32_t, "cvt.sat.u16.s32 %r16, %a32", a < 0 ? 0 : a > UINT16_MAX ? UINT16_MAX : a);
}

static uint32_t single(float value) { return isnan(value) ? 0x7fffffff : float_bits(value); }
static float flushed(float value) { return fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value; }
// Which NaN a double-precision operation gives is left to the recorded programs.
static uint64_t or_its_nan(const Row *row, double value) {
    return isnan(value) && isnan(as_double(row->result)) ? row->result : double_bits(value);
}

#define ROUNDED(mode, T, value)          \
    ({                                   \
        fesetround(mode);                \
        volatile T rounded = (T)(value); \
        fesetround(FE_TONEAREST);        \
        rounded;                         \
    })

#define CHECK_ROUNDING(name, mode)                                                                              \
    CHECK_FLOAT(OF_TWO("add." name ".f32", 32), single(ROUNDED(mode, float, a + b)));                           \
    CHECK_FLOAT(OF_TWO("sub." name ".f32", 32), single(ROUNDED(mode, float, a - b)));                           \
    CHECK_FLOAT(OF_TWO("mul." name ".f32", 32), single(ROUNDED(mode, float, a *b)));                            \
    CHECK_FLOAT(OF_TWO("div." name ".f32", 32), single(ROUNDED(mode, float, a / b)));                           \
    CHECK_FLOAT(OF_THREE("fma." name ".f32", 32), single(ROUNDED(mode, float, fmaf(a, b, c))));                 \
    CHECK_FLOAT("sqrt." name ".f32 %r32, %a32", single(ROUNDED(mode, float, sqrtf(a))));                        \
    CHECK_FLOAT("rcp." name ".f32 %r32, %a32", single(ROUNDED(mode, float, 1 / a)));                            \
    CHECK_DOUBLE(OF_TWO("add." name ".f64", 64), or_its_nan(row, ROUNDED(mode, double, a + b)));                \
    CHECK_DOUBLE(OF_TWO("sub." name ".f64", 64), or_its_nan(row, ROUNDED(mode, double, a - b)));                \
    CHECK_DOUBLE(OF_TWO("mul." name ".f64", 64), or_its_nan(row, ROUNDED(mode, double, a *b)));                 \
    CHECK_DOUBLE(OF_TWO("div." name ".f64", 64), or_its_nan(row, ROUNDED(mode, double, a / b)));                \
    CHECK_DOUBLE(OF_THREE("fma." name ".f64", 64), or_its_nan(row, ROUNDED(mode, double, fma(a, b, c))));       \
    CHECK_DOUBLE("sqrt." name ".f64 %r64, %a64", or_its_nan(row, ROUNDED(mode, double, sqrt(a))));              \
    CHECK_DOUBLE("cvt." name ".f32.f64 %r32, %a64",                                                             \
                 isnan(a) ? float_bits((float)a) : single(ROUNDED(mode, float, a)));                            \
    CHECK(int32_t, "cvt." name ".f32.s32 %r32, %a32", single(ROUNDED(mode, float, a)));                         \
    CHECK(uint32_t, "cvt." name ".f32.u32 %r32, %a32", a ? single(ROUNDED(mode, float, a)) : 0);                \
    CHECK(uint64_t, "cvt." name ".f32.u64 %r32, %a64", a ? single(ROUNDED(mode, float, a)) : 0);                \
    CHECK(int64_t, "cvt." name ".f64.s64 %r64, %a64", double_bits(ROUNDED(mode, double, a)));                   \
    CHECK_FLOAT("cvt." name "i.f32.f32 %r32, %a32", single(ROUNDED(mode, float, nearbyintf(a))));               \
    CHECK_FLOAT("cvt." name "i.s32.f32 %r32, %a32",                                                             \
                isnan(a) ? 0 : (int64_t)fmin(fmax(ROUNDED(mode, float, nearbyintf(a)), INT32_MIN), INT32_MAX)); \
    CHECK_DOUBLE("cvt." name "i.u32.f64 %r32, %a64",                                                            \
                 isnan(a) ? 0x80000000 : (int64_t)fmin(fmax(ROUNDED(mode, double, nearbyint(a)), 0), UINT32_MAX))

TEST(instructions, rounding_to_nearest) { CHECK_ROUNDING("rn", FE_TONEAREST); }
TEST(instructions, rounding_to_zero) { CHECK_ROUNDING("rz", FE_TOWARDZERO); }
TEST(instructions, rounding_down) { CHECK_ROUNDING("rm", FE_DOWNWARD); }
TEST(instructions, rounding_up) { CHECK_ROUNDING("rp", FE_UPWARD); }

TEST(instructions, comparisons_extremes_and_flushing) {
    CHECK_FLOAT(TESTING("setp.lt.f32", 32), a < b);
    CHECK_FLOAT(TESTING("setp.geu.f32", 32), !(a < b));
    CHECK_FLOAT(TESTING("setp.ne.f32", 32), islessgreater(a, b));
    CHECK_DOUBLE(TESTING("setp.ge.f64", 64), a >= b);
    CHECK_DOUBLE(TESTING("setp.neu.f64", 64), a != b);
    CHECK_DOUBLE(TESTING("setp.nan.f64", 64), isunordered(a, b));
    CHECK_FLOAT(OF_TWO("min.f32", 32), a == b ? single(a) | single(b) : single(isnan(b) || a < b ? a : b));
    CHECK_FLOAT(OF_TWO("max.f32", 32), a == b ? single(a) & single(b) : single(isnan(b) || a > b ? a : b));
    CHECK_FLOAT(OF_TWO("mul.ftz.f32", 32), single(flushed(flushed(a) * flushed(b))));
    CHECK_FLOAT(OF_TWO("add.sat.f32", 32), a + b > 0 ? single(fminf(a + b, 1)) : 0);
    CHECK_FLOAT("neg.f32 %r32, %a32", single(-a));
    CHECK_FLOAT("cvt.f64.f32 %r64, %a32", double_bits(a));
    CHECK_DOUBLE("abs.f64 %r64, %a64", or_its_nan(row, fabs(a)));
}

TEST(instructions, every_half_survives_a_trip_through_float) {
    CHECK(uint16_t, "cvt.f32.f16 %t32, %a16; cvt.rn.f16.f32 %r16, %t32", (a & 0x7fff) > 0x7c00 ? 0x7fff : a);
}

TEST(instructions, unknown_ones_and_unknown_modifiers_are_refused_by_name) {
    static const char *const opcodes[] = {"frobnicate.b32", "add.quickly.s32", "mul.s32", "shfl.idx.b32",
                                          "tex.1d.v4.s32.s32"};
    static Row rows[RIG_ROWS];
    static Findings findings;
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        OWNED char *body = format("%s %%r32, %%a32, %%b32", opcodes[i]);
        findings.count = 0;
        CU_ASSERT_EQUAL(rig_run(body, rows, &findings), LAUNCH_UNSUPPORTED);
        CU_ASSERT(findings.count == 1 && strstr(findings.items[0].message, opcodes[i]));
    }
}
