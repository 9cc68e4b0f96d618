// Carries a run's commands and steps to its world, and for `--record` into a file as well.
#ifndef THORP_CLI_RECORDER_H
#define THORP_CLI_RECORDER_H

#include "output.h"

// Start from {.world = ...}, and do not move it.
typedef struct recorder {
    thorp_world *world;
    struct thorp_session *session; // while it records
    const char *path;
    FILE *file;
    int failure; // an errno value
} recorder;

// False after a complaint.
bool recorder_start(recorder *r, const char *path, bool compress);
thorp_result recorder_command(recorder *r, const char *json, thorp_id *made, thorp_error *error);
thorp_result recorder_step(recorder *r, int64_t ticks, thorp_error *error);
bool recorder_failed(const recorder *r);
// Ends the recording, if there is one, and returns an exit status.
int recorder_finish(recorder *r);

#endif
