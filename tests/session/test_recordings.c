// A recording plays back bit for bit, seeks, and survives a crash.
#include "base/text.h"
#include "save/small_town.h"
#include "session/entry.h"

enum {
    LAST_TICK = 3000,
    STEP = 100,
    DIGEST_INTERVAL = 200,
    KEYFRAME_INTERVAL = 1000,
};

typedef struct tape {
    heap heap;
    text bytes;
    size_t room;
    size_t opening;                         // the bytes up to the end of the first keyframe
    uint64_t digests[LAST_TICK / STEP + 1]; // before each tick's commands
    uint64_t last_digest;
} tape;

static bool append(void *context, const void *bytes, size_t size)
{
    tape *t = context;
    size_t fits = t->room - t->bytes.length < size ? t->room - t->bytes.length : size;
    text_append(&t->bytes, bytes, fits);
    return fits == size;
}

static thorp_result start(tape *t, thorp_world *w, thorp_session **out)
{
    thorp_session_def def = {.size = sizeof def,
                             .world = w,
                             .record = append,
                             .context = t,
                             .digest_interval = DIGEST_INTERVAL,
                             .keyframe_interval = KEYFRAME_INTERVAL};
    t->heap = heap_make(NULL);
    t->bytes = (text){.heap = &t->heap};
    thorp_result result = thorp_session_create(&def, out, &failure);
    t->opening = t->bytes.length;
    return result;
}

static void build_wall(thorp_session *session, int64_t number)
{
    char command[100];
    snprintf(command, sizeof command, "{\"do\":\"build\",\"type\":\"wall\",\"at\":[%d,19]}",
             (int)number);
    assert_ok(thorp_session_command(session, 2, command, NULL, &failure));
    assert_int_equal(thorp_session_command(session, 2, command, NULL, NULL), THORP_ERROR_REFUSED);
}

// At `cheat_tick` the world is changed behind the session's back.
static thorp_result record(tape *t, size_t room, int64_t cheat_tick)
{
    thorp_world *w = town_at(NULL, 0);
    thorp_session *session = NULL;
    t->room = room;
    assert_ok(start(t, w, &session));
    for (int64_t tick = 0; tick <= LAST_TICK; tick += STEP) {
        assert_ok(thorp_session_step(session, tick ? STEP : 0, &failure));
        t->digests[tick / STEP] = thorp_world_digest(w);
        if (tick % 500 == 0) {
            build_wall(session, tick / 500);
            assert_ok(thorp_session_set_chunk(session, "host", "ab", (size_t)tick % 3, &failure));
        }
        if (tick == cheat_tick) {
            assert_ok(thorp_world_set_chunk(w, "cheat", "!", 1, &failure));
        }
    }
    t->last_digest = thorp_world_digest(w);
    thorp_result result = thorp_session_finish(session, &failure);
    thorp_session_destroy(session);
    thorp_world_destroy(w);
    return result;
}

static int set_up(void **state)
{
    static tape t;
    *state = &t;
    return record(&t, SIZE_MAX, -1);
}

static int tear_down(void **state)
{
    text_free(&((tape *)*state)->bytes);
    return 0;
}

static thorp_replay_facts facts_of(const thorp_replay *replay)
{
    thorp_replay_facts facts;
    thorp_replay_describe(replay, &facts, sizeof facts);
    return facts;
}

static thorp_replay *opened(const tape *t, size_t size)
{
    thorp_replay *replay = NULL;
    assert_ok(thorp_replay_open(NULL, t->bytes.data, size, &replay, &failure));
    return replay;
}

static thorp_result play_from(thorp_replay *replay, const thorp_world_def *def, int64_t tick)
{
    thorp_result result = thorp_replay_seek(replay, def, tick, &failure);
    while (result == THORP_OK && !facts_of(replay).finished) {
        result = thorp_replay_step(replay, 77, &failure);
    }
    return result;
}

static uint64_t digest_of(const thorp_replay *replay)
{
    return thorp_world_digest(thorp_replay_world(replay));
}

