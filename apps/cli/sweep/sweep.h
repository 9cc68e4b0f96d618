// What the parts of `thorp sweep` share. A sweep plays every variant of the content with every
// seed. Runs are numbered by variant, then by seed, and a shard takes every Nth of them.
#ifndef THORP_CLI_SWEEP_H
#define THORP_CLI_SWEEP_H

#include "input/setup.h"
#include "support/destination.h"

enum {
    SWEEP_FORMAT = 1,   // of a line
    SWEEP_SAMPLES = 49, // points in a series, both ends included
    SWEEP_HASH_SIZE = 17,
};

// One combination of the values of --set.
typedef struct variant {
    char *settings; // a JSON object
    char *label;    // for people
    thorp_rules *rules;
    int64_t last_tick;
} variant;

// What a release may change about a run. The runs in one file all have the same.
typedef struct run_origin {
    int64_t simulation;
    char content[SWEEP_HASH_SIZE]; // its fingerprint before --set
} run_origin;

typedef struct sweep_run {
    const variant *variant;
    uint64_t seed;
    char *line; // its result, or NULL
    int status;
} sweep_run;

typedef struct sweep {
    const arguments *given;
    setup setup;
    char setup_hash[SWEEP_HASH_SIZE]; // of the scenario, length and options
    run_origin origin;
    variant *variants;
    size_t variant_count;
    uint64_t first_seed, seed_count;
    uint64_t shard, shard_count; // `shard` is below `shard_count`
    sweep_run *runs;             // this shard's
    size_t run_count;
} sweep;

// The file of --out.
typedef struct results {
    const char *path;
    FILE *file;    // locked, and appended to
    char **others; // its lines that belong to other seeds, values or shards
    size_t other_count;
    run_origin origin; // of its lines; the content is "" while it has none
    bool is_foreign;   // that is not the sweep's, so nothing may be added
} results;

// Functions that return an int give an exit status, and have said what went wrong.

// sweep_variants.c: loads the rules of each combination of values.
int sweep_make_variants(sweep *s);
// sweep_play.c: fills in the run's line and status, unless a signal interrupts it.
void sweep_play(const sweep *s, sweep_run *run);
int sweep_find_last_tick(const sweep *s, variant *v);
// Sets `setup_hash` and `origin`, given the rules without --set.
void sweep_identify(sweep *s, const thorp_rules *unchanged);

// Gives the runs that the file already holds their lines.
int results_open(results *r, const char *path, sweep *s);
int results_append(const results *r, const char *line);
// Writes the file again in the order of the runs, without repeated or torn lines.
int results_tidy(results *r, const sweep *s);
void results_close(results *r);

// sweep_report.c
// It covers the runs that have a line. `foreign` is their origin if that is not the sweep's, or
// NULL.
int sweep_write_report(const sweep *s, const run_origin *foreign, const char *path);

#endif
