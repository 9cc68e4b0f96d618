// What every kind of play shares: the clock, the time budget, answers and events.
#include "play/play_state.h"

#include "support/system.h"

#include <SDL.h>
#include <stdlib.h>
#include <thorp/steward.h>

enum {
    TICKS_PER_SECOND = 60,
    LONGEST_STEP = 256,
};
static const double step_seconds = 0.002; // a step is cut to about this, to keep to a budget
static const double longest_frame = 0.25; // of a longer one, the rest is not made up

play *play_new(const play_kind *kind, thorp_error *error)
{
    play *p = malloc(sizeof *p);
    if (!p) {
        failure_of_memory(error);
        return NULL;
    }
    *p = (play){.kind = kind, .speed = 1, .tick_cost = step_seconds};
    return p;
}

void play_destroy(play *p)
{
    if (!p) {
        return;
    }
    if (p->kind->close) {
        p->kind->close(p);
    }
    thorp_session_destroy(p->session);
    thorp_replay_destroy(p->replay);
    thorp_bytes_free(&p->replay_bytes);
    thorp_world_destroy(p->own_world);
    thorp_rules_destroy(p->own_rules);
    free(p);
}

const thorp_world *play_world(const play *p)
{
    return p->world;
}

const thorp_rules *play_rules(const play *p)
{
    return thorp_world_rules(p->world);
}

int32_t play_generation(const play *p)
{
    return p->generation;
}

void play_replace_world(play *p, const thorp_world *world)
{
    p->world = world;
    p->generation++;
    p->changes++;
}

bool play_is_read_only(const play *p)
{
    return p->replay != NULL;
}

bool play_is_shared(const play *p)
{
    return p->room != NULL;
}

int32_t play_send(play *p, const char *command)
{
    p->changes++;
    return p->kind->send(p, command);
}

void play_add_answer(play *p, int32_t number, thorp_id made, const char *reason)
{
    play_answer oldest;
    if (p->answer_count == PLAY_ANSWERS) {
        play_next_answer(p, &oldest);
    }
    play_answer *answer = &p->answers[(p->first_answer + p->answer_count++) % PLAY_ANSWERS];
    *answer = (play_answer){.number = number, .refused = reason != NULL, .made = made};
    SDL_utf8strlcpy(answer->reason, reason ? reason : "", sizeof answer->reason);
}

void play_add_outcome(play *p, int32_t number, const thorp_event *event)
{
    play_add_answer(p, number, event->subject, event->detail);
    play_answer *answer = &p->answers[(p->first_answer + p->answer_count - 1) % PLAY_ANSWERS];
    SDL_strlcpy(answer->because, event->because ? event->because : "", sizeof answer->because);
}

bool play_next_answer(play *p, play_answer *out)
{
    if (p->answer_count == 0) {
        return false;
    }
    *out = p->answers[p->first_answer];
    p->first_answer = (p->first_answer + 1) % PLAY_ANSWERS;
    p->answer_count--;
    return true;
}

int32_t play_speed(const play *p)
{
    return p->paused ? PLAY_PAUSED : p->speed;
}

void play_keep_speed(play *p, int32_t speed, bool paused)
{
    p->speed = speed;
    p->paused = paused;
}

void play_set_speed(play *p, int32_t speed)
{
    p->kind->set_speed(p, speed > 0 ? speed : p->speed, speed <= 0);
}

void play_toggle_pause(play *p)
{
    p->kind->set_speed(p, p->speed, !p->paused);
}

bool play_is_behind(const play *p)
{
    return p->lag > 0.5 && !p->paused && p->speed != PLAY_FASTEST;
}

float play_tick_fraction(const play *p)
{
    return (float)SDL_clamp(p->owed, 0, 1);
}

bool play_has_steward(const play *p)
{
    return thorp_steward_is_appointed(p->world);
}

bool play_may_set_steward(const play *p)
{
    return !p->replay && !p->is_guest;
}

void play_set_steward(play *p, bool appointed)
{
    if (play_may_set_steward(p)) {
        thorp_session_set_chunk(p->session, THORP_STEWARD_CHUNK, "1", appointed ? 1 : 0, NULL);
        p->changes++;
    }
}

void play_listen(play *p, play_listener hear, void *context)
{
    p->hear = hear;
    p->hearer = context;
}

void play_report_follies(play *p, bool on)
{
    thorp_world_watch((thorp_world *)p->world, on);
}

void play_interrupt(play *p)
{
    p->interrupted = true;
}

void play_tell_events(play *p)
{
    thorp_event event;
    for (int32_t i = 0; p->hear && thorp_world_event(p->world, i, &event, sizeof event); i++) {
        p->hear(p->hearer, &event);
    }
}

int64_t play_ticks_due(const play *p, int64_t ticks)
{
    if (p->paused) {
        return 0;
    }
    return p->speed == PLAY_FASTEST ? ticks : SDL_min(ticks, (int64_t)p->owed);
}

static thorp_result work_once(play *p, bool *worked, thorp_error *error)
{
    // A guest has no world at first, and one that is replaced has not been stepped.
    int64_t before = p->world ? thorp_world_tick(p->world) : 0;
    int32_t generation = p->generation;
    double started = seconds_now();
    double affordable = step_seconds / p->tick_cost;
    thorp_result result =
        p->kind->work(p, (int64_t)SDL_clamp(affordable, 1, LONGEST_STEP), worked, error);
    int64_t ticks =
        p->world && generation == p->generation ? thorp_world_tick(p->world) - before : 0;
    if (result == THORP_OK && ticks > 0) {
        p->tick_cost += ((seconds_now() - started) / (double)ticks - p->tick_cost) / 4;
        p->owed = SDL_max(0, p->owed - (double)ticks);
        p->changes++;
        if (p->stepped) {
            p->stepped(p->stepped_context, p->world);
        }
    }
    return result;
}

thorp_result play_advance(play *p, double seconds, double budget, thorp_error *error)
{
    double deadline = seconds_now() + budget;
    if (!p->paused) {
        p->owed += seconds * TICKS_PER_SECOND * p->speed + 1e-9;
    }
    bool worked = true;
    thorp_result result = THORP_OK;
    do {
        result = work_once(p, &worked, error);
    } while (result == THORP_OK && worked && !p->interrupted && seconds_now() < deadline);
    p->owed = p->interrupted ? 0 : p->owed;
    p->interrupted = false;

    // A slow machine plays slowly. It does not run up a debt to race through later.
    double most_owed = worked ? longest_frame * TICKS_PER_SECOND * p->speed : 1;
    bool behind = worked && p->owed > most_owed;
    p->owed = p->speed == PLAY_FASTEST ? 0 : SDL_min(p->owed, most_owed);
    p->lag += (behind - p->lag) * SDL_min(seconds, 1);
    return result;
}
