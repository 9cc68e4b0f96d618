// The calls that are the same alone and in a room, and the keeping of time alone.
#include "session/player.h"

enum {
    MOST_TIME_OWED = 250 // milliseconds; a slow machine plays slower, and does not race afterwards
};

// Alone, what a callback gives during a step is simulation. In a room it would travel once from
// each machine.
static thorp_result check_outside_step(const thorp_session *s, thorp_error *error)
{
    return s->stepping ? thorp_error_set(error, THORP_ERROR_ARGUMENT,
                                         "A callback of the simulation must use its world, not the "
                                         "session.")
                       : THORP_OK;
}

thorp_result thorp_session_give(thorp_session *s, const char *json, int32_t *sequence,
                                thorp_error *error)
{
    if (!s || !json) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A command needs a session and its text.");
    }
    thorp_result result = check_outside_step(s, error);
    if (result == THORP_OK && s->player) {
        result = player_give(s->player, json, error);
    } else if (result == THORP_OK) {
        bool out_of_memory = thorp_session_command(s, 1, json, NULL, NULL) == THORP_ERROR_MEMORY;
        result = out_of_memory ? error_memory(error) : THORP_OK;
    }
    if (sequence) {
        *sequence = result == THORP_OK ? s->sequence : 0;
    }
    return result;
}

thorp_result thorp_session_set_chunk(thorp_session *s, const char *name, const void *bytes,
                                     size_t size, thorp_error *error)
{
    if (!s) {
        return session_missing(error);
    }
    if (!s->player) {
        return session_run_chunk(s, name, bytes, size, error);
    }
    thorp_result result = check_outside_step(s, error);
    return result == THORP_OK ? player_set_chunk(s->player, name, bytes, size, error) : result;
}

thorp_result thorp_session_set_speed(thorp_session *s, int32_t speed, bool paused,
                                     thorp_error *error)
{
    if (!s) {
        return session_missing(error);
    }
    if (!session_is_speed(speed)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "A speed is from 1 to %d, not %d.",
                               THORP_SPEED_MAX, speed);
    }
    if (s->player) {
        return player_set_speed(s->player, speed, paused, error);
    }
    s->credit = paused || speed != s->speed ? 0 : s->credit;
    s->speed = speed;
    s->paused = paused;
    return THORP_OK;
}

thorp_result session_play_ticks(thorp_session *s, int64_t ticks, bool autoplays, thorp_error *error)
{
    if (autoplays && s->def.autoplay) {
        int64_t now = thorp_world_tick(s->def.world);
        int64_t next = s->def.autoplay(s->def.context, s);
        ticks = next > now ? smaller(ticks, next - now) : ticks;
    }
    s->credit = larger(0, s->credit - ticks * WIRE_SECOND);
    return session_run_step(s, ticks, error);
}

static thorp_result advance_alone(thorp_session *s, int64_t elapsed, int64_t max_ticks,
                                  bool *worked, thorp_error *error)
{
    if (s->paused) {
        return THORP_OK;
    }
    int64_t ticks = max_ticks;
    if (s->speed != THORP_SPEED_UNPACED) {
        int64_t rate = (int64_t)s->speed * THORP_TICKS_PER_SECOND;
        s->credit = smaller(s->credit + elapsed * rate, MOST_TIME_OWED * rate);
        ticks = smaller(ticks, s->credit / WIRE_SECOND);
    }
    *worked = ticks > 0;
    return *worked ? session_play_ticks(s, ticks, true, error) : THORP_OK;
}

thorp_result thorp_session_advance(thorp_session *s, int64_t now, int64_t max_ticks, bool *worked,
                                   thorp_error *error)
{
    bool unwanted;
    worked = worked ? worked : &unwanted;
    *worked = false;
    if (!s) {
        return session_missing(error);
    }
    thorp_result result = check_outside_step(s, error);
    if (result != THORP_OK) {
        return result;
    }
    int64_t elapsed = stopwatch_set(&s->clock, now, WIRE_MOST_TIME_STEP);
    max_ticks = smaller(larger(max_ticks, 0), WIRE_LAST_TICK);
    return s->player ? player_advance(s->player, elapsed, max_ticks, worked, error)
                     : advance_alone(s, elapsed, max_ticks, worked, error);
}

void thorp_session_describe(const thorp_session *s, thorp_session_status *out, size_t size)
{
    thorp_session_status status = {.state = THORP_SESSION_ENDED, .message = ""};
    if (s) {
        status = (thorp_session_status){
            .player = 1, .speed = s->speed, .paused = s->paused, .message = ""};
    }
    if (s && s->player) {
        player_describe(s->player, &status);
    }
    hand_out(out, size, &status, sizeof status);
}
