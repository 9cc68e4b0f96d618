// Playing in a room: the session keeps the time, and a client carries its bytes.
#include "play/play_room.h"

#include "play/saves.h"
#include "setup/content.h"
#include "support/folders.h"
#include "support/log.h"
#include "support/system.h"
#include "support/words.h"

#include <SDL.h>
#include <thorp/files.h>
#include <thorp/steward.h>

enum {
    MOST_AWAITED = 256
};
const bool has_rooms = true;
static const double parting_seconds = 2;

typedef struct room {
    thorp_client *client;
    thorp_server *server;
    thorp_invitation invitation;
    bool is_open_to_network;
    bool pauses; // the town was paused, and is to be so once the room is open
    bool has_told_of_town;
    bool is_unkept;                        // as far as the player has been told
    char setback[2 * sizeof(thorp_error)]; // until it is told
    // The session's number for each of the player's last commands, to tell them from the steward's.
    struct {
        int32_t number, sequence;
    } awaited[MOST_AWAITED];
} room;

room_facts play_room_facts(const play *p)
{
    room_facts facts = {.invitation = p->room->invitation.text,
                        .is_server = p->room->server != NULL,
                        .is_open_to_network = p->room->is_open_to_network};
    thorp_session_describe(p->session, &facts.session, sizeof facts.session);
    thorp_client_describe(p->room->client, &facts.client, sizeof facts.client);
    return facts;
}

bool play_room_has_new_town(play *p)
{
    bool is_new = !p->room->has_told_of_town && p->world && p->world != p->own_world;
    p->room->has_told_of_town |= is_new;
    return is_new;
}

room_news play_room_take_news(play *p)
{
    room *r = p->room;
    bool is_unkept = play_room_facts(p).session.keeping == THORP_KEEPING_FAILS;
    room_news news = {.is_unkept = is_unkept && !r->is_unkept,
                      .is_kept_again = !is_unkept && r->is_unkept,
                      .setback = r->setback[0] ? words("%s", r->setback) : NULL};
    r->is_unkept = is_unkept;
    r->setback[0] = '\0';
    return news;
}

static void answer(play *p, const thorp_event *event)
{
    if (SDL_strcmp(event->type, "refused") != 0 && SDL_strcmp(event->type, "command") != 0) {
        return;
    }
    for (int i = 0; i < MOST_AWAITED; i++) {
        int32_t number = p->room->awaited[i].number;
        if (number && p->room->awaited[i].sequence == event->sequence) {
            p->room->awaited[i].number = 0;
            play_add_outcome(p, number, event);
        }
    }
}

static thorp_result work(play *p, int64_t ticks, bool *worked, thorp_error *error)
{
    thorp_client_poll(p->room->client, 0);
    thorp_result result =
        thorp_session_advance(p->session, (int64_t)SDL_GetTicks64(), ticks, worked, error);
    thorp_session_status status;
    thorp_session_describe(p->session, &status, sizeof status);
    for (thorp_event event; thorp_session_event(p->session, &event, sizeof event);) {
        p->changes++;
        if (event.player == status.player) {
            answer(p, &event);
        }
        if (p->hear) {
            p->hear(p->hearer, &event);
        }
    }
    if (p->room->pauses && status.state == THORP_SESSION_PLAYING) {
        p->room->pauses = thorp_session_set_speed(p->session, status.speed, true, NULL) != THORP_OK;
    }
    bool fastest = status.speed < 1 || status.speed == THORP_SPEED_MAX;
    play_keep_speed(p, fastest ? PLAY_FASTEST : status.speed, status.paused != 0);
    p->is_guest = status.player != 1;
    if (!*worked) {
        thorp_client_poll(p->room->client, 0);
    }
    return result;
}

static int32_t send(play *p, const char *command)
{
    thorp_error error;
    int slot = ++p->sent % MOST_AWAITED;
    p->room->awaited[slot].number = p->sent;
    if (thorp_session_give(p->session, command, &p->room->awaited[slot].sequence, &error)) {
        p->room->awaited[slot].number = 0;
        play_add_answer(p, p->sent, 0, error.message);
    }
    return p->sent;
}

// Not the unpaced speed, which only the owner could end.
static void set_speed(play *p, int32_t speed, bool paused)
{
    thorp_error error;
    if (thorp_session_set_speed(p->session, SDL_min(speed, THORP_SPEED_MAX), paused, &error)) {
        play_add_answer(p, ++p->sent, 0, error.message);
    }
}

