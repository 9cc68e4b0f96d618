// A set of rooms: its life, its heartbeat, its log and its counters.
#include "base/bytes.h"
#include "rooms/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_SIZE = 768,
    MOST_CODE_SHOWN = 6,
};

static int32_t or_else(int32_t given, int32_t usual)
{
    return given ? given : usual;
}

static void fill_limits(thorp_rooms_def *def)
{
    def->max_rooms = or_else(def->max_rooms, 256);
    def->max_players = or_else(def->max_players, 8);
    def->max_connections = or_else(def->max_connections, 4096);
    def->max_town_bytes = def->max_town_bytes ? def->max_town_bytes : 128 << 20;
    def->max_held_bytes = def->max_held_bytes ? def->max_held_bytes : 1 << 30;
    def->max_queued_bytes = def->max_queued_bytes ? def->max_queued_bytes : 8 << 20;
    def->idle_ms = or_else(def->idle_ms, 30000);
    def->stall_ms = or_else(def->stall_ms, 3000);
    def->check_ms = or_else(def->check_ms, 2000);
    def->keep_ms = or_else(def->keep_ms, 10000);
    def->linger_ms = or_else(def->linger_ms, 60000);
}

static const char *find_lack(const thorp_rooms_def *def)
{
    const int64_t limits[] = {
        def->max_rooms,      def->max_players,      def->max_connections, def->max_town_bytes,
        def->max_held_bytes, def->max_queued_bytes, def->idle_ms,         def->stall_ms,
        def->check_ms,       def->keep_ms,          def->linger_ms,
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i] < 0) {
            return "limits that are not negative";
        }
    }
    if (secret_is_blank(def->secret)) {
        return "a def with its size and a secret of random bytes";
    }
    if (def->max_players > THORP_ROOM_MAX_PLAYERS) {
        return "a limit of at most 32 players";
    }
    if (!def->start_job != !def->finish_job) {
        return "both `start_job` and `finish_job`, or neither";
    }
    return !def->keep != !def->fetch ? "both `keep` and `fetch`, or neither" : NULL;
}

void thorp_rooms_def_init(thorp_rooms_def *def, size_t size)
{
    def_init(def, size);
}

thorp_result thorp_rooms_create(const thorp_rooms_def *given, thorp_rooms **out, thorp_error *error)
{
    thorp_rooms_def def;
    def_read(&def, sizeof def, given);
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the rooms.");
    }
    *out = NULL;
    const char *lack = find_lack(&def);
    if (lack) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "Rooms need %s.", lack);
    }
    fill_limits(&def);
    *out = session_resize(&def.allocator, NULL, sizeof **out);
    if (!*out) {
        return error_memory(error);
    }
    **out = (thorp_rooms){.def = def};
    return THORP_OK;
}

static void finish_jobs(thorp_rooms *all)
{
    for (room *r = all->rooms; r; r = r->next) {
        keep_finish(r);
        (void)job_collect(&r->simulator.job, true);
    }
}

void thorp_rooms_stop(thorp_rooms *all)
{
    static const char why[] = "The server is stopping.";
    if (!all) {
        return;
    }
    all->stopping = true;
    for (room *r = all->rooms; r; r = r->next) {
        room_close(r, THORP_REASON_STOPPING, why);
    }
    for (thorp_connection *c = all->connections; c; c = c->next) {
        connection_end(c, THORP_REASON_STOPPING, why);
    }
    finish_jobs(all);
}

static void free_closed_rooms(thorp_rooms *all)
{
    for (room **link = &all->rooms; *link;) {
        room *r = *link;
        if (r->closed && !r->keeper.job.running && !r->simulator.job.running) {
            *link = r->next;
            room_free(r);
        } else {
            link = &r->next;
        }
    }
}

void thorp_rooms_destroy(thorp_rooms *all)
{
    if (!all) {
        return;
    }
    all->def.wake = NULL;
    all->def.log = NULL;
    all->abandoned = true;
    thorp_rooms_stop(all);
    free_closed_rooms(all);
    while (all->connections) {
        thorp_connection_close(all->connections);
    }
    thorp_allocator allocator = all->def.allocator;
    session_resize(&allocator, all, 0);
}

