// Lets a browser on the same machine look into a running world: its map, creatures, reasons, goals
// and follies. Link with libthorp_inspector.
//
// It only reads. It listens on 127.0.0.1, where any user of the machine can reach it, and refuses
// requests from other web pages or under other host names.
#ifndef THORP_INSPECTOR_H
#define THORP_INSPECTOR_H

#include "thorp/world.h"

typedef struct thorp_inspector thorp_inspector;

// Answers the browser's waiting requests, without waiting for any. Call it after each step, and
// every frame while paused; the world may be another each time. Start with *inspector zeroed: the
// first call opens `port`, which is from 1024 to 65535, or 0 for any that is free.
THORP_API thorp_result thorp_inspector_serve(thorp_inspector **inspector, const thorp_world *world,
                                             int32_t port, thorp_error *error);
// Such as "http://127.0.0.1:8468/". It lives as long as the inspector.
THORP_API const char *thorp_inspector_address(const thorp_inspector *inspector);
THORP_API void thorp_inspector_destroy(thorp_inspector *inspector);

#endif
