// Ten times the world takes at most fifteen times the counted work, whatever cannot be done in it.
#include "support/town.h"

static int side_for(int count)
{
    int side = 1;
    while (side * side < count) {
        side++;
    }
    return side;
}

static town *open_field(const char *mod, int side)
{
    return town_open(mod, "{'map':{'size':[%d,%d]},'start':{'month':4,'hour':8}}", side, side);
}

static void spawn_folk(town *t, int count, const char *keys)
{
    for (int i = 0; i < count; i++) {
        town_do(t, "{'do':'spawn','at':[%d,%d]%s}", 2 + i % 30, 12 + i / 30, keys);
    }
}

// Gives the command once for each cell of a square beyond column 44.
static void fill_square(town *t, int count, int spacing, const char *command)
{
    for (int i = 0, side = side_for(count); i < count; i++) {
        town_do(t, "{%s,'at':[%d,%d]}", command, 44 + spacing * (i % side),
                2 + spacing * (i / side));
    }
}

static town *open_divided_field(const char *mod, int count)
{
    int side = 2 * side_for(count) + 80;
    town *t = open_field(mod, side);
    town_do(t, "{'do':'paint','rect':[40,0,2,%d],'terrain':'water'}", side);
    return t;
}

static int64_t counted(const town *t, const char *name)
{
    thorp_bytes bytes;
    thorp_json *report = NULL;
    assert_int_equal(thorp_world_report(t->world, &bytes, NULL), THORP_OK);
    assert_int_equal(thorp_json_take(&bytes, &report, NULL), THORP_OK);
    int64_t count =
        thorp_json_scaled(thorp_json_get(thorp_json_get(report, "counts"), name), 1, -1);
    thorp_json_destroy(report);
    assert_true(count >= 0);
    return count;
}

// A plan counts too, so that a world in which nothing is looked at still has a size.
static int64_t work_in(town *t, int64_t ticks)
{
    assert_int_equal(thorp_world_step(t->world, ticks, NULL), THORP_OK);
    int64_t work = counted(t, "listings") + counted(t, "looks") + counted(t, "plans");
    town_close(t);
    return work;
}

static void assert_grows_in_step(town *(*open)(int count), int count, int64_t ticks)
{
    int64_t small = work_in(open(count), ticks);
    assert_in_range(work_in(open(10 * count), ticks), small, 15 * small);
}

static town *far_sites(int count)
{
    town *t = open_divided_field(NULL, count);
    town_do(t, "{'do':'place','type':'stockpile','at':[14,2],'stock':{'stone':%d}}", 5 * count);
    fill_square(t, count, 2, "'do':'build','type':'wall'");
    spawn_folk(t, count / 10, "");
    return t;
}

static town *far_food(int count)
{
    town *t = open_divided_field(NULL, count);
    fill_square(t, count, 2, "'do':'add_stock','stock':{'berries':20}");
    spawn_folk(t, count / 10, ",'needs':{'FOOD':30}");
    return t;
}

static town *foreign_food(int count)
{
    town *t = open_field(NULL, 2 * side_for(count) + 80);
    fill_square(t, count, 2, "'do':'add_stock','faction':1,'stock':{'berries':20}");
    spawn_folk(t, count / 10, ",'needs':{'FOOD':30}");
    return t;
}

static town *far_scored_jobs(int count)
{
    town *t = open_divided_field("{'jobs':[{'name':'admire','score':{'cells':3}}]}", count);
    fill_square(t, count, 2, "'do':'post_job','type':'admire'");
    spawn_folk(t, count / 10, "");
    return t;
}

TEST(what_cannot_be_reached_or_used_costs_nothing)
{
    assert_grows_in_step(far_sites, 200, 3 * HOUR);
    assert_grows_in_step(far_food, 200, 3 * HOUR);
    assert_grows_in_step(foreign_food, 200, 3 * HOUR);
    assert_grows_in_step(far_scored_jobs, 200, 3 * HOUR);
}

// Every other island has a hungry castaway, and the rest have food.
static town *islands(int count)
{
    int side = side_for(count);
    town *t = open_field(NULL, 12 * side);
    town_do(t, "{'do':'paint','rect':[0,0,%d,%d],'terrain':'water'}", 12 * side, 12 * side);
    for (int i = 0; i < count; i++) {
        int x = 12 * (i % side);
        int y = 12 * (i / side);
        town_do(t, "{'do':'paint','rect':[%d,%d,3,3],'terrain':'ground'}", x, y);
        town_do(t, "{%s,'at':[%d,%d]}",
                i % 2 ? "'do':'spawn','needs':{'FOOD':15}"
                      : "'do':'add_stock','stock':{'berries':9}",
                x, y);
    }
    return t;
}

