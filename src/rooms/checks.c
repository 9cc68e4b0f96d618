// Checks: every player hashes its town at one place in the log, and those who differ are found out.
// A town is handed in only at a check, so it becomes the room's only if it is the agreed one.
#include "rooms/state.h"

enum {
    DONOR_PATIENCE = 3,    // times the stall time, between pieces
    SHUNNING_TIME = 30000, // milliseconds for which a donor that failed is not asked
    FORGIVEN_FAILURES = 2,
    MOST_DESYNCS = 5,
    DESYNC_MEMORY = 60000, // milliseconds
};

static bool has_answered(const thorp_connection *c)
{
    return is_in_step(c) && c->ballot.check == c->room->check.number;
}

void checks_hear_digest(thorp_connection *c, int64_t number, uint64_t digest)
{
    check *k = &c->room->check;
    if (number != k->number || !is_in_step(c) || has_answered(c) || c->position < k->position) {
        return;
    }
    c->ballot = (ballot){.check = number, .digest = digest};
    // Whoever votes has to be able to hand in what it voted for, so a mere freeze is forgiven.
    if (c->failed_donations > 0 && c->failed_donations <= FORGIVEN_FAILURES && k->open) {
        c->shunned_until = 0;
    }
    k->answered_at = k->has_answers ? k->answered_at : c->rooms->clock.now;
    k->has_answers = true;
}

static void begin(room *r, const thorp_connection *donor)
{
    check *k = &r->check;
    *k = (check){.number = k->number + 1,
                 .open = true,
                 .donor = donor ? donor->member->number : ROOM_NOBODY,
                 .tick = r->horizon,
                 .begun_at = room_now(r)};
    size_t start = wire_begin(&r->log, LOG_CHECK);
    wire_put_number(&r->log, k->tick);
    wire_put_number(&r->log, k->number);
    wire_put_number(&r->log, r->ending);
    wire_put_number(&r->log, k->donor + 1);
    wire_end(&r->log, start);
    k->position = room_log_end(r);
    FOR_EACH_PRESENT(r, c)
    {
        c->ballot.awaited = is_playing(c) || c == donor || (c->inner && is_in_step(c));
        if (c == donor) {
            c->member->donations = k->number;
            c->uploads_owed++;
        }
    }
    r->rooms->counters.checks++;
}

static bool is_waiting_for_answers(const room *r)
{
    const check *k = &r->check;
    bool patient = !k->has_answers || room_now(r) - k->answered_at < r->rooms->def.stall_ms;
    FOR_EACH_PRESENT(r, c)
    {
        // One who is only further behind in the log gets there, or else stalls.
        bool on_its_way = c->pace.tick < k->tick;
        if (c->ballot.awaited && is_in_step(c) && !c->pace.stalled &&
            (c->inner || patient || on_its_way)) {
            return true;
        }
    }
    return false;
}

// Of those who have answered, the highest rank decides. Among guests the commonest town wins, and
// on a tie that of whoever came first. Players come by rising number, and so by rank.
static bool find_verdict(const room *r, check *k)
{
    int32_t most = 0;
    FOR_EACH_PRESENT(r, c)
    {
        int32_t votes = is_trusted(c) ? INT16_MAX : 0;
        FOR_EACH_PRESENT(r, other)
        {
            votes +=
                !is_trusted(c) && has_answered(other) && other->ballot.digest == c->ballot.digest;
        }
        if (has_answered(c) && votes > most) {
            most = votes;
            k->verdict = c->ballot.digest;
            k->judge = rank_of(c);
        }
    }
    return most > 0;
}

// The owner may answer after the guests have been counted.
static bool is_overruled(const room *r)
{
    FOR_EACH_PRESENT(r, c)
    {
        if (has_answered(c) && rank_of(c) < r->check.judge) {
            return true;
        }
    }
    return false;
}

static void mark_odd(thorp_connection *c)
{
    room *r = c->room;
    member *m = c->member;
    m->odd = true;
    c->waiting_since = room_now(r);
    r->roster_edition++;
    r->rooms->counters.desyncs++;
    rooms_log(r->rooms, r, c, "has a town that differs at tick %lld", (long long)r->check.tick);
    if (m->desyncs == 0 || room_now(r) - m->desyncs_since > DESYNC_MEMORY) {
        m->desyncs = 0;
        m->desyncs_since = room_now(r);
    }
    if (++m->desyncs > MOST_DESYNCS) {
        connection_end(c, THORP_REASON_TOWN,
                       "This machine's town keeps departing from the room's, however often it is "
                       "replaced.");
    }
}

