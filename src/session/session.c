// A session's life, and the three ways in which it changes its world.
#include "session/player.h"

enum {
    DEFAULT_DIGEST_INTERVAL = 1800,
    DEFAULT_KEYFRAME_INTERVAL = 36000,
};

thorp_result session_missing(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The session is NULL.");
}

static thorp_result bad_def(thorp_error *error)
{
    thorp_error_set(error, THORP_ERROR_ARGUMENT,
                    "A session needs a place to go, and a def with its size, a world, no "
                    "negative interval and a speed up to %d.",
                    THORP_SPEED_MAX);
    return THORP_ERROR_ARGUMENT;
}

bool session_is_speed(int32_t speed)
{
    return speed == THORP_SPEED_UNPACED || (speed >= 1 && speed <= THORP_SPEED_MAX);
}

thorp_result session_new(const thorp_session_def *given, thorp_session **out, thorp_error *error)
{
    thorp_session_def def;
    def_read(&def, sizeof def, given);
    def.speed = def.speed ? def.speed : 1;
    if (out) {
        *out = NULL;
    }
    if (!out || !def.size || def.digest_interval < 0 || def.keyframe_interval < 0 ||
        !session_is_speed(def.speed)) {
        return bad_def(error);
    }
    def.digest_interval = def.digest_interval ? def.digest_interval : DEFAULT_DIGEST_INTERVAL;
    def.keyframe_interval =
        def.keyframe_interval ? def.keyframe_interval : DEFAULT_KEYFRAME_INTERVAL;
    *out = session_resize(&def.allocator, NULL, sizeof **out);
    if (!*out) {
        error_memory(error);
        return THORP_ERROR_MEMORY;
    }
    **out = (thorp_session){.def = def, .speed = def.speed, .record_context = def.context};
    return THORP_OK;
}

void thorp_session_def_init(thorp_session_def *def, size_t size)
{
    def_init(def, size);
}

thorp_result thorp_session_create(const thorp_session_def *def, thorp_session **out,
                                  thorp_error *error)
{
    thorp_result result = session_new(def, out, error);
    if (result != THORP_OK) {
        return result;
    }
    if ((*out)->def.world) {
        recorder_begin(*out);
        result = thorp_session_check(*out, error);
    } else {
        result = bad_def(error);
    }
    if (result != THORP_OK) {
        thorp_session_destroy(*out);
        *out = NULL;
    }
    return result;
}

void thorp_session_destroy(thorp_session *s)
{
    if (s) {
        thorp_allocator allocator = s->def.allocator;
        thorp_world_destroy(s->owns_world ? s->def.world : NULL);
        player_destroy(s->player);
        session_resize(&allocator, s, 0);
    }
}

const thorp_world *thorp_session_world(const thorp_session *s)
{
    return s ? s->def.world : NULL;
}

bool thorp_session_event(thorp_session *s, thorp_event *out, size_t size)
{
    if (s && s->has_stepped && thorp_world_event(s->def.world, s->events_taken, out, size)) {
        s->events_taken++;
        return true;
    }
    if (s && thorp_world_early_event(s->def.world, s->early_events_taken, out, size)) {
        s->early_events_taken++;
        return true;
    }
    return false;
}

// A refused command changes nothing, so it is not recorded.
thorp_result session_run_command(thorp_session *s, int32_t player, int32_t sequence,
                                 const char *json, thorp_id *made, thorp_error *error)
{
    thorp_result result = thorp_world_command_as(s->def.world, player, sequence, json, made, error);
    if (recorder_wants(s, result)) {
        uint64_t origin = (uint64_t)(uint32_t)player << 32 | (uint32_t)sequence;
        recorder_write(s, (entry){.kind = ENTRY_COMMAND, .value = origin}, json);
    }
    return result;
}

thorp_result session_run_chunk(thorp_session *s, const char *name, const void *bytes, size_t size,
                               thorp_error *error)
{
    thorp_result result = thorp_world_set_chunk(s->def.world, name, bytes, size, error);
    if (recorder_wants(s, result)) {
        // Read back, since the caller's bytes may have been the old chunk's.
        entry e = {.kind = ENTRY_CHUNK};
        e.body = thorp_world_chunk(s->def.world, name, &e.size);
        recorder_write(s, e, name);
    }
    return result;
}

// One step of the world, never split, so that the host reads all of its events.
thorp_result session_run_step(thorp_session *s, int64_t ticks, thorp_error *error)
{
    bool nested = s->stepping;
    s->stepping = true;
    thorp_result result = thorp_world_step(s->def.world, ticks, error);
    s->stepping = nested;
    if (result == THORP_OK) {
        s->has_stepped = true;
        s->events_taken = s->early_events_taken;
        s->early_events_taken = 0;
    }
    if (recorder_wants(s, result)) {
        recorder_after_step(s);
    }
    return result;
}

void session_replace_world(thorp_session *s, thorp_world *world)
{
    thorp_world *old = s->owns_world ? s->def.world : NULL;
    recorder_cut(s);
    s->def.world = world;
    s->owns_world = true;
    s->has_stepped = false;
    s->early_events_taken = 0;
    if (s->def.world_replaced) {
        s->def.world_replaced(s->def.context, world);
    }
    thorp_world_destroy(old);
}

static thorp_result check_alone(const thorp_session *s, const char *why_not, thorp_error *error)
{
    if (!s) {
        return session_missing(error);
    }
    return s->player ? thorp_error_set(error, THORP_ERROR_REFUSED, "%s", why_not) : THORP_OK;
}

thorp_result thorp_session_reload(thorp_session *s, const thorp_rules *rules, thorp_error *error)
{
    thorp_world *world = NULL;
    thorp_result result = check_alone(
        s, "Content cannot be reloaded in a room, where everyone plays under the same.", error);
    result = result == THORP_OK ? thorp_world_reload(s->def.world, rules, &world, error) : result;
    if (result == THORP_OK) {
        session_replace_world(s, world);
    }
    return result;
}

thorp_result thorp_session_command(thorp_session *s, int32_t player, const char *json,
                                   thorp_id *made, thorp_error *error)
{
    thorp_result result =
        check_alone(s, "In a room no command runs at once; use thorp_session_give.", error);
    if (result != THORP_OK) {
        return result;
    }
    s->sequence = s->sequence % INT32_MAX + 1;
    return session_run_command(s, player, s->sequence, json, made, error);
}

thorp_result thorp_session_step(thorp_session *s, int64_t ticks, thorp_error *error)
{
    thorp_result result = check_alone(s, "A room keeps time; use thorp_session_advance.", error);
    return result == THORP_OK ? session_run_step(s, ticks, error) : result;
}
