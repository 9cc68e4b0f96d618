#include "rooms/network.h"

#include "base/integer.h"

enum {
    REDIAL_TIME = 300,
    PATIENCE = 300000,
    PARCEL_SIZE = 8192,
    MOST_CALLS = 1000,
};

uint32_t network_random(network *n, uint32_t bound)
{
    n->random = hash_mix(n->random, 1);
    return bound ? (uint32_t)(n->random >> 32) % bound : 0;
}

static void append(thorp_bytes *to, const void *bytes, size_t size)
{
    to->data = realloc(to->data, to->size + size + 1);
    assert_non_null(to->data);
    memcpy(to->data + to->size, bytes, size);
    to->size += size;
    to->data[to->size] = '\0';
}

static void wake(void *context, void *peer)
{
    (void)context;
    if (peer) {
        assert_false(((seat *)peer)->woken);
        ((seat *)peer)->woken = true;
    }
}

static void log_line(void *context, void *peer, const char *line)
{
    network *n = context;
    size_t used = strlen(n->log);
    (void)peer;
    (void)snprintf(n->log + used, sizeof n->log - used, "%lld %s\n", (long long)n->now, line);
}

static thorp_result keep(void *context, const char *code, const void *bytes, size_t size,
                         thorp_error *error)
{
    network *n = context;
    if (n->disk_full) {
        *error = (thorp_error){THORP_ERROR_FILE, "The disk is full."};
        return error->code;
    }
    (void)snprintf(n->kept_code, sizeof n->kept_code, "%s", code);
    n->kept.size = 0;
    append(&n->kept, bytes, size);
    return THORP_OK;
}

static thorp_result fetch(void *context, const char *code, thorp_bytes *out, thorp_error *error)
{
    const network *n = context;
    (void)error;
    if (strcmp(code, n->kept_code) != 0) {
        return THORP_ERROR_NOT_FOUND;
    }
    append(out, n->kept.data, n->kept.size);
    return THORP_OK;
}

network *network_open(uint64_t seed)
{
    network *n = calloc(1, sizeof *n);
    assert_non_null(n);
    n->random = seed;
    n->rules = burrow_rules(NULL, NULL);
    thorp_rooms_def_init(&n->def, sizeof n->def);
    n->def.context = n;
    n->def.wake = wake;
    n->def.log = log_line;
    n->def.rules_maker = burrow_maker();
    return n;
}

void network_keep(network *n)
{
    n->def.keep = keep;
    n->def.fetch = fetch;
}

static void *start_job(void *context, void (*run)(void *job), void *job)
{
    network *n = context;
    late_job *started = late_jobs_start(&n->jobs, run, job);
    assert_non_null(started);
    started->is_stuck = n->next_job_sticks;
    n->next_job_sticks = false;
    return started;
}

void network_lend_threads(network *n)
{
    n->def.start_job = start_job;
    n->def.finish_job = late_jobs_finish;
}

void network_free_stuck_jobs(network *n)
{
    for (int i = 0; i < LATE_JOBS; i++) {
        n->jobs.places[i].is_stuck = false;
    }
}

void network_start(network *n)
{
    for (size_t i = 0; i < sizeof n->def.secret; i++) {
        n->def.secret[i] = (uint8_t)network_random(n, 256);
    }
    assert_int_equal(thorp_rooms_create(&n->def, &n->rooms, NULL), THORP_OK);
}

void network_crash(network *n)
{
    thorp_rooms_destroy(n->rooms);
    for (seat *s = n->seats; s < n->seats + n->seat_count; s++) {
        s->connection = NULL;
        seat_cut(s);
    }
    network_start(n);
}

void network_close(network *n)
{
    for (seat *s = n->seats; s < n->seats + n->seat_count; s++) {
        seat_stop(s);
        thorp_bytes_free(&s->recording);
    }
    thorp_rooms_destroy(n->rooms);
    thorp_rules_destroy(n->rules);
    thorp_bytes_free(&n->kept);
    free(n);
}

thorp_rooms_counters network_counters(const network *n)
{
    thorp_rooms_counters counters;
    thorp_rooms_describe(n->rooms, &counters, sizeof counters);
    return counters;
}

