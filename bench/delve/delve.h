// The benchmark's fortress: holds of three floors each, round shafts that corridors join.
#ifndef THORP_BENCH_DELVE_H
#define THORP_BENCH_DELVE_H

#include "thorp/thorp.h"

enum {
    DELVE_SIDE = 512,
    DELVE_FLOORS = 32,
    DELVE_COLONISTS = 10000,
    DELVE_LOTS = 500000,
    DELVE_START_HOUR = 16,
    SHAFT_PITCH = 128,
};

// Ends the program after a failure.
void must(thorp_result result, const thorp_error *error);
void command(thorp_world *w, const char *format, ...) THORP_FORMAT(2);

thorp_world *delve_create(const thorp_rules *rules);

#endif
