// Goods with properties: lots, spoilage, and equipment that can be taken off.
#include "support/town.h"

#include "kernel/world.h"
#include "world/creature.h"
#include "world/goods/annex.h"
#include "world/goods/zones.h"
#include "world/stock.h"

#define NEEDLESS "'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]"
#define TIRELESS "{" NEEDLESS "}"
#define PERISHABLE                                                                                 \
    "{'items':[{'name':'milk','tags':['wares'],'spoils_hours':16,'spoils_into':'curds'},"          \
    "{'name':'curds'}]," NEEDLESS "}"
#define ADD(keys) "{'do':'add_stock','target':'barn'," keys "}"
#define BARNS                                                                                      \
    "'map':{'size':[32,24]},'buildings':[{'id':'barn','type':'barn','at':[2,2]},"                  \
    "{'id':'shed','type':'barn','at':[12,2]}]"

// Those of one holder, as "count:material:quality:wear" each.
static const char *lots_in(const town *t, const char *label)
{
    static char spelling[256];
    thorp_lot all[8];
    int32_t count = thorp_world_lots(t->world, town_id(t, label), all, 8, sizeof *all);
    spelling[0] = 0;
    for (int32_t i = 0, used = 0; i < count && i < 8; i++) {
        const char *material = thorp_rules_name(t->rules, "materials", all[i].material);
        used +=
            snprintf(spelling + used, sizeof spelling - (size_t)used, "%s%d:%s:%d:%d", i ? " " : "",
                     all[i].count, material ? material : "", all[i].quality, all[i].wear);
    }
    return spelling;
}

static void slay(town *t, const char *label)
{
    creature_die(t->world, creature_get(t->world, town_id(t, label)), 1);
}

TEST(properties_stay_with_goods_as_they_are_moved_and_removed)
{
    town *t = delve_open(NULL, "{" BARNS "}");
    town_do(t, ADD("'stock':{'chair':2}"));
    town_do(t, ADD("'stock':{'chair':3},'material':'wood','quality':2"));
    town_do(t, ADD("'stock':{'chair':1},'material':'wood','quality':2"));
    town_do(t, ADD("'stock':{'chair':2},'material':'iron','quality':5"));
    assert_string_equal(lots_in(t, "barn"), "2::0:0 2:iron:5:0 4:wood:2:0");
    town_do(t, "{'do':'transfer_stock','target':'barn','to':'shed','stock':{'chair':3},"
               "'material':'wood'}");
    town_do(t, "{'do':'remove_stock','target':'barn','stock':{'chair':1},'least_quality':4}");
    town_reload(t);
    assert_string_equal(lots_in(t, "barn"), "2::0:0 1:iron:5:0 1:wood:2:0");
    assert_string_equal(lots_in(t, "shed"), "3:wood:2:0");
    assert_true(town_number(t, "stock.chair") == 7 && town_number(t, "consumed.chair") == 1);
    assert_contains(
        town_refusal(t,
                     "{'do':'remove_stock','target':'shed','stock':{'chair':1},'material':'iron'}"),
        "it holds 0 such chair, not 1");
    assert_contains(town_refusal(t, ADD("'stock':{'log':1},'quality':2")),
                    "log has no property \"quality\"");
    town_close(t);
}

TEST(goods_spoil_on_their_date_wherever_they_are_and_the_oldest_go_first)
{
    town *t = delve_open(PERISHABLE, "{" BARNS "}");
    town_do(t, ADD("'stock':{'milk':10}"));
    town_step(t, 8 * HOUR);
    town_do(t, ADD("'stock':{'milk':10}"));
    town_do(t, "{'do':'transfer_stock','target':'barn','to':'shed','stock':{'milk':12}}");
    town_step(t, 8 * HOUR - 1);
    town_reload(t);
    assert_int_equal(town_number(t, "stock.milk"), 20);
    town_step(t, 2);
    assert_int_equal(town_number(t, "buildings.shed.stock.curds"), 10);
    assert_int_equal(town_number(t, "buildings.barn.stock.milk"), 8);
    town_step(t, 8 * HOUR);
    assert_true(town_number(t, "consumed.milk") == 20 && town_number(t, "made.curds") == 20);
    town_close(t);
}

TEST(a_tool_keeps_its_wear_when_it_changes_hands_and_outlives_its_bearer)
{
    town *t = delve_open("{'jobs':[{'name':'chore','uses':'hands'}]," NEEDLESS "}",
                         "{" BARNS ",'creatures':[{'id':'ada','at':[9,12],'equipped':[]},"
                         "{'id':'bo','at':[29,22],'equipped':[]}]}");
    town_do(t, "{'do':'add_stock','target':'ada','stock':{'tool':1},'wear':40}");
    town_do(t, "{'do':'equip','target':'ada','item':'tool'}");
    town_do(t, "{'do':'post_job','type':'chore','at':[9,12]}");
    assert_int_equal(town_number(t, "stock.tool"), 0);
    town_await(t, "job_done", DAY);
    town_do(t, "{'do':'unequip','target':'ada','equipment':'hands'}");
    assert_string_equal(lots_in(t, "ada"), "1::0:406");
    assert_int_equal(town_number(t, "consumed.tool"), 0);
    town_do(t, "{'do':'transfer_stock','target':'ada','to':'bo','stock':{'tool':1}}");
    town_do(t, "{'do':'equip','target':'bo','item':'tool'}");
    town_reload(t);
    assert_true(town_number(t, "creatures.bo.equipment.hands.wear") == 40.667);
    assert_contains(town_refusal(t, "{'do':'unequip','target':'ada','equipment':'hands'}"),
                    "nothing equipped as hands");
    slay(t, "bo");
    town_await(t, "goal_start Fetch a tool", DAY);
    town_step(t, HOUR);
    assert_true(town_number(t, "creatures.ada.equipment.hands.wear") == 40.667);
    town_close(t);
}

