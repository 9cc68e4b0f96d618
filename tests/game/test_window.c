// The built game, played in real windows and started from the command line.
#include "game/xvfb.h"

#include "play/recorder.h"

#include <thorp/query.h>

static player ada, ben;

static const char *newest(const player *p, const char *folder, const char *ending)
{
    become(p);
    file_list list = {0};
    file_list_read(&list, folder_path(folder), ending);
    assert_true(list.count > 0);
    const char *path = folder_path(words("%s/%s%s", folder, list.files[0].name, ending));
    file_list_free(&list);
    return path;
}

// A member of what a `thorp` command prints with --json.
static const char *printed(const char *const *command, const char *key)
{
    if (run(command) != 0) {
        fail_msg("%s", output());
    }
    thorp_json *root = NULL;
    const char *json = strchr(output(), '{');
    assert_non_null(json);
    assert_int_equal(thorp_json_parse(NULL, "output", json, strcspn(json, "\n"), &root, NULL), 0);
    const char *text = thorp_json_text(thorp_json_get(root, key));
    assert_non_null(text);
    text = words("%s", text);
    thorp_json_destroy(root);
    return text;
}

static const char *of_save(const char *path, const char *key)
{
    return printed(
        WORDS(THORP_PROGRAM_DIR "/thorp", "run", "--load", path, "--ticks", "0", "--json"), key);
}

static const char *replayed_digest(const player *p)
{
    return printed(WORDS(THORP_PROGRAM_DIR "/thorp", "replay",
                         newest(p, "recordings", RECORDING_ENDING), "--json"),
                   "digest");
}

typedef struct survey {
    int houses, house_sites, road_cells;
} survey;

static survey survey_save(const char *path)
{
    thorp_bytes save = {0};
    thorp_rules *rules = NULL;
    thorp_world *world = NULL;
    assert_int_equal(thorp_save_read(path, &save, NULL), THORP_OK);
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_save(rules, save.data, save.size, NULL), THORP_OK);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    thorp_world_def def = {.size = sizeof def, .rules = rules};
    assert_int_equal(thorp_world_load(&def, save.data, save.size, &world, NULL), THORP_OK);
    survey found = {0};
    for (thorp_id id = 0; (id = thorp_world_next(world, THORP_BUILDING, id));) {
        thorp_entity building;
        thorp_world_entity(world, id, &building, sizeof building);
        if (building.type == thorp_rules_find(rules, "buildings", "wood_house")) {
            *(building.state == THORP_BUILT ? &found.houses : &found.house_sites) += 1;
        }
    }
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    int32_t road = thorp_rules_find(rules, "terrain", "road");
    for (int32_t i = 0; i < town.width * town.height; i++) {
        found.road_cells +=
            thorp_world_terrain(world, (thorp_cell){i % town.width, i / town.width}) == road;
    }
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    thorp_bytes_free(&save);
    return found;
}

static void place_house(const player *p, int x)
{
    click(p, "bottom/homes");
    click(p, "shelf/buildings.wood_house");
    click_at(p, (SDL_Point){x, HEIGHT / 2 + 70});
    INPUT(p, "key", "Escape");
}

static void lay_road(const player *p)
{
    const char *y = words("%d", HEIGHT / 2 + 30);
    INPUT(p, "key", "v");
    INPUT(p, "mousemove", words("%d", WIDTH / 2 - 60), y, "mousedown", "1");
    INPUT(p, "mousemove", words("%d", WIDTH / 2 + 60), y, "mouseup", "1");
    INPUT(p, "key", "Escape");
}

