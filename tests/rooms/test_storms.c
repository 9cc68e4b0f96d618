// Seeded storms: two to eight players on bad links stall, drop, come late, restart, lose their host
// and corrupt their towns. All who stay must end with one digest, and with every command in it.
// In every fifth the server crashes, which may cost guests a command but never the owner.
// THORP_STORM_SEEDS=A..B chooses the seeds.
#include "rooms/network.h"

enum {
    USUAL_SEEDS = 40,
    MOST_PLAYERS = 8,
    STORM_TIME = 60000,
    BEAT = 100,
    MOST_CORRUPTIONS = 5, // a sixth could have a player sent away
    // Commands stop this long before the room's end, so that each has time to arrive.
    CALM_TICKS = 36000,
};

typedef enum mishap {
    STALL,
    LONG_STALL,
    DROP,
    RESTART,
    CORRUPTION,
    LATE_JOIN,
    HOST_LOSS,
    SPEED_CHANGE,
    MISHAPS,
} mishap;

typedef struct storm {
    network *network;
    int players, corruptions;
    bool has_crashes; // of the server, instead of the host's program
    uint32_t given[MOST_PLAYERS];
    // Its program died, perhaps with commands that had not reached the server.
    bool silenced[MOST_PLAYERS];
    int64_t last_tick;
} storm;

static int64_t mishaps[MISHAPS], commands, desyncs, stalls, crashes;

static void add_player(storm *st, seat *s)
{
    network *n = st->network;
    s->latency = (int32_t)network_random(n, 200);
    s->jitter = (int32_t)network_random(n, 150);
    s->ticks_per_step = 5 + (int32_t)network_random(n, 200);
    s->bytes_per_step = 50 + (int32_t)network_random(n, 5000);
    s->redials = true;
    seat_start(s);
}

static int count_alive(const network *n)
{
    int alive = 0;
    for (int i = 0; i < n->seat_count; i++) {
        alive += n->seats[i].session != NULL;
    }
    return alive;
}

static bool strike(storm *st, seat *s, mishap what)
{
    network *n = st->network;
    char command[128];
    if (st->has_crashes && (what == HOST_LOSS || (what == RESTART && s == n->seats))) {
        network_crash(n);
        crashes++;
        return false;
    }
    switch (what) {
    case STALL:
    case LONG_STALL:
        s->frozen_until = n->now + network_random(n, what == STALL ? 6000 : 45000);
        return true;
    case DROP:
        seat_cut(s);
        s->redial_at += network_random(n, 8000);
        return true;
    case RESTART:
        st->silenced[s - n->seats] = true;
        seat_stop(s);
        seat_start(s);
        return true;
    case CORRUPTION:
        if (++st->corruptions > MOST_CORRUPTIONS) {
            return false;
        }
        (void)snprintf(command, sizeof command,
                       "{\"do\":\"add_stock\",\"at\":[2,2],\"stock\":{\"cheese\":%u}}",
                       1 + network_random(n, 99));
        seat_corrupt(s, command);
        return true;
    case LATE_JOIN:
        if (n->seat_count < st->players) {
            add_player(st, network_guest(n));
            return true;
        }
        return false;
    case HOST_LOSS:
        if (!n->seats[0].session || count_alive(n) < 3) {
            return false;
        }
        st->silenced[0] = true;
        seat_stop(&n->seats[0]);
        return true;
    default:
        return !thorp_session_set_speed(s->session, 1 + (int32_t)network_random(n, 5),
                                        network_random(n, 4) == 0, NULL);
    }
}

static void beat(storm *st)
{
    network *n = st->network;
    uint8_t index = (uint8_t)network_random(n, (uint32_t)n->seat_count);
    seat *s = &n->seats[index];
    if (!thorp_session_world(s->session) || n->now < s->frozen_until) {
        return;
    }
    if (!st->silenced[index] && burrow_note(s->session, index, st->given[index] + 1) == THORP_OK) {
        st->given[index]++;
    }
    if (network_random(n, 20) == 0) {
        mishap what = (mishap)network_random(n, MISHAPS);
        // A host that dies before its town has arrived leaves no room to test.
        bool opened = network_counters(n).towns_received > 0;
        mishaps[what] += opened && strike(st, s, what);
    }
}

static bool is_calm(const network *n)
{
    for (const seat *s = n->seats; s < n->seats + n->seat_count; s++) {
        if (s->session && (n->now < s->frozen_until || seat_status(s).state)) {
            return false;
        }
    }
    return true;
}

