// A scenario's expectations: claims about the town's summary, at a tick or at the end of the run.
#ifndef THORP_CLI_EXPECT_H
#define THORP_CLI_EXPECT_H

#include "input/scenario.h"

enum {
    EXPECT_AT_END = -1
};

void expect_read(scenario *s, findings *found);

bool expect_asks_for_follies(const scenario *s);
// The first tick after `tick` that an expectation names, or INT64_MAX.
int64_t expect_next_tick(const scenario *s, int64_t tick);
// Tests those that name `tick`, writes the failures to `log` and returns an exit status.
int expect_test(const scenario *s, int64_t tick, const thorp_world *world, FILE *log);
// Notes the expectations and commands that a run from `first` to `last` does not reach.
void expect_note_missed(const scenario *s, int64_t first, int64_t last, findings *found);
// The same, written to `log`. Returns an exit status.
int expect_report_missed(const scenario *s, int64_t first, int64_t last, FILE *log);

#endif
