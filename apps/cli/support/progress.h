// Long work: a progress bar on a terminal, and stopping cleanly on Ctrl-C.
#ifndef THORP_CLI_PROGRESS_H
#define THORP_CLI_PROGRESS_H

#include "common/support.h"

// Call it as often as convenient, from any thread. It draws a few times a second, once the work has
// taken a moment, and only if standard error is a terminal.
void progress_show(int64_t done, int64_t total, const char *format, ...) THORP_FORMAT(3);
void progress_clear(void);

// From now on SIGINT, SIGTERM and SIGHUP only ask the work to stop.
void interrupt_catch(void);
// The exit status for the signal that came, or 0.
int interrupt_status(void);

#endif
