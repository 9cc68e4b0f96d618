// Towns on the move: taking one in from a player, and deciding who is given which, and when.
#include "rooms/state.h"

#include <stdio.h>

enum {
    // A joiner makes do with the base if little has happened since, or it is that young.
    NEAR_TICKS = 600,
    YOUNG_TIME = 5000,
    // Unasked, a player hands in its town at no more than this many bytes a millisecond on average,
    // and the server's own player at no more than the second.
    PLAYER_RATE = 2,
    SIMULATOR_RATE = 100,
    LEAST_REFRESH_TIME = 30000,
    BARRED_TIME = 600000,
};

town *town_new(thorp_rooms *all, buffer *bytes, int64_t tick, int64_t position)
{
    town *t = session_resize(&all->def.allocator, NULL, sizeof *t);
    thorp_bytes save;
    if (!t || !buffer_hand_over(bytes, &save)) {
        session_resize(&all->def.allocator, t, 0);
        buffer_free(bytes);
        return NULL;
    }
    *t = (town){save, tick, position, all->clock.now, 1};
    all->counters.held_bytes += (int64_t)save.size;
    return t;
}

town *town_hold(town *t)
{
    if (t) {
        t->holders++;
    }
    return t;
}

void town_release(thorp_rooms *all, town **t)
{
    if (*t && --(*t)->holders == 0) {
        all->counters.held_bytes -= (int64_t)(*t)->save.size;
        thorp_bytes_free(&(*t)->save);
        session_resize(&all->def.allocator, *t, 0);
    }
    *t = NULL;
}

void towns_discard_upload(thorp_connection *c)
{
    c->rooms->counters.held_bytes -= (int64_t)c->upload.bytes.size;
    buffer_free(&c->upload.bytes);
    c->upload.wanted = false;
}

// A town that has outgrown a limit goes on from its base and log, and nobody is dropped for it.
static void refuse_upload(thorp_connection *c, int32_t reason, const char *why)
{
    room *r = c->room;
    if (c->standing == STANDING_OPENS) {
        connection_end(c, reason, "%s", why);
        return;
    }
    towns_discard_upload(c);
    rooms_log(c->rooms, r, c, "cannot hand in its town: %s", why);
    // Only the owner is taken at its word for the whole room.
    *(is_trusted(c) ? &r->saves_barred_until : &c->shunned_until) = room_now(r) + BARRED_TIME;
}

void towns_hear_start(thorp_connection *c, int64_t number, int64_t tick, int64_t size)
{
    room *r = c->room;
    upload *u = &c->upload;
    bool opens = c->standing == STANDING_OPENS;
    towns_discard_upload(c);
    *u = (upload){number, tick, size, room_now(r), .begun = true, .bytes = u->bytes};
    u->wanted = opens || (r->check.open && number == r->check.number && tick == r->check.tick);
    if (opens) {
        c->entered = true;
        c->horizon = r->first_tick = r->horizon = tick;
        r->last_tick = r->last_tick < 0 ? -1 : smaller(tick + r->last_tick, WIRE_LAST_TICK);
    }
    if (size > THORP_SAVE_MAX_SIZE) {
        connection_end(c, THORP_REASON_OVERSIZED, "No town has that many bytes.");
    } else if (u->wanted && size > c->rooms->def.max_town_bytes) {
        char why[SENTENCE_SIZE];
        (void)snprintf(why, sizeof why, "The town has %lld bytes, and this server takes %lld.",
                       (long long)size, (long long)c->rooms->def.max_town_bytes);
        refuse_upload(c, THORP_REASON_OVERSIZED, why);
    }
}

