// Runs the room's log on this machine's world, at an even pace behind the server's turns.
#include "session/guests.h"
#include "session/player.h"

enum {
    SILENCE_TIME = 15000, // milliseconds; a server pings every second
    // The time in which a backlog is worked off, and beyond which the town runs as fast as it can.
    EASING_TIME = 500,
    RACING_TIME = 1000,
};

static thorp_result run_order(player *p, message *m, thorp_error *error)
{
    thorp_session *s = p->session;
    const thorp_rules *rules = thorp_world_rules(s->def.world);
    int32_t giver = wire_small(m, INT32_MAX);
    int32_t sequence = wire_small(m, INT32_MAX);
    const char *text = wire_text(m);
    thorp_result result = THORP_OK;
    if (m->type == LOG_CHUNK) {
        span_of_bytes chunk = wire_bytes(m);
        result = giver == WIRE_OWNER ? THORP_OK : guests_allow_chunk(rules, text, NULL);
        result = result ? result : session_run_chunk(s, text, chunk.data, chunk.size, NULL);
    } else {
        result = giver == WIRE_OWNER ? THORP_OK
                                     : guests_allow_command(rules, &s->def.allocator, text, NULL);
        result = result ? result : session_run_command(s, giver, sequence, text, NULL, NULL);
    }
    return result == THORP_ERROR_MEMORY ? error_memory(error) : THORP_OK;
}

// Only the newest check can still be open.
static thorp_result run_check(player *p, message *m, thorp_error *error)
{
    int64_t check = wire_number(m, INT64_MAX);
    bool whole = wire_small(m, 1);
    bool donates = wire_small(m, INT32_MAX) - 1 == p->number;
    if (check != p->newest_check || check == 0 || p->town != TOWN_IN_STEP) {
        return THORP_OK;
    }
    const thorp_world *world = p->session->def.world;
    p->answered_check = check;
    p->answer =
        whole ? thorp_world_digest(world) : thorp_world_digest_slice(world, (uint64_t)check);
    p->digests_sent++;
    player_send_answer(p);
    return donates ? player_send_town(p, check, error) : THORP_OK;
}

// The queue's first entry, with its tick read. Entries after a town that is to replace this one are
// not for this one.
static bool peek(const player *p, message *m, int64_t *tick)
{
    size_t size = p->town == TOWN_IN_STEP ? p->queue.size : p->stale_queue;
    if (wire_frame(p->queue.data, size, m) != FRAME_WHOLE) {
        return false;
    }
    *tick = wire_number(m, WIRE_LAST_TICK);
    return true;
}

// A server leaves little for one tick, but a long pause can: the rest waits for the next call.
static thorp_result run_entries(player *p, bool *worked, thorp_error *error)
{
    enum {
        MOST_AT_ONCE = 64
    };
    message m;
    int64_t tick;
    thorp_result result = THORP_OK;
    for (int i = 0; i < MOST_AT_ONCE && !result && peek(p, &m, &tick) && tick <= player_tick(p);
         i++) {
        *worked = true;
        result = m.type == LOG_CHECK ? run_check(p, &m, error) : run_order(p, &m, error);
        buffer_drop(&p->queue, m.length);
        p->stale_queue -= p->town == TOWN_IN_STEP ? 0 : m.length;
    }
    return result;
}

// Runs a little faster or slower than the speed, so as to stay a cushion behind the server.
static int64_t ticks_due(player *p, int64_t elapsed)
{
    thorp_session *s = p->session;
    int64_t backlog = p->horizon - player_tick(p);
    int64_t rate = (int64_t)s->speed * THORP_TICKS_PER_SECOND;
    int64_t excess = rate > 0 ? backlog * WIRE_SECOND / rate - p->cushion : 0;
    if (rate < 0 || s->paused || excess > RACING_TIME || p->town != TOWN_IN_STEP) {
        s->credit = 0;
        return backlog;
    }
    s->credit += elapsed * rate * (EASING_TIME + larger(excess, -EASING_TIME / 2)) / EASING_TIME;
    s->credit = smaller(s->credit, (backlog + 1) * WIRE_SECOND);
    return smaller(backlog, s->credit / WIRE_SECOND);
}

static void report_progress(player *p)
{
    int64_t tick = player_tick(p);
    int64_t now = p->session->clock.now;
    bool due = now - p->reported_at >= WIRE_PROGRESS_TIME ||
               tick - p->reported_tick >= WIRE_PROGRESS_TICKS || tick == p->last_tick;
    if (due && tick > p->reported_tick && p->town == TOWN_IN_STEP && p->link == LINK_OPEN) {
        wire_send(&p->outbox, PLAYER_PROGRESS, tick);
        p->reported_tick = tick;
        p->reported_at = now;
    }
}

static thorp_result run_log(player *p, int64_t elapsed, int64_t max_ticks, bool *worked,
                            thorp_error *error)
{
    int64_t ticks = smaller(ticks_due(p, elapsed), max_ticks);
    thorp_result result = run_entries(p, worked, error);
    int64_t from = player_tick(p);
    int64_t next = p->town == TOWN_IN_STEP ? p->horizon : p->download_tick;
    message m;
    (void)peek(p, &m, &next);
    ticks = smaller(ticks, next - from);
    if (result == THORP_OK && ticks > 0) {
        *worked = true;
        result =
            session_play_ticks(p->session, ticks, p->autoplays && p->town == TOWN_IN_STEP, error);
        allowance_refill(&p->allowance, 0, player_tick(p) - from);
    }
    report_progress(p);
    return result;
}

static bool has_run_stale_queue(const player *p)
{
    return p->stale_queue == 0 && player_tick(p) >= p->download_tick;
}

// A town that differs first runs to where the agreed one was saved, so that the two compare.
static bool is_due_to_load(const player *p)
{
    return p->town == TOWN_ARRIVED && (!p->download_compares || has_run_stale_queue(p));
}

static thorp_result work(player *p, int64_t elapsed, int64_t max_ticks, bool *worked,
                         thorp_error *error)
{
    bool sends = p->town == TOWN_TO_SEND;
    if (sends ? has_run_stale_queue(p) : is_due_to_load(p)) {
        *worked = true;
        return sends ? player_send_town(p, 0, error) : player_load_town(p, error);
    }
    bool runs =
        sends || p->town == TOWN_IN_STEP || (p->town != TOWN_AWAITED && p->download_compares);
    return runs ? run_log(p, elapsed, max_ticks, worked, error) : THORP_OK;
}

thorp_result player_advance(player *p, int64_t elapsed, int64_t max_ticks, bool *worked,
                            thorp_error *error)
{
    allowance_refill(&p->allowance, elapsed, 0);
    if ((p->link == LINK_OPEN || p->link == LINK_GREETING) &&
        p->session->clock.now - p->heard_at > SILENCE_TIME) {
        player_end(p, THORP_REASON_LOST, "The server has stopped answering.");
    }
    if (p->link != LINK_OPEN) {
        return THORP_OK;
    }
    player_tend_saving(p);
    thorp_error cause;
    thorp_result result = work(p, elapsed, max_ticks, worked, &cause);
    if (result == THORP_OK && p->outbox.failed) {
        result = error_memory(&cause);
    }
    if (result == THORP_OK) {
        return THORP_OK;
    }
    player_end(p, result == THORP_ERROR_MEMORY ? THORP_REASON_MEMORY : THORP_REASON_TOWN,
               cause.message);
    return thorp_error_set(error, result, "%s", p->message);
}
