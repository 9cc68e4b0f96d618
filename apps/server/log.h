// The server's lines on standard error. Control characters are escaped, so each is one line.
#ifndef THORP_SERVER_LOG_H
#define THORP_SERVER_LOG_H

// With the time in front, unless systemd's journal adds it.
void log_event(const char *format, ...) __attribute__((format(printf, 1, 2)));
void log_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