static void destroy_room(room *r)
{
    thorp_client_destroy(r->client);
    thorp_server_destroy(r->server);
    SDL_free(r);
}

// Waits a moment for the goodbye, in which the last player hands a kept town in.
static void part(play *p)
{
    p->hear = NULL;
    thorp_session_leave(p->session);
    double deadline = seconds_now() + parting_seconds;
    while (play_room_facts(p).client.connected && !play_room_facts(p).client.ended &&
           seconds_now() < deadline) {
        bool worked = false;
        if (work(p, 1, &worked, NULL) != THORP_OK) {
            break;
        }
        thorp_client_poll(p->room->client, worked ? 0 : 5);
    }
    destroy_room(p->room);
    p->room = NULL;
    p->session = NULL;
    p->is_guest = false;
}

static const play_kind shared = {work, send, set_speed, part};

static thorp_result carry(void *context, const char *command, thorp_error *error)
{
    return thorp_session_give(context, command, NULL, error);
}

static int64_t let_steward_play(void *context, thorp_session *session)
{
    (void)context;
    const thorp_world *world = thorp_session_world(session);
    if (!thorp_steward_is_appointed(world)) {
        return 0;
    }
    thorp_steward_play(world, carry, session, NULL);
    return thorp_steward_next_turn(world);
}

// In a file of its own, which no autosave of the earlier town will replace.
static void save_before_setback(play *p)
{
    const char *town = saves_town_name(p->world);
    const char *wanted =
        saves_path(words("%s (before the room reopened)", file_name_from(town ? town : "Thorp")));
    thorp_error error;
    thorp_bytes path = {0};
    bool saved = !folder_prepare(wanted, &error) && !thorp_file_free_name(wanted, &path, &error) &&
                 !thorp_save_write(path.data, p->world, 0, &error);
    SDL_utf8strlcpy(p->room->setback,
                    saved
                        ? trf("The town that you had is saved as “%s”.", file_base_name(path.data))
                        : trf("The town that you had could not be saved. %s", error.message),
                    sizeof p->room->setback);
    thorp_bytes_free(&path);
}

static void take_world(void *context, const thorp_world *world)
{
    play *p = context;
    if (play_room_facts(p).session.setback > 0) {
        save_before_setback(p);
    }
    play_replace_world(p, world);
}

static thorp_result make_rules(void *context, const void *save, size_t size, thorp_rules **out,
                               thorp_error *error)
{
    (void)context;
    thorp_error cause;
    *out = content_rules_of_save(save, size, &cause);
    return *out ? THORP_OK : thorp_error_set(error, cause.code, "%s", cause.message);
}

static void keep_desync(void *context, int64_t tick, const thorp_bytes *mine,
                        const thorp_bytes *agreed)
{
    (void)context;
    const char *path = file_stamped_path(folder_path("desync"), "mine", ".thorp");
    const char *other = file_stamped_path(folder_path("desync"), "agreed", ".thorp");
    bool kept = !folder_prepare(path, NULL) &&
                !thorp_file_write(path, mine->data, mine->size, NULL) &&
                !thorp_file_write(other, agreed->data, agreed->size, NULL);
    log_line("the town differed from the room's at tick %lld; the two saves %s %s", (long long)tick,
             kept ? "are in" : "could not be written to", folder_path("desync"));
}

static thorp_result connect_room(play *p, room *r, const char *url, const room_plan *plan,
                                 thorp_error *error)
{
    thorp_world_def world = content_world_def(p->own_rules);
    thorp_session_def session;
    thorp_session_def_init(&session, sizeof session);
    session.world = p->own_world;
    session.context = p;
    session.speed = SDL_min(p->speed, THORP_SPEED_MAX);
    session.world_replaced = take_world;
    session.autoplay = let_steward_play;
    session.never_stalls = 1;
    thorp_room_def def;
    thorp_room_def_init(&def, sizeof def);
    def.code = r->invitation.code;
    def.name = plan->player;
    def.password = plan->password;
    def.world_def = &world;
    def.take_content = plan->take_content || p->own_world;
    def.rules_maker.make = make_rules;
    def.desync = keep_desync;
    thorp_client_def client;
    thorp_client_def_init(&client, sizeof client);
    client.url = url;
    thorp_result result = thorp_client_create(&client, &session, &def, &r->client, error);
    if (result == THORP_OK) {
        thorp_session_destroy(p->session);
        p->session = thorp_client_session(r->client);
        p->room = r;
        r->pauses = p->paused;
        p->kind = &shared;
    }
    return result;
}

