// Plays a recording back, verifies its digests, and seeks through its keyframes.
#include "session/entry.h"
#include "thorp/files.h"

#include <string.h>

struct thorp_replay {
    thorp_allocator allocator;
    const uint8_t *bytes;
    size_t size; // up to the end or the cut
    thorp_replay_facts facts;
    size_t *keyframes;        // their offsets
    bool ends_after_commands; // the last keyframe follows commands of its own tick

    thorp_world *world;
    size_t next; // the offset of the first entry not yet played
    int64_t verified_tick;
};

static thorp_result damaged_at(const thorp_replay *r, size_t offset, const char *reason,
                               thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_DAMAGED,
                           "The recording is damaged at byte %llu, after tick %lld: %s.%s",
                           (unsigned long long)offset, (long long)r->facts.last_tick, reason,
                           r->facts.keyframes ? " A copy cut at that byte plays up to there." : "");
}

static bool add_keyframe(thorp_replay *r, size_t offset)
{
    size_t count = (size_t)r->facts.keyframes;
    if (!r->keyframes || (count & (count - 1)) == 0) {
        size_t *grown =
            session_resize(&r->allocator, r->keyframes, (2 * count + 1) * sizeof *grown);
        if (!grown) {
            return false;
        }
        r->keyframes = grown;
    }
    r->keyframes[r->facts.keyframes++] = offset;
    return true;
}

static thorp_result scan_entries(thorp_replay *r, thorp_error *error)
{
    size_t offset = RECORDING_HEADER_SIZE;
    int64_t commanded_at = -1;
    for (entry_state state; (state = entry_check(r->bytes, r->size, offset)) != ENTRY_CUT;) {
        if (state == ENTRY_DAMAGED) {
            return damaged_at(r, offset, "an entry does not match its checksum or kind", error);
        }
        entry e = entry_at(r->bytes + offset);
        if (e.tick < r->facts.last_tick || (!r->keyframes && e.kind != ENTRY_KEYFRAME)) {
            return damaged_at(r, offset, "its entries are out of order", error);
        }
        if (e.kind == ENTRY_KEYFRAME && !add_keyframe(r, offset)) {
            return error_memory(error);
        }
        if (e.kind == ENTRY_KEYFRAME) {
            r->ends_after_commands = e.tick == commanded_at;
        } else if (e.kind == ENTRY_COMMAND || e.kind == ENTRY_CHUNK) {
            commanded_at = e.tick;
        }
        r->facts.commands += e.kind == ENTRY_COMMAND;
        r->facts.last_tick = e.tick;
        offset += entry_length(&e);
        if (e.kind == ENTRY_END) {
            return offset == r->size ? THORP_OK
                                     : damaged_at(r, offset, "something follows its end", error);
        }
    }
    r->size = offset;
    r->facts.cut_short = 1;
    return r->keyframes ? THORP_OK
                        : thorp_error_set(error, THORP_ERROR_DAMAGED,
                                          "The recording is cut short inside its first keyframe.");
}

thorp_result thorp_replay_open(const thorp_allocator *allocator, const void *bytes, size_t size,
                               thorp_replay **out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the replay.");
    }
    thorp_replay *r = *out = session_resize(allocator, NULL, sizeof *r);
    if (!r) {
        return error_memory(error);
    }
    *r = (thorp_replay){.bytes = bytes, .size = size};
    r->allocator = allocator ? *allocator : r->allocator;
    thorp_result result = recording_header_read(bytes, size, &r->facts.simulation, error);
    result = result == THORP_OK ? scan_entries(r, error) : result;
    r->facts.first_tick = thorp_replay_keyframe(r, 0);
    if (result != THORP_OK) {
        thorp_replay_destroy(r);
        *out = NULL;
    }
    return result;
}

void thorp_replay_destroy(thorp_replay *r)
{
    if (r) {
        thorp_allocator allocator = r->allocator;
        thorp_world_destroy(r->world);
        session_resize(&allocator, r->keyframes, 0);
        session_resize(&allocator, r, 0);
    }
}

void thorp_replay_describe(const thorp_replay *r, thorp_replay_facts *out, size_t size)
{
    if (!out) {
        return;
    }
    memset(out, 0, size);
    if (r) {
        thorp_replay_facts facts = r->facts;
        facts.finished = r->world && r->next == r->size;
        memcpy(out, &facts, size < sizeof facts ? size : sizeof facts);
    }
}

int64_t thorp_replay_keyframe(const thorp_replay *r, int64_t index)
{
    bool exists = r && r->keyframes && index >= 0 && index < r->facts.keyframes;
    return exists ? entry_at(r->bytes + r->keyframes[index]).tick : -1;
}

const thorp_world *thorp_replay_world(const thorp_replay *r)
{
    return r ? r->world : NULL;
}

static thorp_result unpack_keyframe(const thorp_replay *r, const entry *e, thorp_bytes *save,
                                    thorp_error *error)
{
    *save = (thorp_bytes){session_resize(&r->allocator, NULL, e->size + 1), e->size, r->allocator};
    if (!save->data) {
        return error_memory(error);
    }
    memcpy(save->data, e->body, e->size);
    save->data[e->size] = '\0';
    return thorp_save_decompress(save, error);
}

static thorp_result no_replay(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The replay is NULL.");
}

thorp_result thorp_rules_add_replay(thorp_rules *rules, const thorp_replay *r, thorp_error *error)
{
    if (!r) {
        return no_replay(error);
    }
    thorp_bytes save;
    entry first = entry_at(r->bytes + r->keyframes[0]);
    thorp_result result = unpack_keyframe(r, &first, &save, error);
    result = result == THORP_OK ? thorp_rules_add_save(rules, save.data, save.size, error) : result;
    thorp_bytes_free(&save);
    return result;
}

