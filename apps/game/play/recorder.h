// Records every game into the player's folder, and keeps the recordings within bounds.
#ifndef GAME_RECORDER_H
#define GAME_RECORDER_H

#include <stdio.h>
#include <thorp/session.h>

#define RECORDING_ENDING ".rec"

enum {
    RECORDINGS_KEPT = 30, // these two are for each town
    RECORDINGS_MOST_BYTES = 256 << 20,
    RECORDING_PART_BYTES = 64 << 20, // beyond this a game goes on in another file
};

// Zero it to start.
typedef struct recorder {
    FILE *file;
    int64_t first_size; // with its first keyframe
    int64_t size;
    int failure; // errno
} recorder;

// Ends any recording and begins one named after `town`. Its oldest ones make room for it.
thorp_result recorder_start(recorder *r, thorp_session *session, const char *town,
                            thorp_error *error);
// The first keyframe does not count, since that of a city would fill a part by itself.
bool recorder_is_full(const recorder *r);
void recorder_stop(recorder *r, thorp_session *session);
// Deletes the oldest recordings of one town until the rest are within both bounds. It leaves any
// that goes further than all newer ones.
void recorder_prune(const char *town, uint64_t identity, int most_files, int64_t most_bytes);

#endif