static void mark_dissenters(room *r)
{
    for (int32_t i = r->present_count - 1; i >= 0; i--) {
        thorp_connection *c = r->present[i];
        if (has_answered(c) && c->ballot.digest != r->check.verdict &&
            rank_of(c) >= r->check.judge) {
            mark_odd(c);
        }
    }
}

static thorp_connection *find_donor(const room *r)
{
    FOR_EACH_PRESENT(r, c)
    {
        if (c->member->number == r->check.donor && is_in_step(c) &&
            (c->ballot.awaited || has_answered(c))) {
            return c;
        }
    }
    return NULL;
}

static void conclude(room *r, bool settled)
{
    r->check.open = false;
    FOR_EACH_PRESENT(r, c)
    {
        towns_discard_upload(c);
    }
    r->ended = r->ending && settled;
    if (r->ended) {
        r->changed = true;
        keep_soon(r);
    }
}

static bool has_donor_failed(const room *r, const thorp_connection *donor)
{
    int64_t heard_at = larger(r->check.begun_at, donor->upload.heard_at);
    bool silent = room_now(r) - heard_at > (int64_t)DONOR_PATIENCE * r->rooms->def.stall_ms;
    return !donor->inner && (donor->pace.stalled || silent);
}

static void follow(room *r)
{
    check *k = &r->check;
    if (k->decided ? is_overruled(r) : !is_waiting_for_answers(r)) {
        k->decided = find_verdict(r, k);
        if (!k->decided) {
            conclude(r, false);
            return;
        }
        mark_dissenters(r);
    }
    thorp_connection *donor = find_donor(r);
    if (!donor) {
        if (k->decided) {
            conclude(r, k->donor == ROOM_NOBODY);
        }
        return;
    }
    const upload *u = &donor->upload;
    bool handed_in = u->check == k->number && u->left == 0 && has_answered(donor);
    if (k->decided && handed_in && donor->ballot.digest == k->verdict && u->wanted) {
        towns_adopt(donor, k->position);
        donor->failed_donations = 0;
        conclude(r, true);
    } else if ((k->decided && handed_in) || (!handed_in && has_donor_failed(r, donor))) {
        donor->shunned_until = larger(donor->shunned_until, room_now(r) + SHUNNING_TIME);
        donor->failed_donations++;
        conclude(r, false);
    }
}

// Commands may come until every player that the room waits for stands at the last tick.
static bool has_reached_end(const room *r)
{
    bool anyone = false;
    FOR_EACH_PRESENT(r, c)
    {
        if (is_in_step(c) && !c->pace.stalled) {
            if (c->pace.tick < r->last_tick) {
                return false;
            }
            anyone = true;
        }
    }
    return anyone && r->started && r->horizon == r->last_tick;
}

static void finish_players(room *r)
{
    mark_dissenters(r);
    FOR_EACH_PRESENT(r, c)
    {
        bool loaded_last = is_in_step(c) && c->town_position == r->check.position;
        if (!c->inner && (has_answered(c) || loaded_last)) {
            c->standing = STANDING_FINISHED;
            feed_news(c);
            wire_send(&c->outbox, SERVER_FINISH, r->last_tick);
        }
    }
}

static void begin_if_due(room *r)
{
    int32_t playing = 0;
    FOR_EACH_PRESENT(r, c)
    {
        playing += is_playing(c);
    }
    bool at_end = has_reached_end(r);
    r->ending |= at_end;
    thorp_connection *donor = at_end || towns_wants_fresh(r) ? towns_donor(r) : NULL;
    bool due = playing > 1 && !room_is_log_full(r) &&
               room_now(r) - r->check.begun_at >= r->rooms->def.check_ms;
    if (at_end || (!r->ending && (donor || due))) {
        begin(r, donor);
    }
}

void checks_review(room *r)
{
    if (r->check.open) {
        follow(r);
    }
    if (!r->check.open && !r->ended) {
        begin_if_due(r);
    }
    if (r->ended && !keep_is_awaited(r)) {
        finish_players(r);
    }
}
