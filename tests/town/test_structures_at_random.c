// Random orders, edits and damage never leave layers or rooms unsound.
#include "support/town.h"

#include "base/integer.h"
#include "save/tamper.h"

static town *open_works(void)
{
    town *t = delve_open(
        NULL,
        "{'map':{'size':[24,24],'floors':2},'buildings':[{'type':'barn','at':[8,0],'stock':{"
        "'berries':2000}},{'type':'stockpile','at':[1,0],'stock':{'stone':200,'log':60,'bed':"
        "20,'door':20,'chair':20,'firewood':20}}],'creatures':[{'at':[4,6]},{'at':[5,6]},{'at':"
        "[6,6]},{'at':[7,6],'profession':'builder'}]}");
    town_do(t, "{'do':'paint','terrain':'cave_floor','rect':[5,7,9,9],'floor':1}");
    town_do(t, "{'do':'paint','terrain':'stairs','rect':[5,7,1,1],'floor':1}");
    town_do(t, "{'do':'paint','terrain':'stairs','rect':[5,7,1,1]}");
    return t;
}

// The caller frees it.
static char *any_command(dice *d)
{
    static const char *const verbs[] = {"'build_structure','type':'wall','outline':true",
                                        "'build_structure','type':'wall','made_of':'log'",
                                        "'build_structure','type':'paving'",
                                        "'build_structure','type':'door'",
                                        "'build_structure','type':'bed'",
                                        "'build_structure','type':'brazier'",
                                        "'build_structure','type':'chair','faction':1",
                                        "'place_structure','type':'wall','outline':true",
                                        "'place_structure','type':'family_bed'",
                                        "'demolish_structure'",
                                        "'demolish_structure','layers':['floor','wall']",
                                        "'remove_structure'",
                                        "'cancel'",
                                        "'prioritise'",
                                        "'dig'",
                                        "'dig','into':'stairs'",
                                        "'dig','into':'channel'",
                                        "'build_road'",
                                        "'zone'",
                                        "'paint','terrain':'solid_rock'",
                                        "'paint','terrain':'cave_floor'"};
    int32_t verb = dice_below(d, COUNT_OF(verbs) + 1);
    int32_t x = dice_between(d, 6, 14);
    int32_t y = dice_between(d, 8, 16);
    int32_t width = dice_between(d, 1, 4);
    int32_t height = dice_between(d, 1, 3);
    int32_t floor = dice_below(d, 2);
    if (verb == COUNT_OF(verbs)) {
        return town_json("{'do':'build','type':'mason','at':[%d,%d,%d]}", x, y, floor);
    }
    return town_json("{'do':%s,'rect':[%d,%d,%d,%d],'floor':%d}", verbs[verb], x, y, width, height,
                     floor);
}

static long count_asked(const char *variable, long usual)
{
    const char *asked = getenv(variable);
    return asked ? strtol(asked, NULL, 10) : usual;
}

TEST(a_town_stays_sound_and_the_same_as_its_reloaded_twin)
{
    for (long seed = count_asked("THORP_SOAK_SEEDS", 1); seed > 0; seed--) {
        dice d = {.key = (uint64_t)seed};
        town *t = open_works();
        town *twin = open_works();
        for (int turn = 0; turn < 120; turn++) {
            char *command = any_command(&d);
            int32_t ticks = dice_below(&d, 4) ? dice_below(&d, HOUR) : 0;
            assert_int_equal(thorp_world_command(t->world, command, NULL, NULL),
                             thorp_world_command(twin->world, command, NULL, NULL));
            free(command);
            town_step(t, ticks);
            town_step(twin, ticks);
            if (dice_below(&d, 4) == 0) {
                town_audit(t);
                town_reload(twin);
            }
            assert_true(thorp_world_digest(t->world) == thorp_world_digest(twin->world));
        }
        assert_true(town_log_count(t, "structures_changed") > 5);
        town_close(t);
        town_close(twin);
    }
}

// NULL if its save is refused.
static thorp_world *reloaded(const thorp_world *w)
{
    thorp_bytes save;
    thorp_world *loaded = NULL;
    assert_int_equal(thorp_world_save(w, &save, NULL), THORP_OK);
    (void)thorp_world_load(&w->def, save.data, save.size, &loaded, NULL);
    thorp_bytes_free(&save);
    return loaded;
}

TEST(a_tampered_save_is_refused_or_sound)
{
    dice d = {.key = 7};
    town *t = open_works();
    for (long seed = count_asked("THORP_TAMPERINGS", 60); seed > 0; seed--) {
        char what[400];
        text description = text_in(what, sizeof what);
        thorp_error error;
        char *command = any_command(&d);
        (void)thorp_world_command(t->world, command, NULL, NULL);
        free(command);
        town_step(t, 200);
        thorp_world *changed = reloaded(t->world);
        tamper(changed, &(dice){.key = (uint64_t)seed}, &description);
        thorp_world *loaded = reloaded(changed);
        if (loaded && (thorp_world_audit(loaded, &error) || thorp_world_step(loaded, 400, &error) ||
                       (thorp_world_audit(loaded, &error) && !is_fault_of_input(error.message)))) {
            fail_msg("After a change to%s: %s", what, error.message);
        }
        thorp_world_destroy(loaded);
        thorp_world_destroy(changed);
        if (seed % 100 == 0) {
            town_close(t);
            t = open_works();
        }
    }
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_town_stays_sound_and_the_same_as_its_reloaded_twin),
        cmocka_unit_test(a_tampered_save_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
