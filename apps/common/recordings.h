// Recordings on disk, for the programs that may replace or delete one.
#ifndef THORP_COMMON_RECORDINGS_H
#define THORP_COMMON_RECORDINGS_H

#include "thorp/base.h"

// -1 unless it is a recording of the town with this identity, in at most `limit` bytes.
int64_t recording_last_tick(const char *path, size_t limit, uint64_t town);

#endif
