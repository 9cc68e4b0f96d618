// The steward as the command line uses it.
#include "run/stewarding.h"

// A save's own mark decides for it, unless a scenario is given too.
static bool is_wanted(const play *p, bool marked)
{
    if (p->vanilla || p->scenario->path) {
        return !p->vanilla && p->scenario->steward;
    }
    const thorp_json *stock = thorp_json_get(thorp_rules_json(p->rules, "new_town", 1), "steward");
    return p->save ? marked : thorp_json_type(stock) == THORP_JSON_TRUE;
}

#ifdef THORP_WITH_STEWARD

#include "thorp/session.h"
#include "thorp/steward.h"

thorp_result stewarding_begin(play *p, thorp_error *error)
{
    p->steward = is_wanted(p, thorp_steward_is_appointed(p->world));
    return p->vanilla ? THORP_OK : thorp_steward_appoint(p->world, p->steward, error);
}

static thorp_result carry(void *context, const char *command, thorp_error *error)
{
    play *p = context;
    thorp_result result = recorder_command(&p->recorder, command, NULL, error);
    // If the twin refuses what the world took, the next comparison shows it.
    if (p->twin && thorp_world_command(p->twin_world, command, NULL, error) == THORP_ERROR_MEMORY) {
        return THORP_ERROR_MEMORY;
    }
    return result;
}

thorp_result stewarding_turn(play *p, int64_t *pause, thorp_error *error)
{
    if (!p->steward) {
        return THORP_OK;
    }
    *pause = smaller(*pause, thorp_steward_next_turn(p->world));
    return thorp_steward_play(p->world, carry, p, error);
}

#ifdef THORP_WITH_SOCKET

static thorp_result carry_to_room(void *session, const char *command, thorp_error *error)
{
    return thorp_session_give(session, command, NULL, error);
}

int64_t stewarding_turn_in_room(play *p, thorp_session *session)
{
    if (p->vanilla || !thorp_steward_is_appointed(p->world)) {
        return 0;
    }
    if (thorp_world_tick(p->world) >= p->steward_tick) {
        p->steward_tick = thorp_world_tick(p->world) + 1;
        // What cannot be sent now is planned again on its next turn.
        (void)thorp_steward_play(p->world, carry_to_room, session, NULL);
    }
    return thorp_steward_next_turn(p->world);
}

#endif

#else

thorp_result stewarding_begin(play *p, thorp_error *error)
{
    (void)error;
    if (is_wanted(p, false)) {
        print_line(p->log, "thorp: warning: nobody plays the town: this thorp was built with "
                           "THORP_STEWARD off");
    }
    return THORP_OK;
}

thorp_result stewarding_turn(play *p, int64_t *pause, thorp_error *error)
{
    (void)p, (void)pause, (void)error;
    return THORP_OK;
}

int64_t stewarding_turn_in_room(play *p, struct thorp_session *session)
{
    (void)p, (void)session;
    return 0;
}

#endif