// Gives the URL at which this machine reaches its own server.
static thorp_result serve(room *r, bool open_to_network, const char **url, thorp_error *error)
{
    thorp_server_def def;
    thorp_server_def_init(&def, sizeof def);
    def.bind = open_to_network ? "0.0.0.0" : NULL;
    def.port = THORP_DEFAULT_PORT;
    def.own_thread = 1;
    // It is for this one town, and must not become a server for whoever finds the port.
    thorp_rooms_def limits;
    thorp_rooms_def_init(&limits, sizeof limits);
    limits.max_rooms = 1;
    def.rooms = &limits;
    thorp_result result = thorp_server_create(&def, &r->server, error);
    if (result != THORP_OK) {
        def.port = 0;
        result = thorp_server_create(&def, &r->server, error);
    }
    if (result != THORP_OK) {
        return result;
    }
    thorp_server_facts facts;
    thorp_server_describe(r->server, &facts, sizeof facts);
    log_line("serving on %s", facts.bound_url);
    r->is_open_to_network = open_to_network;
    *url = facts.local_url;
    return thorp_invitation_create(facts.public_url, &r->invitation, sizeof r->invitation, error);
}

static thorp_result read_place(room *r, const char *place, thorp_error *error)
{
    return thorp_invitation_read(place, NULL, &r->invitation, sizeof r->invitation, error);
}

thorp_result play_host(play *p, const room_plan *plan, thorp_error *error)
{
    room *r = SDL_calloc(1, sizeof *r);
    if (!r) {
        return failure_of_memory(error);
    }
    const char *url = r->invitation.server;
    thorp_result result = plan->place ? read_place(r, plan->place, error)
                                      : serve(r, plan->open_to_network, &url, error);
    if (result == THORP_OK && !r->invitation.code[0]) {
        result =
            thorp_invitation_create(words("%s", url), &r->invitation, sizeof r->invitation, error);
    }
    result = result ? result : connect_room(p, r, url, plan, error);
    if (result != THORP_OK) {
        destroy_room(r);
    }
    return result;
}

play *play_join(thorp_rules *rules, const room_plan *plan, thorp_error *error)
{
    play *p = play_new(&play_alone, error);
    room *r = SDL_calloc(1, sizeof *r);
    if (!p || !r) {
        thorp_rules_destroy(rules);
        play_destroy(p);
        SDL_free(r);
        failure_of_memory(error);
        return NULL;
    }
    p->own_rules = rules;
    thorp_result result = read_place(r, plan->place, error);
    if (result == THORP_OK && !r->invitation.code[0]) {
        result =
            thorp_error_set(error, THORP_ERROR_ARGUMENT, "%s",
                            tr("That names a server but no room. Paste the whole invitation."));
    }
    if (result != THORP_OK || connect_room(p, r, r->invitation.server, plan, error) != THORP_OK) {
        destroy_room(r);
        play_destroy(p);
        return NULL;
    }
    return p;
}

static thorp_result copy_town(const play *p, thorp_rules **rules, thorp_world **world,
                              thorp_error *error)
{
    thorp_bytes save = {0};
    thorp_result result = thorp_world_save(p->world, &save, error);
    *rules = p->own_rules;
    if (result == THORP_OK && play_rules(p) != p->own_rules) {
        *rules = NULL;
        result = make_rules(NULL, save.data, save.size, rules, error);
    }
    thorp_world_def def = content_world_def(*rules);
    result = result ? result : thorp_world_load(&def, save.data, save.size, world, error);
    thorp_bytes_free(&save);
    return result;
}

thorp_result play_go_alone(play *p, thorp_error *error)
{
    thorp_rules *rules = NULL;
    thorp_world *world = NULL;
    thorp_session *session = NULL;
    thorp_result result = copy_town(p, &rules, &world, error);
    result = result ? result : play_open_session(world, &session, error);
    if (result != THORP_OK) {
        thorp_world_destroy(world);
        thorp_rules_destroy(rules == p->own_rules ? NULL : rules);
        return result;
    }
    play_listener hear = p->hear;
    part(p);
    p->hear = hear;
    play_take_over(p, rules, world, session);
    return THORP_OK;
}
