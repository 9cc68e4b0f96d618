#include "run/room.h"

#ifdef THORP_WITH_SOCKET

#include "input/expect.h"
#include "run/desync.h"
#include "run/room_rescue.h"
#include "run/stewarding.h"
#include "support/progress.h"
#include "thorp/socket.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    IDLE_WAIT_MS = 5,
    // Since the last byte of the town moved.
    LEAVING_MS = 5000,
    RESCUE_MS = 60000,
    MOST_WAIT_SECONDS = 1000000,
};

struct room {
    const arguments *given;
    const setup *setup;
    play *play;
    thorp_client *client;
    thorp_session *session;
    thorp_world *own_world; // a host's, with which it opened the room
    bool was_in, is_leaving;
    bool has_played; // a step has been taken
    int64_t checked_tick;
    int64_t own_last_tick; // where a guest leaves a room that has no end
    int recordings;
    int failure;              // an exit status, from a callback
    thorp_error last_problem; // that was mentioned
    int32_t last_awaited;
    bool is_unkept;        // as far as the user has been told
    bool is_accounted_for; // the town's last state is kept or saved, or the user knows that it is
                           // not
    thorp_bytes rescue;    // the path of the town's copy on this machine
    int64_t rescue_due;
};

static int64_t milliseconds(void)
{
    return clock_nanoseconds(NULL) / 1000000;
}

static thorp_session_status session_status(const room *r)
{
    thorp_session_status status;
    thorp_session_describe(r->session, &status, sizeof status);
    return status;
}

static thorp_client_status client_status(const room *r)
{
    thorp_client_status status;
    thorp_client_describe(r->client, &status, sizeof status);
    return status;
}

// A recording holds one world, so each later one gets a file of its own.
static int record_world(room *r)
{
    const char *path = option_text(r->given, "--record");
    if (!path) {
        return STATUS_OK;
    }
    int status = recorder_close(&r->play->recorder);
    r->recordings += r->has_played;
    char *name =
        r->recordings ? format_string("%s.%d", path, r->recordings + 1) : format_string("%s", path);
    if (r->recordings) {
        caution("the town was reloaded, so the recording goes on in \"%s\"", name);
    }
    bool started = recorder_follow(&r->play->recorder, r->session, name);
    free(name);
    return started ? status : STATUS_BAD_INPUT;
}

// What --save is given at the end needs no other copy.
static int rescue(room *r, const char *why)
{
    r->rescue_due = milliseconds() + RESCUE_MS;
    return option_given(r->given, "--save")
               ? STATUS_OK
               : room_rescue(&r->rescue, thorp_session_world(r->session), why);
}

static void watch_keeping(room *r, const thorp_session_status *status)
{
    bool is_unkept = status->keeping == THORP_KEEPING_FAILS;
    if (!r->was_in ||
        (is_unkept == r->is_unkept && (!is_unkept || milliseconds() < r->rescue_due))) {
        return;
    }
    if (!is_unkept) {
        print_line(stderr, "thorp: the server keeps the town again");
    } else if (!r->is_unkept) {
        caution("the server cannot keep the town, and its log says why; this machine saves it");
    }
    r->is_unkept = is_unkept;
    if (is_unkept) {
        (void)rescue(r, NULL); // the last one decides the exit status
    }
}

static void save_before_setback(room *r)
{
    if (session_status(r).setback > 0) {
        thorp_bytes path = {0};
        r->failure = worse(r->failure, room_rescue(&path, r->play->world,
                                                   "the room has reopened with an earlier town"));
        thorp_bytes_free(&path);
    }
}

