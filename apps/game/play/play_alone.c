// Playing alone: commands run at once, and the steward takes its turns between steps.
#include "play/play_state.h"

#include <string.h>
#include <thorp/steward.h>

enum {
    STEWARD = 0,
    PLAYER = 1,
};

static thorp_result carry(void *context, const char *command, thorp_error *error)
{
    const play *p = context;
    return thorp_session_command(p->session, STEWARD, command, NULL, error);
}

static thorp_result work(play *p, int64_t ticks, bool *worked, thorp_error *error)
{
    ticks = play_ticks_due(p, ticks);
    *worked = ticks > 0;
    if (!*worked) {
        return THORP_OK;
    }
    thorp_result result = THORP_OK;
    if (play_has_steward(p)) {
        int64_t until_turn = thorp_steward_next_turn(p->world) - thorp_world_tick(p->world);
        ticks = ticks < until_turn ? ticks : until_turn;
        result = thorp_steward_play(p->world, carry, p, error);
    }
    result = result ? result : thorp_session_step(p->session, ticks, error);
    if (result == THORP_OK) {
        play_tell_events(p);
    }
    return result;
}

static int32_t send(play *p, const char *command)
{
    thorp_id made = 0;
    thorp_error error;
    bool ran = thorp_session_command(p->session, PLAYER, command, &made, &error) == THORP_OK;
    thorp_event outcome = {.subject = made, .detail = ran ? NULL : error.message};
    thorp_event told;
    for (int32_t i = 0; !ran && thorp_world_early_event(play_world(p), i, &told, sizeof told);
         i++) {
        outcome.because =
            told.because && strcmp(told.detail, error.message) == 0 ? told.because : NULL;
    }
    play_add_outcome(p, ++p->sent, &outcome);
    return p->sent;
}

const play_kind play_alone = {work, send, play_keep_speed, NULL};

thorp_result play_open_session(thorp_world *world, thorp_session **out, thorp_error *error)
{
    thorp_session_def def;
    thorp_session_def_init(&def, sizeof def);
    def.world = world;
    def.never_stalls = 1;
    return thorp_session_create(&def, out, error);
}

static play *begin(thorp_world *world, thorp_error *error)
{
    play *p = play_new(&play_alone, error);
    if (p && play_open_session(world, &p->session, error) != THORP_OK) {
        play_destroy(p);
        return NULL;
    }
    if (p) {
        p->world = world;
    }
    return p;
}

play *play_borrow(thorp_world *world)
{
    return begin(world, NULL);
}

play *play_adopt(thorp_rules *rules, thorp_world *world, thorp_error *error)
{
    play *p = begin(world, error);
    if (!p) {
        thorp_world_destroy(world);
        thorp_rules_destroy(rules);
        return NULL;
    }
    p->own_world = world;
    p->own_rules = rules;
    return p;
}

void play_take_over(play *p, thorp_rules *rules, thorp_world *world, thorp_session *session)
{
    thorp_session_destroy(p->session);
    thorp_world_destroy(p->own_world);
    thorp_rules_destroy(p->own_rules == rules ? NULL : p->own_rules);
    p->kind = &play_alone;
    p->session = session;
    p->own_world = world;
    p->own_rules = rules;
    play_replace_world(p, world);
}

thorp_result play_reload(play *p, thorp_rules *rules, thorp_error *error)
{
    thorp_world *world = NULL;
    thorp_session *session = NULL;
    thorp_result result = thorp_world_reload(p->world, rules, &world, error);
    result = result ? result : play_open_session(world, &session, error);
    if (result != THORP_OK) {
        thorp_world_destroy(world);
        return result;
    }
    play_take_over(p, rules, world, session);
    return THORP_OK;
}
