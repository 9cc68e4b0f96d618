// A room's clock: how far players may run, whom it waits for, and the tick at which a command runs.
#include "rooms/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LATENCY = 1000, // milliseconds; more would let one player slow everyone's commands
    LEEWAY = 500,        // milliseconds that a player may lag, beyond what its latency explains
    ROSTER_TIME = 2000,
    // An unpaced room runs this far ahead of its slowest player. It is the delay too, so a command
    // is always in time for its tick, and a run does not depend on the network.
    UNPACED_LEAD = 600,
    STANDSTILL = THORP_TICKS_PER_SECOND / 2, // ticks a second
    // Each command that waits makes the next one dearer to place, and one room must not hold up the
    // others. Beyond this many, the first runs early.
    MOST_WAITING = 4096,
};

static int64_t ticks_in(const room *r, int64_t milliseconds)
{
    return (milliseconds * THORP_TICKS_PER_SECOND * r->speed + WIRE_SECOND - 1) / WIRE_SECOND;
}

static bool is_running(const room *r)
{
    return r->started && !r->paused;
}

int32_t clock_cushion(const thorp_connection *c)
{
    return WIRE_TURN_TIME + 2 * c->pace.jitter;
}

int32_t clock_delay(const room *r)
{
    if (!is_running(r)) {
        return 0;
    }
    return r->speed == THORP_SPEED_UNPACED ? UNPACED_LEAD : (int32_t)ticks_in(r, r->delay_time);
}

static int64_t lead(const room *r)
{
    return r->speed == THORP_SPEED_UNPACED
               ? UNPACED_LEAD
               : ticks_in(r, r->delay_time + WIRE_PROGRESS_TIME + LEEWAY);
}

int32_t clock_awaited(const room *r)
{
    int32_t awaited = r->started ? 0 : r->awaited;
    FOR_EACH_PRESENT(r, c)
    {
        awaited -= awaited > 0 && !c->inner && c->standing == STANDING_READY;
    }
    return awaited;
}

static void restart_sample(thorp_connection *c)
{
    c->pace.sample_at = room_now(c->room);
    c->pace.sample_tick = c->pace.tick;
    c->pace.sample_horizon = c->room->horizon;
}

// How far behind it is, beyond what is usual.
static int64_t arrears(const thorp_connection *c)
{
    int64_t gap = c->room->horizon - c->pace.tick;
    return gap > lead(c->room) ? gap - lead(c->room) : 0;
}

void clock_hear_ready(thorp_connection *c, int64_t tick)
{
    c->standing = STANDING_READY;
    c->entered = true;
    c->pace.tick = tick;
    c->pace.stalled = false;
    c->pace.slack = arrears(c);
    c->ballot = (ballot){0};
    restart_sample(c);
    c->room->roster_edition++;
}

// While a player catches up the room goes at no more than half its pace, so it always arrives.
void clock_hear_progress(thorp_connection *c, int64_t tick)
{
    pace *p = &c->pace;
    bool was_playing = is_playing(c);
    int64_t gain = tick - p->tick;
    p->tick = tick;
    p->slack = larger(0, smaller(p->slack - (gain + 1) / 2, arrears(c)));
    allowance_refill(&c->allowance, 0, 2 * gain);
    c->room->roster_edition += was_playing != is_playing(c);
}

void clock_hear_pong(thorp_connection *c)
{
    pace *p = &c->pace;
    int32_t sample = (int32_t)smaller(c->rooms->clock.now - p->ping_at, MOST_LATENCY);
    p->ping = 0;
    if (!p->measured) {
        p->latency = sample;
    } else if (c->standing == STANDING_READY) {
        p->jitter = (3 * p->jitter + abs(sample - p->latency)) / 4;
        p->latency = (3 * p->latency + sample + 2) / 4;
    }
    p->measured = true;
}

static bool is_waited_on(const thorp_connection *laggard)
{
    FOR_EACH_PRESENT(laggard->room, c)
    {
        if (!c->inner && !c->pace.stalled &&
            (c->standing == STANDING_FINISHED ||
             (is_in_step(c) && c->pace.tick >= laggard->pace.sample_horizon))) {
            return true;
        }
    }
    return false;
}

static void watch_for_stall(thorp_connection *c)
{
    room *r = c->room;
    pace *p = &c->pace;
    int64_t patience = r->rooms->def.stall_ms;
    bool moves = p->tick >= p->sample_horizon ||
                 p->tick - p->sample_tick > STANDSTILL * patience / WIRE_SECOND;
    if (moves && p->stalled) {
        p->stalled = false;
        p->slack = arrears(c);
        r->roster_edition++;
    }
    if (!moves && room_now(r) - p->sample_at < patience) {
        return;
    }
    if (!moves && !p->stalled && is_waited_on(c)) {
        p->stalled = true;
        r->roster_edition++;
        r->rooms->counters.stalls++;
        rooms_log(r->rooms, r, c, "has stalled at tick %lld; the town goes on", (long long)p->tick);
    }
    restart_sample(c);
}