TEST(many_islands_do_not_look_at_each_other)
{
    assert_grows_in_step(islands, 400, 2 * HOUR);
}

TEST(what_was_written_off_is_found_again_after_each_kind_of_change)
{
    const char *changes[] = {
        "{'do':'paint','rect':[40,100,2,1],'terrain':'bridge'}",
        "{'do':'paint','rect':[40,2,3,1],'terrain':'ground'}",
        "{'do':'add_stock','at':[39,3],'stock':{'berries':2000}}",
        "{'do':'move','target':'ada','to':[100,100]}",
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        town *t = far_food(200);
        town_do(t, "{'do':'spawn','id':'ada','at':[39,2],'needs':{'FOOD':20}}");
        town_step(t, HOUR);
        assert_contains(town_why_goal(t, "ada", "Eat at once"), "no path leads there");
        town_do(t, "%s", changes[i]);
        town_step(t, 12 * HOUR);
        assert_true(town_number(t, "creatures.ada.needs.FOOD") > 20);
        town_close(t);
    }
}

// A reloaded world has written nothing off, so any stale mark makes the two differ.
TEST(writing_off_changes_no_answer_while_walls_come_and_go)
{
    town *pair[2] = {far_food(200), far_food(200)};
    uint32_t dice = 1;
    for (int turn = 0; turn < 150; turn++) {
        dice = dice * 1664525 + 1013904223;
        for (int i = 0; i < 2; i++) {
            town_do(pair[i], "{'do':'paint','rect':[%d,0,2,%d],'terrain':'%s'}",
                    40 + (int)(dice >> 30) * 8, turn % 5 ? 110 : 3, turn % 5 ? "water" : "ground");
            town_do(pair[i], "{'do':'spawn','at':[%d,80],'needs':{'FOOD':10}}",
                    3 + 8 * (int)(dice >> 8 & 7));
            town_step(pair[i], 60);
        }
        assert_int_equal(thorp_world_digest(pair[0]->world), thorp_world_digest(pair[1]->world));
        town_reload(pair[1]);
    }
    town_close(pair[0]);
    town_close(pair[1]);
}

static town *wolves_among_deer(int count)
{
    town *t = open_field(NULL, 256);
    for (int i = 0; i < 2 * count; i++) {
        town_do(t, "{'do':'spawn','kind':'%s','at':[%d,%d]}", i % 2 ? "wolf" : "deer",
                100 + i * 37 % 60, 100 + i * 53 % 59);
    }
    return t;
}

TEST(a_crowd_of_threats_costs_no_more_for_each_than_a_few)
{
    assert_grows_in_step(wolves_among_deer, 100, HOUR / 4);
}

static town *block_of_walls(int count)
{
    town *t = open_field(NULL, 160);
    town_do(t, "{'do':'place','type':'barn','at':[2,2],'stock':{'berries':%d}}", 10 * count);
    town_do(t, "{'do':'place','type':'stockpile','at':[14,2],'stock':{'stone':%d}}", 5 * count);
    fill_square(t, count, 1, "'do':'build','type':'wall'");
    spawn_folk(t, count / 10, "");
    spawn_folk(t, count / 10, ",'profession':'builder'");
    return t;
}

TEST(a_pocket_in_a_block_of_walls_is_surveyed_without_the_land_round_it)
{
    town *t = block_of_walls(300);
    town_step(t, 12 * HOUR);
    assert_true(town_log_count(t, " built wall") > 100);
    assert_in_range(counted(t, "looks"), 1, 300 * 2000);
    town_close(t);
}

static town *burning_houses(int count)
{
    int side = side_for(count);
    town *t = open_field(NULL, 7 * side + 20);
    town_do(t, "{'do':'paint','rect':[0,0,%d,2],'terrain':'water'}", 7 * side + 20);
    for (int i = 0; i < count; i++) {
        int x = 5 + 7 * (i % side);
        int y = 5 + 7 * (i / side);
        town_do(t, "{'do':'spawn','at':[%d,%d]}", x, y + 5);
        thorp_id house = town_do(t, "{'do':'place','type':'wood_house','at':[%d,%d]}", x, y);
        town_do(t, "{'do':'ignite','target':%lld}", (long long)house);
    }
    return t;
}

