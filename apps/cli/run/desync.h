// The desync bundle: this machine's town and the agreed one, for `thorp diff`.
#ifndef THORP_CLI_DESYNC_H
#define THORP_CLI_DESYNC_H

#include "support/output.h"

// Writes them to a new folder in the working one, and says so.
void desync_write_bundle(int64_t tick, const thorp_bytes *mine, const thorp_bytes *agreed);

#endif
