// What every part of the game needs of the system: its clock, and the failure of its memory.
#ifndef GAME_SYSTEM_H
#define GAME_SYSTEM_H

#include "support/words.h"

#include <SDL.h>

static inline double seconds_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static inline thorp_result failure_of_memory(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_MEMORY, "%s", tr("There is not enough memory."));
}

#endif
