// Saves a room's town in the working folder, when this machine may hold the only copy.
#ifndef THORP_CLI_ROOM_RESCUE_H
#define THORP_CLI_ROOM_RESCUE_H

#include "common/support.h"

// `path` starts zeroed, and receives a name that was free. Later calls with it write to that file
// again, and say nothing unless `why` is given. Returns an exit status.
int room_rescue(thorp_bytes *path, const thorp_world *world, const char *why);

#endif
