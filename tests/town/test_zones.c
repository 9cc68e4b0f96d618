// Zones: their cells, the goods that stockpiles draw, growing, and allowed areas.
#include "support/town.h"

#include "save/tamper.h"

#define TIRELESS "{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]}"
#define MAP "'map':{'size':[48,24],'floors':2}"
#define STORE(stock)                                                                               \
    "'buildings':[{'id':'store','type':'stockpile','at':[2,2],'stock':{" stock "}}]"
#define PEOPLE "'creatures':[{'id':'ada','at':[10,12]},{'id':'bo','at':[12,12]}]"
#define ZONE(id, keys) "{'do':'zone','id':'" id "'," keys "}"

static int32_t cells_in(const town *t, thorp_rect area)
{
    return thorp_world_zone_cells(t->world, area, NULL, 0, 0);
}

TEST(a_zone_takes_any_shape_on_any_floor)
{
    town *t = delve_open(NULL, "{" MAP ",'commands':[" ZONE("a", "'rect':[5,5,10,2]") "," ZONE(
                                   "a", "'rect':[5,5,2,10]") "]}");
    town_step(t, 1);
    town_do(t, ZONE("a", "'rect':[0,0,3,3],'floor':1"));
    assert_int_equal(town_number(t, "zones.a.cells"), 20 + 16 + 9);
    town_do(t, ZONE("b", "'rect':[13,5,4,4]"));
    town_do(t, "{'do':'unzone','rect':[5,13,1,5]}");
    town_reload(t);
    assert_int_equal(town_number(t, "zones.a.cells"), 45 - 4 - 2);
    assert_int_equal(cells_in(t, (thorp_rect){-5, -5, 99, 99}), 30 + 16);
    assert_int_equal(cells_in(t, (thorp_rect){1, 1 + THORP_FLOOR_ROWS, 9, 9}), 4);
    thorp_zone_cell one;
    assert_int_equal(
        thorp_world_zone_cells(t->world, (thorp_rect){13, 6, 1, 1}, &one, 1, sizeof one), 1);
    assert_true(one.zone == town_id(t, "b") && one.at.x == 13 && one.at.y == 6);
    town_audit(t);
    town_do(t, "{'do':'unzone','target':'a'}");
    town_do(t, "{'do':'unzone','target':'b','rect':[0,0,48,24]}");
    town_step(t, 2);
    assert_int_equal(thorp_json_count(town_get(t, "zones")), 0);
    assert_int_equal(thorp_world_next(t->world, THORP_PILE, 0), 0);
    town_close(t);
}

TEST(a_zone_that_makes_no_sense_is_refused)
{
    town *t = delve_open(NULL, "{" MAP "," STORE("") "}");
    town_do(t, ZONE("a", "'rect':[5,15,2,2]"));
    assert_contains(town_refusal(t, ZONE("b", "'priority':1")), "a new zone needs \"rect\"");
    assert_contains(town_refusal(t, ZONE("store", "'rect':[5,5,2,2]")), "a building, not a zone");
    assert_contains(town_refusal(t, ZONE("a", "'purpose':'area'")), "keeps the purpose");
    assert_contains(town_refusal(t, ZONE("b", "'rect':[5,5,2,2],'grows':'boulder'")),
                    "no job sows or reaps boulder");
    assert_contains(town_refusal(t, ZONE("b", "'rect':[5,5,2,2],'floor':2")), "floor");
    town_close(t);
}

TEST(goods_move_up_once_and_then_rest)
{
    town *t = delve_open(TIRELESS, "{" MAP "," STORE("'stone':30,'log':10") "," PEOPLE "}");
    thorp_world_watch(t->world, true);
    town_do(t, ZONE("low", "'rect':[20,4,3,3],'accepts':['material'],'priority':1"));
    town_do(t, ZONE("high", "'rect':[30,14,3,3],'accepts':['stone'],'priority':5"));
    town_do(t, ZONE("same", "'rect':[14,18,3,3],'accepts':['log'],'priority':0"));
    town_do(t, "{'do':'add_stock','at':[15,19],'stock':{'stone':4,'berries':3}}");
    town_step_audited(t, DAY, 2 * HOUR);
    assert_int_equal(town_number(t, "zones.high.stock.stone"), 34);
    assert_int_equal(town_number(t, "zones.low.stock.log"), 10);
    assert_int_equal(town_log_count(t, "goal_start Haul"), 4 + 2 + 1);
    town_log_clear(t);
    town_step(t, DAY);
    assert_int_equal(town_log_count(t, "goal_start Haul"), 0);
    assert_int_equal(town_number(t, "follies.total"), 0);

    town_do(t, ZONE("low", "'priority':9"));
    town_step(t, DAY);
    assert_int_equal(town_number(t, "zones.low.stock.stone"), 34);
    town_do(t, "{'do':'unzone','target':'low'}");
    town_step_audited(t, DAY, 6 * HOUR);
    assert_int_equal(town_number(t, "zones.high.stock.stone"), 34);
    assert_int_equal(
        town_number(t, "zones.same.stock.log") + town_number(t, "buildings.store.stock.log"), 10);
    town_close(t);
}

