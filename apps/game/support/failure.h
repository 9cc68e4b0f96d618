// The one failure that every part of the game can meet.
#ifndef GAME_FAILURE_H
#define GAME_FAILURE_H

#include "support/words.h"

static inline thorp_result failure_of_memory(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_MEMORY, "%s", tr("There is not enough memory."));
}

#endif
