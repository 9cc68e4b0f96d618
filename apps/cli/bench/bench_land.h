// The land under the benchmark's city: where each district lies, and what is painted round them.
#ifndef THORP_CLI_BENCH_LAND_H
#define THORP_CLI_BENCH_LAND_H

#include "common/support.h"

enum {
    DISTRICT_SIDE = 60,
    DISTRICT_HIGH_STREET = 20, // a row
    DISTRICT_POND_LEFT = 49,
    // In the full city, open country lies between every so many rows and columns of districts.
    DISTRICTS_PER_BOROUGH = 4,
    COUNTRY_WIDTH = 24,
};

typedef struct city_land {
    int32_t districts, columns, rows;
    bool full;
} city_land;

city_land land_for(int32_t districts, bool full);
// A cell of a district, given from its corner.
thorp_cell land_within(const city_land *land, int32_t district, int32_t x, int32_t y);
// The open country south of a district; of no height if there is none.
thorp_rect land_south_of(const city_land *land, int32_t district);
// Writes a scenario's "map".
void land_write(FILE *out, const city_land *land);

#endif
