#include "common/recordings.h"

#include "thorp/files.h"
#include "thorp/session.h"

int64_t recording_last_tick(const char *path, size_t limit, uint64_t town)
{
    thorp_bytes bytes = {0};
    thorp_replay *replay = NULL;
    thorp_replay_facts facts;
    uint64_t identity = 0;
    bool is_own = thorp_file_read(path, limit, &bytes, NULL) == THORP_OK &&
                  thorp_replay_open(NULL, bytes.data, bytes.size, &replay, NULL) == THORP_OK &&
                  thorp_replay_identity(replay, &identity, NULL) == THORP_OK && identity == town;
    thorp_replay_describe(replay, &facts, sizeof facts);
    thorp_replay_destroy(replay);
    thorp_bytes_free(&bytes);
    return is_own ? facts.last_tick : -1;
}