static void post(seat *s, lane *way, const uint8_t *bytes, size_t size)
{
    parcel *p = malloc(sizeof *p + size);
    assert_non_null(p);
    int64_t delay = s->latency + network_random(s->network, (uint32_t)s->jitter + 1);
    *p = (parcel){.due = s->network->now + delay, .size = size};
    memcpy(p->bytes, bytes, size);
    *(way->first ? &way->last->next : &way->first) = p;
    way->last = p;
}

// The caller frees it.
static parcel *take(lane *way, int64_t now)
{
    parcel *p = way->first && way->first->due <= now ? way->first : NULL;
    way->first = p ? p->next : way->first;
    return p;
}

// Often a few bytes only, so that messages arrive in pieces.
static size_t draw_size(network *n)
{
    return 1 + network_random(n, network_random(n, 4) ? PARCEL_SIZE : 8);
}

// The server is asked only after a wake, so a missing wake shows as a hang.
static void serve(seat *s)
{
    network *n = s->network;
    uint8_t bytes[PARCEL_SIZE];
    for (parcel *p; (p = take(&s->up, n->now)) != NULL; free(p)) {
        thorp_connection_receive(s->connection, p->bytes, p->size, n->now);
    }
    bool reads = !s->deaf && n->now >= s->frozen_until;
    for (int64_t left = s->bytes_per_step; reads && s->woken && left > 0;) {
        size_t size = thorp_connection_output(s->connection, bytes, draw_size(n));
        s->woken = thorp_connection_has_output(s->connection);
        post(s, &s->down, bytes, size);
        left -= (int64_t)size;
    }
}

static void hear_events(seat *s)
{
    for (thorp_event event; thorp_session_event(s->session, &event, sizeof event);) {
        s->refusals_heard += strcmp(event.type, "refused") == 0;
        if (strcmp(event.type, "command") == 0 && event.player) {
            s->commands_heard++;
            s->last_command = event;
        }
    }
}

static void play(seat *s)
{
    network *n = s->network;
    for (parcel *p; (p = take(&s->down, n->now)) != NULL; free(p)) {
        thorp_session_receive(s->session, p->bytes, p->size);
    }
    int64_t left = s->ticks_per_step;
    bool worked = true;
    for (int call = 0; worked && left > 0 && call < MOST_CALLS; call++) {
        int64_t before = seat_tick(s);
        int replacements = s->replacements;
        (void)thorp_session_advance(s->session, n->now, left, &worked, NULL);
        left -= replacements == s->replacements ? seat_tick(s) - before : 0;
        hear_events(s);
    }
    uint8_t bytes[PARCEL_SIZE];
    for (left = s->bytes_per_step;
         s->connection && left > 0 && thorp_session_has_output(s->session);) {
        size_t size = thorp_session_output(s->session, bytes, draw_size(n));
        post(s, &s->up, bytes, size);
        left -= (int64_t)size;
    }
    int32_t state = seat_status(s).state;
    if (s->connection && state >= THORP_SESSION_DROPPED) {
        seat_cut(s);
    } else if (state == THORP_SESSION_DROPPED && s->redials && n->now >= s->redial_at) {
        seat_connect(s);
    }
}

void network_run(network *n, int64_t milliseconds)
{
    for (int64_t end = n->now + milliseconds; n->now < end;) {
        n->now += NETWORK_STEP;
        late_jobs_run(&n->jobs);
        for (int call = 0; call < MOST_CALLS && thorp_rooms_update(n->rooms, n->now) == 0; call++) {
        }
        for (seat *s = n->seats; s < n->seats + n->seat_count; s++) {
            if (s->connection) {
                serve(s);
            }
            if (s->session && n->now >= s->frozen_until) {
                play(s);
            }
        }
    }
}

void network_await(network *n, seat *s, int32_t state)
{
    for (int64_t end = n->now + PATIENCE; seat_status(s).state != state;) {
        if (n->now > end || seat_status(s).state == THORP_SESSION_ENDED) {
            fail_msg("seat %d is in state %d at tick %lld, not %d: %s\n%s", (int)(s - n->seats),
                     seat_status(s).state, (long long)seat_tick(s), state, seat_status(s).message,
                     n->log);
        }
        network_run(n, NETWORK_STEP);
    }
}

static bool is_in_play(const seat *s)
{
    return s->session && seat_status(s).state < THORP_SESSION_DROPPED;
}

