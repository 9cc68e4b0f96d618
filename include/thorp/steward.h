// The steward plays a town through ordinary commands: it places buildings, staffs them and sets
// stock limits, as the content's "steward" section says. Link with libthorp_steward.
//
// It remembers nothing outside the world, so a saved town goes on exactly as the unbroken one.
#ifndef THORP_STEWARD_H
#define THORP_STEWARD_H

#include "thorp/world.h"

// Carries one command to the world, now or later. THORP_ERROR_REFUSED does not end the turn.
typedef thorp_result (*thorp_steward_courier)(void *context, const char *command,
                                              thorp_error *error);

// Takes a turn if one is due at this tick. Call it once for a tick, just before stepping on.
THORP_API thorp_result thorp_steward_play(const thorp_world *world, thorp_steward_courier courier,
                                          void *context, thorp_error *error);
// The tick of its first turn after this tick.
THORP_API int64_t thorp_steward_next_turn(const thorp_world *world);

// The chunk that holds the mark below, as "1". In a session, set it with thorp_session_set_chunk.
#define THORP_STEWARD_CHUNK "thorp.steward"

// A mark in the world, and so in its saves and digest, that tells programs to let the steward play.
THORP_API thorp_result thorp_steward_appoint(thorp_world *world, bool appointed,
                                             thorp_error *error);
THORP_API bool thorp_steward_is_appointed(const thorp_world *world);

// THORP_ERROR_CONTENT describes the first name in the plan that nothing defines, as
// `file:line:column: warning: text`. The steward still plays the rest of it.
THORP_API thorp_result thorp_steward_check(const thorp_rules *rules, thorp_error *error);

#endif
