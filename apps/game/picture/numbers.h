// Small arithmetic that the whole picture shares.
#ifndef THORP_GAME_PICTURE_NUMBERS_H
#define THORP_GAME_PICTURE_NUMBERS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

static inline int lesser(int a, int b)
{
    return a < b ? a : b;
}

static inline int greater(int a, int b)
{
    return a > b ? a : b;
}

static inline int within(int value, int low, int high)
{
    return greater(low, lesser(value, high));
}

static inline double bounded(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

static inline int round_down(double value)
{
    return (int)floor(bounded(value, -1e9, 1e9));
}

static inline int nearest(double value)
{
    return round_down(value + 0.5);
}

static inline double fraction(double value)
{
    return value - floor(value);
}

static inline double lerp(double from, double to, double share)
{
    return from + (to - from) * share;
}

// 0 up to `low`, 1 from `high`, and an S between them.
static inline double ramp(double value, double low, double high)
{
    double share = bounded((value - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline uint64_t scramble(uint64_t a, uint64_t b)
{
    uint64_t bits = (a ^ a >> 31) * 0x9e3779b97f4a7c15U + b + 1;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U;
    return bits ^ bits >> 32;
}

static inline uint64_t scramble_cell(int x, int y, uint64_t salt)
{
    return scramble(scramble(salt, (uint32_t)x), (uint32_t)y);
}

// A number from 0 up to 1 that depends on nothing but its arguments.
static inline double chance(uint64_t a, uint64_t b)
{
    return (double)(scramble(a, b) & 0xffffff) / 0x1000000;
}

// Smooth noise from 0 to 1, with features about 1 apart.
static inline double noise(double x, double y, uint64_t salt)
{
    int left = round_down(x);
    int top = round_down(y);
    double rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = lerp(chance(scramble_cell(left, top + i, salt), 0),
                       chance(scramble_cell(left + 1, top + i, salt), 0), ramp(x - left, 0, 1));
    }
    return lerp(rows[0], rows[1], ramp(y - top, 0, 1));
}

#endif
