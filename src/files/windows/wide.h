// Between Thorp's UTF-8 and errno values, and Windows' UTF-16 and error codes. A library cannot
// choose its host's code page, so it uses only the wide calls.
#ifndef THORP_FILES_WINDOWS_WIDE_H
#define THORP_FILES_WINDOWS_WIDE_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// These return a string to free, or NULL with Windows' last error set.
wchar_t *wide_text(const char *text);
char *narrow_text(const wchar_t *text);
// Absolute, in the form that may be longer than 260 characters.
wchar_t *wide_path(const char *path);
// The usual form of such a path, with slashes.
char *narrow_path(const wchar_t *path);

// Windows' last error as a failure of system.h; never 0.
int last_failure(void);

#endif
