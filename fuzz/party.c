#include "party.h"

#include "rooms/burrow.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 200,
    MOST_CALLS = 4,
    TICKS_PER_CALL = 200,
    LONGEST_FRAMED = 127,
};

static const thorp_rules *burrow(void)
{
    static thorp_rules *rules;
    rules = rules ? rules : burrow_rules(NULL, NULL);
    return rules;
}

static void copy_bytes(thorp_bytes *to, const void *bytes, size_t size)
{
    thorp_bytes_free(to);
    *to = (thorp_bytes){.data = calloc(size + 1, 1), .size = size};
    if (!to->data) {
        abort();
    }
    memcpy(to->data, bytes, size);
}

static thorp_result keep(void *context, const char *code, const void *bytes, size_t size,
                         thorp_error *error)
{
    insist(thorp_room_code_check(code, error) == THORP_OK, "only a good code is kept");
    party *p = context;
    if (p->disk_full) {
        return THORP_ERROR_FILE;
    }
    copy_bytes(&p->kept, bytes, size);
    return THORP_OK;
}

static void *start_job(void *context, void (*run)(void *job), void *job)
{
    return late_jobs_start(&((party *)context)->jobs, run, job);
}

static thorp_result fetch(void *context, const char *code, thorp_bytes *out, thorp_error *error)
{
    const party *p = context;
    insist(thorp_room_code_check(code, error) == THORP_OK, "only a good code is fetched");
    if (!p->kept.data) {
        return THORP_ERROR_NOT_FOUND;
    }
    copy_bytes(out, p->kept.data, p->kept.size);
    return THORP_OK;
}

static void insist_printable(const char *text)
{
    for (; *text; text++) {
        insist((unsigned char)*text >= ' ' && *text != '\x7f', "text is printable");
    }
}

static void check_line(void *context, void *peer, const char *line)
{
    (void)context, (void)peer;
    insist_printable(line);
}

void party_redial(party *p, int who)
{
    thorp_connection_close(p->connections[who]);
    thorp_session_disconnected(p->sessions[who], NULL);
    p->connections[who] = thorp_rooms_connect(p->rooms, NULL, NULL, p->now);
    thorp_session_connected(p->sessions[who]);
}

static void look_at_player(const party *p, int who)
{
    thorp_session_status status;
    thorp_player listed;
    thorp_session_describe(p->sessions[who], &status, sizeof status);
    insist_printable(status.message);
    for (int32_t i = 0; thorp_session_player(p->sessions[who], i, &listed, sizeof listed); i++) {
        insist_printable(listed.name);
    }
    // Another may spoil the town, but cannot make either end of this link break the protocol.
    bool blamed =
        status.reason == THORP_REASON_MALFORMED || status.reason == THORP_REASON_OUT_OF_TURN;
    insist(who != PARTY_HONEST || !blamed || p->tampered, "an honest player is never at fault");
}

static void carry(party *p, int who)
{
    uint8_t bytes[4096];
    thorp_session *session = p->sessions[who];
    for (size_t size; (size = thorp_connection_output(p->connections[who], bytes, sizeof bytes));) {
        thorp_session_receive(session, bytes, size);
    }
    bool worked = true;
    for (int i = 0; i < MOST_CALLS && worked; i++) {
        (void)succeeded(thorp_session_advance(session, p->now, TICKS_PER_CALL, &worked, &failure));
    }
    for (size_t size; (size = thorp_session_output(session, bytes, sizeof bytes));) {
        thorp_connection_receive(p->connections[who], bytes, size, p->now);
    }
    look_at_player(p, who);
}

// The player `absent`, if there is one, misses it.
static void pass(party *p, int64_t milliseconds, int absent)
{
    p->now += milliseconds;
    late_jobs_run(&p->jobs);
    (void)thorp_rooms_update(p->rooms, p->now);
    for (int who = 0; who < PARTY_SIZE; who++) {
        if (who != absent) {
            carry(p, who);
        }
    }
    for (uint8_t bytes[4096]; thorp_connection_output(p->stranger, bytes, sizeof bytes);) {
    }
}

static void start_server(party *p)
{
    p->def.secret[1]++;
    insist(succeeded(thorp_rooms_create(&p->def, &p->rooms, &failure)), "rooms are made");
}

