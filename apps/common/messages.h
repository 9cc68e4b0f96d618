// Lines for the user, and for logs. They never end the program, even without memory.
#ifndef THORP_COMMON_MESSAGES_H
#define THORP_COMMON_MESSAGES_H

#include "common/support.h"

// Optional: called before a line goes to standard error, to clear a progress bar away.
extern void (*before_message)(void);

// Prints one line with its control characters escaped, so that a name cannot steer the terminal.
void print_line(FILE *out, const char *format, ...) THORP_FORMAT(2);

// These print to standard error. `complain` returns STATUS_BAD_INPUT.
int complain(const char *format, ...) THORP_FORMAT(1);
void caution(const char *format, ...) THORP_FORMAT(1);
// print_line for a log: with the time in front if `stamped`.
void print_log_line(FILE *out, bool stamped, const char *format, va_list values);

#endif
