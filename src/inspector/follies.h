// The latest follies, kept because a world's events last for one step.
#ifndef THORP_INSPECTOR_FOLLIES_H
#define THORP_INSPECTOR_FOLLIES_H

#include "inspector/output.h"
#include "thorp/world.h"

enum {
    MOST_FOLLIES = 100
};

typedef struct folly_log {
    output entries[MOST_FOLLIES]; // a ring of JSON objects
    int64_t count;
    uint64_t town;
    int64_t tick;
} folly_log;

// Takes in the last step's events, unless it has them. Another town, or an earlier tick, empties
// it.
void folly_log_listen(folly_log *log, const thorp_world *world);
// A JSON array, newest first.
void folly_log_write(const folly_log *log, output *out);
void folly_log_clear(folly_log *log);

#endif
