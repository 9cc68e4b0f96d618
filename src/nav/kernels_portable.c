// The kernels in plain C, as short loops that a compiler can vectorise for any CPU.
#include "nav/kernels.h"

#include <stddef.h>
#include <string.h>

#define KERNEL static inline

typedef struct lanes {
    uint32_t at[NAV_LANES];
} lanes;

typedef struct shorts {
    uint16_t at[NAV_FLOOD_PORTALS];
} shorts;

// The body of a function that computes each lane `i` of its result by itself.
#define RETURN_EACH(type, expression)                                                              \
    type result;                                                                                   \
    for (size_t i = 0; i < sizeof result.at / sizeof result.at[0]; i++) {                          \
        result.at[i] = (expression);                                                               \
    }                                                                                              \
    return result

KERNEL lanes lanes_load(const uint32_t *from)
{
    RETURN_EACH(lanes, from[i]);
}

KERNEL void lanes_store(uint32_t *to, lanes value)
{
    memcpy(to, value.at, sizeof value.at);
}

KERNEL lanes lanes_all(uint32_t value)
{
    RETURN_EACH(lanes, value);
}

KERNEL lanes lanes_add(lanes a, lanes b)
{
    RETURN_EACH(lanes, a.at[i] + b.at[i]);
}

KERNEL lanes lanes_min(lanes a, lanes b)
{
    RETURN_EACH(lanes, a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
}

KERNEL uint32_t lanes_unequal(lanes a, lanes b)
{
    uint32_t bits = 0;
    for (int32_t i = 0; i < NAV_LANES; i++) {
        bits |= (uint32_t)(a.at[i] != b.at[i]) << i;
    }
    return bits;
}

KERNEL void lanes_transpose(uint32_t *to, const uint32_t *from, ptrdiff_t stride)
{
    for (ptrdiff_t i = 0; i < NAV_LANES; i++) {
        for (ptrdiff_t j = 0; j < NAV_LANES; j++) {
            to[i * stride + j] = from[j * stride + i];
        }
    }
}

KERNEL shorts shorts_load(const uint16_t *from)
{
    RETURN_EACH(shorts, from[i]);
}

KERNEL void shorts_store(uint16_t *to, shorts value)
{
    memcpy(to, value.at, sizeof value.at);
}

KERNEL shorts shorts_all(uint16_t value)
{
    RETURN_EACH(shorts, value);
}

KERNEL shorts shorts_add(shorts a, shorts b)
{
    RETURN_EACH(shorts, (uint16_t)(a.at[i] + b.at[i]));
}

KERNEL shorts shorts_min(shorts a, shorts b)
{
    RETURN_EACH(shorts, a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
}

KERNEL shorts shorts_if_equal(shorts a, shorts b, shorts then, shorts otherwise)
{
    RETURN_EACH(shorts, a.at[i] == b.at[i] ? then.at[i] : otherwise.at[i]);
}

KERNEL shorts shorts_note_change(shorts changes, shorts a, shorts b)
{
    RETURN_EACH(shorts, (uint16_t)(changes.at[i] | (a.at[i] ^ b.at[i])));
}

KERNEL bool shorts_any(shorts a)
{
    shorts zero = {{0}};
    return memcmp(a.at, zero.at, sizeof a.at) != 0;
}

#include "nav/kernel_loops.h"

const nav_kernels *nav_kernels_portable(void)
{
    return &kernels;
}