static int64_t bytes_besides_worlds(const thorp_rooms *all)
{
    int64_t held = all->counters.held_bytes;
    for (const room *r = all->rooms; r; r = r->next) {
        held += (int64_t)(r->log.size + r->content.size + r->removed.size) + r->order_bytes;
    }
    return held;
}

static void turn(thorp_rooms *all, int64_t elapsed)
{
    for (thorp_connection *c = all->connections; c; c = c->next) {
        connection_watch(c, elapsed);
    }
    for (room *r = all->rooms; r; r = r->next) {
        if (!r->closed) {
            clock_turn(r, elapsed);
            room_review(r);
        }
    }
}

int32_t thorp_rooms_update(thorp_rooms *all, int64_t now)
{
    if (!all) {
        return WIRE_TURN_TIME;
    }
    (void)stopwatch_set(&all->clock, now, WIRE_MOST_TIME_STEP);
    int64_t elapsed = all->clock.now - all->turn_at;
    if (elapsed >= WIRE_TURN_TIME) {
        all->turn_at = all->clock.now;
        turn(all, smaller(elapsed, WIRE_MOST_TIME_STEP));
    }
    bool busy = false;
    if (all->def.simulate) {
        all->other_bytes = bytes_besides_worlds(all);
    }
    for (room *r = all->rooms; r; r = r->next) {
        busy |= simulator_run(r);
        if (r->keeper.job.running && keep_review(r)) {
            room_review(r);
        }
    }
    free_closed_rooms(all);
    return busy ? 0 : (int32_t)(all->turn_at + WIRE_TURN_TIME - all->clock.now);
}

int64_t rooms_draw(thorp_rooms *all)
{
    uint8_t input[THORP_ROOMS_SECRET_SIZE + sizeof all->draws];
    memcpy(input, all->def.secret, THORP_ROOMS_SECRET_SIZE);
    little_endian_put(input + THORP_ROOMS_SECRET_SIZE, sizeof all->draws, all->draws++);
    secret hash;
    if (!secret_hash(input, sizeof input, &hash)) {
        return 0;
    }
    return (int64_t)(little_endian_get(hash.bytes, sizeof(uint64_t)) >> 1U | 1U);
}

int64_t rooms_held_bytes(const thorp_rooms *all)
{
    return bytes_besides_worlds(all) + all->simulated_bytes;
}

// A code lets its reader in, so a line shows only enough of it to tell rooms apart.
void rooms_log(const thorp_rooms *all, const room *r, const thorp_connection *c, const char *format,
               ...)
{
    if (!all->def.log) {
        return;
    }
    char line[LINE_SIZE];
    int used = 0;
    if (r) {
        int shown = (int)smaller((int64_t)strlen(r->code) / 3, MOST_CODE_SHOWN);
        used = snprintf(line, sizeof line, "room %.*s*: ", shown, r->code);
    }
    if (c && c->member) {
        char name[THORP_PLAYER_NAME_SIZE * 2 + 2];
        (void)thorp_json_quote(c->member->name, name, sizeof name);
        used += snprintf(line + used, sizeof line - (size_t)used, "player %d %s ",
                         c->member->number, name);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    char printable[LINE_SIZE];
    session_printable(printable, sizeof printable, line);
    all->def.log(all->def.context, c ? c->peer : NULL, printable);
}

void thorp_rooms_describe(const thorp_rooms *all, thorp_rooms_counters *out, size_t size)
{
    thorp_rooms_counters counters = {0};
    if (all) {
        counters = all->counters;
        counters.held_bytes = rooms_held_bytes(all);
        for (const room *r = all->rooms; r; r = r->next) {
            counters.unkept_rooms += r->keeper.failed;
        }
    }
    hand_out(out, size, &counters, sizeof counters);
}

int64_t thorp_rooms_ended(const thorp_rooms *all, int32_t reason)
{
    return all && reason > 0 && reason < REASON_COUNT ? all->ended[reason] : 0;
}