static void adopt_world(void *context, const thorp_world *world)
{
    room *r = context;
    play *p = r->play;
    if (r->is_leaving) {
        return;
    }
    save_before_setback(r);
    int64_t tick = thorp_world_tick(world);
    int64_t missed = expect_next_tick(p->scenario, r->checked_tick);
    if (r->has_played && missed < tick) {
        p->expectations = worse(p->expectations, STATUS_FAILED);
        complain("the town was reloaded at tick %" PRId64 ", so the expectations from tick %" PRId64
                 " to there were not tested",
                 tick, missed);
    }
    if (!r->has_played && r->own_world &&
        thorp_world_digest(world) != thorp_world_digest(r->own_world)) {
        print_line(stderr,
                   "thorp: the room has a town already, and goes on from tick %" PRId64
                   "; to start afresh, host with another code",
                   tick);
    }
    r->was_in = true;
    r->checked_tick = tick;
    play_adopt(p, world, !r->has_played);
    r->failure = worse(r->failure, record_world(r));
    if (!r->own_last_tick && r->setup->length_option &&
        !setup_last_tick(r->setup, world, &r->own_last_tick)) {
        r->failure = STATUS_BAD_INPUT;
    }
}

static void note_desync(void *context, int64_t tick, const thorp_bytes *mine,
                        const thorp_bytes *agreed)
{
    (void)context;
    desync_write_bundle(tick, mine, agreed);
}

static int64_t autoplay(void *context, thorp_session *session)
{
    room *r = context;
    return r->is_leaving ? 0 : stewarding_turn_in_room(r->play, session);
}

static thorp_result make_rules(void *context, const void *save, size_t size, thorp_rules **out,
                               thorp_error *error)
{
    const room *r = context;
    rules_recipe recipe = {.save = &(thorp_bytes){.data = (char *)save, .size = size},
                           .without_plugins = r->setup->recipe.without_plugins};
    if (load_rules(&recipe, NULL, out) == STATUS_OK) {
        return THORP_OK;
    }
    return thorp_error_set(error, THORP_ERROR_CONTENT, "The room's content cannot be used here.");
}

