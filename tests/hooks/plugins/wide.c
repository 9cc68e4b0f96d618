// Logs sums for which the compiler calls its 128-bit helpers. Compiled natively, it prints them.
#ifdef __wasm__
#include "thorp_plugin.h"
#else
#include <stdio.h>
#define THORP_HOOK(name)
#define thorp_logf printf
#endif

static volatile int rounds = 100000;

static long long sum_of_squares(long long count)
{
    long long sum = 0;
    for (long long i = 0; i < count; i++) {
        sum += i * i;
    }
    return sum;
}

static unsigned long long mix(unsigned long long hash, __uint128_t value)
{
    return (hash * 31 + (unsigned long long)value) * 37 + (unsigned long long)(value >> 64);
}

static unsigned long long mix_all_operations(void)
{
    unsigned long long hash = 0;
    __uint128_t a = (unsigned)rounds;
    for (int places = 0; places < 128; places += 21) {
        a = a * 0x9e3779b97f4a7c15U + 1;
        __uint128_t b = (a * a >> places) | 1;
        hash = mix(mix(mix(hash, a << places), (__uint128_t)((__int128_t)a >> places)), a / b);
        hash = mix(mix(hash, ~a % b), (__uint128_t)((__int128_t)a / -(__int128_t)b));
        hash = mix(hash, (__uint128_t)((__int128_t)~a % (__int128_t)b));
    }
    return hash;
}

THORP_HOOK("on_start") void on_start(void)
{
    thorp_logf("sums %lld %lld", sum_of_squares(rounds), (long long)mix_all_operations());
}

#ifndef __wasm__
int main(void)
{
    on_start();
    return 0;
}
#endif
