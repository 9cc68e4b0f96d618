// The kernels in AVX2, and the test of whether this CPU and its operating system support it.
#include "nav/kernels.h"

#include <stddef.h>

// On Windows, GCC does not align the stack for 32-byte vectors.
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))

#include <cpuid.h>
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx2")))

typedef __m256i lanes;
typedef __m256i shorts;

KERNEL lanes lanes_load(const void *from)
{
    return _mm256_loadu_si256(from);
}

KERNEL void lanes_store(void *to, lanes value)
{
    _mm256_storeu_si256(to, value);
}

KERNEL lanes lanes_all(uint32_t value)
{
    return _mm256_set1_epi32((int)value);
}

#define lanes_add _mm256_add_epi32
#define lanes_min _mm256_min_epu32

KERNEL uint32_t lanes_unequal(lanes a, lanes b)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))) ^ UINT8_MAX;
}

// Half a row in the low lanes, and the same half of the row four below in the high lanes.
KERNEL lanes load_halves(const uint32_t *from, ptrdiff_t stride)
{
    __m128i low = _mm_loadu_si128((const void *)from);
    __m128i high = _mm_loadu_si128((const void *)(from + 4 * stride));
    return _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}

KERNEL void lanes_transpose(uint32_t *to, const uint32_t *from, ptrdiff_t stride)
{
    for (ptrdiff_t half = 0; half < NAV_LANES; half += 4) {
        lanes a = load_halves(from + half, stride);
        lanes b = load_halves(from + half + stride, stride);
        lanes c = load_halves(from + half + 2 * stride, stride);
        lanes d = load_halves(from + half + 3 * stride, stride);
        lanes ab_low = _mm256_unpacklo_epi32(a, b);
        lanes ab_high = _mm256_unpackhi_epi32(a, b);
        lanes cd_low = _mm256_unpacklo_epi32(c, d);
        lanes cd_high = _mm256_unpackhi_epi32(c, d);
        lanes_store(to + half * stride, _mm256_unpacklo_epi64(ab_low, cd_low));
        lanes_store(to + (half + 1) * stride, _mm256_unpackhi_epi64(ab_low, cd_low));
        lanes_store(to + (half + 2) * stride, _mm256_unpacklo_epi64(ab_high, cd_high));
        lanes_store(to + (half + 3) * stride, _mm256_unpackhi_epi64(ab_high, cd_high));
    }
}

#define shorts_load lanes_load
#define shorts_store lanes_store
#define shorts_add _mm256_add_epi16
#define shorts_min _mm256_min_epu16

KERNEL shorts shorts_all(uint16_t value)
{
    return _mm256_set1_epi16((short)value);
}

KERNEL shorts shorts_if_equal(shorts a, shorts b, shorts then, shorts otherwise)
{
    return _mm256_blendv_epi8(otherwise, then, _mm256_cmpeq_epi16(a, b));
}

KERNEL shorts shorts_note_change(shorts changes, shorts a, shorts b)
{
    return _mm256_or_si256(changes, _mm256_xor_si256(a, b));
}

KERNEL bool shorts_any(shorts a)
{
    return !_mm256_testz_si256(a, a);
}

#include "nav/kernel_loops.h"

static bool system_saves_wide_registers(void)
{
    const unsigned sse_and_avx_state = 6;
    unsigned low = 0;
    unsigned high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & sse_and_avx_state) == sse_and_avx_state;
}

const nav_kernels *nav_kernels_avx2(void)
{
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    bool avx = __get_cpuid(1, &a, &b, &c, &d) && (c & bit_OSXSAVE) && (c & bit_AVX) &&
               system_saves_wide_registers();
    return avx && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2) ? &kernels : NULL;
}

#else

const nav_kernels *nav_kernels_avx2(void)
{
    return NULL;
}

#endif
