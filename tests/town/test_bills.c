// Bills at benches: what is made, in which order, and why a bill waits.
#include "support/town.h"

#define TIRELESS(more)                                                                             \
    "{" more "'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]}"
#define BILL(keys) "{'do':'add_bill','target':'mason'," keys "}"
#define CHAIRS(keys) BILL("'job':'make_chair'" keys)

static town *open_yard(const char *mod, const char *stock)
{
    return delve_open(mod,
                      "{'map':{'size':[40,24]},'buildings':["
                      "{'id':'store','type':'stockpile','at':[2,2],'stock':{%s}},"
                      "{'id':'mason','type':'mason','at':[14,4]},"
                      "{'id':'carpenter','type':'carpenter','at':[22,4]}],"
                      "'creatures':[{'id':'ada','at':[10,12]}]}",
                      stock);
}

static const char *bill_text(town *t, int32_t position, const char *key)
{
    const thorp_json *bills = town_get(t, "buildings.mason.bills");
    return thorp_json_text(thorp_json_get(thorp_json_at(bills, position), key));
}

TEST(nothing_is_made_without_a_bill_and_a_bill_runs_so_many_times)
{
    town *t = open_yard(TIRELESS(""), "'stone':20");
    thorp_world_watch(t->world, true);
    town_step(t, DAY / 2);
    assert_int_equal(town_number(t, "buildings.store.stock.stone"), 20);
    town_do(t, CHAIRS(",'times':3"));
    town_step(t, HOUR / 2);
    town_reload(t);
    town_step_audited(t, 2 * DAY, 6 * HOUR);
    assert_int_equal(town_number(t, "made.chair"), 3);
    assert_int_equal(town_number(t, "buildings.store.stock.chair"), 3);
    assert_int_equal(town_number(t, "buildings.store.stock.stone"), 14);
    assert_int_equal(thorp_json_count(town_get(t, "buildings.mason.bills")), 0);
    assert_int_equal(town_log_count(t, "bill_done make_chair"), 1);
    town_close(t);
}

TEST(a_bill_keeps_a_stock_level)
{
    town *t = open_yard(TIRELESS(""), "'stone':40,'chair':1");
    town_do(t, CHAIRS(",'until':3"));
    town_step(t, 2 * DAY);
    assert_int_equal(town_number(t, "stock.chair"), 3);
    assert_string_equal(bill_text(t, 0, "reason"), "the town has 3 chair, and the bill asks for 3");
    town_do(t, "{'do':'remove_stock','target':'store','stock':{'chair':2}}");
    town_step(t, 2 * DAY);
    assert_int_equal(town_number(t, "stock.chair"), 3);
    assert_int_equal(town_number(t, "made.chair"), 4);
    town_close(t);
}

TEST(one_colonist_serves_two_benches_for_as_long_as_inputs_last)
{
    town *t = open_yard(TIRELESS(""), "'stone':7,'log':4");
    town_do(t, CHAIRS(""));
    town_do(t, "{'do':'add_bill','target':'carpenter','job':'make_bed'}");
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "stock.chair") == 3 && town_number(t, "stock.bed") == 2);
    assert_contains(town_why(t, "mason"), "it needs 2 stone, and only 1 can be reached");
    town_close(t);
}

TEST(bills_are_worked_in_order_and_can_be_moved_paused_and_removed)
{
    town *t = open_yard(TIRELESS(""), "'stone':40");
    town_do(t, CHAIRS(",'times':1"));
    town_do(t, BILL("'job':'make_table','times':1"));
    town_do(t, BILL("'job':'make_door'"));
    town_do(t, "{'do':'set_bill','target':'mason','bill':2,'position':0}");
    town_do(t, "{'do':'set_bill','target':'mason','bill':1,'paused':true}");
    town_step(t, 2);
    assert_string_equal(bill_text(t, 1, "state"), "paused");
    assert_string_equal(bill_text(t, 2, "reason"), "the bill for make_table comes first");
    town_await(t, "crafted door", DAY);
    assert_true(town_number(t, "made.table") == 1 && town_number(t, "made.chair") == 0);
    town_do(t, "{'do':'remove_bill','target':'mason','bill':3}");
    town_do(t, "{'do':'set_bill','target':'mason','bill':1,'paused':false}");
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "made.door") == 1 && town_number(t, "made.chair") == 1);
    assert_int_equal(town_number(t, "buildings.store.stock.stone"), 40 - 3 - 2 - 2);
    town_close(t);
}

TEST(a_bill_that_cannot_be_done_is_refused_with_its_reason)
{
    town *t = open_yard(NULL, "");
    assert_contains(town_refusal(t, BILL("'job':'make_bed'")),
                    "a mason cannot do make_bed; it takes bills for make_chair, make_table");
    assert_contains(town_refusal(t, "{'do':'add_bill','target':'store','job':'make_chair'}"),
                    "a stockpile takes no bills");
    assert_contains(town_refusal(t, CHAIRS(",'times':1,'until':2")), "give only one");
    assert_contains(town_refusal(t, CHAIRS(",'material':'wood'")), "nothing that is made of wood");
    assert_contains(town_refusal(t, "{'do':'remove_bill','target':'mason','bill':7}"),
                    "no bill number 7");
    for (int32_t i = 0; i < 32; i++) {
        town_do(t, CHAIRS(""));
    }
    assert_contains(town_refusal(t, CHAIRS("")), "it has 32 bills already");
    town_close(t);
}

#define THRONES                                                                                    \
    "'items':[{'name':'throne','properties':['material','quality','maker']}],"                     \
    "'jobs':[{'name':'make_throne','does':'craft','inputs':{'chair':2},'outputs':{'throne':1},"    \
    "'chooses':{'least_quality':3}}],"                                                             \
    "'buildings':[{'name':'mason','size':[3,2],'bills':['make_throne']}],"

TEST(a_recipe_chooses_by_properties_and_passes_them_on)
{
    town *t = open_yard(TIRELESS(THRONES), "'chair':5");
    town_do(t, "{'do':'add_stock','target':'store','stock':{'chair':2},'quality':5}");
    town_do(t, BILL("'job':'make_throne','material':'iron'"));
    town_step(t, DAY / 2);
    assert_contains(bill_text(t, 0, "reason"), "can spare chair that suits it");
    town_do(t, "{'do':'add_stock','target':'store','stock':{'chair':2},'quality':4,"
               "'material':'iron'}");
    town_await(t, "crafted throne", DAY);
    thorp_lot made;
    thorp_id pile = thorp_world_next(t->world, THORP_PILE, 0);
    assert_int_equal(thorp_world_lots(t->world, pile, &made, 1, sizeof made), 1);
    assert_int_equal(made.material, thorp_rules_find(t->rules, "materials", "iron"));
    assert_true(made.quality >= 2 && made.maker == town_id(t, "ada"));
    town_step(t, DAY);
    assert_int_equal(town_number(t, "buildings.store.stock.chair"), 7);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_made_without_a_bill_and_a_bill_runs_so_many_times),
        cmocka_unit_test(a_bill_keeps_a_stock_level),
        cmocka_unit_test(one_colonist_serves_two_benches_for_as_long_as_inputs_last),
        cmocka_unit_test(bills_are_worked_in_order_and_can_be_moved_paused_and_removed),
        cmocka_unit_test(a_bill_that_cannot_be_done_is_refused_with_its_reason),
        cmocka_unit_test(a_recipe_chooses_by_properties_and_passes_them_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
