// The steward as the command line uses it. In a build without it, it never plays.
#ifndef THORP_CLI_STEWARDING_H
#define THORP_CLI_STEWARDING_H

#include "run/play.h"

// Decides whether it plays this run, and marks the world so.
thorp_result stewarding_begin(play *p, thorp_error *error);
// Lets it take a turn if one is due, and brings *pause forward to its next.
thorp_result stewarding_turn(play *p, int64_t *pause, thorp_error *error);
// The same through a room's session. Returns the tick of its next turn, or 0.
int64_t stewarding_turn_in_room(play *p, struct thorp_session *session);

#endif