TEST(what_a_full_zone_cannot_take_stays_below_and_refills_it)
{
    town *t = delve_open(TIRELESS, "{" MAP "," STORE("'iron':70") "," PEOPLE "}");
    town_do(t, ZONE("one", "'rect':[12,4,1,1],'priority':1"));
    town_step(t, DAY);
    assert_int_equal(town_number(t, "zones.one.stock.iron"), 50);
    assert_contains(town_why(t, "one"), "no cell that is open and empty");
    town_do(t, "{'do':'remove_stock','target':%lld,'stock':{'iron':10}}",
            (long long)thorp_world_next(t->world, THORP_PILE, 0));
    town_step(t, DAY);
    assert_int_equal(town_number(t, "zones.one.stock.iron"), 50);
    assert_int_equal(town_number(t, "buildings.store.stock.iron"), 10);
    town_close(t);
}

TEST(goods_in_a_zone_supply_bills_and_the_products_come_back)
{
    town *t = delve_open(
        TIRELESS, "{" MAP ",'buildings':[{'id':'mason','type':'mason','at':[4,4]}]," PEOPLE "}");
    town_do(t, ZONE("yard", "'rect':[14,6,4,4]"));
    town_do(t, "{'do':'add_stock','at':[30,10],'stock':{'stone':10}}");
    town_step(t, DAY / 2);
    town_do(t, "{'do':'add_bill','target':'mason','job':'make_chair','until':2}");
    town_step(t, 2 * DAY);
    assert_int_equal(town_number(t, "zones.yard.stock.chair"), 2);
    assert_int_equal(town_number(t, "zones.yard.stock.stone"), 6);
    town_close(t);
}

TEST(a_part_of_a_zone_that_is_walled_off_does_not_block_the_rest)
{
    town *t = delve_open(TIRELESS, "{" MAP "," STORE("'stone':8") "," PEOPLE "}");
    town_do(t, ZONE("yard", "'rect':[32,8,8,8],'priority':1"));
    town_do(t, "{'do':'paint','rect':[31,7,3,3],'terrain':'rock'}");
    town_do(t, "{'do':'paint','rect':[32,8,1,1],'terrain':'ground'}");
    town_step(t, DAY);
    assert_int_equal(town_number(t, "zones.yard.stock.stone"), 8);
    town_close(t);
}

TEST(mushrooms_grow_on_logs_underground)
{
    town *t = delve_open(TIRELESS, "{" MAP "," STORE("'log':3") "," PEOPLE "}");
    town_do(t, "{'do':'paint','rect':[10,10,6,3],'floor':1,'terrain':'cave_floor'}");
    town_do(t, "{'do':'paint','rect':[10,10,1,1],'floor':1,'terrain':'stairs'}");
    town_do(t, "{'do':'paint','rect':[10,10,1,1],'terrain':'stairs'}");
    town_do(t, ZONE("farm", "'rect':[13,10,2,2],'floor':1,'grows':'cave_mushroom'"));
    town_step_audited(t, DAY, 6 * HOUR);
    assert_int_equal(town_number(t, "plant_counts.cave_mushroom"), 3);
    assert_int_equal(town_number(t, "consumed.log"), 3);
    assert_contains(town_why(t, "farm"), "no store or pile has any log to spare");
    town_step_audited(t, 5 * DAY, DAY);
    assert_true(town_number(t, "made.mushrooms") >= 30);
    town_do(t, "{'do':'set_limit','goods':'mushrooms','limit':1}");
    double made = town_number(t, "made.mushrooms");
    town_step_audited(t, 4 * DAY, DAY);
    assert_true(town_number(t, "made.mushrooms") == made);
    town_do(t, "{'do':'set_limit','goods':'mushrooms','unlimited':true}");
    town_step(t, DAY);
    assert_true(town_number(t, "made.mushrooms") >= made + 30);
    town_close(t);
}