TEST(a_good_coat_lasts_longer_and_does_not_age_on_the_shelf)
{
    town *t =
        delve_open(TIRELESS, "{" BARNS ",'creatures':[{'id':'ada','at':[9,12],'equipped':[]}]}");
    town_do(t, "{'do':'add_stock','target':'ada','stock':{'coat':1},'quality':4}");
    town_do(t, "{'do':'equip','target':'ada','item':'coat'}");
    town_step(t, 16 * HOUR);
    town_do(t, "{'do':'unequip','target':'ada','equipment':'body'}");
    town_do(t, "{'do':'transfer_stock','target':'ada','to':'barn','stock':{'coat':1}}");
    slay(t, "ada");
    town_step(t, DAY);
    assert_string_equal(lots_in(t, "barn"), "1::4:10");
    town_close(t);
}

TEST(an_action_takes_the_tool_of_a_job_from_its_pocket)
{
    town *t = town_open(
        "{'jobs':[{'name':'chore','uses':'hands'}],'goals':[{'name':'Work','selectors':[{"
        "'priority':'JOB_NORMAL'}],'steps':['find_job','equip_for_job','GoToLocation','work',"
        "{'do':'unequip','equipment':'hands'}]}],'patches':[{'section':'goals','name':'Fetch a "
        "tool','field':'selectors','set':[]},{'section':'kinds','name':'citizen','field':'keeps',"
        "'set':{'tool':1}}]}",
        "{" BARNS ",'creatures':[{'id':'ada','at':[9,12],'equipped':[],'carrying':{'tool':2}}]}");
    town_do(t, "{'do':'post_job','type':'chore','at':[20,12]}");
    town_step(t, 4 * HOUR);
    assert_int_equal(town_log_count(t, "job_done"), 1);
    assert_int_equal(town_number(t, "creatures.ada.carrying.tool"), 1);
    assert_int_equal(town_number(t, "stock.tool"), 2);
    assert_string_equal(town_text(t, "creatures.ada.equipped.hands"), "");
    town_close(t);
}

TEST(goods_of_an_older_save_start_to_spoil_when_the_content_says_so)
{
    town *t = town_open(NULL, "{" BARNS "}");
    town *now = town_open("{'patches':[{'section':'items','name':'fish','field':'spoils_hours',"
                          "'set':2}]}",
                          "{}");
    thorp_bytes save;
    thorp_world_def def = now->world->def;
    town_do(t, ADD("'stock':{'fish':5}"));
    assert_int_equal(thorp_world_save(t->world, &save, NULL), THORP_OK);
    thorp_world_destroy(now->world);
    assert_int_equal(thorp_world_load(&def, save.data, save.size, &now->world, NULL), THORP_OK);
    thorp_bytes_free(&save);
    town_step(now, HOUR);
    assert_int_equal(town_number(now, "stock.fish"), 5);
    town_step(now, 2 * HOUR);
    assert_int_equal(town_number(now, "stock.fish"), 0);
    town_close(t);
    town_close(now);
}

static void expect_fault(town *t, const char *words)
{
    thorp_error error;
    assert_int_equal(thorp_world_audit(t->world, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, words);
    town_free(t);
}

TEST(the_audit_finds_lots_and_zones_that_are_wrong)
{
    town *t = delve_open(NULL, "{" BARNS "}");
    int32_t chair = thorp_rules_find(t->rules, "items", "chair");
    lots_add(t->world, town_id(t, "barn"), (lot){.item = chair, .count = 1, .quality = 1});
    expect_fault(t, "has lots of more chair than it holds");

    t = delve_open(NULL, "{" BARNS "}");
    entity_create(t->world, ENTITY_ANNEX, (cell){0, 0});
    expect_fault(t, "has no owner");

    t = delve_open(NULL, "{" BARNS "}");
    town_do(t, "{'do':'zone','id':'a','rect':[1,10,2,2]}");
    zone_get(t->world, town_id(t, "a"))->patches.bytes[1] = 9;
    expect_fault(t, "leaves the map");

    t = delve_open(NULL, "{" BARNS "}");
    town_do(t, "{'do':'place','id':'mason','type':'mason','at':[2,12]}");
    town_do(t, "{'do':'add_bill','target':'mason','job':'make_chair'}");
    for (int32_t i = 0; i < t->world->timers.count; i++) {
        const field_place *place = &t->world->timers.items[i];
        if (strcmp(place->table->name, "bench") == 0) {
            timer_stop(t->world, place->field->timer, annex_of(t->world, town_id(t, "mason")));
        }
    }
    expect_fault(t, "will never look at them");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_stay_with_goods_as_they_are_moved_and_removed),
        cmocka_unit_test(goods_spoil_on_their_date_wherever_they_are_and_the_oldest_go_first),
        cmocka_unit_test(a_tool_keeps_its_wear_when_it_changes_hands_and_outlives_its_bearer),
        cmocka_unit_test(a_good_coat_lasts_longer_and_does_not_age_on_the_shelf),
        cmocka_unit_test(an_action_takes_the_tool_of_a_job_from_its_pocket),
        cmocka_unit_test(goods_of_an_older_save_start_to_spoil_when_the_content_says_so),
        cmocka_unit_test(the_audit_finds_lots_and_zones_that_are_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
