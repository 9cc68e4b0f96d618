// One room: its life, its members, and the review that follows everything that happens in it.
#include "rooms/state.h"

#include <string.h>

enum {
    UNKEPT_LINGERS = 10
};

room *room_new(thorp_rooms *all, const char *code)
{
    room *r = session_resize(&all->def.allocator, NULL, sizeof *r);
    if (r) {
        memset(r, 0, sizeof *r);
        r->rooms = all;
        r->epoch = (uint64_t)rooms_draw(all);
        r->roster_edition = 1;
        r->check.begun_at = r->kept_at = r->emptied_at = all->clock.now;
        r->content = r->log = (buffer){.allocator = all->def.allocator};
        session_printable(r->code, sizeof r->code, code);
        session_printable(r->members[ROOM_MOST_MEMBERS].name, THORP_PLAYER_NAME_SIZE, "the server");
    }
    return r;
}

void room_open(room *r)
{
    thorp_rooms *all = r->rooms;
    r->next = all->rooms;
    all->rooms = r;
    all->counters.rooms++;
    all->counters.rooms_opened++;
    if (r->base) {
        rooms_log(all, r, NULL, "reopened at tick %lld", (long long)r->horizon);
    } else {
        rooms_log(all, r, NULL, "opened");
    }
}

void room_free(room *r)
{
    const thorp_allocator *allocator = &r->rooms->def.allocator;
    for (order *o; (o = r->orders) != NULL; session_resize(allocator, o, 0)) {
        r->orders = o->next;
    }
    thorp_session_destroy(r->simulator);
    connection_free(r->simulator_connection);
    town_release(r->rooms, &r->base);
    buffer_free(&r->content);
    buffer_free(&r->log);
    session_resize(allocator, r, 0);
}

void room_close(room *r, int32_t reason, const char *text)
{
    if (r->closed) {
        return;
    }
    keep_room(r);
    r->closed = r->rooms->has_closed_rooms = true;
    while (r->present_count > 0) {
        connection_end(r->present[r->present_count - 1], reason, "%s", text);
    }
    r->rooms->counters.rooms--;
    rooms_log(r->rooms, r, NULL, "closed at tick %lld: %s", (long long)r->horizon, text);
}

room *room_find(const thorp_rooms *all, const char *code)
{
    room *r = all->rooms;
    while (r && (r->closed || strcmp(r->code, code) != 0)) {
        r = r->next;
    }
    return r;
}

member *room_find_member(room *r, const secret *key)
{
    for (int32_t i = 0; i < r->member_count; i++) {
        if (secret_same(&r->members[i].key, key)) {
            return &r->members[i];
        }
    }
    return NULL;
}

// More are remembered than can be present, so a guest is always away. One who left goes first.
static void forget_a_guest(room *r)
{
    int32_t place = 0;
    for (int32_t i = r->member_count - 1; i > 0; i--) {
        const member *m = &r->members[i];
        if (!m->connection && (!place || m->gone_for_good >= r->members[place].gone_for_good)) {
            place = i;
        }
    }
    for (r->member_count--; place < r->member_count; place++) {
        member *m = &r->members[place];
        *m = m[1];
        if (m->connection) {
            m->connection->member = m;
        }
    }
}

void room_forget_absent_guests(room *r)
{
    int32_t absent = 0;
    for (int32_t i = 1; i < r->member_count; i++) {
        absent += !r->members[i].connection;
    }
    for (; absent > 0; absent--) {
        forget_a_guest(r);
    }
}

member *room_add_member(room *r, const secret *key)
{
    if (r->member_count == ROOM_MOST_MEMBERS) {
        forget_a_guest(r);
    }
    member *m = &r->members[r->member_count++];
    *m = (member){.number = ++r->last_number, .key = *key};
    r->changed = true;
    return m;
}

