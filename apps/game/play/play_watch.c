// Watching a recording.
#include "play/play_state.h"

#include "setup/content.h"
#include "support/words.h"

#include <thorp/files.h>

static thorp_replay_facts facts_of(const play *p)
{
    thorp_replay_facts facts;
    thorp_replay_describe(p->replay, &facts, sizeof facts);
    return facts;
}

static thorp_result work(play *p, int64_t ticks, bool *worked, thorp_error *error)
{
    int64_t before = thorp_world_tick(p->world);
    if (p->sought > before) {
        ticks = ticks < p->sought - before ? ticks : p->sought - before;
    } else {
        ticks = play_ticks_due(p, ticks);
    }
    *worked = ticks > 0 && !facts_of(p).finished;
    if (!*worked) {
        p->paused |= facts_of(p).finished != 0;
        return THORP_OK;
    }
    thorp_result result = thorp_replay_step(p->replay, ticks, error);
    if (result == THORP_OK && p->sought <= before && thorp_world_tick(p->world) > before) {
        play_tell_events(p);
    }
    return result;
}

static int32_t send(play *p, const char *command)
{
    (void)command;
    play_add_answer(p, ++p->sent, 0, tr("A recording can only be watched."));
    return p->sent;
}

static const play_kind watching = {work, send, play_keep_speed, NULL};

thorp_result play_seek(play *p, int64_t tick, thorp_error *error)
{
    thorp_replay_facts facts = facts_of(p);
    int64_t start = facts.first_tick;
    // Seeking the last tick may have to play up to it, which is better done frame by frame.
    int64_t latest = tick < facts.last_tick ? tick : facts.last_tick - 1;
    for (int64_t i = 0; i < facts.keyframes && thorp_replay_keyframe(p->replay, i) <= latest; i++) {
        start = thorp_replay_keyframe(p->replay, i);
    }
    p->sought = tick < facts.last_tick ? tick : facts.last_tick;
    int64_t now = p->world ? thorp_world_tick(p->world) : -1;
    if (now >= start && now <= tick) {
        return THORP_OK;
    }
    thorp_world_def def = content_world_def(p->own_rules);
    thorp_result result = thorp_replay_seek(p->replay, &def, start, error);
    play_replace_world(p, thorp_replay_world(p->replay));
    return result;
}

static thorp_result open_replay(play *p, thorp_error *error)
{
    thorp_result result =
        thorp_replay_open(NULL, p->replay_bytes.data, p->replay_bytes.size, &p->replay, error);
    if (result != THORP_OK) {
        return result;
    }
    if (facts_of(p).simulation != thorp_simulation_version()) {
        return thorp_error_set(error, THORP_ERROR_VERSION, "%s",
                               tr("It was recorded by another version of Thorp."));
    }
    p->own_rules = content_rules_of_replay(p->replay, error);
    return p->own_rules ? play_seek(p, facts_of(p).first_tick, error) : error->code;
}

play *play_watch(const char *path, thorp_error *error)
{
    play *p = play_new(&watching, error);
    if (!p || thorp_file_read(path, THORP_SAVE_MAX_SIZE, &p->replay_bytes, error) != THORP_OK) {
        play_destroy(p);
        return NULL;
    }
    thorp_error cause;
    if (open_replay(p, &cause) != THORP_OK) {
        thorp_error_set(error, cause.code, "Cannot play \"%s\": %s", path, cause.message);
        play_destroy(p);
        return NULL;
    }
    return p;
}