TEST(a_colonist_works_and_idles_within_its_area)
{
    town *t =
        delve_open(TIRELESS, "{" MAP "," STORE("") ",'creatures':[{'id':'ada','at':[40,12]}]}");
    town_do(t, ZONE("west", "'rect':[0,0,20,24],'purpose':'area'"));
    town_do(t, "{'do':'allow','target':'ada','zone':'west'}");
    town_do(t, "{'do':'add_stock','at':[30,10],'stock':{'stone':4}}");
    town_step(t, 3 * HOUR);
    assert_true(town_entity(t, "ada").area.x < 20);
    town_do(t, "{'do':'add_stock','at':[15,10],'stock':{'log':4}}");
    town_step(t, DAY);
    assert_int_equal(town_number(t, "buildings.store.stock.log"), 4);
    assert_int_equal(town_number(t, "buildings.store.stock.stone"), 0);
    assert_contains(town_why_goal(t, "ada", "Work"), "outside its allowed area");
    town_do(t, "{'do':'allow','target':'ada'}");
    town_step(t, DAY);
    assert_int_equal(town_number(t, "buildings.store.stock.stone"), 4);
    town_close(t);
}

TEST(work_outside_an_area_is_not_missed_though_its_material_lies_inside)
{
    town *t = delve_open(TIRELESS, "{" MAP ",'creatures':[{'id':'ada','at':[12,12]}]}");
    thorp_world_watch(t->world, true);
    town_do(t, ZONE("west", "'rect':[10,10,5,5],'purpose':'area'"));
    town_do(t, "{'do':'allow','target':'ada','zone':'west'}");
    town_do(t, "{'do':'add_stock','at':[12,13],'stock':{'stone':4}}");
    town_do(t, "{'do':'build_structure','id':'job','type':'wall','rect':[18,12,1,1]}");
    town_step(t, 3 * HOUR);
    assert_int_equal(town_number(t, "follies.idling"), 0);
    assert_contains(town_why(t, "job"), "outside its allowed area");
    town_do(t, "{'do':'do_job','target':'ada','job':'job'}");
    town_await(t, "structure_built", 2 * HOUR);
    town_close(t);
}

TEST(the_folly_detector_sees_goods_come_back_to_a_zone)
{
    town *t = delve_open(
        TIRELESS, "{" MAP ",'buildings':[{'id':'mason','type':'mason','at':[4,4]}]," PEOPLE "}");
    thorp_world_watch(t->world, true);
    town_do(t, ZONE("yard", "'rect':[14,6,1,1]"));
    town_do(t, "{'do':'add_stock','at':[14,6],'stock':{'stone':10}}");
    town_do(t, "{'do':'add_bill','target':'mason','job':'make_chair','times':1}");
    town_await(t, "put_down pass", DAY);
    town_do(t, "{'do':'remove_bill','target':'mason','bill':1}");
    town_await(t, "folly back_and_forth", 4 * HOUR);
    town_close(t);
}

typedef struct chance {
    uint64_t state;
} chance;

static int below(chance *c, int bound)
{
    c->state = c->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((c->state >> 33) % (uint64_t)bound);
}

#define ANY(c, ...)                                                                                \
    ((const char *const[]){__VA_ARGS__})[below(                                                    \
        (c), (int)(sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *)))]

static char *any_zoning(chance *c, const char *where)
{
    const char *name = ANY(c, "a", "b", "c");
    int priority = below(c, 5) - 1;
    switch (below(c, 8)) {
    case 0:
        return town_json("{'do':'unzone',%s}", where);
    case 1:
        return town_json("{'do':'unzone','target':'%s'}", name);
    case 2:
        return town_json("{'do':'zone','id':'farm',%s,'grows':'cave_mushroom'}", where);
    case 3:
        return town_json("{'do':'allow','target':'ada','zone':'%s'}", name);
    case 4:
        return town_json("{'do':'paint',%s,'terrain':'%s'}", where,
                         ANY(c, "cave_floor", "cave_floor", "ground", "water"));
    default:
        return town_json("{'do':'zone','id':'%s',%s,'priority':%d,'accepts':[%s]}", name, where,
                         priority, ANY(c, "", "'stone'", "'vessels','food'", "'material'"));
    }
}

static char *any_command(chance *c)
{
    char where[64];
    int x = below(c, 40);
    int y = 6 + below(c, 12);
    int side = 1 + below(c, 6);
    int number = 1 + below(c, 4);
    const char *bench = ANY(c, "mason", "still", "barrel");
    const char *job = *bench == 's' ? "brew_beer" : ANY(c, "make_chair", "make_tankard");
    (void)snprintf(where, sizeof where, "'rect':[%d,%d,%d,%d]", x, y, side, number);
    switch (below(c, 16)) {
    case 0:
    case 1:
        return town_json("{'do':'add_bill','target':'%s','job':'%s','%s':%d}", bench, job,
                         ANY(c, "times", "until", "position"), number);
    case 2:
        return town_json("{'do':'%s,'target':'%s','bill':%d}",
                         ANY(c, "remove_bill'", "set_bill','paused':true", "set_bill','times':2"),
                         bench, number);
    case 3:
        return town_json("{'do':'%s','target':'%s'}",
                         ANY(c, "pause", "resume", "resume", "resume", "demolish", "cancel"),
                         bench);
    case 4:
    case 5:
        return town_json("{'do':'add_stock','at':[%d,%d],'stock':{%s}", x, y,
                         ANY(c, "'stone':9,'log':4}", "'mushrooms':30,'keg':1,'bucket':1}",
                             "'keg':1},'liquid':'beer'", "'tool':2},'quality':3,'wear':90"));
    case 6:
        return town_json("{'do':'transfer_stock','target':'%s','at':[%d,%d],'stock':{'stone':1}}",
                         ANY(c, "store", "ada", "mason"), x, y);
    case 7:
        return town_json("{'do':'unequip','target':'bo','equipment':'hands'}");
    case 8:
        return town_json("{'do':'keep_stock','target':'barrel','goods':'water','amount':%d}",
                         (number - 1) * 15);
    default:
        return any_zoning(c, where);
    }
}

