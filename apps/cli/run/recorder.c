#include "run/recorder.h"

#ifdef THORP_WITH_SESSION

#include "common/recordings.h"
#include "support/destination.h"
#include "thorp/session.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// Flushed at once, so that a crash leaves a recording that plays up to it.
static bool append(void *context, const void *bytes, size_t size)
{
    recorder *r = context;
    bool written = fwrite(bytes, size, 1, r->file) == 1 && fflush(r->file) == 0;
    r->failure = written ? 0 : errno;
    return written;
}

static int fail_file(const recorder *r)
{
    return complain("cannot write \"%s\": %s", r->path, strerror(r->failure));
}

// Whether it is a recording of this town that ends no later than the run will.
static bool is_superseded(const recorder *r, const char *path, const thorp_world *world)
{
    int64_t last_tick =
        recording_last_tick(path, THORP_MAX_PIPED_SAVE, thorp_world_identity(world));
    return last_tick >= 0 && last_tick <= larger(r->last_tick, thorp_world_tick(world));
}

static bool open_file(recorder *r, const char *path, const thorp_world *world)
{
    snprintf(r->path, sizeof r->path, "%s", path);
    // A recording holds saves, which may be all that is left of a town.
    bool is_free =
        r->replaces || !would_replace(path, &recording_file) || is_superseded(r, path, world);
    r->file = is_free || keep_aside(path) ? create_file(path, &recording_file) : NULL;
    r->failure = 0;
    return r->file != NULL;
}

static bool fail_start(recorder *r, const thorp_error *error)
{
    (void)(r->failure ? fail_file(r) : print_error(stderr, error));
    (void)fclose(r->file);
    return false;
}

bool recorder_start(recorder *r, const char *path, bool compress)
{
    thorp_error error;
    thorp_session_def def;
    thorp_session_def_init(&def, sizeof def);
    def.world = r->world;
    def.record = append;
    def.context = r;
    def.uncompressed = !compress;
    return open_file(r, path, r->world) &&
           (thorp_session_create(&def, &r->session, &error) == THORP_OK || fail_start(r, &error));
}

bool recorder_follow(recorder *r, thorp_session *session, const char *path)
{
    thorp_error error;
    r->follows =
        open_file(r, path, thorp_session_world(session)) &&
        (thorp_session_record(session, append, r, &error) == THORP_OK || fail_start(r, &error));
    r->session = r->follows ? session : NULL;
    return r->follows;
}

thorp_result recorder_command(recorder *r, const char *json, thorp_id *made, thorp_error *error)
{
    return r->session ? thorp_session_command(r->session, 0, json, made, error)
                      : thorp_world_command_as(r->world, 0, 0, json, made, error);
}

thorp_result recorder_step(recorder *r, int64_t ticks, thorp_error *error)
{
    return r->session ? thorp_session_step(r->session, ticks, error)
                      : thorp_world_step(r->world, ticks, error);
}

bool recorder_failed(const recorder *r)
{
    return r->session && thorp_session_check(r->session, NULL) != THORP_OK;
}

int recorder_close(recorder *r)
{
    if (!r->session) {
        return STATUS_OK;
    }
    thorp_session_destroy(r->follows ? NULL : r->session);
    r->session = NULL;
    (void)fsync(fileno(r->file)); // a pipe cannot, and needs not
    if (fclose(r->file) != 0 && !r->failure) {
        r->failure = errno;
    }
    return r->failure ? fail_file(r) : STATUS_OK;
}

int recorder_finish(recorder *r)
{
    thorp_error error;
    bool whole = !r->session || thorp_session_finish(r->session, &error) == THORP_OK;
    int status = recorder_close(r);
    return status != STATUS_OK || whole ? status : print_error(stderr, &error);
}

#else

bool recorder_start(recorder *r, const char *path, bool compress)
{
    (void)r;
    (void)compress;
    complain("cannot record \"%s\": this thorp was built with THORP_SESSION off", path);
    return false;
}

thorp_result recorder_command(recorder *r, const char *json, thorp_id *made, thorp_error *error)
{
    return thorp_world_command_as(r->world, 0, 0, json, made, error);
}

thorp_result recorder_step(recorder *r, int64_t ticks, thorp_error *error)
{
    return thorp_world_step(r->world, ticks, error);
}

bool recorder_failed(const recorder *r)
{
    (void)r;
    return false;
}

int recorder_finish(recorder *r)
{
    (void)r;
    return STATUS_OK;
}

#endif
