// Records every game into the player's folder.
#include "recorder.h"

#include "failure.h"
#include "folders.h"
#include "log.h"
#include "words.h"

#include <errno.h>
#include <string.h>

// Flushed at once, so that a crash leaves a recording that plays up to it.
static bool append(void *context, const void *bytes, size_t size)
{
    recorder *r = context;
    if (!r->file) {
        return false;
    }
    if (fwrite(bytes, size, 1, r->file) != 1 || fflush(r->file) != 0) {
        r->failure = errno;
        return false;
    }
    r->size += (int64_t)size;
    return true;
}

// Only a file that file_stamped_path named is the game's to delete. A renamed one is kept.
static bool is_stamped(const char *name)
{
    static const char stamp[] = " 0000-00-00 00.00.00";
    for (; *name; name++) {
        size_t i = 0;
        while (stamp[i] &&
               (stamp[i] == '0' ? name[i] >= '0' && name[i] <= '9' : name[i] == stamp[i])) {
            i++;
        }
        if (!stamp[i] && (!name[i] || strncmp(name + i, " (", 2) == 0)) {
            return true;
        }
    }
    return false;
}

void recorder_prune(const char *folder, int most_files, int64_t most_bytes)
{
    file_list list = {0};
    file_list_read(&list, folder, RECORDING_ENDING);
    int files = 0;
    int64_t bytes = 0;
    for (int i = 0; i < list.count; i++) {
        const listed_file *file = &list.files[i];
        if (!is_stamped(file->name)) {
            continue;
        }
        bytes += file->size;
        if (++files > 1 && (files > most_files || bytes > most_bytes)) {
            remove(words("%s/%s" RECORDING_ENDING, folder, file->name));
        }
    }
    file_list_free(&list);
}

thorp_result recorder_start(recorder *r, thorp_session *session, const char *town,
                            thorp_error *error)
{
    recorder_stop(r, session);
    const char *folder = folder_path("recordings");
    const char *path = file_stamped_path(folder, town, RECORDING_ENDING);
    recorder_prune(folder, RECORDINGS_KEPT - 1, RECORDINGS_MOST_BYTES - RECORDING_PART_BYTES);
    thorp_result result = folder_prepare(path, error);
    if (result != THORP_OK) {
        return result;
    }
    r->file = fopen(path, "wbx");
    if (!r->file) {
        return failure(error, THORP_ERROR_FILE, "Cannot write \"%s\": %s.", path, strerror(errno));
    }
    log_line("recording to %s", path);
    result = thorp_session_record(session, append, r, error);
    if (result != THORP_OK) {
        recorder_stop(r, session);
    }
    return result;
}

void recorder_stop(recorder *r, thorp_session *session)
{
    if (r->file) {
        thorp_session_finish(session, NULL);
        fclose(r->file);
    }
    *r = (recorder){0};
}
