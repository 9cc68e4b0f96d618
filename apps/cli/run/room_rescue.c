#include "run/room_rescue.h"

#include "support/output.h"
#include "thorp/files.h"

#include <inttypes.h>

int room_rescue(thorp_bytes *path, const thorp_world *world, const char *why)
{
    thorp_error error;
    thorp_result result =
        path->data ? thorp_save_write(path->data, world, 0, &error) : THORP_ERROR_OCCUPIED;
    // Another player in this folder may have taken the name.
    if (result == THORP_ERROR_OCCUPIED) {
        thorp_bytes_free(path);
        why = why ? why : "the room's town is not safe on the server";
        result = thorp_file_free_name("thorp-room.thorp", path, &error);
        result = result == THORP_OK ? thorp_save_write(path->data, world, 0, &error) : result;
    }
    if (result != THORP_OK) {
        return complain("%s, and it cannot be saved here. %s",
                        why ? why : "the server cannot keep the town", error.message);
    }
    if (why) {
        caution("%s, so tick %" PRId64 " is saved here; continue with --load %s", why,
                thorp_world_tick(world), path->data);
    }
    return STATUS_OK;
}
