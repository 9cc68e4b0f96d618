// Filling a thorp_error.
#include "support/failure.h"

#include "support/words.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdio.h>

thorp_result failure(thorp_error *error, thorp_result code, const char *format, ...)
{
    char message[2 * sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (error) {
        error->code = code;
        SDL_utf8strlcpy(error->message, message, sizeof error->message);
    }
    return code;
}

thorp_result failure_of_memory(thorp_error *error)
{
    return failure(error, THORP_ERROR_MEMORY, "%s", tr("There is not enough memory."));
}
