// The log file that goes with a bug report.
#ifndef GAME_LOG_H
#define GAME_LOG_H

// Starts a log at `path`, and keeps the one before it beside it. Until then lines are dropped.
void log_open(const char *path);
void log_close(void);
// Writes one line. Control characters in it are escaped.
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
