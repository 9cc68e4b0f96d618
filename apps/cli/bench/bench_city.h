// The benchmark's city: equal districts of stock buildings on one road grid.
#ifndef THORP_CLI_BENCH_CITY_H
#define THORP_CLI_BENCH_CITY_H

#include "common/support.h"

enum {
    CITY_DISTRICT_CITIZENS = 100,
    CITY_MOST_CITIZENS = 1200000, // its scenario has then nearly as many values as one may
    CITY_START_HOUR = 16,
};

typedef struct city_plan {
    int32_t citizens;
    int64_t ticks_per_day;
    int64_t last_tick; // building goes on until then
    bool full;         // on a landscape, with wildlife and disasters
} city_plan;

// Writes it as a scenario.
void city_write(FILE *out, city_plan plan);

#endif