thorp_result thorp_replay_identity(const thorp_replay *r, uint64_t *out, thorp_error *error)
{
    if (!r || !out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A replay and a place for its identity are needed.");
    }
    thorp_bytes save;
    thorp_save_facts facts = {0};
    entry first = entry_at(r->bytes + r->keyframes[0]);
    thorp_result result = unpack_keyframe(r, &first, &save, error);
    if (result == THORP_OK) {
        result =
            thorp_save_describe(&r->allocator, save.data, save.size, &facts, sizeof facts, error);
    }
    thorp_bytes_free(&save);
    *out = facts.identity;
    return result;
}

static thorp_result verify(thorp_replay *r, const entry *e, thorp_error *error)
{
    uint64_t digest = entry_digest(e->kind, r->world);
    if (digest != e->value) {
        return thorp_error_set(error, THORP_ERROR_CHECK,
                               "The replay departs from the recording between ticks %lld and %lld: "
                               "its digest is %llx, not %llx.",
                               (long long)r->verified_tick, (long long)e->tick,
                               (unsigned long long)digest, (unsigned long long)e->value);
    }
    r->verified_tick = e->tick;
    r->facts.digests_verified++;
    return THORP_OK;
}

static thorp_result apply(thorp_replay *r, const entry *e, thorp_error *error)
{
    thorp_error refusal;
    size_t text_size = strlen(e->body) + 1;
    thorp_result result = e->kind == ENTRY_COMMAND
                              ? thorp_world_command_as(r->world, (int32_t)(e->value >> 32),
                                                       (int32_t)e->value, e->body, NULL, &refusal)
                              : thorp_world_set_chunk(r->world, e->body, e->body + text_size,
                                                      e->size - text_size, &refusal);
    if (result == THORP_OK || result == THORP_ERROR_MEMORY) {
        return result == THORP_OK ? THORP_OK : error_memory(error);
    }
    return thorp_error_set(error, THORP_ERROR_CHECK,
                           "The replay departs from the recording at tick %lld, where a recorded "
                           "command is refused: %s",
                           (long long)e->tick, refusal.message);
}

// A command starts a new list of events, so those after a step wait until the host has read its.
static thorp_result play_entries(thorp_replay *r, bool with_commands, thorp_error *error)
{
    while (r->next < r->size) {
        entry e = entry_at(r->bytes + r->next);
        bool is_command = e.kind == ENTRY_COMMAND || e.kind == ENTRY_CHUNK;
        if (e.tick > thorp_world_tick(r->world) || (is_command && !with_commands)) {
            break;
        }
        thorp_result result = is_command ? apply(r, &e, error) : verify(r, &e, error);
        if (result != THORP_OK) {
            return result;
        }
        r->next += entry_length(&e);
    }
    return THORP_OK;
}

static thorp_result other_simulation(const thorp_replay *r, thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_VERSION,
                           "The recording was made by simulation version %d, and Thorp %s has "
                           "version %d, so it opens only at its keyframes.",
                           r->facts.simulation, thorp_version(), thorp_simulation_version());
}

thorp_result thorp_replay_step(thorp_replay *r, int64_t ticks, thorp_error *error)
{
    if (!r || !r->world || ticks < 0) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A replay steps forward only, and only after a seek.");
    }
    if (r->facts.simulation != thorp_simulation_version()) {
        return other_simulation(r, error);
    }
    thorp_result result = play_entries(r, true, error);
    if (result != THORP_OK) {
        return result;
    }
    int64_t free_ticks =
        r->next < r->size ? entry_at(r->bytes + r->next).tick - thorp_world_tick(r->world) : 0;
    result = thorp_world_step(r->world, ticks < free_ticks ? ticks : free_ticks, error);
    return result == THORP_OK ? play_entries(r, false, error) : result;
}

static thorp_result load_keyframe(thorp_replay *r, const thorp_world_def *def, size_t offset,
                                  thorp_error *error)
{
    thorp_bytes save;
    thorp_world *world = NULL;
    entry e = entry_at(r->bytes + offset);
    thorp_result result = unpack_keyframe(r, &e, &save, error);
    if (result == THORP_OK) {
        result = thorp_world_load(def, save.data, save.size, &world, error);
    }
    thorp_bytes_free(&save);
    if (result == THORP_OK && thorp_world_tick(world) != e.tick) {
        thorp_world_destroy(world);
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The recording is damaged: a keyframe holds the wrong tick.");
    }
    if (result != THORP_OK) {
        return result;
    }
    thorp_world_destroy(r->world);
    r->world = world;
    r->next = offset + entry_length(&e);
    r->verified_tick = e.tick;
    return r->facts.simulation == thorp_simulation_version() ? verify(r, &e, error) : THORP_OK;
}

thorp_result thorp_replay_seek(thorp_replay *r, const thorp_world_def *def, int64_t tick,
                               thorp_error *error)
{
    if (!r) {
        return no_replay(error);
    }
    if (tick < r->facts.first_tick || tick > r->facts.last_tick) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The recording runs from tick %lld to %lld, so it has no tick %lld.",
                               (long long)r->facts.first_tick, (long long)r->facts.last_tick,
                               (long long)tick);
    }
    bool can_play = r->facts.simulation == thorp_simulation_version();
    int64_t index = r->facts.keyframes - 1 - (can_play && r->ends_after_commands);
    while (thorp_replay_keyframe(r, index) > tick) {
        index--;
    }
    thorp_result result = load_keyframe(r, def, r->keyframes[index], error);
    while (result == THORP_OK && thorp_world_tick(r->world) < tick) {
        result = thorp_replay_step(r, tick - thorp_world_tick(r->world), error);
    }
    return result;
}
