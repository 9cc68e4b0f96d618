// The server's own player: an ordinary session, joined to its room in memory. It gives no commands,
// its digest decides every check, and it is the one asked for the town. All that costs time,
// loading, ticks, digests and saving, is done in a job, between which its bytes are carried.
#include "rooms/state.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum {
    TICKS_PER_CALL = 10,
    CALLS_PER_JOB = 20,
    CARRIED_SIZE = 4096,
};

// Before each of the simulator's blocks.
typedef union block_head {
    size_t size;
    max_align_t alignment;
} block_head;

// A town that is running may pass the limit while it has no more than an equal share, so that it is
// the greedy one that is stopped.
static bool may_grow(const room *r, int64_t growth)
{
    const thorp_rooms *all = r->rooms;
    return r->simulator.bytes + growth <= r->simulator.share ||
           all->other_bytes + all->simulated_bytes + growth <= all->def.max_held_bytes;
}

// A small save can unfold into a vast world, so the world's memory counts as held.
static void *resize_counted(void *context, void *block, size_t size)
{
    room *r = context;
    block_head *head = block ? (block_head *)block - 1 : NULL;
    if (size > SIZE_MAX / 4) {
        return NULL;
    }
    int64_t growth = (int64_t)size - (head ? (int64_t)head->size : 0);
    if (growth > 0 && !may_grow(r, growth)) {
        r->simulator.starved = true;
        return NULL;
    }
    head = session_resize(&r->rooms->def.allocator, head, size ? sizeof *head + size : 0);
    if (head || size == 0) {
        r->simulator.bytes += growth;
        r->rooms->simulated_bytes += growth;
    }
    if (!head) {
        return NULL;
    }
    head->size = size;
    return head + 1;
}

void simulator_start(room *r)
{
    const thorp_rooms_def *def = &r->rooms->def;
    simulator *s = &r->simulator;
    if (!def->simulate || s->connection) {
        return;
    }
    thorp_session_def session = {.size = sizeof session, .allocator = {resize_counted, r}};
    thorp_world_def world = {
        .size = sizeof world, .allocator = session.allocator, .tasks = def->tasks};
    thorp_room_def seat = {.size = sizeof seat,
                           .code = r->code,
                           .world_def = &world,
                           .take_content = 1,
                           .rules_maker = def->rules_maker};
    memset(seat.token, 1, sizeof seat.token); // it is known by its connection
    s->connection = connection_new(r->rooms);
    if (s->connection &&
        thorp_session_create_in_room(&session, &seat, &s->session, NULL) == THORP_OK) {
        s->connection->inner = true;
        thorp_session_connected(s->session);
    } else {
        r->log.failed = true;
    }
}

static void carry(room *r)
{
    simulator *s = &r->simulator;
    uint8_t bytes[CARRIED_SIZE];
    for (bool moved = true; moved && !r->closed;) {
        size_t size = thorp_session_output(s->session, bytes, sizeof bytes);
        moved = size > 0;
        if (moved) {
            thorp_connection_receive(s->connection, bytes, size, r->rooms->clock.given);
        }
        size = thorp_connection_output(s->connection, bytes, sizeof bytes);
        if (size > 0) {
            moved = s->has_work = true;
            thorp_session_receive(s->session, bytes, size);
        }
    }
}

static void advance(room *r)
{
    simulator *s = &r->simulator;
    for (int i = 0; i < CALLS_PER_JOB && s->has_work && !r->closed; i++) {
        (void)thorp_session_advance(s->session, s->now, TICKS_PER_CALL, &s->has_work, NULL);
    }
}

static void hear_session(room *r)
{
    const simulator *s = &r->simulator;
    r->simulated = thorp_session_world(s->session) != NULL;
    carry(r);
    thorp_session_status status;
    thorp_session_describe(s->session, &status, sizeof status);
    if (status.reason && s->starved) {
        room_close(r, THORP_REASON_FULL, "The server has no room to run the town.");
    } else if (status.reason) {
        char why[SENTENCE_SIZE];
        (void)snprintf(why, sizeof why, "The server cannot run the town. %s", status.message);
        room_close(r, THORP_REASON_TOWN, why);
    }
}

bool simulator_run(room *r)
{
    const thorp_rooms *all = r->rooms;
    simulator *s = &r->simulator;
    (void)job_collect(&s->job, false);
    if (s->job.running || !s->session) {
        return false;
    }
    hear_session(r);
    if (r->closed || !s->has_work) {
        return false;
    }
    s->now = room_now(r);
    s->share = r->simulated ? all->def.max_held_bytes / larger(all->counters.rooms, 1) : 0;
    job_start(&s->job, r, advance);
    if (!job_collect(&s->job, false)) {
        return false;
    }
    hear_session(r);
    return s->has_work && !r->closed;
}
