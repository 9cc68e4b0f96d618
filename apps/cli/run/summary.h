// Prints a town's summary, for people or as JSON.
#ifndef THORP_CLI_SUMMARY_H
#define THORP_CLI_SUMMARY_H

#include "support/output.h"

// Returns an exit status.
int print_summary(const thorp_world *world, bool as_json);

#endif