// A command has to reach the server before the horizon passes its tick: its giver runs a cushion
// behind what it has heard, which is half a round trip old, and the command takes the other half.
static int32_t needed_delay(const room *r)
{
    int32_t needed = 0;
    FOR_EACH_PRESENT(r, c)
    {
        if (is_playing(c)) {
            needed = (int32_t)larger(needed, c->pace.latency + clock_cushion(c));
        }
    }
    return (int32_t)smaller(needed + WIRE_TURN_TIME, MOST_LATENCY);
}

// The town stands still unless some player is there to see it.
static int64_t horizon_limit(const room *r)
{
    int64_t limit = r->last_tick < 0 ? WIRE_LAST_TICK : r->last_tick;
    bool watched = false;
    FOR_EACH_PRESENT(r, c)
    {
        if (is_in_step(c) && !c->pace.stalled) {
            limit = smaller(limit, c->pace.tick + c->pace.slack + lead(r));
            watched |= !c->inner && !c->leaving;
        }
    }
    return watched ? limit : r->horizon;
}

void order_write(buffer *log, const order *o, int64_t tick)
{
    size_t start = wire_begin(log, (message_type)o->type);
    wire_put_number(log, tick);
    wire_put_number(log, o->player);
    wire_put_number(log, o->sequence);
    buffer_append(log, o->body, o->size);
    wire_end(log, start);
}

static void log_first_order(room *r, int64_t latest)
{
    order *o = r->orders;
    order_write(&r->log, o, smaller(larger(o->due, r->horizon), latest));
    r->orders = o->next;
    r->order_bytes -= (int64_t)o->size;
    r->order_count--;
    session_resize(&r->rooms->def.allocator, o, 0);
}

static void log_orders(room *r, int64_t due_by, int64_t latest)
{
    while (r->orders && r->orders->due <= due_by) {
        log_first_order(r, latest);
    }
}

static void move_horizon(room *r, int64_t wanted)
{
    int64_t horizon = larger(r->horizon, smaller(wanted, horizon_limit(r)));
    log_orders(r, horizon, horizon);
    r->rooms->counters.ticks += horizon - r->horizon;
    r->changed |= horizon > r->horizon;
    r->horizon = horizon;
}

bool clock_schedule(room *r, member *giver, int32_t type, int32_t sequence, int64_t given_at,
                    span_of_bytes body)
{
    order *o = session_resize(&r->rooms->def.allocator, NULL, sizeof *o + body.size);
    if (!o) {
        return false;
    }
    *o = (order){.type = type, .player = giver->number, .sequence = sequence, .size = body.size};
    memcpy(o->body, body.data, body.size);
    o->due = larger(smaller(given_at, r->horizon) + clock_delay(r), r->horizon);
    // The delay may have shrunk, and a player's commands keep their order.
    order **link = &r->orders;
    for (order **at = link; *at; at = &(*at)->next) {
        if ((*at)->player == o->player || (*at)->due <= o->due) {
            o->due = larger(o->due, (*at)->due);
            link = &(*at)->next;
        }
    }
    o->next = *link;
    *link = o;
    giver->sequence = sequence;
    r->order_bytes += (int64_t)body.size;
    if (++r->order_count > MOST_WAITING) {
        log_first_order(r, r->horizon);
    }
    r->rooms->counters.commands++;
    r->changed = true;
    return true;
}

void clock_turn(room *r, int64_t elapsed)
{
    allowance_refill(&r->guesses, elapsed, 0);
    FOR_EACH_PRESENT(r, c)
    {
        if (is_in_step(c) && !c->inner) {
            watch_for_stall(c);
        }
    }
    int32_t needed = needed_delay(r);
    bool grown = needed > r->delay_time + WIRE_TURN_TIME;
    if (grown || room_now(r) - r->roster_at >= ROSTER_TIME) {
        r->delay_time = needed;
        r->roster_at = room_now(r);
        r->roster_edition++;
    }
    if (is_running(r) && r->speed != THORP_SPEED_UNPACED) {
        r->credit += elapsed * THORP_TICKS_PER_SECOND * r->speed;
        move_horizon(r, r->horizon + r->credit / WIRE_SECOND);
        r->credit %= WIRE_SECOND;
    }
}

void clock_review(room *r)
{
    if (!r->started && clock_awaited(r) == 0 && (r->simulated || !r->rooms->def.simulate)) {
        r->started = true;
        r->roster_edition++;
    }
    bool races = is_running(r) && r->speed == THORP_SPEED_UNPACED;
    move_horizon(r, races ? WIRE_LAST_TICK : r->horizon);
    // No later tick is coming for the commands that wait.
    if (!is_running(r) || r->horizon == r->last_tick) {
        log_orders(r, INT64_MAX, r->horizon);
    }
}
