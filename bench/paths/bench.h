// The parts of the path benchmark, and what they share. All times are CPU time.
#ifndef THORP_BENCH_PATHS_BENCH_H
#define THORP_BENCH_PATHS_BENCH_H

#include "bench/movingai.h"
#include "maps.h"

typedef struct options {
    bool portable, without_peer;
    int32_t every; // run one query in this many
    char **map_paths;
    int32_t map_count;
} options;

// Each prints a Markdown table, and returns false if an answer was wrong.
bool bench_published_maps(const options *o);
bool bench_generated_maps(const options *o);
bool bench_towns(const options *o);
bool bench_city(const options *o);
bool bench_edits(const options *o);

double cpu_microseconds(void);
// Ends the program unless the result is THORP_OK.
void require(thorp_result result, const thorp_error *error);
thorp_nav *open_nav(const map *m, const options *o);
// Sorts the values, and returns the one that `fraction` of them do not exceed.
double percentile(double *values, int32_t count, double fraction);

// libtcod's mean time for a query and its cells, or 0 in a build without it. `solved` receives how
// many routes it found.
double time_libtcod(const map *m, const movingai_query *queries, int32_t count, int32_t *solved);

#endif
