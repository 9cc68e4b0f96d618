// Small integer helpers, and counter-based random numbers.
#ifndef THORP_BASE_INTEGER_H
#define THORP_BASE_INTEGER_H

#include <stdint.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

// Starts loading memory that will be needed soon. It changes no result.
#ifdef __GNUC__
// Without the empty statement, GCC drops the calls to a function that only prefetches.
#define PREFETCH(address)                                                                          \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#define USUALLY(condition) __builtin_expect((condition), 1)
#else
#define PREFETCH(address) ((void)(address))
#define USUALLY(condition) (condition)
#endif

enum {
    CACHE_LINE = 64,
    // Even a prefetch waits while its page is looked up, but several such waits overlap. So loops
    // over scattered blocks first touch this many together.
    PAGES_AT_ONCE = 8,
};

static inline int32_t min_i32(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline int32_t abs_i32(int32_t value)
{
    return value < 0 ? -value : value;
}

// Takes a wide value, so that a sum or product can be clamped without overflowing first.
static inline int32_t clamp_i32(int64_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : (int32_t)value;
}

// Rounds up; for a >= 0 and b > 0.
static inline int64_t divide_up(int64_t a, int64_t b)
{
    return (a + b - 1) / b;
}

// The compiler's own would call a library on most targets.
static inline int32_t bit_count(uint64_t bits)
{
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (int32_t)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
}

// For bits != 0.
static inline int32_t lowest_bit(uint64_t bits)
{
#ifndef __GNUC__
    return bit_count((bits - 1) & ~bits);
#elif UINTPTR_MAX > UINT32_MAX
    return __builtin_ctzll(bits);
#else
    // In halves, since 32-bit targets would call a library for the 64-bit form.
    return (uint32_t)bits ? __builtin_ctz((uint32_t)bits)
                          : 32 + __builtin_ctz((uint32_t)(bits >> 32));
#endif
}

// Folds `value` into `hash`. Every bit of the result depends on every bit of both.
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    uint64_t x = (hash ^ value) * 0x9e3779b97f4a7c15U + (hash >> 29) + 0x632be59bd9b4e019U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

static inline uint64_t hash_word(uint64_t hash, const char *word)
{
    uint64_t folded = 0;
    for (; *word; word++) {
        folded = folded * 131U + (uint8_t)*word;
    }
    return hash_mix(hash, folded);
}

// A stream of random numbers: draw n is a pure function of the key and n.
typedef struct dice {
    uint64_t key;
    uint32_t draws;
} dice;

// From 0 to bound - 1, for bound > 0.
static inline int32_t dice_below(dice *d, int32_t bound)
{
    return (int32_t)(((hash_mix(d->key, d->draws++) >> 32) * (uint32_t)bound) >> 32);
}

// From low to high, both included.
static inline int32_t dice_between(dice *d, int32_t low, int32_t high)
{
    return high <= low ? low : low + dice_below(d, high - low + 1);
}

#endif
