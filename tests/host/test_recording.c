// A recording of a game with its own action and commands.
#include "host/welding.h"
#include "thorp/session.h"

enum {
    LAST_TICK = 240
};

typedef struct tape {
    char *bytes;
    size_t size;
    uint64_t digests[LAST_TICK + 1]; // before the commands of each tick
} tape;

static bool record(void *context, const void *bytes, size_t size)
{
    tape *t = context;
    char *longer = realloc(t->bytes, t->size + size);
    assert_non_null(longer);
    memcpy(longer + t->size, bytes, size);
    t->bytes = longer;
    t->size += size;
    return true;
}

// Starts from a save made in the middle of the action, and has keyframes in the middle of others.
static void play(tape *out)
{
    thorp_error error;
    thorp_session *session = NULL;
    town *t = welding_open();
    town_step(t, 20);
    assert_string_equal(town_text(t, "creatures.ada.action"), "Weld");
    town_reload(t);
    thorp_session_def def = {sizeof def,           t->world,
                             .record = record,     .context = out,
                             .digest_interval = 1, .keyframe_interval = 37};
    must_succeed(thorp_session_create(&def, &session, &error), &error);
    for (int tick = 20; tick < LAST_TICK; tick++) {
        char command[64];
        out->digests[tick] = thorp_world_digest(t->world);
        thorp_command_write("refuel", (uint8_t[]){0, (uint8_t)tick}, 2, command, sizeof command);
        if (tick % 25 == 0) {
            must_succeed(thorp_session_command(session, 1, command, NULL, &error), &error);
            assert_int_equal(thorp_session_command(session, 9, command, NULL, NULL),
                             THORP_ERROR_REFUSED);
        }
        must_succeed(thorp_session_step(session, 1, &error), &error);
    }
    out->digests[LAST_TICK] = thorp_world_digest(t->world);
    assert_int_equal(tally_of_game(t->world, "fuel"), 25 * 45);
    must_succeed(thorp_session_finish(session, &error), &error);
    thorp_session_destroy(session);
    town_close(t);
}

static void a_recording_plays_identically_from_any_tick(void **state)
{
    (void)state;
    tape recorded = {0};
    thorp_error error;
    thorp_replay *replay = NULL;
    thorp_rules *rules = NULL;
    play(&recorded);
    must_succeed(thorp_replay_open(NULL, recorded.bytes, recorded.size, &replay, &error), &error);
    must_succeed(thorp_rules_create(NULL, &rules, &error), &error);
    register_welding(rules, 1);
    must_succeed(thorp_rules_add_replay(rules, replay, &error), &error);
    must_succeed(thorp_rules_finish(rules, &error), &error);
    thorp_world_def def = game_def(rules);
    for (int from = 20; from < LAST_TICK; from += 11) {
        must_succeed(thorp_replay_seek(replay, &def, from, &error), &error);
        assert_int_equal(thorp_world_digest(thorp_replay_world(replay)), recorded.digests[from]);
        while (thorp_world_tick(thorp_replay_world(replay)) < LAST_TICK) {
            must_succeed(thorp_replay_step(replay, LAST_TICK, &error), &error);
        }
        assert_int_equal(thorp_world_digest(thorp_replay_world(replay)),
                         recorded.digests[LAST_TICK]);
    }
    thorp_replay_destroy(replay);
    thorp_rules_destroy(rules);
    free(recorded.bytes);
}

TEST(a_session_hands_out_each_event_once_whatever_commands_come_between)
{
    town *t = game_open(
        NULL, "{'commands': [{'do': 'spawn', 'at': [1, 1]}, {'do': 'spawn', 'at': [2, 1]}]}");
    thorp_session *session = NULL;
    thorp_session_def def = {.size = sizeof def, .world = t->world};
    assert_int_equal(thorp_session_create(&def, &session, NULL), THORP_OK);
    int spawns = 0;
    int refusals = 0;
    for (int step = 0; step < 2; step++) {
        assert_int_equal(thorp_session_step(session, 1, NULL), THORP_OK);
        for (thorp_event e; thorp_session_event(session, &e, sizeof e);) {
            refusals += strcmp(e.type, "refused") == 0;
            if (strcmp(e.type, "command") == 0) {
                spawns++;
                thorp_session_command(session, 0, "{}", NULL, NULL);
            }
        }
    }
    assert_int_equal(spawns, 2);
    assert_int_equal(refusals, 2);
    thorp_session_destroy(session);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_plays_identically_from_any_tick),
        cmocka_unit_test(a_session_hands_out_each_event_once_whatever_commands_come_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
