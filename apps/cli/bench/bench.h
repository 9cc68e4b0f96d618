// What one run of `thorp bench` measured.
#ifndef THORP_CLI_BENCH_H
#define THORP_CLI_BENCH_H

#include "support/output.h"

typedef struct bench_figures {
    int64_t citizens, threads, ticks;
    bool full;
    thorp_town town;
    // Of the timed ticks.
    int64_t *tick_nanoseconds;
    int64_t working_nanoseconds;
    int64_t cpu_nanoseconds;
    int64_t working_ticks;      // the first ones, which lie in working hours
    thorp_json *before, *after; // the engine's reports
    // Of the night before them.
    int64_t night_ticks, night_nanoseconds;
    int64_t fewest_asleep;
    int64_t refused_commands;
    double peak_mb;
} bench_figures;

// Returns an exit status. It sorts the ticks' times.
int bench_print(bench_figures *f, bool as_json);

#endif
