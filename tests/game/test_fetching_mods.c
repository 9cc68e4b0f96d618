// Getting mods by mouse, from an index on loopback.
#include "game/seat.h"

#include "play/founding.h"
#include "screens/screens.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <thorp/mods.h>
#include <unistd.h>

static char index_url[128];
static int site_line;
static pid_t site;
static play *host;

static void pack(const char *name, const char *version, const char *depends)
{
    desk_write(words("source/%s/mod.json", name),
               words("{\"name\": \"%s\", \"version\": \"%s\", \"description\": \"All about %s.\","
                     " \"depends\": {%s}}",
                     name, version, name, depends));
    desk_write(words("source/%s/items.json", name),
               words("{\"items\": [{\"name\": \"%s_%s\"}]}", name, version));
    thorp_mods_def def = {.size = sizeof def, .folder = folder_path(words("source/%s", name))};
    const char *archive = folder_path(words("site/%s-%s.zip", name, version));
    assert_int_equal(folder_prepare(archive, NULL), THORP_OK);
    assert_int_equal(thorp_mods_pack(&def, archive, NULL, NULL), THORP_OK);
    def.folder = folder_path("site");
    assert_int_equal(thorp_mods_index(&def, NULL, NULL), THORP_OK);
}

static int open_site(void **state)
{
    int ends[2];
    if (desk_open(state) != 0 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return -1;
    }
    unsetenv("THORP_MOD_INDEX");
    pack("ore", "1", "\"base\": \"0.1\"");
    pack("tools", "1", "");
    pack("mine", "1", "\"tools\": \"1\", \"ore\": \"1\"");
    const char *folder = folder_path("site");
    site = fork();
    if (site == 0) {
        close(ends[0]);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execl(THORP_PYTHON, THORP_PYTHON, THORP_SOURCE_DIR "/tests/manager/mod_site.py", folder,
              (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    site_line = ends[0];
    size_t length = 0;
    while (length + 1 < sizeof index_url && read(site_line, index_url + length, 1) == 1 &&
           index_url[length] != '\n') {
        length++;
    }
    index_url[length] = '\0';
    return length > 0 ? 0 : -1;
}

static int close_site(void **state)
{
    play_destroy(host);
    host = NULL;
    close(site_line);
    waitpid(site, NULL, 0);
    return stand_up(state);
}

static void run_once(void)
{
    if (host) {
        assert_int_equal(play_advance(host, 0, 0.005, NULL), THORP_OK);
    }
    frames(1);
    SDL_Delay(20);
}

#define run_until(condition)                                                                       \
    for (Uint64 end = SDL_GetTicks64() + 60000; !(condition); run_once()) {                        \
        if (SDL_GetTicks64() > end) {                                                              \
            fail_msg("not %s among:\n%s", #condition, ui_listing(game.ui));                        \
        }                                                                                          \
    }

static const char *mods_on(void)
{
    const char *names = "";
    for (int i = 0; i < game.settings.mod_count; i++) {
        names = words("%s%s ", names, game.settings.mods[i]);
    }
    return names;
}

static bool has_item(const thorp_rules *rules, const char *name)
{
    return thorp_rules_find(rules, "items", name) != 0;
}

static void drop(const char *name)
{
    static SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(folder_path(name)); // the game frees it
    SDL_PushEvent(&event);
}

static void a_mod_with_two_dependencies_is_installed_ordered_updated_and_removed(void **state)
{
    (void)state;
    sit_down(NULL, NULL);
    click("title/mods");
    click("mods/tab.1");
    click("mods/index");
    paste(index_url);
    assert_shows("Nothing goes online");
    click("mods/browse");
    run_until(shows("Needs tools, ore."));
    look("catalogue");
    click("mods/get.mine");
    run_until(shows("Installed mine 1.") && shows("All about ore."));
    assert_false(shows("mods/get."));
    assert_string_equal(mods_on(), "tools ore mine ");
    assert_true(has_item(game.rules, "mine_1"));
    assert_contains(desk_read(folder_path("settings.json")), index_url);

    click("mods/tab.0");
    look("installed");
    click("mods/mod.tools");
    click("mods/mod.mine");
    click("mods/mod.mine"); // which brings tools back, before it
    click("mods/accept");
    assert_string_equal(mods_on(), "ore tools mine ");

    pack("ore", "2", "");
    pack("tools", "2", "");
    desk_write("mods/tools/notes.txt", "mine");
    click("title/mods");
    click("mods/update");
    run_until(shows("you have edited \"notes.txt\""));
    assert_true(has_item(game.rules, "ore_2") && has_item(game.rules, "tools_1"));
    click("question/answer.0");

    click("mods/remove.mine");
    click("question/answer.0");
    run_until(shows("Removed mine 1."));
    assert_string_equal(mods_on(), "ore tools ");
    assert_false(file_exists(folder_path("mods/mine")));
}

static void a_dropped_archive_installs_but_spares_edits_and_the_town(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    desk_write("torn.zip", "PK");
    drop("torn.zip");
    run_until(shows("The mods were not changed"));
    click("question/answer.0");
    drop("site/ore-1.zip");
    drop("source/tools");
    run_until(shows("Installed ore 1. Installed tools 1."));
    assert_true(has_item(game.rules, "tools_1"));

    desk_write("mods/ore/items.json", "{}");
    drop("site/ore-1.zip");
    run_until(shows("you have edited"));
    click("question/answer.1");
    wait_a_second();
    assert_false(has_item(play_rules(game.play), "tools_1"));
    assert_string_equal(desk_read(folder_path("mods/ore/items.json")), "{}");
    drop("site/ore-1.zip");
    run_until(shows("you have edited"));
    click("question/answer.0");
    run_until(has_item(game.rules, "ore_1"));
    assert_string_equal(desk_read(folder_path("mods/.replaced/ore/items.json")), "{}");
}

// A town with the first versions, of which the player has none; the index has a later one too.
static play *found_modded_town(void)
{
    content c = {0};
    assert_int_equal(content_begin(&c, NULL, NULL, NULL), THORP_OK);
    for (const char *const *name = (const char *[]){"ore", "tools", "mine", NULL}; *name; name++) {
        assert_int_equal(content_add(&c, folder_path(words("source/%s", *name)), NULL), THORP_OK);
    }
    play *p = founding_play(&(founding){.seed = "2"}, &c, NULL);
    assert_non_null(p);
    content_free(&c);
    pack("ore", "2", "");
    setenv("THORP_MOD_INDEX", index_url, 1);
    return p;
}

static void accept_offer(void)
{
    run_until(shows("Fetch its mods"));
    for (int i = 0; shows("question/"); i++) {
        const char *name = words("question/answer.%d", i);
        if (!strcmp(listing_find(ui_listing(game.ui), name, &(SDL_Point){0}), "Fetch its mods")) {
            click(name);
        }
    }
    run_until(shows("needs/accept"));
    look("needs");
    assert_false(file_exists(folder_path("mods/ore")));
    click("needs/accept");
    run_until(game.play && !screens_are_open(&game));
    assert_string_equal(mods_on(), "ore tools mine ");
    assert_true(thorp_rules_fingerprint(game.rules) ==
                thorp_rules_fingerprint(thorp_world_rules(play_world(game.play))));
}

static void a_save_fetches_the_versions_that_it_was_made_with(void **state)
{
    (void)state;
    play *town = found_modded_town();
    assert_int_equal(folder_prepare(saves_path("Delve"), NULL), THORP_OK);
    assert_int_equal(thorp_save_write(saves_path("Delve"), play_world(town), 0, NULL), THORP_OK);
    play_destroy(town);
    sit_down(NULL, NULL);
    click("title/continue");
    accept_offer();
    assert_true(game.follows_content);
}

static void a_guest_fetches_the_mods_of_the_room(void **state)
{
    (void)state;
    host = found_modded_town();
    assert_int_equal(play_host(host, &(room_plan){.player = "Ada"}, NULL), THORP_OK);
    play_set_speed(host, PLAY_PAUSED);
    sit_down("--join", play_room_facts(host).invitation);
    accept_offer();
    assert_true(play_is_shared(game.play));
}

static void a_link_from_a_browser_is_asked_about_first(void **state)
{
    (void)state;
    unsetenv("THORP_NEXUS_GAME");
    sit_down(NULL, "nxm://thorp/mods/7/files/10?key=hush&expires=9");
    assert_shows("nxm://thorp/mods/7/files/10");
    click("question/answer.0");
    run_until(shows("No page on Nexus Mods"));
    assert_null(strstr(desk_read(folder_path("game.log")), "hush"));
}

#define AT_SITE(test) cmocka_unit_test_setup_teardown(test, open_site, close_site)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_SITE(a_mod_with_two_dependencies_is_installed_ordered_updated_and_removed),
        AT_SITE(a_dropped_archive_installs_but_spares_edits_and_the_town),
        AT_SITE(a_save_fetches_the_versions_that_it_was_made_with),
        AT_SITE(a_guest_fetches_the_mods_of_the_room),
        SEATED(a_link_from_a_browser_is_asked_about_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
