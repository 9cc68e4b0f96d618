// The calls that drive a room also drive a single player; and what rooms need of the core.
#include "rooms/network.h"
#include "support/town.h"

typedef struct game {
    thorp_rules *rules;
    thorp_world *world;
    thorp_session *session;
    const thorp_world *replacement;
    int64_t now;
    int commands, refusals, turns;
} game;

static void note_replacement(void *context, const thorp_world *world)
{
    ((game *)context)->replacement = world;
}

static int64_t act_every_50_ticks(void *context, thorp_session *session)
{
    int64_t tick = thorp_world_tick(thorp_session_world(session));
    if (tick % 50 == 0) {
        assert_int_equal(burrow_note(session, 0, (uint32_t)++((game *)context)->turns), THORP_OK);
    }
    return tick - tick % 50 + 50;
}

static void begin(game *g, int64_t (*autoplay)(void *, thorp_session *))
{
    *g = (game){.rules = burrow_rules(NULL, NULL), .now = 123456789};
    g->world = burrow_world(g->rules);
    thorp_session_def def = {.size = sizeof def,
                             .world = g->world,
                             .context = g,
                             .world_replaced = note_replacement,
                             .autoplay = autoplay};
    assert_int_equal(thorp_session_create(&def, &g->session, NULL), THORP_OK);
    assert_int_equal(thorp_session_advance(g->session, g->now, 1, NULL, NULL), THORP_OK);
}

static void end(game *g)
{
    thorp_session_destroy(g->session);
    thorp_world_destroy(g->world);
    thorp_rules_destroy(g->rules);
}

// Returns the ticks that it ran.
static int64_t play_frames(game *g, int frames, int64_t milliseconds, int64_t most_ticks)
{
    int64_t from = thorp_world_tick(thorp_session_world(g->session));
    while (frames-- > 0) {
        g->now += milliseconds;
        for (bool worked = true; worked;) {
            int64_t before = thorp_world_tick(thorp_session_world(g->session));
            assert_int_equal(thorp_session_advance(g->session, g->now, most_ticks, &worked, NULL),
                             0);
            assert_in_range(thorp_world_tick(thorp_session_world(g->session)) - before, 0,
                            most_ticks);
            for (thorp_event event; thorp_session_event(g->session, &event, sizeof event);) {
                g->commands += event.player == 1 && strcmp(event.type, "command") == 0;
                g->refusals += event.player == 1 && strcmp(event.type, "refused") == 0;
            }
        }
    }
    return thorp_world_tick(thorp_session_world(g->session)) - from;
}

TEST(time_is_kept_at_any_speed_and_a_long_frame_is_forgiven)
{
    game g;
    begin(&g, NULL);
    assert_int_equal(play_frames(&g, 1000, 7, 1), 420);
    assert_int_equal(thorp_session_set_speed(g.session, 10, false, NULL), THORP_OK);
    assert_int_equal(play_frames(&g, 100, 20, 5), 1200);
    assert_int_equal(play_frames(&g, 1, 60000, 5), 150);
    assert_int_equal(thorp_session_set_speed(g.session, 0, false, NULL), THORP_ERROR_ARGUMENT);
    end(&g);
}

TEST(each_event_comes_once_paused_or_not)
{
    game g;
    begin(&g, NULL);
    for (uint32_t i = 1; i <= 12; i++) {
        bool paused = i / 3 % 2;
        assert_int_equal(thorp_session_set_speed(g.session, 1, paused, NULL), THORP_OK);
        assert_int_equal(burrow_note(g.session, 0, i), THORP_OK);
        assert_int_equal(thorp_session_give(g.session, "{\"do\":\"fly\"}", NULL, NULL), THORP_OK);
        assert_int_equal(play_frames(&g, 3, 20, 1) == 0, paused);
        assert_true(g.commands == (int)i && g.refusals == (int)i);
    }
    end(&g);
}

TEST(autoplay_misses_no_tick_that_it_asks_for)
{
    game g;
    begin(&g, act_every_50_ticks);
    assert_int_equal(thorp_session_set_speed(g.session, 20, false, NULL), THORP_OK);
    assert_int_equal(play_frames(&g, 10, 100, 1000), 1200);
    assert_true(g.turns == 24 && g.commands == 24);
    end(&g);
}

TEST(a_reload_replaces_the_world_and_says_so)
{
    game g;
    begin(&g, NULL);
    thorp_rules *other = burrow_rules("jam", "{\"items\": [{\"name\": \"jam\"}]}");
    assert_int_equal(thorp_session_reload(g.session, NULL, NULL), THORP_ERROR_ARGUMENT);
    assert_null(g.replacement);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(thorp_session_reload(g.session, other, NULL), THORP_OK);
        assert_ptr_equal(g.replacement, thorp_session_world(g.session));
        assert_ptr_equal(thorp_world_rules(g.replacement), other);
        assert_int_equal(play_frames(&g, 1, 100, 10), 6);
    }
    end(&g);
    thorp_rules_destroy(other);
}

static thorp_mod mod_of(const thorp_rules *rules, int32_t index)
{
    thorp_mod mod;
    assert_true(thorp_rules_mod(rules, index, &mod, sizeof mod));
    return mod;
}

