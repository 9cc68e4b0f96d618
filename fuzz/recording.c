// Any bytes as a recording, with their checksums put right. An input that lacks the header is the
// entries that follow a first keyframe of the town.
#include "session/entry.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TICKS = 300,
    MOST_STEPS = 100,
};

static bool append(void *context, const void *bytes, size_t size)
{
    thorp_bytes *recording = context;
    char *grown = realloc(recording->data, recording->size + size + 1);
    if (!grown) {
        abort();
    }
    memcpy(grown + recording->size, bytes, size);
    *recording = (thorp_bytes){.data = grown, .size = recording->size + size};
    return true;
}

static const thorp_bytes *opening(void)
{
    static thorp_bytes recording;
    if (!recording.data) {
        thorp_session *session = NULL;
        thorp_session_def def = {.size = sizeof def, .record = append, .context = &recording};
        def.world = town_under(stock_rules());
        insist(succeeded(thorp_session_create(&def, &session, &failure)), "a recording starts");
        thorp_session_destroy(session);
        thorp_world_destroy(def.world);
    }
    return &recording;
}

static void reseal(thorp_bytes *recording, size_t offset)
{
    const size_t frame = ENTRY_HEAD_SIZE + ENTRY_CHECKSUM_SIZE;
    while (offset + frame <= recording->size) {
        uint8_t *bytes = (uint8_t *)recording->data + offset;
        entry e = entry_at(bytes);
        if (e.size > recording->size - offset - frame) {
            return;
        }
        entry_seal(&e, offset, bytes);
        offset += entry_length(&e);
    }
}

static void play(thorp_replay *replay)
{
    thorp_world_def def = def_under(stock_rules());
    thorp_replay_facts facts;
    thorp_replay_describe(replay, &facts, sizeof facts);
    if (facts.keyframes > 1) {
        int64_t last = thorp_replay_keyframe(replay, facts.keyframes - 1);
        (void)succeeded(thorp_replay_seek(replay, &def, last, &failure));
    }
    bool going = succeeded(thorp_replay_seek(replay, &def, facts.first_tick, &failure));
    for (int32_t step = 0; going && !facts.finished && step < MOST_STEPS; step++) {
        int64_t left = facts.first_tick + MOST_TICKS - thorp_world_tick(thorp_replay_world(replay));
        going = left > 0 && succeeded(thorp_replay_step(replay, left, &failure));
        thorp_replay_describe(replay, &facts, sizeof facts);
    }
    if (thorp_replay_world(replay)) {
        insist_sound(thorp_replay_world(replay));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    thorp_bytes recording = {0};
    bool whole = size > 0 && data[0] == RECORDING_MAGIC[0];
    size_t own = whole ? RECORDING_HEADER_SIZE : opening()->size;
    append(&recording, opening()->data, whole ? 0 : own);
    append(&recording, data, size);
    // One input in eight keeps its checksums as they are.
    if (size % 8 != 0) {
        reseal(&recording, own);
    }
    thorp_replay *replay;
    thorp_allocator allocator = limited_allocator();
    if (succeeded(
            thorp_replay_open(&allocator, recording.data, recording.size, &replay, &failure))) {
        play(replay);
        thorp_replay_destroy(replay);
    }
    thorp_bytes_free(&recording);
    return 0;
}