static void a_town_is_founded_built_saved_and_loaded_by_mouse_and_keys(void **state)
{
    (void)state;
    open_screen(&ada, "Ada");
    start(&ada, WORDS(GAME));
    click(&ada, "title/new");
    fill(&ada, "new/seed", "1");
    click(&ada, "new/size.0");
    click(&ada, "new/accept");
    await_number(&ada, "game/tick", 1);
    INPUT(&ada, "key", "space");

    place_house(&ada, WIDTH / 2 - 150);
    lay_road(&ada);
    INPUT(&ada, "key", "p");
    await_widget(&ada, "professions/hire.builder\t");
    int64_t builders = number_at(&ada, "professions/hire.builder\t");
    click(&ada, "professions/hire.builder.more");
    click(&ada, "professions/hire.builder.more");
    await_number(&ada, "professions/hire.builder\t", builders + 2);
    click(&ada, "professions/close");

    INPUT(&ada, "key", "5");
    await_number(&ada, "game/tick", 24000);
    INPUT(&ada, "key", "space");
    INPUT(&ada, "key", "u");
    click(&ada, "lists/visit.");
    await_widget(&ada, "inspector/close");
    await(&ada, "Warmth");

    click(&ada, "top/menu");
    click(&ada, "menu/save");
    fill(&ada, "save/name", "First light");
    INPUT(&ada, "key", "Return");
    await_widget(&ada, "top/menu");
    int64_t tick = number_at(&ada, "game/tick");
    click(&ada, "top/menu");
    quit(&ada);

    const char *save = folder_path("saves/First light.thorp");
    survey built = survey_save(save);
    assert_int_equal(built.houses, 1);
    assert_true(built.road_cells >= 3);
    assert_string_equal(replayed_digest(&ada), of_save(save, "digest"));

    setenv("SDL_AUDIODRIVER", "dummy", 1);
    start(&ada, WORDS(GAME));
    click(&ada, "title/load");
    click(&ada, "saves/file.First light");
    click(&ada, "saves/accept");
    await_number(&ada, "game/tick", tick);
    assert_int_equal(number_at(&ada, "game/tick"), tick);

    // A signal saves what was played since.
    INPUT(&ada, "key", "space");
    await_number(&ada, "game/tick", tick + 1);
    kill(ada.game, SIGTERM);
    assert_int_equal(finish(&ada.game), 0);
    save = newest(&ada, "saves", ".thorp");
    assert_true(strtoll(of_save(save, "tick"), NULL, 10) > tick);
    assert_string_equal(replayed_digest(&ada), of_save(save, "digest"));
}

static void two_windows_build_one_town(void **state)
{
    (void)state;
    open_screen(&ben, "Ben");
    open_screen(&ada, "Ada");
    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}]}");
    start(&ada, WORDS(GAME, "--seed", "1", "--mod", folder_path("gems.json")));
    click(&ada, "top/menu");
    click(&ada, "menu/host");
    await(&ada, "Only games on this computer");
    fill(&ada, "host/password", "acorn");
    click(&ada, "host/accept");
    await(&ada, "ws://127.0.0.1:");
    const char *invitation = strstr(listing(&ada), "ws://127.0.0.1:");
    invitation = words("%.*s", (int)strcspn(invitation, "\n"), invitation);

    start(&ben, WORDS(GAME, "--join", invitation));
    await_widget(&ben, "join/accept"); // once it has been refused, and the dialog stands still
    fill(&ben, "join/password", "acorn");
    click(&ben, "join/accept");
    await(&ben, "gems");
    click(&ben, "question/answer.0");
    await(&ben, "2 players");
    await(&ada, "\tBen\n");
    click(&ada, "players/close");

    place_house(&ada, WIDTH / 2 - 150);
    place_house(&ben, WIDTH / 2 + 150);
    become(&ada);
    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}, {\"name\": \"jade\"}]}");
    await(&ada, "cannot reload");
    INPUT(&ben, "key", "space");
    await(&ada, "game/speed\t0\t0\t0\n");
    await(&ben, "game/speed\t0\t0\t0\n");
    for (Uint64 since = SDL_GetTicks64();
         number_at(&ada, "game/tick") != number_at(&ben, "game/tick");) {
        keep_waiting(&ada, since, "one tick in both windows");
    }
    const char *digests[2];
    for (int i = 0; i < 2; i++) {
        player *p = i ? &ada : &ben;
        click(p, "top/menu");
        quit(p);
        const char *save = newest(p, "saves", ".thorp");
        survey found = survey_save(save);
        assert_int_equal(found.houses + found.house_sites, 2);
        digests[i] = of_save(save, "digest");
        assert_string_equal(replayed_digest(p), digests[i]);
    }
    assert_string_equal(digests[0], digests[1]);
}