static int read_invitation(const room *r, thorp_invitation *out)
{
    thorp_error error;
    const char *url = option_text(r->given, r->own_world ? "--host" : "--join");
    const char *code = option_text(r->given, "--room");
    if (thorp_invitation_read(url, code, out, sizeof *out, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    if (out->code[0]) {
        return STATUS_OK;
    }
    if (!r->own_world) {
        return complain("--join needs --room CODE, or an invitation in place of the server's URL");
    }
    if (thorp_invitation_create(url, out, sizeof *out, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    print_line(stderr, "thorp: others can join with: thorp run --join %s", out->text);
    return STATUS_OK;
}

// What only a host decides. False after a complaint.
static bool read_terms(const room *r, thorp_session_def *session, thorp_room_def *def)
{
    int64_t players = 1;
    int64_t speed = THORP_SPEED_UNPACED;
    int64_t last_tick = 0;
    if (!option_integer(r->given, "--players", 1, THORP_ROOM_MAX_PLAYERS, &players) ||
        !option_integer(r->given, "--speed", 1, THORP_SPEED_MAX, &speed) ||
        !setup_last_tick(r->setup, r->own_world, &last_tick)) {
        return false;
    }
    session->speed = (int32_t)speed;
    def->players = (int32_t)players;
    def->ticks = last_tick - thorp_world_tick(r->own_world);
    if (def->ticks == 0) {
        complain("a room must run for at least one tick");
    }
    return def->ticks > 0;
}

static int enter(room *r)
{
    const arguments *given = r->given;
    thorp_world_def world;
    thorp_world_def_init(&world, sizeof world);
    world.rules = r->play->rules;
    world.tasks = r->play->tasks;
    thorp_session_def session;
    thorp_session_def_init(&session, sizeof session);
    session.world = r->own_world;
    session.context = r;
    session.uncompressed = option_given(given, "--no-compress");
    session.world_replaced = adopt_world;
    session.autoplay = autoplay;
    const char *password = option_text(given, "--password");
    thorp_room_def def;
    thorp_room_def_init(&def, sizeof def);
    def.name = option_text(given, "--name");
    def.password = password ? password : getenv("THORP_PASSWORD");
    def.world_def = &world;
    def.take_content = option_given(given, "--take-content");
    def.rules_maker.make = make_rules;
    def.rules_maker.context = r;
    def.desync = note_desync;
    int64_t wait = 0;
    thorp_invitation invitation;
    if ((r->own_world && !read_terms(r, &session, &def)) ||
        !option_integer(given, "--wait", 1, MOST_WAIT_SECONDS, &wait) ||
        read_invitation(r, &invitation) != STATUS_OK) {
        return STATUS_BAD_INPUT;
    }
    thorp_error error;
    thorp_client_def client;
    thorp_client_def_init(&client, sizeof client);
    client.url = invitation.text;
    client.ca_file = option_text(given, "--ca-file");
    client.join_patience_ms = (int32_t)wait * 1000;
    client.rejoin_patience_ms = (int32_t)wait * 1000;
    if (thorp_client_create(&client, &session, &def, &r->client, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    r->session = thorp_client_session(r->client);
    if (client_status(r).warning[0]) {
        caution("%s", client_status(r).warning);
    }
    return STATUS_OK;
}

static bool is_playing(const room *r, int32_t number)
{
    thorp_player listed = {0};
    for (int32_t i = 0; listed.number != number; i++) {
        if (!thorp_session_player(r->session, i, &listed, sizeof listed)) {
            return false;
        }
    }
    return listed.state == THORP_SESSION_PLAYING;
}

static void tell_news(room *r, const thorp_session_status *status)
{
    const char *problem = client_status(r).problem;
    if (strcmp(problem, r->last_problem.message) != 0) {
        print_line(stderr, problem[0] ? "thorp: %s Trying again." : "thorp: in the room%s",
                   problem);
        snprintf(r->last_problem.message, sizeof r->last_problem.message, "%s", problem);
    }
    // A host is awaited too, until its town has been handed in.
    bool is_counted = is_playing(r, status->player);
    if (status->state == THORP_SESSION_WAITING && is_counted &&
        status->awaited != r->last_awaited) {
        r->last_awaited = status->awaited;
        print_line(stderr, "thorp: waiting for %d more player%s", status->awaited,
                   status->awaited == 1 ? "" : "s");
    }
    if (r->has_played && status->last_tick) {
        progress_show(r->checked_tick - status->first_tick, status->last_tick - status->first_tick,
                      "player %d", status->player);
    }
}

// Does one piece of the session's work, and the run's checks after it.
static int advance(room *r, int64_t last_tick, bool *worked)
{
    play *p = r->play;
    thorp_error error;
    int64_t most = p->world ? play_next_pause(p, last_tick) - thorp_world_tick(p->world) : 1;
    if (thorp_session_advance(r->session, milliseconds(), larger(most, 1), worked, &error) !=
        THORP_OK) {
        return print_error(stderr, &error);
    }
    for (thorp_event event; thorp_session_event(r->session, &event, sizeof event);) {
        play_hear(p, &event);
    }
    if (r->failure || (p->trace && ferror(p->trace)) || recorder_failed(&p->recorder)) {
        return r->failure ? r->failure : STATUS_BAD_INPUT; // closing the file says why
    }
    if (!p->world || thorp_world_tick(p->world) == r->checked_tick) {
        return STATUS_OK;
    }
    r->has_played = true;
    r->checked_tick = thorp_world_tick(p->world);
    return play_check(p);
}

static int fail_connection(const room *r)
{
    bool other_content = session_status(r).reason == THORP_REASON_CONTENT;
    return complain("%s%s", client_status(r).problem,
                    other_content ? " To play under the room's mods, add --take-content." : "");
}

static bool has_town_in_step(const thorp_session_status *status)
{
    return status->state == THORP_SESSION_PLAYING || status->state == THORP_SESSION_WAITING ||
           status->state == THORP_SESSION_CATCHING_UP;
}

static int play_to_end(room *r)
{
    for (bool worked = true;;) {
        thorp_client_poll(r->client, worked ? 0 : IDLE_WAIT_MS);
        thorp_session_status status = session_status(r);
        int64_t last_tick = !status.last_tick && r->own_last_tick ? r->own_last_tick : INT64_MAX;
        // A host's own town counts only once the room has taken it.
        if (!r->was_in && has_town_in_step(&status)) {
            r->was_in = true;
            if (*status.message) {
                caution("%s", status.message);
            }
            r->failure = worse(r->failure, record_world(r));
        }
        watch_keeping(r, &status);
        if (status.state == THORP_SESSION_FINISHED || r->checked_tick >= last_tick) {
            return worse(play_finish(r->play), status.desyncs ? STATUS_FAILED : STATUS_OK);
        }
        if (client_status(r).ended) {
            return fail_connection(r);
        }
        if (interrupt_status()) {
            print_line(stderr, "thorp: stopped at tick %" PRId64, r->checked_tick);
            return interrupt_status();
        }
        tell_news(r, &status);
        int result = advance(r, last_tick, &worked);
        if (result != STATUS_OK) {
            return result;
        }
    }
}

// The last player of a kept room hands in its town.
static void leave(room *r)
{
    thorp_session_leave(r->session);
    int64_t deadline = milliseconds() + LEAVING_MS;
    int64_t moved = 0;
    while (client_status(r).connected && !client_status(r).ended && milliseconds() < deadline) {
        bool worked = false;
        if (thorp_session_advance(r->session, milliseconds(), 1, &worked, NULL) != THORP_OK) {
            return;
        }
        thorp_client_poll(r->client, worked ? 0 : IDLE_WAIT_MS);
        if (session_status(r).town_bytes_moved > moved) {
            moved = session_status(r).town_bytes_moved;
            deadline = milliseconds() + LEAVING_MS;
        }
    }
}

// Why this machine may have the only copy of the town's last state, or NULL.
static const char *find_danger(const room *r)
{
    thorp_session_status status = session_status(r);
    if (status.keeping == THORP_KEEPING_FAILS) {
        return "the server has not kept the town";
    }
    if (status.keeping == THORP_KEEPING_WORKS && r->own_world && client_status(r).warning[0]) {
        return "the kept room cannot be reopened without its token";
    }
    bool has_parted = status.state == THORP_SESSION_FINISHED ||
                      status.reason == THORP_REASON_LEFT || status.reason == THORP_REASON_REMOVED;
    return has_parted ? NULL : "the server has not confirmed that it has the town";
}

static int account_for_town(room *r)
{
    const char *danger = r->was_in && !r->is_accounted_for ? find_danger(r) : NULL;
    r->is_accounted_for = true;
    return danger ? rescue(r, danger) : STATUS_OK;
}

int room_play(const arguments *given, const setup *s, play *p, room **out)
{
    room *r = *out = allocate(1, sizeof *r);
    *r = (room){.given = given, .setup = s, .play = p, .own_world = p->world};
    if (p->world) {
        r->checked_tick = thorp_world_tick(p->world);
        thorp_world_trace(p->world, p->trace != NULL);
    }
    int status = enter(r);
    status = status == STATUS_OK ? play_to_end(r) : status;
    if (!r->was_in) {
        p->world = NULL;
        return status;
    }
    // One who is still in the room hears the outcome when it leaves.
    thorp_session_status last = session_status(r);
    bool is_in = last.state != THORP_SESSION_CONNECTING && last.state < THORP_SESSION_DROPPED;
    return is_in ? status : worse(status, account_for_town(r));
}

void room_close(room *r)
{
    if (!r) {
        return;
    }
    play *p = r->play;
    if (r->client) {
        r->is_leaving = true;
        leave(r);
        (void)account_for_town(r);
    }
    thorp_client_destroy(r->client);
    p->world = r->own_world;
    thorp_bytes_free(&r->rescue);
    free(r);
}

#else

int room_play(const arguments *given, const setup *s, play *p, room **out)
{
    (void)given, (void)s, (void)out;
    play_close(p);
    return complain("cannot play in a room: this thorp was built with THORP_SOCKET off");
}

void room_close(room *r)
{
    (void)r;
}

#endif
