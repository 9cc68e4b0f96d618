// The server's own player: an ordinary session, joined to its room in memory. It gives no commands,
// its digest decides every check, and it is the one asked for the town.
#include "rooms/state.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum {
    TICKS_PER_CALL = 50,
    CALLS_PER_UPDATE = 4,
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
    int64_t share = all->def.max_held_bytes / larger(all->counters.rooms, 1);
    return (r->simulated && r->simulator_bytes + growth <= share) ||
           rooms_held_bytes(all) + growth <= all->def.max_held_bytes;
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
        r->simulator_starved = true;
        return NULL;
    }
    head = session_resize(&r->rooms->def.allocator, head, size ? sizeof *head + size : 0);
    if (head || size == 0) {
        r->simulator_bytes += growth;
        r->rooms->counters.held_bytes += growth;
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
    if (!def->simulate || r->simulator_connection) {
        return;
    }
    thorp_session_def session = {.size = sizeof session, .allocator = {resize_counted, r}};
    thorp_room_def seat = {
        .size = sizeof seat, .code = r->code, .take_content = 1, .rules_maker = def->rules_maker};
    memset(seat.token, 1, sizeof seat.token); // it is known by its connection
    r->simulator_connection = connection_new(r->rooms);
    if (r->simulator_connection &&
        thorp_session_create_in_room(&session, &seat, &r->simulator, NULL) == THORP_OK) {
        r->simulator_connection->inner = true;
        thorp_session_connected(r->simulator);
    } else {
        r->log.failed = true;
    }
}

static void carry(room *r)
{
    thorp_connection *c = r->simulator_connection;
    uint8_t bytes[CARRIED_SIZE];
    for (bool moved = true; moved && !r->closed;) {
        size_t size = thorp_session_output(r->simulator, bytes, sizeof bytes);
        moved = size > 0;
        if (moved) {
            thorp_connection_receive(c, bytes, size, r->rooms->clock.given);
        }
        size = thorp_connection_output(c, bytes, sizeof bytes);
        moved |= size > 0;
        if (size > 0) {
            thorp_session_receive(r->simulator, bytes, size);
        }
    }
}

bool simulator_run(room *r)
{
    if (r->closed || !r->simulator) {
        return false;
    }
    bool worked = true;
    carry(r);
    for (int i = 0; i < CALLS_PER_UPDATE && worked && !r->closed; i++) {
        (void)thorp_session_advance(r->simulator, room_now(r), TICKS_PER_CALL, &worked, NULL);
        r->simulated = thorp_session_world(r->simulator) != NULL;
        carry(r);
    }
    thorp_session_status status;
    thorp_session_describe(r->simulator, &status, sizeof status);
    if (status.reason && r->simulator_starved) {
        room_close(r, THORP_REASON_FULL, "The server has no room to run the town.");
    } else if (status.reason) {
        char why[SENTENCE_SIZE];
        (void)snprintf(why, sizeof why, "The server cannot run the town. %s", status.message);
        room_close(r, THORP_REASON_TOWN, why);
    }
    return worked && !r->closed;
}
