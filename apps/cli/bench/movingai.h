// Reads the map and scenario files of the Moving AI grid benchmarks.
#ifndef THORP_CLI_MOVINGAI_H
#define THORP_CLI_MOVINGAI_H

#include "thorp/base.h"

enum {
    // Step weights for exact search whose ratio is the square root of two to 11 places.
    MOVINGAI_STRAIGHT = 470832,
    MOVINGAI_DIAGONAL = 665857,
};

typedef struct movingai_query {
    thorp_cell start, goal;
    double length; // as published
    int32_t line;
} movingai_query;

typedef struct movingai_set {
    int32_t width, height;
    uint8_t *costs; // 1, or 0 where blocked
    movingai_query *queries;
    int32_t query_count;
} movingai_set;

// On failure there is nothing to free, and the message reads "file:line:column: error: ...".
thorp_result movingai_read(const char *map_path, const char *scenario_path, movingai_set *set,
                           thorp_error *error);
void movingai_free(movingai_set *set);

// A route's length as the benchmarks measure it: 1 straight and the square root of two diagonally.
double movingai_length(const thorp_cell *cells, int32_t count);
// Whether two lengths are equal, as far as the files' rounding can tell.
bool movingai_matches(double length, double published);

#endif