void room_seat(room *r, member *m, thorp_connection *c)
{
    int32_t place = r->present_count++;
    for (; place > 0 && r->present[place - 1]->member->number > m->number; place--) {
        r->present[place] = r->present[place - 1];
    }
    r->present[place] = m->connection = c;
    m->gone_for_good = false;
    c->room = r;
    c->member = m;
    c->uploads_owed = m->donations > 0; // it may yet reach that check in the log
    c->waiting_since = c->upload.heard_at = room_now(r);
    r->roster_edition++;
    r->rooms->counters.players += !c->inner;
}

void room_unseat(thorp_connection *c)
{
    room *r = c->room;
    int32_t kept = 0;
    for (int32_t i = 0; i < r->present_count; i++) {
        r->present[kept] = r->present[i];
        kept += r->present[i] != c;
    }
    r->present_count = kept;
    r->emptied_at = room_now(r);
    r->roster_edition++;
    r->rooms->counters.players -= !c->inner;
    town_release(c->rooms, &c->town);
    towns_discard_upload(c);
    c->member->gone_for_good = c->leaving || c->standing == STANDING_FINISHED;
    c->member->connection = NULL;
    c->member = NULL;
    c->room = NULL;
}

// The last player of a kept room hands in the town, so that reopening it has no log to run.
bool room_detains(const room *r, const thorp_connection *c)
{
    return c->leaving && r->rooms->def.keep && !r->ending && room_players(r) == 1 && r->base &&
           r->base->tick < r->horizon && r->base->made_at < c->waiting_since && towns_donor(r);
}

static void dismiss_leavers(room *r)
{
    for (int32_t i = r->present_count - 1; i >= 0; i--) {
        thorp_connection *c = r->present[i];
        if (c->leaving && !room_detains(r, c)) {
            connection_end(c, THORP_REASON_LEFT, "The player left the room.");
        }
    }
}

static bool is_deserted(const room *r)
{
    if (room_players(r) > 0) {
        return false;
    }
    bool awaits_somebody = false;
    for (int32_t i = 0; i < r->member_count; i++) {
        awaits_somebody |= !r->members[i].gone_for_good;
    }
    // A town that could not be kept is held for longer, in case the storage recovers.
    int64_t lingers = r->keep_failed ? UNKEPT_LINGERS : awaits_somebody;
    return room_now(r) - r->emptied_at >= lingers * r->rooms->def.linger_ms;
}

// What no connection has yet to read, and one that has just dropped is unlikely to ask for.
static void trim_log(room *r)
{
    int64_t needed = r->previous_position;
    FOR_EACH_PRESENT(r, c)
    {
        bool reads = c->standing == STANDING_LOADING || c->standing == STANDING_READY;
        needed = smaller(needed, reads ? c->position : needed);
        needed = smaller(needed, c->town ? c->town->position : needed);
    }
    if (needed > r->log_start) {
        buffer_drop(&r->log, (size_t)(needed - r->log_start));
        r->log_start = needed;
    }
}

static void review_town(room *r)
{
    simulator_start(r);
    clock_review(r);
    checks_review(r);
    towns_review(r);
    trim_log(r);
    bool urgent = r->keeps == 0 || (room_players(r) == 0 && !r->keep_failed);
    if (urgent || room_now(r) - r->kept_at >= r->rooms->def.keep_ms) {
        keep_room(r);
    }
}

void room_review(room *r)
{
    if (!r->closed && r->base) {
        review_town(r);
    }
    dismiss_leavers(r);
    if (r->log.failed) {
        room_close(r, THORP_REASON_MEMORY, "The server ran out of memory.");
    } else if (!r->base && !r->members[0].connection) {
        room_close(r, THORP_REASON_NO_ROOM, "The host went before its town had arrived.");
    } else if (is_deserted(r)) {
        room_close(r, THORP_REASON_NO_ROOM, "Everyone has gone.");
    }
    FOR_EACH_PRESENT(r, c)
    {
        connection_wake(c);
    }
}
