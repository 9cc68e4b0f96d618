// How a script's code is told from WebAssembly. The mark is a comment, and so moves no line.
#ifndef THORP_BASE_SCRIPT_MARK_H
#define THORP_BASE_SCRIPT_MARK_H

#include <stdbool.h>
#include <string.h>

#define SCRIPT_MARK "--[[lua]]"

static inline bool is_script(const void *code, size_t size)
{
    return size >= strlen(SCRIPT_MARK) && memcmp(code, SCRIPT_MARK, strlen(SCRIPT_MARK)) == 0;
}

#endif
