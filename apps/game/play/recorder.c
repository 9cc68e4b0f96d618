// Records every game into the player's folder.
#include "play/recorder.h"

#include "common/recordings.h"
#include "common/system.h"
#include "support/folders.h"
#include "support/log.h"
#include "support/words.h"

#include <SDL.h>
#include <errno.h>
#include <string.h>
#include <thorp/files.h>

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
static bool is_stamped(const char *name, const char *town)
{
    static const char stamp[] = " ####-##-## ##.##.##";
    if (strncmp(name, town, strlen(town)) != 0) {
        return false;
    }
    name += strlen(town);
    for (const char *wanted = stamp; *wanted; wanted++, name++) {
        if (*wanted == '#' ? !SDL_isdigit(*name) : *name != *wanted) {
            return false;
        }
    }
    size_t digits = strncmp(name, " (", 2) == 0 ? strspn(name + 2, "0123456789") : 0;
    return !*name || (digits > 0 && strcmp(name + 2 + digits, ")") == 0);
}

static const char *path_of(const listed_file *file)
{
    return folder_path(words("recordings/%s" RECORDING_ENDING, file->name));
}

// Leaves in the list only the files stamped for this name, and returns their bytes.
static int64_t keep_stamped(file_list *list, const char *town)
{
    int kept = 0;
    int64_t bytes = 0;
    for (int i = 0; i < list->count; i++) {
        if (is_stamped(list->files[i].name, town)) {
            bytes += list->files[i].size;
            list->files[kept++] = list->files[i];
        }
    }
    list->count = kept;
    return bytes;
}

// The list starts with the newest.
static void delete_oldest(const file_list *list, uint64_t identity, int most_files,
                          int64_t most_bytes)
{
    int files = 0;
    int64_t bytes = 0, furthest = -1;
    for (int i = 0; i < list->count; i++) {
        int64_t tick = recording_last_tick(path_of(&list->files[i]), THORP_SAVE_MAX_SIZE, identity);
        if (tick < 0) {
            continue;
        }
        bytes += list->files[i].size;
        if ((++files > most_files || bytes > most_bytes) && tick <= furthest) {
            remove(path_of(&list->files[i]));
        }
        furthest = SDL_max(furthest, tick);
    }
}

void recorder_prune(const char *town, uint64_t identity, int most_files, int64_t most_bytes)
{
    file_list list = {0};
    file_list_read(&list, folder_path("recordings"), RECORDING_ENDING);
    // Reading them takes time, so it waits until there may be too many.
    if (keep_stamped(&list, file_name_from(town)) > most_bytes || list.count > most_files) {
        delete_oldest(&list, identity, most_files, most_bytes);
    }
    file_list_free(&list);
}

thorp_result recorder_start(recorder *r, thorp_session *session, const char *town,
                            thorp_error *error)
{
    recorder_stop(r, session);
    const char *path = file_stamped_path(folder_path("recordings"), town, RECORDING_ENDING);
    recorder_prune(town, thorp_world_identity(thorp_session_world(session)), RECORDINGS_KEPT - 1,
                   RECORDINGS_MOST_BYTES - RECORDING_PART_BYTES);
    thorp_result result = folder_prepare(path, error);
    if (result != THORP_OK) {
        return result;
    }
    r->file = create_new_file(path);
    if (!r->file) {
        return thorp_error_set(error, THORP_ERROR_FILE, "Cannot write \"%s\": %s.", path,
                               strerror(errno));
    }
    log_line("recording to %s", path);
    result = thorp_session_record(session, append, r, error);
    r->first_size = r->size;
    if (result != THORP_OK) {
        recorder_stop(r, session);
    }
    return result;
}

bool recorder_is_full(const recorder *r)
{
    return r->size - r->first_size > RECORDING_PART_BYTES;
}

void recorder_stop(recorder *r, thorp_session *session)
{
    if (r->file) {
        thorp_session_finish(session, NULL);
        fclose(r->file);
    }
    *r = (recorder){0};
}
