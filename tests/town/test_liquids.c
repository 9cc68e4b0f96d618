// Liquids: brewing, pouring, drinking, fetching and dumping.
#include "support/town.h"

#define ONLY_THIRST                                                                                \
    "{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':['DRINK']}]}"
#define POND "{'do':'paint','rect':[30,2,4,4],'terrain':'water'}"

static town *open_camp(const char *stock)
{
    return delve_open(ONLY_THIRST,
                      "{'map':{'size':[40,24]},'thirst':true,'buildings':["
                      "{'id':'barn','type':'barn','at':[2,2],'stock':{%s}}],"
                      "'creatures':[{'id':'ada','at':[10,12]}]}",
                      stock);
}

TEST(people_drink_at_the_nearest_bank_and_die_when_it_is_gone)
{
    town *t = open_camp("");
    town_do(t, POND);
    town_step(t, DAY);
    town_reload(t);
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "consumed.water") >= 6 && town_number(t, "stock.water") == 0);
    town_do(t, "{'do':'paint','rect':[30,2,4,4],'terrain':'rock'}");
    town_step(t, 2 * DAY);
    assert_contains(town_why_goal(t, "ada", "Drink"), "no suitable liquid can be reached");
    town_step(t, 2 * DAY);
    assert_string_equal(town_text(t, "creatures.ada.cause"), "dehydration");
    town_close(t);
}

TEST(a_well_serves_where_the_water_is_walled_off)
{
    town *t = open_camp("");
    town_do(t, "{'do':'paint','rect':[12,10,5,5],'terrain':'rock'}");
    town_do(t, "{'do':'paint','rect':[13,11,3,3],'terrain':'ford'}");
    town_do(t, "{'do':'place','type':'well','at':[30,14]}");
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "consumed.water") >= 3);
    town_close(t);
}

TEST(beer_is_brewed_into_kegs_and_drunk_from_tankards)
{
    town *t = open_camp("'mushrooms':100,'keg':3,'tankard':1");
    thorp_world_watch(t->world, true);
    town_do(t, "{'do':'place','id':'still','type':'still','at':[14,4]}");
    town_do(t, "{'do':'add_bill','target':'still','job':'brew_beer','until':60}");
    town_step_audited(t, 3 * DAY, 5 * HOUR);
    assert_int_equal(town_number(t, "made.beer"), 80);
    assert_true(town_number(t, "stock.keg") == 3 && town_number(t, "made.keg") == 0);
    int drinks = town_log_count(t, "DrinkFromTankard pass");
    assert_true(drinks >= 2);
    assert_int_equal(town_number(t, "stock.beer"), 80 - 2 * drinks);
    assert_int_equal(town_number(t, "follies.total"), 0);
    town_do(t, "{'do':'remove_stock','target':'barn','stock':{'tankard':1}}");
    town_await(t, "DrinkFromKeg pass", 2 * DAY);
    town_close(t);
}

TEST(a_bench_takes_only_empty_kegs)
{
    town *t = open_camp("'mushrooms':100");
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'keg':1},'liquid':'water'}");
    town_do(t, "{'do':'place','id':'still','type':'still','at':[14,4]}");
    town_do(t, "{'do':'add_bill','target':'still','job':'brew_beer','times':1}");
    town_step(t, 3 * HOUR);
    assert_contains(town_why(t, "still"), "can spare keg that suits it");
    town_do(t, "{'do':'dump_liquid','target':'barn'}");
    town_await(t, "crafted beer", 2 * DAY);
    assert_int_equal(town_number(t, "consumed.water"), 40);
    town_close(t);
}

