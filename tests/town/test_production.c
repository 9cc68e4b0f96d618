// What raises, slows and stops production, and how a stalled site or workshop explains itself.
#include "support/town.h"

// Citizens without needs, so that a test sees nothing but their work.
#define TIRELESS(patches)                                                                          \
    "{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}" patches "]}"
#define SHOP(type, keys) "{'id':'shop','type':'" type "','at':[20,10]" keys "}"
#define WORKER(profession, keys) "{'id':'ada','at':[20,20],'profession':'" profession "'" keys "}"
#define PILE(stock) "{'id':'pile','type':'stockpile','at':[10,10],'stock':{" stock "}}"

static town *open_quarry(const char *mod, const char *worker_keys)
{
    return town_open(
        mod, "{'buildings':[" SHOP("quarry", "") "],'creatures':[" WORKER("stonecutter", "%s") "]}",
        worker_keys);
}

static double made_after(town *t, int days, const char *path)
{
    town_step(t, (int64_t)days * DAY);
    double made = town_number(t, path);
    town_close(t);
    return made;
}

TEST(a_town_without_tools_slows)
{
    double with = made_after(open_quarry(TIRELESS(""), ""), 6, "made.stone");
    double without = made_after(open_quarry(TIRELESS(""), ",'equipped':[]"), 6, "made.stone");
    assert_true(without > 0 && without < with / 2);
}

TEST(tools_and_coats_wear_out_within_four_years)
{
    town *t = open_quarry(TIRELESS(""), "");
    town_do(t, "{'do':'set_limit','goods':'stone','unlimited':true}");
    town_step(t, 2 * YEAR);
    assert_string_equal(town_text(t, "creatures.ada.equipped.hands"), "");
    assert_string_equal(town_text(t, "creatures.ada.equipped.body"), "coat");
    town_step(t, 2 * YEAR);
    assert_string_equal(town_text(t, "creatures.ada.equipped.body"), "");
    town_close(t);
}

TEST(education_raises_yields)
{
    double plain = made_after(open_quarry(TIRELESS(""), ""), 12, "made.stone");
    double taught =
        made_after(open_quarry(TIRELESS(""), ",'statuses':['educated']"), 12, "made.stone");
    assert_true(taught > plain * 1.15 && taught < plain * 1.45);
}

TEST(a_limit_stops_work_and_the_players_overrides_the_contents)
{
    town *t = open_quarry(TIRELESS(",{'section':'production','field':'limits.stone','set':3}"), "");
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "stock.stone") == 5 && town_number(t, "limits.stone") == 5);
    assert_contains(town_why(t, "shop"), "the town has reached its limit of 5 stone");
    town_do(t, "{'do':'set_limit','goods':'stone','limit':9}");
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "stock.stone") == 9);
    assert_contains(
        town_refusal(t, "{'do':'set_limit','goods':'stone','limit':1,'unlimited':true}"),
        "not both");
    town_do(t, "{'do':'set_limit','goods':'stone'}");
    assert_true(town_number(t, "limits.stone") == 5);
    town_close(t);
}

TEST(a_quarry_runs_out_and_leaves_rock)
{
    town *t = open_quarry(
        TIRELESS(",{'section':'buildings','name':'quarry','field':'deposit.batches','set':7}"), "");
    town_await(t, "shop exhausted quarry", 2 * DAY);
    town_do(t, "{'do':'set_staff','target':'shop','count':1}");
    town_step_audited(t, DAY, 6 * HOUR);
    assert_true(town_number(t, "made.stone") == 7);
    assert_contains(town_why(t, "shop"), "its deposit is spent");
    town_do(t, "{'do':'remove','target':'shop'}");
    assert_contains(town_refusal(t, "{'do':'build','type':'quarry','at':[20,10]}"), "rock");
    town_close(t);
}

static town *open_dock(int lake_width, const char *buildings, const char *creatures)
{
    return town_open(
        TIRELESS(""),
        "{'map':{'size':[64,64],'paint':[{'rect':[20,5,%d,5],'terrain':'water'}]},"
        "'buildings':[" SHOP("fisher", "") "%s],'creatures':[" WORKER("fisher", "") "%s]}",
        lake_width, buildings, creatures);
}

TEST(a_catch_follows_the_share_of_water)
{
    double wide = made_after(open_dock(12, "", ""), 6, "made.fish");
    double narrow = made_after(open_dock(6, "", ""), 6, "made.fish");
    double two_docks = made_after(
        open_dock(12, ",{'type':'fisher','at':[26,10]}", ",{'at':[28,20],'profession':'fisher'}"),
        6, "made.fish");
    assert_true(narrow > wide * 0.4 && narrow < wide * 0.6);
    assert_true(two_docks > wide * 0.8 && two_docks < wide * 1.2);
}