void network_agree(network *n)
{
    const seat *first = n->seats;
    while (!is_in_play(first)) {
        first++;
    }
    assert_int_equal(thorp_session_set_speed(first->session, 1, true, NULL), THORP_OK);
    network_run(n, 3000);
    for (seat *s = n->seats; s < n->seats + n->seat_count; s++) {
        if (is_in_play(s) && strcmp(s->room.code, first->room.code) == 0) {
            assert_int_equal(seat_tick(s), seat_tick(first));
            assert_int_equal(seat_digest(s), seat_digest(first));
        }
    }
}

static void count_replacement(void *context, const thorp_world *world)
{
    seat *s = context;
    assert_ptr_equal(world, thorp_session_world(s->session));
    s->replacements++;
    s->setback = seat_status(s).setback;
}

static void read_bundle(void *context, int64_t tick, const thorp_bytes *mine,
                        const thorp_bytes *agreed)
{
    seat *s = context;
    thorp_bytes lines;
    assert_int_equal(tick, seat_tick(s));
    assert_int_equal(
        thorp_save_diff(NULL, mine->data, mine->size, agreed->data, agreed->size, 3, &lines, NULL),
        THORP_OK);
    (void)snprintf(s->difference, sizeof s->difference, "%s", lines.data ? lines.data : "");
    thorp_bytes_free(&lines);
    s->bundles++;
}

seat *network_guest(network *n)
{
    assert_true(n->seat_count < NETWORK_SEATS);
    seat *s = &n->seats[n->seat_count++];
    *s = (seat){.network = n, .latency = 10, .ticks_per_step = 1000, .bytes_per_step = 1 << 16};
    thorp_world_def_init(&s->world_def, sizeof s->world_def);
    s->world_def.rules = n->rules;
    s->def = (thorp_session_def){
        .size = sizeof s->def, .context = s, .world_replaced = count_replacement};
    s->room = (thorp_room_def){.size = sizeof s->room,
                               .code = "burrow-of-mice",
                               .token = {(uint8_t)n->seat_count},
                               .world_def = &s->world_def,
                               .rules_maker = burrow_maker(),
                               .desync = read_bundle};
    return s;
}

seat *network_host(network *n)
{
    seat *s = network_guest(n);
    s->def.world = burrow_world(n->rules);
    return s;
}

seat *seat_start(seat *s)
{
    thorp_error error;
    if (thorp_session_create_in_room(&s->def, &s->room, &s->session, &error) != THORP_OK) {
        fail_msg("%s", error.message);
    }
    seat_connect(s);
    return s;
}

seat *seat_play(seat *s)
{
    network_await(s->network, seat_start(s), THORP_SESSION_PLAYING);
    return s;
}

void seat_connect(seat *s)
{
    network *n = s->network;
    if (!n->rooms) {
        network_start(n);
    }
    s->woken = false;
    s->connection = thorp_rooms_connect(n->rooms, s->room.code, s, n->now);
    thorp_session_connected(s->session);
}

void seat_cut(seat *s)
{
    for (parcel *p; (p = take(&s->up, INT64_MAX)) || (p = take(&s->down, INT64_MAX));) {
        free(p);
    }
    thorp_connection_close(s->connection);
    thorp_session_disconnected(s->session, NULL);
    s->connection = NULL;
    s->redial_at = s->network->now + REDIAL_TIME;
}

void seat_stop(seat *s)
{
    seat_cut(s);
    thorp_session_destroy(s->session);
    thorp_world_destroy(s->def.world);
    s->session = NULL;
    s->def.world = NULL;
}

void seat_corrupt(seat *s, const char *command)
{
    thorp_world *world = (thorp_world *)thorp_session_world(s->session);
    assert_int_equal(thorp_world_command(world, command, NULL, NULL), THORP_OK);
}

thorp_session_status seat_status(const seat *s)
{
    thorp_session_status status;
    thorp_session_describe(s->session, &status, sizeof status);
    return status;
}

int64_t seat_tick(const seat *s)
{
    return thorp_world_tick(thorp_session_world(s->session));
}

uint64_t seat_digest(const seat *s)
{
    return thorp_world_digest(thorp_session_world(s->session));
}

bool seat_record(void *context, const void *bytes, size_t size)
{
    append(&((seat *)context)->recording, bytes, size);
    return true;
}