TEST(a_mods_fingerprint_is_of_its_own_words_and_a_save_keeps_the_whole_one)
{
    thorp_rules *a = burrow_rules("a", "{\"items\": [{\"name\": \"jam\", \"x-n\": [1, 2]}]}");
    thorp_rules *b = burrow_rules("b", "{\"items\":[{\"x-n\":[1.0,2],\r\n\"name\":\"jam\"}]}");
    thorp_rules *c = burrow_rules("a", "{\"items\": [{\"name\": \"jam\", \"x-n\": [2, 1]}]}");
    assert_int_equal(mod_of(a, 1).fingerprint, mod_of(b, 1).fingerprint);
    assert_int_not_equal(mod_of(a, 1).fingerprint, mod_of(c, 1).fingerprint);
    assert_int_equal(mod_of(a, 0).fingerprint, mod_of(c, 0).fingerprint);
    assert_string_equal(mod_of(b, 1).name, "b");
    assert_false(thorp_rules_mod(a, 2, NULL, 0));

    thorp_world *world = burrow_world(a);
    thorp_bytes save;
    thorp_rules *saved;
    assert_int_equal(thorp_world_save(world, &save, NULL), THORP_OK);
    assert_int_equal(burrow_maker().make(NULL, save.data, save.size, &saved, &(thorp_error){0}), 0);
    assert_int_equal(thorp_rules_fingerprint(saved), thorp_rules_fingerprint(a));
    assert_string_equal(mod_of(saved, 0).version, "1.0");
    assert_int_equal(mod_of(saved, 0).fingerprint, 0);
    thorp_bytes_free(&save);
    thorp_world_destroy(world);
    thorp_rules *all[] = {a, b, c, saved};
    for (size_t i = 0; i < 4; i++) {
        thorp_rules_destroy(all[i]);
    }
}

TEST(every_creature_of_a_large_world_is_in_exactly_one_slice)
{
    enum {
        MICE = 7000,
        SLICES = 4
    };
    static thorp_id mice[MICE];
    thorp_rules *rules = burrow_rules(NULL, NULL);
    thorp_world *world = burrow_world(rules);
    assert_int_equal(thorp_world_digest_slice(world, 5), thorp_world_digest(world));
    for (int i = 0; i < MICE; i++) {
        assert_int_equal(
            thorp_world_command(world, "{\"do\":\"spawn\",\"at\":[4,4]}", &mice[i], NULL), 0);
    }
    uint64_t slices[SLICES] = {0};
    for (int i = -1; i < MICE; i += i < 0 ? 1 : 333) {
        char command[128];
        (void)snprintf(command, sizeof command,
                       "{\"do\":\"set_host_value\",\"target\":%llu,\"value\":1}",
                       (unsigned long long)mice[i < 0 ? 1 : i]);
        assert_int_equal(thorp_world_command(world, command, NULL, NULL), THORP_OK);
        int changed = 0;
        for (uint64_t turn = 0; turn < SLICES; turn++) {
            uint64_t digest = thorp_world_digest_slice(world, turn + (i % 2 ? SLICES : 0));
            changed += digest != slices[turn];
            slices[turn] = digest;
        }
        assert_int_equal(changed, i < 0 ? SLICES : 1);
    }
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
}

TEST(stock_guests_run_the_town_and_conjure_nothing)
{
    static const char *const owners[] = {
        "spawn",      "place",         "paint",          "add_stock",    "remove",
        "move",       "order",         "post_job",       "plant",        "set_need",
        "set_status", "set_attribute", "set_host_value", "set_movement", "ignite",
        "infect",     "lock",          "unlock",         "answer",
    };
    town *t = town_open("{'guests': {'x-seen': true}}", "{'map': {'size': [16, 16]}}");
    const thorp_json *list =
        thorp_json_get(thorp_rules_json(t->rules, "guests", 1), "allowed_commands");
    assert_true(thorp_json_count(list) > 10);
    for (int32_t i = 0; i < thorp_json_count(list); i++) {
        const char *name = thorp_json_text(thorp_json_at(list, i));
        bool is_unknown = strstr(town_refusal(t, "{'do': '%s', 'z': 1}", name), "unknown command");
        assert_int_equal(is_unknown, strcmp(name, "game_chat") == 0); // thorp-game adds that one
        for (size_t k = 0; k < sizeof owners / sizeof *owners; k++) {
            assert_string_not_equal(name, owners[k]);
        }
    }
    town_close(t);

    thorp_rules *rules = town_rules("{'guests': {'allowed_commands': ['biuld', 'ring_my_bell']}}");
    thorp_diagnostic found;
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_true(thorp_rules_diagnostic(rules, 0, &found, sizeof found));
    assert_contains(found.message, "did you mean \"build\"");
    assert_false(thorp_rules_diagnostic(rules, 1, &found, sizeof found));
    thorp_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_is_kept_at_any_speed_and_a_long_frame_is_forgiven),
        cmocka_unit_test(each_event_comes_once_paused_or_not),
        cmocka_unit_test(autoplay_misses_no_tick_that_it_asks_for),
        cmocka_unit_test(a_reload_replaces_the_world_and_says_so),
        cmocka_unit_test(a_mods_fingerprint_is_of_its_own_words_and_a_save_keeps_the_whole_one),
        cmocka_unit_test(every_creature_of_a_large_world_is_in_exactly_one_slice),
        cmocka_unit_test(stock_guests_run_the_town_and_conjure_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
