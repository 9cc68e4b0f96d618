// Saving beside a running world, in a copy of the process that the system shares pages with.
#include "path.h"
#include "thorp/query.h"
#include "thorp/save.h"
#include "workers.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Below both, a save takes about as long as a frame.
enum {
    LARGE_POPULATION = 4000,
    LARGE_AREA = 512 * 512,
};

// What the copy leaves in the shared memory.
typedef struct report {
    bool is_whole;
    thorp_error outcome;
    size_t size;
    char bytes[];
} report;

struct thorp_saving {
    // These two are read only while it begins.
    const thorp_world *world;
    const char *path;
    uint32_t flags;
    bool writes;
    thorp_error outcome;
    thorp_bytes save;
    system_copy copy;
};

static void save_now(thorp_saving *s)
{
    thorp_result result = s->writes ? thorp_save_write(s->path, s->world, s->flags, &s->outcome)
                                    : thorp_world_save(s->world, &s->save, &s->outcome);
    if (result == THORP_OK && !s->writes && !(s->flags & THORP_SAVE_UNCOMPRESSED)) {
        result = thorp_save_compress(&s->save, &s->outcome);
    }
    s->outcome.code = result;
}

static void save_in_copy(void *context)
{
    thorp_saving *s = context;
    report *r = s->copy.shared;
    save_now(s);
    r->outcome = s->outcome;
    if (s->outcome.code == THORP_OK && !s->writes) {
        memcpy(r->bytes, s->save.data, s->save.size);
        r->size = s->save.size;
    }
    r->is_whole = true;
}

thorp_result thorp_saving_begin(const char *path, const thorp_world *world, uint32_t flags,
                                thorp_saving **out, thorp_error *error)
{
    if (!world || !out) {
        return path_lacks_argument(error, __func__);
    }
    thorp_saving *s = *out = malloc(sizeof *s);
    if (!s) {
        return error_memory(error);
    }
    *s = (thorp_saving){world, path, flags, .writes = path != NULL};
    thorp_town town = {0};
    thorp_world_town(world, &town, sizeof town);
    bool is_large =
        town.population > LARGE_POPULATION || (int64_t)town.width * town.height > LARGE_AREA;
    size_t room = sizeof(report) + (path ? 0 : (size_t)THORP_SAVE_MAX_SIZE);
    if (!is_large || !system_copy_start(&s->copy, room, save_in_copy, s)) {
        save_now(s);
    }
    return THORP_OK;
}

bool thorp_saving_is_done(thorp_saving *saving)
{
    return !saving || system_copy_has_ended(&saving->copy, false);
}

static void take_report(thorp_saving *s)
{
    const report *r = s->copy.shared;
    (void)system_copy_has_ended(&s->copy, true);
    if (!r->is_whole) {
        thorp_error_set(
            &s->outcome, THORP_ERROR_FILE,
            "The process that was saving the town was stopped, perhaps for lack of memory.");
        return;
    }
    s->outcome = r->outcome;
    char *bytes = r->size > 0 ? malloc(r->size + 1) : NULL;
    if (bytes) {
        s->save = (thorp_bytes){.data = memcpy(bytes, r->bytes, r->size), .size = r->size};
        bytes[r->size] = 0;
    } else if (r->size > 0) {
        error_memory(&s->outcome);
    }
}

thorp_result thorp_saving_end(thorp_saving *saving, thorp_bytes *save, thorp_error *error)
{
    if (!saving) {
        return path_lacks_argument(error, __func__);
    }
    if (saving->copy.shared) {
        take_report(saving);
        system_copy_free(&saving->copy);
    }
    thorp_result result = saving->outcome.code;
    if (save) {
        *save = (thorp_bytes){0};
    }
    if (save && result == THORP_OK) {
        *save = saving->save;
        saving->save = (thorp_bytes){0};
    }
    if (result != THORP_OK && error) {
        *error = saving->outcome;
    }
    return result;
}

void thorp_saving_destroy(thorp_saving *saving)
{
    if (saving) {
        (void)system_copy_has_ended(&saving->copy, saving->writes);
        system_copy_free(&saving->copy);
        thorp_bytes_free(&saving->save);
        free(saving);
    }
}
