// Keeping: when a room is written, and who hears how that went. A room has one write under way at
// most, so its writes cannot overtake each other.
#include "rooms/state.h"

static void write_kept(room *r)
{
    const thorp_rooms_def *def = &r->rooms->def;
    keeper *k = &r->keeper;
    k->why = (thorp_error){THORP_ERROR_FILE, "No reason was given."};
    k->result = k->bytes.failed
                    ? error_memory(&k->why)
                    : def->keep(def->context, r->code, k->bytes.data, k->bytes.size, &k->why);
}

// `failure` is NULL after a success.
static void tell(room *r, const char *failure)
{
    if (r->keeper.failed == (failure != NULL)) {
        return;
    }
    r->keeper.failed = failure != NULL;
    r->roster_edition++;
    if (failure) {
        rooms_log(r->rooms, r, NULL, "cannot be kept: %s", failure);
    } else {
        rooms_log(r->rooms, r, NULL, "is kept again");
    }
}

static bool collect(room *r, bool waits)
{
    keeper *k = &r->keeper;
    if (!job_collect(&k->job, waits)) {
        return false;
    }
    bool failed = k->result != THORP_OK;
    buffer_free(&k->bytes);
    r->changed |= failed;
    ++*(failed ? &r->rooms->counters.failed_keeps : &r->rooms->counters.keeps);
    tell(r, failed ? k->why.message : NULL);
    return true;
}

static bool is_due(const room *r)
{
    const keeper *k = &r->keeper;
    bool is_urgent = k->tries == 0 || (room_players(r) == 0 && !k->failed);
    return k->hastened ||
           (!r->closed && (is_urgent || room_now(r) - k->tried_at >= r->rooms->def.keep_ms));
}

static void start_if_due(room *r)
{
    const thorp_rooms_def *def = &r->rooms->def;
    keeper *k = &r->keeper;
    if (k->job.running || !is_due(r)) {
        return;
    }
    k->hastened = false;
    // A town that the server cannot load is not worth keeping.
    bool sound = r->trusted && !r->log.failed && (r->simulated || !def->simulate);
    if (def->keep && !r->rooms->abandoned && r->changed && sound) {
        r->changed = false;
        k->tries++;
        k->tried_at = room_now(r);
        kept_write(&k->bytes, r);
        job_start(&k->job, r, write_kept);
    }
}

bool keep_is_awaited(const room *r)
{
    return r->keeper.job.running && room_now(r) - r->keeper.tried_at < r->rooms->def.idle_ms;
}

bool keep_review(room *r)
{
    bool ended = collect(r, false);
    start_if_due(r);
    ended |= collect(r, false);
    if (r->keeper.job.running && !keep_is_awaited(r)) {
        tell(r, "The storage does not answer.");
    }
    return ended;
}

void keep_soon(room *r)
{
    r->keeper.hastened = true;
    (void)keep_review(r);
}

void keep_finish(room *r)
{
    while (collect(r, true)) {
        start_if_due(r);
    }
}

int32_t keep_state(const room *r)
{
    if (!r->rooms->def.keep) {
        return THORP_KEEPING_NONE;
    }
    return r->keeper.failed ? THORP_KEEPING_FAILS : THORP_KEEPING_WORKS;
}