TEST(a_fire_that_has_no_water_calls_nobody)
{
    assert_grows_in_step(burning_houses, 100, HOUR);
}

TEST(a_script_s_edits_share_one_rebuilding_of_the_paths)
{
    static char commands[100000];
    for (int i = 0, length = 0; i < 900; i++) {
        length += snprintf(commands + length, sizeof commands - (size_t)length,
                           "{'tick':1,'do':'place','type':'wood_house','at':[%d,%d]},",
                           2 + 8 * (i % 30), 2 + 8 * (i / 30));
    }
    town *t = town_open(NULL, "{'map':{'size':[256,256]},'commands':[%s]}", commands);
    int64_t whole_map = counted(t, "rebuild_steps");
    town_step(t, 2);
    assert_int_equal(town_number(t, "building_counts.wood_house"), 900);
    assert_false(thorp_world_connected(t->world, (thorp_cell){0, 0}, (thorp_cell){3, 3}));
    assert_in_range(counted(t, "rebuild_steps"), whole_map + 1, 4 * whole_map);
    town_close(t);
}

// Keeps the sum of the live blocks, each of which starts with its size.
static void *count_bytes(void *context, void *block, size_t size)
{
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    *(size_t *)context += size - (head ? *(size_t *)head : 0);
    if (size == 0) {
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    assert_non_null(head);
    *(size_t *)head = size;
    return head + 1;
}

// The bytes held by 400 people with a house and a barn each, beyond those of the empty land.
static size_t bytes_for_a_town(int more_items)
{
    static char mod[40000];
    int length = snprintf(mod, sizeof mod, "{'items':[");
    for (int i = 0; i < more_items; i++) {
        length += snprintf(mod + length, sizeof mod - (size_t)length,
                           "{'name':'thing_%d','tags':'wares'},", i);
    }
    snprintf(mod + length, sizeof mod - (size_t)length, "]}");
    size_t bytes = 0;
    town t = {.rules = town_rules(mod)};
    assert_int_equal(thorp_rules_finish(t.rules, NULL), THORP_OK);
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = t.rules;
    def.scenario = "{\"map\":{\"size\":[400,400]}}";
    def.scenario_size = strlen(def.scenario);
    def.allocator = (thorp_allocator){count_bytes, &bytes};
    assert_int_equal(thorp_world_create(&def, &t.world, NULL), THORP_OK);
    size_t empty = bytes;
    for (int i = 0; i < 400; i++) {
        int x = 20 * (i % 20);
        int y = 20 * (i / 20);
        town_do(&t, "{'do':'place','type':'wood_house','at':[%d,%d]}", x + 1, y + 1);
        town_do(&t, "{'do':'place','type':'barn','at':[%d,%d],'stock':{'bread':9}}", x + 9, y + 1);
        town_do(&t, "{'do':'spawn','at':[%d,%d]}", x, y);
    }
    size_t used = bytes - empty;
    thorp_world_destroy(t.world);
    thorp_rules_destroy(t.rules);
    free(t.log);
    return used;
}

TEST(kinds_of_item_that_nobody_holds_take_no_memory_for_each_holder)
{
    size_t plain = bytes_for_a_town(0);
    assert_in_range(bytes_for_a_town(900), plain * 95 / 100, plain * 105 / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_be_reached_or_used_costs_nothing),
        cmocka_unit_test(many_islands_do_not_look_at_each_other),
        cmocka_unit_test(what_was_written_off_is_found_again_after_each_kind_of_change),
        cmocka_unit_test(writing_off_changes_no_answer_while_walls_come_and_go),
        cmocka_unit_test(a_crowd_of_threats_costs_no_more_for_each_than_a_few),
        cmocka_unit_test(a_pocket_in_a_block_of_walls_is_surveyed_without_the_land_round_it),
        cmocka_unit_test(a_fire_that_has_no_water_calls_nobody),
        cmocka_unit_test(kinds_of_item_that_nobody_holds_take_no_memory_for_each_holder),
        cmocka_unit_test(a_script_s_edits_share_one_rebuilding_of_the_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
