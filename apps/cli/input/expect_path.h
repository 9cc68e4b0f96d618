// Follows an expectation's path into a town's summary, asking for no more of that than it needs.
#ifndef THORP_CLI_EXPECT_PATH_H
#define THORP_CLI_EXPECT_PATH_H

#include "thorp/thorp.h"

enum {
    SUMMARY_PARTS = 3
};

// What has been asked of a world at one tick. Start as (summary_parts){.world = world}.
typedef struct summary_parts {
    const thorp_world *world;
    thorp_json *parts[SUMMARY_PARTS];
    thorp_json *labelled; // the latest entity that a path named
    thorp_error error;    // set if a query failed
} summary_parts;

// The farthest that a path was followed.
typedef struct dead_end {
    const thorp_json *value;
    const char *rest;
} dead_end;

// The value, which lasts until the next call, or else NULL and the dead end.
const thorp_json *summary_parts_follow(summary_parts *known, const char *path, dead_end *farthest);
void summary_parts_free(summary_parts *known);

#endif