TEST(unattended_time_passes_while_the_worker_is_gone)
{
    town *t = town_open(
        TIRELESS(""),
        "{'buildings':[" SHOP(
            "brewery", ",'stock':{'wheat':15,'firewood':1}") "],'creatures':[" WORKER("brewer",
                                                                                      "") "]}");
    town_await(t, "work pass", DAY);
    town_do(t, "{'do':'remove','target':'ada'}");
    town_reload(t);
    town_step(t, 23 * HOUR);
    assert_true(town_number(t, "made.ale") == 0 && town_number(t, "consumed.wheat") == 15);
    town_step(t, 2 * HOUR);
    assert_true(town_number(t, "made.ale") == 12);
    town_close(t);
}

TEST(a_change_of_recipe_puts_out_the_inputs_that_are_no_longer_needed)
{
    town *t = town_open(
        TIRELESS(""), "{'buildings':[" SHOP("blacksmith", ",'stock':{'coal':5,'iron':3}") "," PILE(
                          "") "],'creatures':[" WORKER("blacksmith", "") "]}");
    assert_contains(town_refusal(t, "{'do':'choose_work','target':'shop','job':'fell'}"),
                    "offers only forge_tools, forge_steel_tools");
    town_do(t, "{'do':'choose_work','target':'shop','job':'forge_tools'}");
    town_step_audited(t, DAY, 6 * HOUR);
    assert_true(town_number(t, "buildings.pile.stock.coal") == 5);
    assert_true(town_number(t, "buildings.shop.stock.iron") == 3);
    town_close(t);
}

static town *open_field(int month)
{
    return town_open(TIRELESS(""),
                     "{'start':{'month':%d,'hour':6},'buildings':[" SHOP(
                         "field", "") "],'creatures':[" WORKER("farmer", "") "]}",
                     month);
}

TEST(a_field_waits_for_spring)
{
    town *t = open_field(5);
    town_step(t, 6 * DAY);
    assert_contains(town_why(t, "shop"), "it is not the time to sow: it is month 11");
    assert_true(made_after(t, 10, "made.wheat") == 512);
}

static town *sow_and_leave(void)
{
    town *t = open_field(0);
    for (int plot = 0; plot < 16; plot++) {
        town_await(t, "work pass", DAY);
    }
    town_do(t, "{'do':'pause','target':'shop'}");
    return t;
}

TEST(an_untended_crop_yields_half_and_outlasts_a_change_of_choice)
{
    town *t = sow_and_leave();
    town_do(t, "{'do':'choose_work','target':'shop','job':'grow_cabbage'}");
    town_step(t, 4 * DAY);
    town_do(t, "{'do':'resume','target':'shop'}");
    assert_true(made_after(t, 4, "made.wheat") == 256);
}

TEST(winter_takes_a_crop_that_nobody_reaps)
{
    town *t = sow_and_leave();
    assert_true(town_await(t, "shop crop_lost grow_wheat", YEAR) > 8 * DAY);
    town_do(t, "{'do':'resume','target':'shop'}");
    assert_true(made_after(t, 2, "made.wheat") == 0);
}

TEST(a_field_shows_how_many_plots_are_sown_and_reaped)
{
    town *t = sow_and_leave();
    thorp_entity field = town_entity(t, "shop");
    assert_int_equal(field.job, thorp_rules_find(t->rules, "jobs", "grow_wheat"));
    assert_true(field.sown == 16 && field.reaped == 0 && !field.regrowing);
    town_step(t, 3 * DAY);
    town_do(t, "{'do':'resume','target':'shop'}");
    town_log_clear(t);
    town_await(t, "work pass", DAY);
    assert_int_equal(town_entity(t, "shop").reaped, 1);
    town_close(t);
}

TEST(an_orchard_shows_that_it_has_borne_before)
{
    town *t =
        town_open(TIRELESS(""),
                  "{'buildings':[" SHOP("orchard", "") "],'creatures':[" WORKER("farmer", "") "]}");
    town_step(t, 2 * YEAR);
    assert_true(town_entity(t, "shop").sown == 9 && !town_entity(t, "shop").regrowing);
    town_step(t, YEAR);
    assert_true(town_number(t, "made.apples") > 0 && town_entity(t, "shop").regrowing);
    town_close(t);
}

