// A single-player session: commands run at once, and are recorded if the host asks.
#include "session/entry.h"
#include "thorp/files.h"

#include <string.h>

enum {
    DEFAULT_DIGEST_INTERVAL = 1800,
    DEFAULT_KEYFRAME_INTERVAL = 36000,
};

struct thorp_session {
    thorp_session_def def; // `record` turns NULL when the recording ends
    int32_t sequence;
    bool stepping;     // what a callback does then is simulation, and happens again in a replay
    uint64_t recorded; // bytes
    int64_t digest_due, keyframe_due;
    thorp_error failure;
};

static void write_bytes(thorp_session *s, const void *bytes, size_t size)
{
    if (!s->def.record(s->def.context, bytes, size)) {
        session_fail(&s->failure, THORP_ERROR_FILE,
                     "The recording could not be written, and stops before tick %lld.",
                     (long long)thorp_world_tick(s->def.world));
    }
    s->recorded += size;
}

static bool is_recording(const thorp_session *s)
{
    return s->def.record && s->failure.code == THORP_OK;
}

// The body is `text` with its zero byte, unless that is NULL, and then that of `e`.
static void write_entry(thorp_session *s, entry e, const char *text)
{
    size_t text_size = text ? strlen(text) + 1 : 0;
    entry whole = {e.kind, thorp_world_tick(s->def.world), e.value, NULL, text_size + e.size};
    uint8_t *bytes = session_resize(&s->def.allocator, NULL, entry_length(&whole));
    if (!bytes) {
        session_out_of_memory(&s->failure);
        return;
    }
    if (text) {
        memcpy(bytes + ENTRY_HEAD_SIZE, text, text_size);
    }
    if (e.body) {
        memcpy(bytes + ENTRY_HEAD_SIZE + text_size, e.body, e.size);
    }
    entry_seal(&whole, s->recorded, bytes);
    write_bytes(s, bytes, entry_length(&whole));
    session_resize(&s->def.allocator, bytes, 0);
}

static int64_t next_multiple(const thorp_session *s, int32_t interval)
{
    return (thorp_world_tick(s->def.world) / interval + 1) * interval;
}

static void write_digest(thorp_session *s, entry e)
{
    e.value = thorp_world_digest(s->def.world);
    write_entry(s, e, NULL);
    s->digest_due = next_multiple(s, s->def.digest_interval);
}

static void write_keyframe(thorp_session *s)
{
    thorp_bytes save;
    if (thorp_world_save(s->def.world, &save, &s->failure) == THORP_OK &&
        (s->def.uncompressed || thorp_save_compress(&save, &s->failure) == THORP_OK)) {
        write_digest(s, (entry){.kind = ENTRY_KEYFRAME, .body = save.data, .size = save.size});
    }
    thorp_bytes_free(&save);
    s->keyframe_due = next_multiple(s, s->def.keyframe_interval);
}

static void begin_recording(thorp_session *s)
{
    uint8_t header[RECORDING_HEADER_SIZE];
    recording_header_write(header, thorp_simulation_version());
    write_bytes(s, header, sizeof header);
    if (is_recording(s)) {
        write_keyframe(s);
    }
}

thorp_result thorp_session_create(const thorp_session_def *given, thorp_session **out,
                                  thorp_error *error)
{
    thorp_session_def def = {0};
    if (given && given->size % sizeof(void *) == 0) { // any other size could cut a pointer in two
        memcpy(&def, given, given->size < sizeof def ? given->size : sizeof def);
    }
    if (!out || !def.world || def.digest_interval < 0 || def.keyframe_interval < 0) {
        return session_fail(error, THORP_ERROR_ARGUMENT,
                            "A session needs a place to go, and a def with its size, a world and "
                            "no negative interval.");
    }
    def.digest_interval = def.digest_interval ? def.digest_interval : DEFAULT_DIGEST_INTERVAL;
    def.keyframe_interval =
        def.keyframe_interval ? def.keyframe_interval : DEFAULT_KEYFRAME_INTERVAL;
    thorp_session *s = *out = session_resize(&def.allocator, NULL, sizeof *s);
    if (!s) {
        return session_out_of_memory(error);
    }
    *s = (thorp_session){.def = def};
    if (def.record) {
        begin_recording(s);
    }
    thorp_result result = thorp_session_check(s, error);
    if (result != THORP_OK) {
        thorp_session_destroy(s);
        *out = NULL;
    }
    return result;
}

void thorp_session_destroy(thorp_session *s)
{
    if (s) {
        thorp_allocator allocator = s->def.allocator;
        session_resize(&allocator, s, 0);
    }
}

static thorp_result no_session(thorp_error *error)
{
    return session_fail(error, THORP_ERROR_ARGUMENT, "The session is NULL.");
}

// A world that ran out of memory has no digest, so its recording stays cut short.
static bool records_after(thorp_session *s, thorp_result result)
{
    if (result == THORP_ERROR_MEMORY && is_recording(s)) {
        session_out_of_memory(&s->failure);
    }
    return result == THORP_OK && is_recording(s) && !s->stepping;
}

// A refused command changes nothing, so it is not recorded.
thorp_result thorp_session_command(thorp_session *s, int32_t player, const char *json,
                                   thorp_id *made, thorp_error *error)
{
    if (!s) {
        return no_session(error);
    }
    s->sequence = s->sequence % INT32_MAX + 1;
    thorp_result result =
        thorp_world_command_as(s->def.world, player, s->sequence, json, made, error);
    if (records_after(s, result)) {
        uint64_t origin = (uint64_t)(uint32_t)player << 32 | (uint32_t)s->sequence;
        write_entry(s, (entry){.kind = ENTRY_COMMAND, .value = origin}, json);
    }
    return result;
}

thorp_result thorp_session_set_chunk(thorp_session *s, const char *name, const void *bytes,
                                     size_t size, thorp_error *error)
{
    if (!s) {
        return no_session(error);
    }
    thorp_result result = thorp_world_set_chunk(s->def.world, name, bytes, size, error);
    if (records_after(s, result)) {
        // Read back, since the caller's bytes may have been the old chunk's.
        entry e = {.kind = ENTRY_CHUNK};
        e.body = thorp_world_chunk(s->def.world, name, &e.size);
        write_entry(s, e, name);
    }
    return result;
}

// One step of the world, never split, so that the host reads all of its events.
thorp_result thorp_session_step(thorp_session *s, int64_t ticks, thorp_error *error)
{
    if (!s) {
        return no_session(error);
    }
    bool nested = s->stepping;
    s->stepping = true;
    thorp_result result = thorp_world_step(s->def.world, ticks, error);
    s->stepping = nested;
    if (!records_after(s, result)) {
        return result;
    }
    int64_t now = thorp_world_tick(s->def.world);
    if (now >= s->keyframe_due) {
        write_keyframe(s);
    } else if (now >= s->digest_due) {
        write_digest(s, (entry){.kind = ENTRY_DIGEST});
    }
    return THORP_OK;
}

thorp_result thorp_session_check(const thorp_session *s, thorp_error *error)
{
    if (!s) {
        return no_session(error);
    }
    if (s->failure.code != THORP_OK && error) {
        *error = s->failure;
    }
    return s->failure.code;
}

thorp_result thorp_session_finish(thorp_session *s, thorp_error *error)
{
    if (s && is_recording(s)) {
        write_digest(s, (entry){.kind = ENTRY_END});
        s->def.record = NULL;
    }
    return thorp_session_check(s, error);
}