TEST(a_barrel_is_filled_by_the_bucket_and_drained_when_it_is_not_wanted)
{
    town *t = open_camp("");
    town_do(t, POND);
    town_do(t, "{'do':'place','id':'barrel','type':'water_barrel','at':[20,8]}");
    town_step(t, HOUR);
    assert_contains(town_why(t, "barrel"), "no empty vessel");
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'bucket':2}}");
    town_do(t, "{'do':'keep_stock','target':'barrel','goods':'water','amount':30}");
    town_step_audited(t, 4 * HOUR, HOUR);
    assert_int_equal(town_number(t, "buildings.barrel.stock.water"), 30);
    town_do(t, "{'do':'keep_stock','target':'barrel','goods':'water','amount':0}");
    town_step_audited(t, 4 * HOUR, HOUR);
    assert_int_equal(town_number(t, "buildings.barrel.stock.water"), 0);
    assert_int_equal(town_number(t, "stock.water"), 30);
    town_close(t);
}

TEST(a_bill_has_its_liquid_fetched_and_says_when_there_is_none)
{
    town *t = delve_open(
        "{'jobs':[{'name':'boil','does':'craft','inputs':{'wet':5},'outputs':{'herbs':1}}],"
        "'patches':[{'section':'items','name':'water','field':'tags','set':['wet']},"
        "{'section':'buildings','name':'still','field':'bills','append':'boil'}]}",
        "{'map':{'size':[40,24]},'buildings':[{'id':'still','type':'still','at':[14,4]}],"
        "'creatures':[{'at':[10,12],'carrying':{'bucket':1}}]}");
    town_do(t, "{'do':'add_bill','target':'still','job':'boil','times':2}");
    town_step(t, HOUR);
    assert_contains(town_why(t, "still"), "no wet can be reached");
    town_do(t, POND);
    town_await(t, "bill_done boil", DAY);
    assert_true(town_number(t, "made.herbs") == 2 && town_number(t, "stock.water") == 0);
    town_close(t);
}

TEST(an_action_pours_from_one_vessel_into_others)
{
    town *t =
        delve_open("{'goals':[{'name':'Top up','steps':['GoToLocation','pour','dump']}]}",
                   "{'map':{'size':[24,24]},'buildings':[{'id':'barn','type':'barn',"
                   "'at':[2,2],'stock':{'tankard':3}}],'creatures':[{'id':'ada','at':[6,8]}]}");
    town_do(t, "{'do':'add_stock','target':'ada','stock':{'bucket':1},'liquid':'beer','filled':9}");
    town_do(t, "{'do':'order','target':'ada','goal':'Top up','on':'barn'}");
    town_await(t, "dump pass", HOUR);
    assert_true(town_number(t, "stock.beer") == 6 && town_number(t, "consumed.beer") == 3);
    town_close(t);
}

TEST(a_liquid_needs_something_to_hold_it)
{
    town *t = open_camp("");
    assert_contains(town_refusal(t, "{'do':'add_stock','at':[9,9],'stock':{'beer':1}}"),
                    "beer lasts only in a vessel or a building");
    assert_contains(town_refusal(t, "{'do':'add_stock','at':[9,9],'stock':{'tankard':1},"
                                    "'liquid':'beer','filled':3}"),
                    "tankard holds at most 2");
    assert_contains(town_refusal(t, "{'do':'dump_liquid','target':'barn'}"), "holds no vessel");
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'keg':2},'liquid':'beer'}");
    town_do(t, "{'do':'remove_stock','target':'barn','stock':{'keg':1}}");
    assert_true(town_number(t, "stock.beer") == 40 && town_number(t, "consumed.beer") == 40);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_drink_at_the_nearest_bank_and_die_when_it_is_gone),
        cmocka_unit_test(a_well_serves_where_the_water_is_walled_off),
        cmocka_unit_test(beer_is_brewed_into_kegs_and_drunk_from_tankards),
        cmocka_unit_test(a_bench_takes_only_empty_kegs),
        cmocka_unit_test(a_barrel_is_filled_by_the_bucket_and_drained_when_it_is_not_wanted),
        cmocka_unit_test(a_bill_has_its_liquid_fetched_and_says_when_there_is_none),
        cmocka_unit_test(an_action_pours_from_one_vessel_into_others),
        cmocka_unit_test(a_liquid_needs_something_to_hold_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