void towns_hear_piece(thorp_connection *c, span_of_bytes piece)
{
    thorp_rooms *all = c->rooms;
    upload *u = &c->upload;
    u->left -= (int64_t)piece.size;
    u->heard_at = all->clock.now;
    if (!u->wanted) {
        return;
    }
    if (rooms_held_bytes(all) + (int64_t)piece.size > all->def.max_held_bytes) {
        refuse_upload(c, THORP_REASON_FULL, "The server has no room for the town.");
        return;
    }
    buffer_append(&u->bytes, piece.data, piece.size);
    if (u->bytes.failed) {
        refuse_upload(c, THORP_REASON_MEMORY, "The server ran out of memory.");
        return;
    }
    all->counters.held_bytes += (int64_t)piece.size;
    if (u->left > 0 || c->standing != STANDING_OPENS) {
        return;
    }
    towns_adopt(c, 0);
    if (c->room->base) {
        clock_hear_ready(c, u->tick);
    } else {
        connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
    }
}

void towns_adopt(thorp_connection *donor, int64_t position)
{
    room *r = donor->room;
    upload *u = &donor->upload;
    r->rooms->counters.held_bytes -= (int64_t)u->bytes.size;
    town *fresh = town_new(r->rooms, &u->bytes, u->tick, position);
    u->wanted = false;
    if (!fresh) {
        r->saves_barred_until = room_now(r) + BARRED_TIME;
        return;
    }
    r->previous_position = r->base ? r->base->position : 0;
    town_release(r->rooms, &r->base);
    r->base = fresh;
    if (is_trusted(donor)) {
        town_release(r->rooms, &r->trusted);
        r->trusted = town_hold(fresh);
    }
    r->rooms->counters.towns_received += !donor->inner;
}

// The server's own player, or else the first that is playing, or else the first that is catching
// up.
thorp_connection *towns_donor(const room *r)
{
    thorp_connection *best = NULL;
    FOR_EACH_PRESENT(r, c)
    {
        bool able = is_in_step(c) && !c->pace.stalled && room_now(r) >= c->shunned_until &&
                    (is_trusted(c) || !room_is_log_full(r));
        if (able && (!best || (!best->inner && !is_playing(best) && is_playing(c)))) {
            best = c;
        }
    }
    return room_now(r) >= r->saves_barred_until ? best : NULL;
}

static bool is_waiting(const thorp_connection *c)
{
    return !c->town && (c->standing == STANDING_WANTS_TOWN ||
                        (c->standing == STANDING_READY && c->member->odd));
}

static town *town_for(const thorp_connection *c)
{
    return is_trusted(c) ? c->room->trusted : c->room->base;
}

// Whether a fresh town could be had that it would be given.
static bool has_donor_for(const thorp_connection *c)
{
    const thorp_connection *donor = towns_donor(c->room);
    return donor && (is_trusted(donor) || !is_trusted(c));
}

// One whose town differs needs a base that it has not run past, to compare with.
static bool suits(const thorp_connection *c)
{
    const town *t = town_for(c);
    if (c->standing == STANDING_READY) {
        return c->position <= t->position && c->horizon <= t->tick;
    }
    return c->inner || c->room->horizon - t->tick <= NEAR_TICKS ||
           t->made_at >= c->waiting_since - YOUNG_TIME;
}

static bool is_base_stale(const room *r)
{
    const town *base = r->base;
    int64_t rate = r->simulated ? SIMULATOR_RATE : PLAYER_RATE;
    int64_t wait = larger(LEAST_REFRESH_TIME, (int64_t)base->save.size / rate);
    return room_log_end(r) - base->position > r->rooms->def.max_queued_bytes / 4 ||
           (r->horizon > base->tick && room_now(r) - base->made_at >= wait);
}

bool towns_wants_fresh(const room *r)
{
    FOR_EACH_PRESENT(r, c)
    {
        if ((is_waiting(c) && !suits(c) && has_donor_for(c)) || room_detains(r, c)) {
            return true;
        }
    }
    const thorp_connection *donor = r->base == r->trusted ? NULL : towns_donor(r);
    return is_base_stale(r) || (donor && is_trusted(donor));
}

void towns_review(room *r)
{
    FOR_EACH_PRESENT(r, c)
    {
        if (is_waiting(c) && (suits(c) || r->ended || !has_donor_for(c))) {
            c->town = town_hold(town_for(c));
        }
    }
}
