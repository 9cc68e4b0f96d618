// Writes a session's recording.
#include "session/player.h"
#include "thorp/files.h"
#include "thorp/query.h"

#include <string.h>

enum {
    MOST_SAVED_IN_PASSING = 10000 // people
};

static void write_bytes(thorp_session *s, const void *bytes, size_t size)
{
    if (!s->def.record(s->record_context, bytes, size)) {
        thorp_error_set(&s->failure, THORP_ERROR_FILE,
                        "The recording could not be written, and stops before tick %lld.",
                        (long long)thorp_world_tick(s->def.world));
    }
    s->recorded += size;
}

static bool is_recording(const thorp_session *s)
{
    return s->def.record && s->recorded > 0 && s->failure.code == THORP_OK;
}

void recorder_write(thorp_session *s, entry e, const char *text)
{
    size_t text_size = text ? strlen(text) + 1 : 0;
    entry whole = {e.kind, thorp_world_tick(s->def.world), e.value, NULL, text_size + e.size};
    uint8_t *bytes = session_resize(&s->def.allocator, NULL, entry_length(&whole));
    if (!bytes) {
        error_memory(&s->failure);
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
    e.value = entry_digest(e.kind, s->def.world);
    recorder_write(s, e, NULL);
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

void recorder_begin(thorp_session *s)
{
    if (!s->def.record || s->recorded > 0) {
        return;
    }
    uint8_t header[RECORDING_HEADER_SIZE];
    recording_header_write(header, thorp_simulation_version());
    write_bytes(s, header, sizeof header);
    if (is_recording(s)) {
        write_keyframe(s);
    }
}

// A world that ran out of memory has no digest, so its recording stays cut short.
bool recorder_wants(thorp_session *s, thorp_result result)
{
    if (result == THORP_ERROR_MEMORY && is_recording(s)) {
        error_memory(&s->failure);
    }
    return result == THORP_OK && is_recording(s) && !s->stepping;
}

static bool is_large(const thorp_world *world)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    return town.population > MOST_SAVED_IN_PASSING;
}

void recorder_after_step(thorp_session *s)
{
    int64_t now = thorp_world_tick(s->def.world);
    if (now >= s->keyframe_due && !(s->def.never_stalls && is_large(s->def.world))) {
        write_keyframe(s);
    } else if (now >= s->digest_due) {
        write_digest(s, (entry){.kind = ENTRY_DIGEST});
    }
}

void recorder_cut(thorp_session *s)
{
    if (is_recording(s) && thorp_session_finish(s, NULL) == THORP_OK) {
        thorp_error_set(&s->failure, THORP_ERROR_CHECK,
                        "The recording ends at tick %lld, where the town was replaced.",
                        (long long)thorp_world_tick(s->def.world));
    }
}

thorp_result thorp_session_record(thorp_session *s,
                                  bool (*record)(void *context, const void *bytes, size_t size),
                                  void *context, thorp_error *error)
{
    if (!s) {
        return session_missing(error);
    }
    (void)thorp_session_finish(s, NULL);
    s->def.record = record;
    s->record_context = context;
    s->recorded = 0;
    s->failure = (thorp_error){0};
    if (!s->player || player_has_entered(s->player)) {
        recorder_begin(s);
    }
    return thorp_session_check(s, error);
}

thorp_result thorp_session_check(const thorp_session *s, thorp_error *error)
{
    if (!s) {
        return session_missing(error);
    }
    if (s->failure.code != THORP_OK && error) {
        *error = s->failure;
    }
    return s->failure.code;
}

thorp_result thorp_session_finish(thorp_session *s, thorp_error *error)
{
    // Another simulation version opens only keyframes, and would otherwise lose the end.
    if (s && is_recording(s)) {
        write_keyframe(s);
    }
    if (s && is_recording(s)) {
        write_digest(s, (entry){.kind = ENTRY_END});
        s->def.record = NULL;
    }
    return thorp_session_check(s, error);
}
