// Random orders to a town that has every stock workplace break nothing, even across reloads.
#include "support/town.h"

static const char *const workplaces[] = {
    "fisher",  "trading_post", "mine",   "gatherer",  "hunter", "field",    "orchard",
    "pasture", "mill",         "bakery", "brewery",   "tavern", "forester", "woodcutter",
    "quarry",  "blacksmith",   "tailor", "herbalist", "market", "market"};

enum {
    WORKPLACES = sizeof workplaces / sizeof *workplaces
};

static int below(uint64_t *random, int bound)
{
    *random = *random * 2862933555777941757U + 3037000493U;
    return (int)((*random >> 33) % (uint64_t)bound);
}

static town *open_busy_town(void)
{
    town *t = town_open(
        "{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]}",
        "{'start':{'month':0},'map':{'size':[80,80],'paint':[{'rect':[0,0,80,4],'terrain':'water'},"
        "{'rect':[30,4,10,6],'terrain':'hill'}]},'buildings':[{'type':'barn','at':[66,30],'stock':"
        "{'wheat':2000,'wool':40,'leather':40,'tool':60}},{'type':'stockpile','at':[66,40],'stock':"
        "{'log':200,'stone':100,'iron':40,'firewood':200}}],'commands':[{'tick':0,'do':'plant',"
        "'type':'tree','rect':[0,0,80,80],'percent':5}]}");
    for (int i = 0; i < WORKPLACES; i++) {
        int x = 2 + i % 5 * 13 + (i == 2 ? 4 : 0);
        int y = 4 + i / 5 * 14;
        town_do(t, "{'do':'place','id':'w%d','type':'%s','at':[%d,%d]}", i, workplaces[i], x, y);
        town_do(t, "{'do':'spawn','at':[%d,%d],'workplace':'w%d'}", x, y + 12, i);
        town_do(t, "{'do':'spawn','at':[%d,%d],'kind':'%s'}", x, y + 12,
                i % 2 ? "deer" : "citizen");
    }
    town_do(t, "{'do':'set_head_count','profession':'builder','count':2}");
    return t;
}

static char *any_order(const town *t, uint64_t *random)
{
    static const char *const on_buildings[] = {"pause",  "resume", "resume",    "demolish",
                                               "cancel", "cancel", "prioritise"};
    static const char *const on_areas[] = {"clear", "cancel", "prioritise"};
    static const char *const roads[] = {"dirt_road", "stone_road", "bridge", "remove_road"};
    static const char *const sections[] = {"jobs", "goods", "professions"};
    int shop = below(random, WORKPLACES);
    int x = below(random, 74);
    int y = below(random, 2) ? below(random, 74) : 0;
    int kind = below(random, 7);
    int number = below(random, 84);
    const char *section = sections[kind % 3];
    const char *name = thorp_rules_name(t->rules, section,
                                        1 + below(random, thorp_rules_count(t->rules, section)));
    switch (kind) {
    case 0:
        return town_json("{'do':'choose_work','target':'w%d','job':'%s'}", shop, name);
    case 1:
        return town_json("{'do':'keep_stock','target':'w%d','goods':'%s','amount':%d}",
                         shop % 2 ? 1 : 18, name, number);
    case 2:
        return town_json("{'do':'set_head_count','profession':'%s','count':%d}", name, number % 4);
    case 3:
        return town_json("{'do':'set_staff','target':'w%d','count':%d}", shop, number % 3);
    case 4:
        return town_json("{'do':'%s','target':'w%d'}", on_buildings[number % 7], shop);
    case 5:
        return town_json("{'do':'%s','rect':[%d,%d,6,6]}", on_areas[number % 3], x, y);
    default:
        return town_json("{'do':'build_road','type':'%s','rect':[%d,%d,2,6]}", roads[number % 4], x,
                         y);
    }
}

TEST(random_orders_pass_the_audit_and_match_a_twin_that_keeps_reloading)
{
    town *t = open_busy_town();
    town *twin = open_busy_town();
    uint64_t random = 1;
    int accepted = 0;
    for (int turn = 0; turn < 300; turn++) {
        char *order = any_order(t, &random);
        accepted += thorp_world_command(t->world, order, NULL, NULL) == THORP_OK;
        (void)thorp_world_command(twin->world, order, NULL, NULL);
        free(order);
        if (turn % 5 == 0) {
            town_audit(t);
            town_reload(twin);
        }
        int ticks = below(&random, 2 * HOUR);
        town_step(t, ticks);
        town_step(twin, ticks);
        town_log_clear(t);
        town_log_clear(twin);
    }
    assert_int_equal(thorp_world_compare(t->world, twin->world, NULL), THORP_OK);
    assert_true(accepted > 150);
    town_close(t);
    town_close(twin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_orders_pass_the_audit_and_match_a_twin_that_keeps_reloading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
