// Who takes a job, and which site gets what is scarce.
#include "town/sense.h"

#define YARD "{'id':'yard','type':'stockpile','at':[4,6]}"

TEST(a_new_job_goes_to_the_nearest_idler_at_once)
{
    town *t =
        town_open(NULL, "{'map':{'size':[100,24]}," SUMMER "'buildings':[" YARD "],'creatures':["
                        "{'id':'far','at':[80,8]},{'at':[80,12]},{'id':'near','at':[20,12]}]}");
    town_step(t, 100);
    town_do(t, "{'do':'add_stock','at':[12,12],'stock':{'stone':5}}");
    town_await(t, "near goal_start Haul", 4);
    town_step(t, HOUR);
    assert_int_equal(town_log_count(t, "far goal_start Haul"), 0);
    town_close(t);
}

static town *open_with_a_far_taker(const char *mod)
{
    town *t = town_open(mod, "{'map':{'size':[100,24]}," SUMMER "'buildings':[" YARD "],"
                             "'creatures':[{'id':'far','at':[95,12]}],"
                             "'commands':[{'do':'add_stock','at':[12,12],'stock':{'stone':5}}]}");
    town_await(t, "far goal_start Haul", 10);
    return t;
}

TEST(it_passes_to_someone_much_nearer_who_comes_free)
{
    town *t = open_with_a_far_taker(NULL);
    town_step(t, HOUR / 2);
    town_reload(t);
    town_do(t, "{'do':'spawn','id':'near','at':[16,12]}");
    town_await(t, "far goal_end Haul interrupted", 5);
    town_await(t, "near action_end Haul put_down pass", HOUR);
    assert_true(town_number(t, "buildings.yard.stock.stone") == 5);
    town_close(t);
}

TEST(but_not_once_the_first_is_nearly_there)
{
    town *t = open_with_a_far_taker(NULL);
    town_step(t, 9 * HOUR / 4);
    town_do(t, "{'do':'spawn','id':'near','at':[13,12]}");
    town_await(t, "far action_end Haul put_down pass", HOUR);
    town_close(t);
}

TEST(a_smith_without_iron_fishes_for_a_short_handed_dock_and_goes_back)
{
    town *t = town_open(
        NULL, "{" STRAIT SUMMER "'buildings':[{'id':'forge','type':'blacksmith','at':[6,6]},"
              "{'type':'fisher','at':[26,10]},{'id':'yard','type':'stockpile','at':[14,6]}],"
              "'creatures':[{'id':'ada','at':[12,13],'workplace':'forge'}],'commands':["
              "{'do':'set_head_count','profession':'blacksmith','count':1}]}");
    town_step(t, 2 * HOUR);
    assert_true(town_number(t, "made.fish") == 0);
    town_do(t, "{'do':'set_head_count','profession':'fisher','count':1}");
    town_step_audited(t, 4 * HOUR, HOUR);
    assert_true(town_number(t, "made.fish") > 0);
    assert_string_equal(town_text(t, "creatures.ada.workplace"), "forge");
    town_do(t, "{'do':'add_stock','target':'forge','stock':{'iron':1,'log':1}}");
    town_step(t, 5 * HOUR);
    assert_true(town_number(t, "made.tool") == 2);
    town_close(t);
}

static void build_five_wells_from_stone_for_two(bool prioritised)
{
    town *t = town_open(
        NULL, "{'map':{'size':[96,96]}," SUMMER "'buildings':["
              "{'type':'stockpile','at':[46,46],'stock':{'log':90,'stone':24}},"
              "{'type':'barn','at':[36,40],'stock':{'fish':300}}],'creatures':["
              "{'at':[20,48],'profession':'builder'},{'at':[76,48],'profession':'builder'},"
              "{'at':[48,20]},{'at':[48,76]},{'at':[66,66]}]}");
    static const int sites[][2] = {{18, 50}, {78, 50}, {50, 18}, {50, 78}, {68, 68}};
    for (int i = 0; i < 5; i++) {
        town_do(t, "{'do':'build','type':'well','at':[%d,%d]}", sites[i][0], sites[i][1]);
    }
    if (prioritised) {
        town_do(t, "{'do':'prioritise','rect':[10,10,80,80]}");
    }
    thorp_world_watch(t->world, true);
    town_step_audited(t, 10 * HOUR, HOUR);
    assert_int_equal(town_log_count(t, "built well"), 2);
    assert_true(town_number(t, "follies.back_and_forth") == 0);
    town_close(t);
}

TEST(stone_for_two_wells_finishes_two_of_five)
{
    build_five_wells_from_stone_for_two(false);
    build_five_wells_from_stone_for_two(true);
}

TEST(a_paused_site_keeps_its_materials_until_something_lacks_them)
{
    town *t = town_open(
        NULL, "{" SUMMER "'buildings':[{'type':'stockpile','at':[14,16],'stock':{'log':16}},"
              "{'type':'barn','at':[4,16],'stock':{'fish':300}}],'creatures':[{'at':[16,22]}],"
              "'commands':[{'do':'build','id':'site','type':'wood_house','at':[12,6]}]}");
    town_step(t, 3 * HOUR);
    town_do(t, "{'do':'pause','target':'site'}");
    town_step(t, 2 * HOUR);
    assert_true(town_number(t, "buildings.site.stock.log") == 16);
    town_do(t, "{'do':'place','id':'shed','type':'woodcutter','at':[24,6]}");
    town_do(t, "{'do':'spawn','at':[24,12],'workplace':'shed'}");
    town_step_audited(t, 4 * HOUR, HOUR);
    assert_true(town_number(t, "made.firewood") > 0);
    town_close(t);
}

TEST(a_bridge_gets_the_logs_of_a_paused_site)
{
    town *t = town_open(
        NULL,
        "{" STRAIT SUMMER "'creatures':[{'at':[26,20],'profession':'builder'}],'commands':["
        "{'do':'build','id':'site','type':'wood_house','at':[20,12]},"
        "{'do':'add_stock','target':'site','stock':{'log':16}},{'do':'pause','target':'site'},"
        "{'do':'build_road','type':'bridge','rect':[30,20,2,1]}]}");
    town_step_audited(t, 8 * HOUR, HOUR);
    assert_int_equal(town_log_count(t, "paved bridge"), 2);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_job_goes_to_the_nearest_idler_at_once),
        cmocka_unit_test(it_passes_to_someone_much_nearer_who_comes_free),
        cmocka_unit_test(but_not_once_the_first_is_nearly_there),
        cmocka_unit_test(a_smith_without_iron_fishes_for_a_short_handed_dock_and_goes_back),
        cmocka_unit_test(stone_for_two_wells_finishes_two_of_five),
        cmocka_unit_test(a_paused_site_keeps_its_materials_until_something_lacks_them),
        cmocka_unit_test(a_bridge_gets_the_logs_of_a_paused_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