TEST(a_neglected_herd_dwindles)
{
    town *t =
        town_open(TIRELESS(""),
                  "{'buildings':[" SHOP("pasture", "") "],'creatures':[" WORKER("herder", "") "]}");
    town_step(t, YEAR);
    double animals = town_number(t, "buildings.shop.herd.animals");
    assert_true(animals > 6);
    assert_true(town_entity(t, "shop").animals == animals);
    assert_int_equal(town_entity(t, "shop").job, thorp_rules_find(t->rules, "jobs", "keep_sheep"));
    town_do(t, "{'do':'remove','target':'ada'}");
    assert_true(made_after(t, 24, "buildings.shop.herd.animals") < animals);
}

TEST(a_forester_plants_bare_land_and_fells_it_years_later)
{
    town *t = town_open(TIRELESS(""), "{'buildings':[" SHOP("forester", "") "," PILE(
                                          "") "],'creatures':[" WORKER("forester", "") "]}");
    town_step(t, YEAR);
    assert_true(town_number(t, "plant_counts.tree") > 50 && town_number(t, "made.log") == 0);
    assert_true(made_after(t, 36, "made.log") > 30);
}

TEST(a_forest_grows_back_by_itself)
{
    town *t = town_open(
        NULL,
        "{'commands':[{'tick':0,'do':'plant','type':'tree','rect':[0,0,64,64],'percent':1}]}");
    town_step(t, 1);
    double few = town_number(t, "plant_counts.tree");
    assert_true(few > 0 && made_after(t, 20 * 12, "plant_counts.tree") > 4 * few);
}

TEST(a_stalled_site_says_what_is_missing_and_why_nobody_brings_it)
{
    town *t =
        town_open(TIRELESS(""),
                  "{'map':{'size':[64,64],'paint':[{'rect':[40,0,2,64],'terrain':'water'}]},"
                  "'buildings':[" PILE(
                      "'log':50") ",{'type':'stockpile','at':[50,10],'stock':{'stone':50}}],"
                                  "'creatures':[" WORKER(
                                      "labourer", "") "],"
                                                      "'commands':[{'tick':0,'do':'build','id':'"
                                                      "shop','type':'blacksmith','at':[20,10]}]}");
    town_step(t, DAY);
    assert_contains(town_why(t, "shop"), "it waits for 30 stone, 16 iron");
    assert_contains(town_why(t, "shop"), "it lacks 16 iron, and no store or pile has any to spare");
    assert_contains(town_why(t, "shop"), "no stone can be reached: no path leads there");
    town_do(t, "{'do':'add_stock','target':'pile','stock':{'stone':30,'iron':16}}");
    town_step(t, DAY);
    assert_contains(town_why(t, "shop"), "the town has no builder");
    town_close(t);
}

TEST(a_stalled_workshop_says_what_is_missing_and_why_nobody_brings_it)
{
    town *t = town_open(TIRELESS(""), "{'buildings':[" SHOP("woodcutter", "") "," PILE("") "]}");
    town_step(t, HOUR);
    assert_contains(town_why(t, "shop"), "it has 0 of the 1 log that it needs");
    assert_contains(town_why(t, "shop"), "no store or pile has any to spare");
    town_do(t, "{'do':'add_stock','target':'pile','stock':{'log':30}}");
    assert_contains(town_why(t, "shop"), "the town has no one who does general labour");
    town_do(t, "{'do':'add_stock','target':'shop','stock':{'log':1}}");
    assert_contains(town_why(t, "shop"), "nobody works here");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_town_without_tools_slows),
        cmocka_unit_test(tools_and_coats_wear_out_within_four_years),
        cmocka_unit_test(education_raises_yields),
        cmocka_unit_test(a_limit_stops_work_and_the_players_overrides_the_contents),
        cmocka_unit_test(a_quarry_runs_out_and_leaves_rock),
        cmocka_unit_test(a_catch_follows_the_share_of_water),
        cmocka_unit_test(unattended_time_passes_while_the_worker_is_gone),
        cmocka_unit_test(a_change_of_recipe_puts_out_the_inputs_that_are_no_longer_needed),
        cmocka_unit_test(a_field_waits_for_spring),
        cmocka_unit_test(an_untended_crop_yields_half_and_outlasts_a_change_of_choice),
        cmocka_unit_test(winter_takes_a_crop_that_nobody_reaps),
        cmocka_unit_test(a_field_shows_how_many_plots_are_sown_and_reaped),
        cmocka_unit_test(an_orchard_shows_that_it_has_borne_before),
        cmocka_unit_test(a_neglected_herd_dwindles),
        cmocka_unit_test(a_forester_plants_bare_land_and_fells_it_years_later),
        cmocka_unit_test(a_forest_grows_back_by_itself),
        cmocka_unit_test(a_stalled_site_says_what_is_missing_and_why_nobody_brings_it),
        cmocka_unit_test(a_stalled_workshop_says_what_is_missing_and_why_nobody_brings_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