// Once everyone is back, the room races to its end.
static void ride_out(storm *st)
{
    network *n = st->network;
    for (int64_t end = n->now + 300000; !is_calm(n); network_run(n, BEAT)) {
        if (n->now > end) {
            fail_msg("the storm does not pass:\n%s", n->log);
        }
    }
    network_run(n, 2000);
    seat *first = n->seats[0].session ? &n->seats[0] : &n->seats[1];
    assert_int_equal(thorp_session_set_speed(first->session, THORP_SPEED_MAX, false, NULL),
                     THORP_OK);
    for (seat *s = n->seats; s < n->seats + n->seat_count; s++) {
        s->ticks_per_step = 1000;
    }
    for (seat *s = n->seats; s < n->seats + n->seat_count; s++) {
        if (s->session) {
            network_await(n, s, THORP_SESSION_FINISHED);
            assert_int_equal(seat_tick(s), st->last_tick);
            assert_int_equal(seat_digest(s), seat_digest(first));
        }
    }
}

static void count_commands(const storm *st)
{
    const network *n = st->network;
    burrow_notes notes = burrow_read_notes(thorp_session_world(n->seats[1].session));
    int64_t run = 0;
    for (int i = 0; i < n->seat_count; i++) {
        assert_true(st->silenced[i] ? notes.last[i] <= st->given[i]
                                    : notes.last[i] == st->given[i]);
        run += notes.last[i];
    }
    assert_int_equal(notes.out_of_order, 0);
    assert_int_equal(run, network_counters(n).commands);
    commands += run;
}

static void weather(uint64_t seed, bool has_crashes)
{
    network *n = network_open(seed);
    storm st = {.network = n,
                .players = 2 + (int)network_random(n, MOST_PLAYERS - 1),
                .has_crashes = has_crashes};
    n->def.simulate = network_random(n, 3) == 0;
    if (network_random(n, 2)) {
        network_keep(n);
    }
    if (seed % 2) {
        network_lend_threads(n);
    }
    seat *host = network_host(n);
    host->room.ticks = st.last_tick = STORM_TIME / 1000 * THORP_TICKS_PER_SECOND * 5 + CALM_TICKS;
    add_player(&st, host);
    for (uint32_t early = 1 + network_random(n, (uint32_t)st.players - 1); early > 0; early--) {
        add_player(&st, network_guest(n));
    }
    for (; n->now < STORM_TIME; network_run(n, BEAT)) {
        beat(&st);
    }
    ride_out(&st);
    if (has_crashes) {
        assert_int_equal(burrow_read_notes(thorp_session_world(host->session)).last[0],
                         st.given[0]);
    } else {
        count_commands(&st);
    }
    desyncs += network_counters(n).desyncs;
    stalls += network_counters(n).stalls;
    network_close(n);
}

static uint64_t seed_in_play;

TEST(every_storm_ends_in_one_town_with_every_accepted_command)
{
    const char *range = getenv("THORP_STORM_SEEDS");
    char *rest = NULL;
    uint64_t first = range ? strtoull(range, &rest, 10) : 1;
    uint64_t last = !range  ? USUAL_SEEDS
                    : *rest ? strtoull(rest + strspn(rest, "."), NULL, 10)
                            : first;
    for (seed_in_play = first; seed_in_play <= last; seed_in_play++) {
        weather(seed_in_play, seed_in_play % 5 == 0);
    }
    seed_in_play = 0;
    print_message("%llu storms, %lld commands: %lld stalls (%lld noticed), %lld drops, %lld "
                  "restarts, %lld late joins, %lld lost hosts, %lld crashes, %lld corruptions, "
                  "%lld reloads\n",
                  (unsigned long long)last - first + 1, (long long)commands,
                  (long long)mishaps[STALL] + mishaps[LONG_STALL], (long long)stalls,
                  (long long)mishaps[DROP], (long long)mishaps[RESTART],
                  (long long)mishaps[LATE_JOIN], (long long)mishaps[HOST_LOSS], (long long)crashes,
                  (long long)mishaps[CORRUPTION], (long long)desyncs);
    for (int i = 0; i < MISHAPS && last - first + 1 >= USUAL_SEEDS; i++) {
        assert_true(mishaps[i] > 0 && crashes > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_storm_ends_in_one_town_with_every_accepted_command),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    if (seed_in_play) {
        print_error("Repeat it with THORP_STORM_SEEDS=%llu.\n", (unsigned long long)seed_in_play);
    }
    return failed;
}