static void without_a_display_it_says_so_or_draws_unseen(void **state)
{
    (void)state;
    unsetenv("DISPLAY");
    const char *picture = words("%s/town.png", desk);
    assert_int_equal(
        run(WORDS(GAME, "--seed", "1", "--size=640x360", "--frames", "2", "--screenshot", picture)),
        0);
    assert_string_equal(output(), "");
    assert_memory_equal(desk_read(picture), "\x89PNG", 4);
    assert_false(file_exists(folder_path("")));
    assert_int_equal(run(WORDS(GAME)), 2);
    assert_non_null(strstr(output(), "no display"));
}

static void bad_input_is_named(void **state)
{
    (void)state;
    desk_write("torn", "{\"map\": ");
    const char *torn = folder_path("torn");
    const char *const cases[][3] = {
        {"--seed", "-1", "--seed"},
        {"--frames", "0", "--frames"},
        {"--size", "10x10", "--size"},
        {"--sed", "1", "--sed"},
        {"--load", torn, torn},
        {"--replay", torn, torn},
        {"--mod", torn, torn},
        {torn, "--seed=1", torn},
        {"--load", "absent", "absent"},
        {"--screenshot", "absent/a.png", "absent"},
        {"--screenshot", torn, "not a PNG"},
        {"--load", "a\xc2\x9b", "a\\u009b"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_int_equal(run(WORDS(GAME, cases[i][0], cases[i][1])), 2);
        assert_non_null(strstr(output(), cases[i][2]));
    }
}

static void a_save_or_recording_is_not_taken_for_a_scenario(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"THORPSAV", "--load"}, {"\x28\xb5\x2f\xfd", "--load"}, {"THORPREC", "--replay"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        desk_write("town.sav", cases[i][0]);
        assert_int_equal(run(WORDS(GAME, folder_path("town.sav"))), 2);
        assert_non_null(strstr(output(), cases[i][1]));
    }
}

static void a_failed_write_gives_status_2(void **state)
{
    (void)state;
    assert_int_equal(run(WORDS("sh", "-c", "\"$0\" --version >/dev/full", GAME)), 2);
}

static int set_up(void **state)
{
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("SDL_VIDEO_DRIVER"); // sdl2-compat copies the other here
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("DISPLAY");
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("LSAN_OPTIONS",
           "print_suppressions=0:suppressions='" THORP_SOURCE_DIR "/tests/game/leaks.txt'", 1);
    return desk_open(state);
}

static int tear_down(void **state)
{
    pid_t started[] = {ada.game, ben.game, ada.screen, ben.screen};
    for (int i = 0; i < 4; i++) {
        if (started[i] > 0 && waitpid(started[i], NULL, WNOHANG) == 0) {
            kill(started[i], i < 2 ? SIGKILL : SIGTERM);
            waitpid(started[i], NULL, 0);
        }
    }
    ada = ben = (player){0};
    return desk_close(state);
}

#define AT_A_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_A_DESK(a_town_is_founded_built_saved_and_loaded_by_mouse_and_keys),
        AT_A_DESK(two_windows_build_one_town),
        AT_A_DESK(without_a_display_it_says_so_or_draws_unseen),
        AT_A_DESK(bad_input_is_named),
        AT_A_DESK(a_save_or_recording_is_not_taken_for_a_scenario),
        AT_A_DESK(a_failed_write_gives_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
