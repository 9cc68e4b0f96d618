// Sets of portals as the bits of a word, and unsigned minima for distances.
#ifndef THORP_NAV_BITS_H
#define THORP_NAV_BITS_H

#include <stdint.h>

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// The compiler's own would call a library on most targets.
static inline int32_t nav_bit_count(uint64_t bits)
{
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (int32_t)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
}

// For bits != 0.
static inline int32_t nav_lowest_bit(uint64_t bits)
{
#ifndef __GNUC__
    return nav_bit_count((bits - 1) & ~bits);
#elif UINTPTR_MAX > UINT32_MAX
    return __builtin_ctzll(bits);
#else
    // In halves, since 32-bit targets would call a library for the 64-bit form.
    return (uint32_t)bits ? __builtin_ctz((uint32_t)bits)
                          : 32 + __builtin_ctz((uint32_t)(bits >> 32));
#endif
}

#endif
