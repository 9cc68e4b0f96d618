// What the content's "guests" section lets players other than a room's owner do. The giver's
// machine asks in order to explain, and every machine asks again before it runs the command.
#ifndef THORP_SESSION_GUESTS_H
#define THORP_SESSION_GUESTS_H

#include "session/support.h"

// These give THORP_ERROR_REFUSED with the reason.
thorp_result guests_allow_command(const thorp_rules *rules, const thorp_allocator *allocator,
                                  const char *json, thorp_error *error);
thorp_result guests_allow_chunk(const thorp_rules *rules, const char *name, thorp_error *error);

#endif
