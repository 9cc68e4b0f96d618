// The trace: what the creatures with a label do, as JSON Lines.
#ifndef THORP_CLI_TRACE_H
#define THORP_CLI_TRACE_H

#include "support/output.h"

// Writes nothing for an event that does not belong in a trace.
void trace_event(FILE *out, const thorp_world *world, const thorp_event *event);

#endif
