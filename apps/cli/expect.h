// A scenario's expectations: claims about the town's summary, at a tick or at the end of the run.
#ifndef THORP_CLI_EXPECT_H
#define THORP_CLI_EXPECT_H

#include "scenario.h"

enum {
    EXPECT_AT_END = -1
};

void expect_validate(const scenario *s, findings *found);

// The first tick after `tick` that an expectation names, or INT64_MAX.
int64_t expect_next_tick(const scenario *s, int64_t tick);
// Tests those that name `tick`, writes the failures to `log` and returns an exit status.
int expect_test(const scenario *s, int64_t tick, const thorp_json *summary, FILE *log);
// Reports those whose ticks lie outside a run from `first` to `last`.
int expect_report_missed(const scenario *s, int64_t first, int64_t last, FILE *log);

#endif
