#include "session/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *session_resize(const thorp_allocator *allocator, void *block, size_t size)
{
    if (allocator && allocator->resize) {
        return block || size ? allocator->resize(allocator->context, block, size) : NULL;
    }
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

thorp_result session_fail(thorp_error *error, thorp_result code, const char *format, ...)
{
    if (error) {
        // Formatted aside, since an argument may be the error's own earlier message.
        thorp_error fresh = {.code = code};
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
        va_end(arguments);
        *error = fresh;
    }
    return code;
}

thorp_result session_out_of_memory(thorp_error *error)
{
    return session_fail(error, THORP_ERROR_MEMORY, "Thorp ran out of memory.");
}
