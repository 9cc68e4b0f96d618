#include "run/desync.h"

#ifdef THORP_WITH_SOCKET

#include "thorp/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool write_half(const char *folder, const char *name, const thorp_bytes *save)
{
    thorp_error error;
    char *path = format_string("%s/%s.thorp", folder, name);
    bool written = thorp_file_write(path, save->data, save->size, &error) == THORP_OK;
    if (!written) {
        caution("%s", error.message);
    }
    free(path);
    return written;
}

void desync_write_bundle(int64_t tick, const thorp_bytes *mine, const thorp_bytes *agreed)
{
    caution("at tick %" PRId64 " this town differed from the room's, which replaces it", tick);
    char *folder = format_string("thorp-desync-%" PRId64 "-XXXXXX", tick);
    if (!mkdtemp(folder)) {
        caution("cannot write the two towns to the working folder: %s", strerror(errno));
    } else if (write_half(folder, "mine", mine) && write_half(folder, "agreed", agreed)) {
        print_line(stderr, "thorp: to see where: thorp diff %s/mine.thorp %s/agreed.thorp", folder,
                   folder);
    }
    free(folder);
}

#endif
