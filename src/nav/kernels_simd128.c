// The kernels in NEON and in WebAssembly's SIMD, by the compilers' 128-bit vector types.
#include "nav/kernels.h"

#include <stddef.h>
#include <string.h>

#if defined(__GNUC__) &&                                                                           \
    ((defined(__aarch64__) && defined(__ARM_NEON)) || defined(__wasm_simd128__))

#define KERNEL static inline

typedef uint32_t half_lanes __attribute__((vector_size(16)));
typedef uint16_t half_shorts __attribute__((vector_size(16)));

// What C has no operator for.
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#define HALF_LANES_MIN(a, b) (half_lanes) wasm_u32x4_min((v128_t)(a), (v128_t)(b))
#define HALF_SHORTS_MIN(a, b) (half_shorts) wasm_u16x8_min((v128_t)(a), (v128_t)(b))
#define HALF_BITS(mask) (uint32_t) wasm_i32x4_bitmask((v128_t)(mask))
#else
#include <arm_neon.h>
#define HALF_LANES_MIN vminq_u32
#define HALF_SHORTS_MIN vminq_u16
#define HALF_BITS(mask) vaddvq_u32((half_lanes)(mask) & (half_lanes){1, 2, 4, 8})
#endif

// In halves, since GCC takes a wider vector apart lane by lane.
typedef struct lanes {
    half_lanes low, high;
} lanes;

typedef struct shorts {
    half_shorts low, high;
} shorts;

KERNEL half_lanes half_load(const void *from)
{
    half_lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

KERNEL void half_store(void *to, half_lanes value)
{
    memcpy(to, &value, sizeof value);
}

KERNEL lanes lanes_load(const uint32_t *from)
{
    return (lanes){half_load(from), half_load(from + NAV_LANES / 2)};
}

KERNEL void lanes_store(uint32_t *to, lanes value)
{
    half_store(to, value.low);
    half_store(to + NAV_LANES / 2, value.high);
}

KERNEL lanes lanes_all(uint32_t value)
{
    half_lanes half = (half_lanes){0} + value;
    return (lanes){half, half};
}

KERNEL lanes lanes_add(lanes a, lanes b)
{
    return (lanes){a.low + b.low, a.high + b.high};
}

KERNEL lanes lanes_min(lanes a, lanes b)
{
    return (lanes){HALF_LANES_MIN(a.low, b.low), HALF_LANES_MIN(a.high, b.high)};
}

KERNEL uint32_t lanes_unequal(lanes a, lanes b)
{
    return HALF_BITS(a.low != b.low) | HALF_BITS(a.high != b.high) << NAV_LANES / 2;
}

KERNEL void lanes_transpose(uint32_t *to, const uint32_t *from, ptrdiff_t stride)
{
    for (ptrdiff_t i = 0; i < NAV_LANES; i += 4) {
        for (ptrdiff_t j = 0; j < NAV_LANES; j += 4) {
            half_lanes a = half_load(from + j * stride + i);
            half_lanes b = half_load(from + (j + 1) * stride + i);
            half_lanes c = half_load(from + (j + 2) * stride + i);
            half_lanes d = half_load(from + (j + 3) * stride + i);
            half_store(to + i * stride + j, (half_lanes){a[0], b[0], c[0], d[0]});
            half_store(to + (i + 1) * stride + j, (half_lanes){a[1], b[1], c[1], d[1]});
            half_store(to + (i + 2) * stride + j, (half_lanes){a[2], b[2], c[2], d[2]});
            half_store(to + (i + 3) * stride + j, (half_lanes){a[3], b[3], c[3], d[3]});
        }
    }
}

KERNEL shorts shorts_load(const uint16_t *from)
{
    return (shorts){(half_shorts)half_load(from),
                    (half_shorts)half_load(from + NAV_FLOOD_PORTALS / 2)};
}

KERNEL void shorts_store(uint16_t *to, shorts value)
{
    half_store(to, (half_lanes)value.low);
    half_store(to + NAV_FLOOD_PORTALS / 2, (half_lanes)value.high);
}

KERNEL shorts shorts_all(uint16_t value)
{
    half_shorts half = (half_shorts){0} + value;
    return (shorts){half, half};
}

KERNEL shorts shorts_add(shorts a, shorts b)
{
    return (shorts){a.low + b.low, a.high + b.high};
}

KERNEL shorts shorts_min(shorts a, shorts b)
{
    return (shorts){HALF_SHORTS_MIN(a.low, b.low), HALF_SHORTS_MIN(a.high, b.high)};
}

KERNEL shorts shorts_if_equal(shorts a, shorts b, shorts then, shorts otherwise)
{
    half_shorts low = (half_shorts)(a.low == b.low);
    half_shorts high = (half_shorts)(a.high == b.high);
    return (shorts){(low & then.low) | (~low & otherwise.low),
                    (high & then.high) | (~high & otherwise.high)};
}

KERNEL shorts shorts_note_change(shorts changes, shorts a, shorts b)
{
    return (shorts){changes.low | (a.low ^ b.low), changes.high | (a.high ^ b.high)};
}

KERNEL bool shorts_any(shorts a)
{
    return HALF_BITS((half_lanes)(a.low | a.high) != 0) != 0;
}

#include "nav/kernel_loops.h"

const nav_kernels *nav_kernels_simd128(void)
{
    return &kernels;
}

#else

const nav_kernels *nav_kernels_simd128(void)
{
    return NULL;
}

#endif
