// The log file that goes with a bug report.
#ifndef GAME_LOG_H
#define GAME_LOG_H

#include <thorp/base.h>

// Starts a log at `path`, and keeps the one before it beside it. Until then lines are dropped.
void log_open(const char *path);
void log_close(void);
// Writes one line. Control characters in it are escaped.
void log_line(const char *format, ...) THORP_FORMAT(1);
// Prints it to standard error, without letting a name in it steer the terminal.
void log_to_terminal(const thorp_error *error);

#endif