static void crash(party *p)
{
    thorp_rooms_destroy(p->rooms);
    p->stranger = NULL;
    memset(p->connections, 0, sizeof p->connections);
    start_server(p);
    for (int who = 0; who < PARTY_SIZE; who++) {
        party_redial(p, who);
    }
}

static void gather(party *p, unsigned options)
{
    thorp_rooms_def rooms = {sizeof rooms, limited_allocator(), {1}, p, .log = check_line};
    rooms.keep = options & 1U ? keep : NULL;
    rooms.fetch = options & 1U ? fetch : NULL;
    rooms.simulate = (options & 2U) != 0;
    rooms.rules_maker = burrow_maker();
    rooms.stall_ms = rooms.check_ms = rooms.keep_ms = rooms.linger_ms = 1000;
    rooms.start_job = options & 16U ? start_job : NULL;
    rooms.finish_job = options & 16U ? late_jobs_finish : NULL;
    p->def = rooms;
    start_server(p);
    thorp_world_def world = def_under(burrow());
    p->first_world = burrow_world(burrow());
    for (int who = 0; who < PARTY_SIZE; who++) {
        thorp_session_def def = {sizeof def, who == PARTY_OWNER ? p->first_world : NULL,
                                 .speed = options & 4U ? THORP_SPEED_UNPACED : 1};
        thorp_room_def room = {sizeof room, "a", .token = {(uint8_t)(who + 1)}, .world_def = &world,
                               .ticks = options & 8U ? 900 : 0};
        insist(succeeded(thorp_session_create_in_room(&def, &room, &p->sessions[who], &failure)),
               "a player is made");
        party_redial(p, who);
    }
}

static void act(party *p, deed what, int target)
{
    int who = target % PARTY_SIZE;
    thorp_world *world = (thorp_world *)thorp_session_world(p->sessions[who]);
    if (what == PASS_A_TURN || what == PASS_SECONDS) {
        pass(p, what == PASS_A_TURN ? 50 : 1000, target);
    } else if (what == REDIAL) {
        party_redial(p, who);
    } else if (what == GIVE) {
        (void)burrow_note(p->sessions[who], 0, ++p->notes);
    } else if (what == CRASH) {
        crash(p);
    } else if (what == REMOVE) {
        (void)thorp_session_remove_player(p->sessions[PARTY_OWNER], target + 1, NULL);
    } else if (what == LEAVE) {
        thorp_session_leave(p->sessions[who]);
    } else if (what == SWITCH_DISK) {
        p->disk_full = !p->disk_full;
    } else if (world) {
        (void)thorp_world_set_chunk(world, "odd", &p->now, sizeof p->now, NULL);
    }
}

void party_play(const uint8_t *script, size_t size, party_slip slip)
{
    party p = {0};
    gather(&p, size ? script[0] : 0);
    size_t at = 1;
    for (int step = 0; step < MOST_STEPS && at < size; step++) {
        int target = script[at] % PARTY_TARGETS;
        deed what = (deed)(script[at++] / PARTY_TARGETS % DEEDS);
        if (what > SLIP_BYTES) {
            act(&p, what, target);
        } else if (at < size) {
            uint8_t bytes[LONGEST_FRAMED + 1];
            size_t length = script[at++] % sizeof bytes;
            length = length < size - at ? length : size - at;
            bytes[0] = (uint8_t)length;
            memcpy(bytes + 1, script + at, length);
            at += length;
            slip(&p, target, bytes + (what == SLIP_BYTES), length + (what == SLIP_MESSAGE));
        }
    }
    for (int turn = 0; turn < 3; turn++) {
        pass(&p, 50, PARTY_SIZE);
    }
    thorp_rooms_stop(p.rooms);
    (void)thorp_rooms_update(p.rooms, p.now);
    thorp_rooms_counters left;
    thorp_rooms_describe(p.rooms, &left, sizeof left);
    insist(left.rooms == 0 && left.players == 0 && left.held_bytes == 0, "the counters balance");
    thorp_rooms_destroy(p.rooms);
    for (int who = 0; who < PARTY_SIZE; who++) {
        thorp_session_destroy(p.sessions[who]);
    }
    thorp_world_destroy(p.first_world);
    thorp_bytes_free(&p.kept);
}
