// What the page can ask, and the answers: its own files, and the world as JSON.
#ifndef THORP_INSPECTOR_ANSWERS_H
#define THORP_INSPECTOR_ANSWERS_H

#include "inspector/follies.h"
#include "inspector/http.h"

// Writes a whole response.
void answer_request(const request *r, const thorp_world *world, const folly_log *follies,
                    output *out);

#endif
