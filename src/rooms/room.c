// One room: its life, its members, and the review that follows everything that happens in it.
#include "rooms/state.h"

#include <string.h>

enum {
    UNKEPT_LINGERS = 10
};

room *room_new(thorp_rooms *all, const char *code)
{
    uint64_t epoch = (uint64_t)rooms_draw(all);
    room *r = epoch ? session_resize(&all->def.allocator, NULL, sizeof *r) : NULL;
    if (r) {
        memset(r, 0, sizeof *r);
        r->rooms = all;
        r->epoch = epoch;
        r->roster_edition = 1;
        r->check.begun_at = r->keeper.tried_at = r->emptied_at = all->clock.now;
        r->content = r->log = r->removed = r->keeper.bytes =
            (buffer){.allocator = all->def.allocator};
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
    thorp_session_destroy(r->simulator.session);
    connection_free(r->simulator.connection);
    town_release(r->rooms, &r->trusted);
    buffer_free(&r->removed);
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
    r->closed = true;
    keep_soon(r);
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

bool room_is_closing(const thorp_rooms *all, const char *code)
{
    const room *r = all->rooms;
    while (r && !(r->closed && r->keeper.job.running && strcmp(r->code, code) == 0)) {
        r = r->next;
    }
    return r != NULL;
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

static void forget_member(room *r, int32_t place)
{
    for (r->member_count--; place < r->member_count; place++) {
        member *m = &r->members[place];
        *m = m[1];
        if (m->connection) {
            m->connection->member = m;
        }
    }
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
    forget_member(r, place);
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

void room_remove_guest(room *r, int32_t number)
{
    int32_t place = 1;
    while (place < r->member_count && r->members[place].number != number) {
        place++;
    }
    if (place == r->member_count) {
        return;
    }
    member *m = &r->members[place];
    if (r->removed.size >= ROOM_MOST_REMOVED * sizeof m->key) {
        buffer_drop(&r->removed, sizeof m->key);
    }
    buffer_append(&r->removed, &m->key, sizeof m->key);
    r->log.failed |= r->removed.failed;
    if (m->connection) {
        connection_end(m->connection, THORP_REASON_REMOVED, ROOM_REMOVAL);
    }
    forget_member(r, place);
    r->roster_edition++;
    r->changed = true;
    keep_soon(r);
}

bool room_has_removed(const room *r, const secret *key)
{
    for (size_t at = 0; at < r->removed.size; at += sizeof *key) {
        if (secret_same((const secret *)(r->removed.data + at), key)) {
            return true;
        }
    }
    return false;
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

// The last player of a kept room waits for a trusted town, so that reopening it has no log to run.
bool room_detains(const room *r, const thorp_connection *c)
{
    if (!c->leaving || !r->rooms->def.keep || r->ending || room_players(r) > 1 || !r->trusted) {
        return false;
    }
    const thorp_connection *donor = towns_donor(r);
    return r->trusted->tick < r->horizon && r->trusted->made_at < c->waiting_since && donor &&
           is_trusted(donor);
}

// The last one hears whether the town was kept, since it may hold the only other copy.
static bool may_leave(room *r, thorp_connection *c)
{
    if (room_detains(r, c)) {
        return false;
    }
    if (room_players(r) == 1 && !c->awaits_keep) {
        c->awaits_keep = true;
        keep_soon(r);
    }
    return room_players(r) > 1 || !keep_is_awaited(r);
}

static void dismiss_leavers(room *r)
{
    for (int32_t i = r->present_count - 1; i >= 0; i--) {
        thorp_connection *c = r->present[i];
        if (c->leaving && may_leave(r, c)) {
            feed_news(c);
            connection_end(c, THORP_REASON_LEFT, "The player left the room.");
        }
    }
}

static bool is_deserted(const room *r)
{
    const thorp_rooms *all = r->rooms;
    if (room_players(r) > 0 || r->keeper.job.running) {
        return false;
    }
    int64_t empty_for = room_now(r) - r->emptied_at;
    // A town that could not be kept is held until the storage recovers, or its place is needed.
    if (r->keeper.failed) {
        return all->counters.rooms >= all->def.max_rooms &&
               empty_for >= (int64_t)UNKEPT_LINGERS * all->def.linger_ms;
    }
    bool awaits_somebody = false;
    for (int32_t i = 0; i < r->member_count; i++) {
        awaits_somebody |= !r->members[i].gone_for_good;
    }
    return !awaits_somebody || empty_for >= all->def.linger_ms;
}

// What no connection has yet to read, and one that has just dropped is unlikely to ask for.
static void trim_log(room *r)
{
    int64_t needed = smaller(r->previous_position, r->trusted->position);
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
}

void room_review(room *r)
{
    if (!r->closed && r->base) {
        review_town(r);
    }
    dismiss_leavers(r);
    (void)keep_review(r);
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
