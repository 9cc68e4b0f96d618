// Carries a run's commands and steps to its world, and for `--record` into a file as well.
#ifndef THORP_CLI_RECORDER_H
#define THORP_CLI_RECORDER_H

#include "support/output.h"

#include <limits.h>

// Start from {.world = ...}, and do not move it.
typedef struct recorder {
    thorp_world *world;
    struct thorp_session *session; // while it records
    bool follows;                  // the session is a room's
    bool replaces;                 // any recording, where otherwise it would be kept aside
    int64_t last_tick;             // where the run is to end, if that is known
    char path[PATH_MAX];
    FILE *file;
    int failure; // an errno value
} recorder;

// False after a complaint.
bool recorder_start(recorder *r, const char *path, bool compress);
// The same for a session that is driven elsewhere.
bool recorder_follow(recorder *r, struct thorp_session *session, const char *path);
thorp_result recorder_command(recorder *r, const char *json, thorp_id *made, thorp_error *error);
thorp_result recorder_step(recorder *r, int64_t ticks, thorp_error *error);
bool recorder_failed(const recorder *r);
// Ends the recording, if there is one, and returns an exit status.
int recorder_finish(recorder *r);
// The same for one that its session has ended already.
int recorder_close(recorder *r);

#endif
