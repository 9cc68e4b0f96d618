// Random numbers for sound, which have nothing to do with the simulation's.
#ifndef GAME_SOUND_CHANCE_H
#define GAME_SOUND_CHANCE_H

#include <stdint.h>

// Any value is a good seed.
typedef uint64_t chance;

typedef struct span {
    float low, high;
} span;

// From 0 up to, but not including, 1.
static inline float chance_unit(chance *c)
{
    *c += 0x9e3779b97f4a7c15U;
    uint64_t bits = (*c ^ *c >> 31) * 0xd6e8feb86659fd93U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    return (float)(bits >> 40) / (float)(1 << 24);
}

static inline float chance_within(chance *c, span range)
{
    return range.low + (range.high - range.low) * chance_unit(c);
}

static inline int32_t chance_below(chance *c, int32_t limit)
{
    return (int32_t)((double)chance_unit(c) * limit);
}

#endif