TEST(a_replay_is_the_same_each_time_it_is_played)
{
    const tape *t = *state;
    thorp_world_def def = town_def(NULL);
    thorp_replay *replay = opened(t, t->bytes.length);
    for (int64_t round = 1; round <= 2; round++) {
        assert_ok(play_from(replay, &def, 0));
        assert_int_equal(digest_of(replay), t->last_digest);
        assert_int_equal(facts_of(replay).digests_verified,
                         round * (LAST_TICK / DIGEST_INTERVAL + 3));
    }
    assert_int_equal(facts_of(replay).commands, 7);
    assert_int_equal(facts_of(replay).keyframes, 5);
    assert_false(facts_of(replay).cut_short);
    thorp_replay_destroy(replay);
}

TEST(a_replay_echoes_the_player_and_sequence)
{
    const tape *t = *state;
    thorp_world_def def = town_def(NULL);
    thorp_replay *replay = opened(t, t->bytes.length);
    assert_ok(thorp_replay_seek(replay, &def, 500, &failure));
    assert_ok(thorp_replay_step(replay, 1, &failure));
    thorp_event event = {0};
    for (int32_t i = 0; event.player == 0; i++) {
        assert_true(thorp_world_event(thorp_replay_world(replay), i, &event, sizeof event));
    }
    assert_string_equal(event.name, "build");
    assert_int_equal(event.player, 2);
    assert_int_equal(event.sequence, 3);
    thorp_replay_destroy(replay);
}

TEST(seeking_back_and_forth_starts_from_the_nearest_keyframe)
{
    const tape *t = *state;
    thorp_world_def def = town_def(NULL);
    thorp_replay *replay = opened(t, t->bytes.length);
    for (int64_t i = 0; i <= LAST_TICK / STEP; i++) {
        int64_t moment = i * 7 % (LAST_TICK / STEP + 1);
        int64_t verified = facts_of(replay).digests_verified;
        assert_ok(thorp_replay_seek(replay, &def, moment * STEP, &failure));
        assert_int_equal(digest_of(replay), t->digests[moment]);
        assert_int_equal(facts_of(replay).digests_verified - verified,
                         1 + moment * STEP % KEYFRAME_INTERVAL / DIGEST_INTERVAL);
    }
    assert_fails(thorp_replay_seek(replay, &def, LAST_TICK + 1, &failure), THORP_ERROR_ARGUMENT,
                 "runs from tick 0 to 3000");
    thorp_replay_destroy(replay);
}

TEST(a_recording_cut_at_any_byte_plays_up_to_the_cut)
{
    const tape *t = *state;
    thorp_world_def def = town_def(NULL);
    thorp_replay *replay = NULL;
    int64_t reached = 0;
    for (size_t size = 1; size < t->opening; size++) {
        assert_fails(thorp_replay_open(NULL, t->bytes.data, size, &replay, &failure),
                     THORP_ERROR_DAMAGED, "cut short");
    }
    for (size_t size = t->opening; size < t->bytes.length; size++) {
        replay = opened(t, size);
        assert_true(facts_of(replay).cut_short);
        if (facts_of(replay).last_tick != reached) {
            assert_true(facts_of(replay).last_tick > reached);
            reached = facts_of(replay).last_tick;
            assert_ok(play_from(replay, &def, 0));
            assert_int_equal(thorp_world_tick(thorp_replay_world(replay)), reached);
        }
        thorp_replay_destroy(replay);
    }
    assert_int_equal(reached, LAST_TICK);
}

TEST(a_tail_of_zeroes_counts_as_a_cut)
{
    tape *t = *state;
    for (size_t kept = t->bytes.length - ENTRY_CHECKSUM_SIZE; kept > t->opening; kept--) {
        memset(t->bytes.data + kept, 0, t->bytes.length - kept);
        thorp_replay *replay = opened(t, t->bytes.length);
        assert_true(facts_of(replay).cut_short);
        thorp_replay_destroy(replay);
    }
}

TEST(a_flipped_bit_is_refused_and_never_taken_for_a_cut)
{
    tape *t = *state;
    thorp_bytes bytes = {.data = t->bytes.data, .size = t->bytes.length};
    for (size_t bit = 0; bit < bytes.size * 8; bit += 11) {
        thorp_replay *replay;
        flip_bit(&bytes, bit);
        assert_int_not_equal(thorp_replay_open(NULL, bytes.data, bytes.size, &replay, &failure),
                             THORP_OK);
        assert_contains(failure.message, bit < 64 ? "not a Thorp recording" : "damaged");
        flip_bit(&bytes, bit);
    }
}