static town *open_hamlet(void)
{
    return delve_open(
        "{'patches':[{'section':'items','name':'mushrooms','field':'spoils_hours','set':20},"
        "{'section':'kinds','name':'citizen','field':'needs','set':['DRINK']}]}",
        "{" MAP ",'thirst':true," PEOPLE
        ",'buildings':[{'id':'store','type':'stockpile','at':[2,0]},"
        "{'id':'mason','type':'mason','at':[14,2]},{'id':'still','type':'still','at':[22,2]},"
        "{'type':'well','at':[36,1]},{'id':'barrel','type':'water_barrel','at':[30,3]}]}");
}

TEST(random_commands_leave_a_town_sound_and_the_same_as_its_reloaded_twin)
{
    const char *seeds = getenv("THORP_SOAK_SEEDS");
    for (long seed = seeds ? strtol(seeds, NULL, 10) : 1; seed > 0; seed--) {
        chance c = {(uint64_t)seed};
        town *t = open_hamlet();
        town *twin = open_hamlet();
        for (int turn = 0; turn < 150; turn++) {
            char *command = any_command(&c);
            int ticks = below(&c, 4) ? below(&c, HOUR) : 0;
            assert_int_equal(thorp_world_command(t->world, command, NULL, NULL),
                             thorp_world_command(twin->world, command, NULL, NULL));
            free(command);
            town_step(t, ticks);
            town_step(twin, ticks);
            if (below(&c, 4) == 0) {
                town_audit(t);
                town_reload(twin);
            }
            assert_true(thorp_world_digest(t->world) == thorp_world_digest(twin->world));
        }
        assert_true(town_log_count(t, " command ") > 60);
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

TEST(a_tampered_save_with_zones_bills_and_lots_is_refused_or_sound)
{
    const char *asked = getenv("THORP_TAMPERINGS");
    chance c = {7};
    town *t = open_hamlet();
    for (long seed = asked ? strtol(asked, NULL, 10) : 60; seed > 0; seed--) {
        char what[400];
        text description = text_in(what, sizeof what);
        thorp_error error;
        char *command = any_command(&c);
        (void)thorp_world_command(t->world, command, NULL, NULL);
        free(command);
        town_step(t, 100);
        thorp_world *changed = reloaded(t->world);
        tamper(changed, &(dice){.key = (uint64_t)seed}, &description);
        thorp_world *loaded = reloaded(changed);
        if (loaded && (thorp_world_audit(loaded, &error) || thorp_world_step(loaded, 400, &error) ||
                       (thorp_world_audit(loaded, &error) && !is_fault_of_input(error.message)))) {
            fail_msg("After a change to%s: %s", what, error.message);
        }
        thorp_world_destroy(loaded);
        thorp_world_destroy(changed);
        if (seed % 200 == 0) {
            town_close(t);
            t = open_hamlet();
        }
    }
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_takes_any_shape_on_any_floor),
        cmocka_unit_test(a_zone_that_makes_no_sense_is_refused),
        cmocka_unit_test(goods_move_up_once_and_then_rest),
        cmocka_unit_test(what_a_full_zone_cannot_take_stays_below_and_refills_it),
        cmocka_unit_test(goods_in_a_zone_supply_bills_and_the_products_come_back),
        cmocka_unit_test(a_part_of_a_zone_that_is_walled_off_does_not_block_the_rest),
        cmocka_unit_test(mushrooms_grow_on_logs_underground),
        cmocka_unit_test(a_colonist_works_and_idles_within_its_area),
        cmocka_unit_test(work_outside_an_area_is_not_missed_though_its_material_lies_inside),
        cmocka_unit_test(the_folly_detector_sees_goods_come_back_to_a_zone),
        cmocka_unit_test(random_commands_leave_a_town_sound_and_the_same_as_its_reloaded_twin),
        cmocka_unit_test(a_tampered_save_with_zones_bills_and_lots_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