TEST(another_simulation_version_opens_only_at_its_keyframes)
{
    tape *t = *state;
    thorp_world_def def = town_def(NULL);
    recording_header_write((uint8_t *)t->bytes.data, 999);
    thorp_replay *replay = opened(t, t->bytes.length);
    assert_fails(play_from(replay, &def, 0), THORP_ERROR_VERSION, "simulation version 999");
    assert_ok(thorp_replay_seek(replay, &def, thorp_replay_keyframe(replay, 2), &failure));
    assert_int_equal(digest_of(replay), t->digests[2000 / STEP]);
    assert_ok(thorp_replay_seek(replay, &def, LAST_TICK, &failure));
    assert_int_equal(digest_of(replay), t->last_digest);
    thorp_replay_destroy(replay);
    t->bytes.data[strlen(RECORDING_MAGIC)] = RECORDING_FORMAT + 1;
    assert_fails(thorp_replay_open(NULL, t->bytes.data, t->bytes.length, &replay, &failure),
                 THORP_ERROR_VERSION, "with a newer Thorp");
}

TEST(a_change_that_was_not_recorded_is_caught_at_the_next_digest)
{
    tape t;
    thorp_world_def def = town_def(NULL);
    assert_ok(record(&t, SIZE_MAX, 1300));
    thorp_replay *replay = opened(&t, t.bytes.length);
    assert_fails(play_from(replay, &def, 0), THORP_ERROR_CHECK, "between ticks 1200 and 1400");
    assert_ok(play_from(replay, &def, 2000));
    thorp_replay_destroy(replay);
    text_free(&t.bytes);
}

TEST(a_full_disk_stops_the_recording_and_not_the_game)
{
    const tape *whole = *state;
    tape t;
    assert_fails(record(&t, whole->bytes.length / 2, -1), THORP_ERROR_FILE, "could not be written");
    assert_int_equal(t.last_digest, whole->last_digest);
    thorp_replay *replay = opened(&t, t.bytes.length);
    assert_in_range(facts_of(replay).last_tick, 1000, 2000);
    thorp_replay_destroy(replay);
    text_free(&t.bytes);
}

static bool discard(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return true;
}

static thorp_result record_with(const thorp_allocator *allocator, void *w)
{
    thorp_session_def def = {sizeof def, w, *allocator, .record = discard, .keyframe_interval = 1};
    thorp_session *session;
    thorp_result result = thorp_session_create(&def, &session, NULL);
    if (result == THORP_OK) {
        assert_ok(thorp_session_command(session, 0, "{\"do\":\"pause\",\"target\":\"barn\"}", NULL,
                                        &failure));
        assert_ok(thorp_session_step(session, 1, &failure));
        result = thorp_session_finish(session, NULL);
    }
    thorp_session_destroy(session);
    return result;
}

static thorp_result replay_with(const thorp_allocator *allocator, void *context)
{
    const tape *t = context;
    thorp_world_def def = town_def(NULL);
    def.allocator = *allocator;
    thorp_replay *replay;
    thorp_result result =
        thorp_replay_open(allocator, t->bytes.data, t->bytes.length, &replay, NULL);
    result = result == THORP_OK ? play_from(replay, &def, LAST_TICK) : result;
    thorp_replay_destroy(replay);
    return result;
}

TEST(each_allocation_can_fail)
{
    thorp_world *w = town_at(NULL, 0);
    assert_int_equal(fail_each_allocation(record_with, w), 6);
    assert_true(fail_each_allocation(replay_with, *state) > 50);
    thorp_world_destroy(w);
}

#define TAPE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAPE_TEST(a_replay_is_the_same_each_time_it_is_played),
        TAPE_TEST(a_replay_echoes_the_player_and_sequence),
        TAPE_TEST(seeking_back_and_forth_starts_from_the_nearest_keyframe),
        TAPE_TEST(a_recording_cut_at_any_byte_plays_up_to_the_cut),
        TAPE_TEST(a_tail_of_zeroes_counts_as_a_cut),
        TAPE_TEST(a_flipped_bit_is_refused_and_never_taken_for_a_cut),
        TAPE_TEST(another_simulation_version_opens_only_at_its_keyframes),
        TAPE_TEST(a_change_that_was_not_recorded_is_caught_at_the_next_digest),
        TAPE_TEST(a_full_disk_stops_the_recording_and_not_the_game),
        TAPE_TEST(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
