// Looking, tracing, reloading and threads change nothing; random commands break nothing.
#include "support/town.h"

#define WILD "'wildlife':true,'nomads':true,'fire':true,'disease':true,'accidents':true"
#define SETTLEMENT                                                                                 \
    "{'map':{'generate':80},'party':'settlers'," WILD                                              \
    ",'commands':[{'do':'set_head_count','profession':'builder','count':3}]}"

enum {
    SIDE = 80
};

typedef struct chance {
    uint64_t state;
} chance;

static int below(chance *c, int bound)
{
    c->state = c->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((c->state >> 33) % (uint64_t)bound);
}

static const char *any_name(const town *t, chance *c, const char *section)
{
    return thorp_rules_name(t->rules, section, 1 + below(c, thorp_rules_count(t->rules, section)));
}

// The section of items also has their tags.
static const char *any_item(chance *c)
{
    static const char *const items[] = {"log",     "stone", "iron", "firewood", "tool", "coat",
                                        "berries", "wheat", "ale",  "leather",  "herbs"};
    return items[below(c, (int)(sizeof items / sizeof *items))];
}

static unsigned long long any_entity(const town *t, chance *c, int32_t kind)
{
    thorp_id picked = 0;
    int seen = 0;
    for (thorp_id id = 0; (id = thorp_world_next(t->world, kind, id)) != 0;) {
        picked = below(c, ++seen) == 0 ? id : picked;
    }
    return picked ? picked : 1; // with none of the kind, a number that is well formed
}

// Orders about work, trade and the host's side of things.
static char *any_setting(const town *t, chance *c, thorp_id target, thorp_cell at)
{
    static const char *const roads[] = {"dirt_road", "stone_road", "bridge", "remove_road",
                                        "remove_bridge"};
    unsigned long long id = target;
    int number = below(c, 100);
    const char *goods = any_name(t, c, "goods");
    switch (below(c, 18)) {
    case 0:
        return town_json("{'do':'set_staff','target':%llu,'count':%d}", id, number % 3);
    case 1:
        return town_json("{'do':'choose_work','target':%llu,'job':'%s'}", id,
                         any_name(t, c, "jobs"));
    case 2:
        return town_json("{'do':'set_limit','goods':'%s','limit':%d}", goods, number);
    case 3:
        return town_json("{'do':'keep_stock','target':%llu,'goods':'%s','amount':%d}", id, goods,
                         number);
    case 4:
        return town_json("{'do':'trade','target':%llu,'give':{'log':9},'take':{'%s':1}}", id,
                         any_item(c));
    case 5:
        return town_json("{'do':'%s_nomads'}", number < 70 ? "accept" : "refuse");
    case 6:
        return town_json("{'do':'plant','type':'%s','rect':[%d,%d,4,4],'percent':50}",
                         any_name(t, c, "plants"), at.x, at.y);
    case 7:
        return town_json("{'do':'post_job','type':'%s','at':[%d,%d]}", any_name(t, c, "jobs"), at.x,
                         at.y);
    case 8:
        return town_json("{'do':'set_status','target':%llu,'status':'%s','hours':%d}", id,
                         any_name(t, c, "statuses"), number);
    case 9:
        return town_json("{'do':'set_attribute','attribute':'%s','value':%d}",
                         any_name(t, c, "attributes"), number % 4);
    case 10:
        return town_json("{'do':'%s','target':%llu}", number < 50 ? "lock" : "unlock", id);
    case 11:
        return town_json("{'do':'set_movement','target':%llu}", id);
    case 12:
        return town_json("{'do':'set_host_value','target':%llu,'value':%d}", id, number);
    case 13:
        return town_json("{'do':'answer','request':%d}", 1 + number);
    case 14:
        return town_json("{'do':'set_filter','target':%llu,'%s':'%s'}", id,
                         number < 70 ? "refuses" : "takes", goods);
    case 15:
        return town_json("{'do':'allow','target':%llu,'rect':[%d,%d,9,9]}", id, at.x, at.y);
    default:
        return town_json("{'do':'build_road','type':'%s','rect':[%d,%d,12,1]}", roads[number % 4],
                         at.x, at.y);
    }
}

static char *any_command(const town *t, chance *c)
{
    static const char *const on_buildings[] = {"demolish", "cancel", "pause",     "resume",
                                               "resume",   "remove", "prioritise"};
    static const char *const on_areas[] = {"clear", "cancel", "prioritise"};
    int x = 16 + below(c, SIDE - 32);
    int y = 16 + below(c, SIDE - 32);
    int width = 1 + below(c, 4);
    int number = below(c, 100);
    unsigned long long building = any_entity(t, c, THORP_BUILDING);
    unsigned long long creature = any_entity(t, c, THORP_CREATURE);
    switch (below(c, 22)) {
    case 0:
    case 1:
        return town_json("{'do':'build','type':'%s','at':[%d,%d],'rotation':%d}",
                         any_name(t, c, "buildings"), x, y, width - 1);
    case 2:
        return town_json("{'do':'place','type':'%s','at':[%d,%d],'stock':{'berries':%d,'log':30}}",
                         any_name(t, c, "buildings"), x, y, 9 * number);
    case 3:
        return town_json("{'do':'build','type':'wall','at':[%d,%d]}", x, y);
    case 4:
    case 5:
        return town_json("{'do':'%s','target':%llu}", on_buildings[number % 7], building);
    case 6:
        return town_json("{'do':'remove','target':%llu}",
                         any_entity(t, c, THORP_CREATURE + number % 5));
    case 7:
        return town_json("{'do':'paint','rect':[%d,%d,%d,2],'terrain':'%s'}", x, y, width,
                         number < 50 ? "ground" : any_name(t, c, "terrain"));
    case 8:
        return town_json("{'do':'spawn','at':[%d,%d],'kind':'%s'}", x, y,
                         number < 70 ? "citizen" : any_name(t, c, "kinds"));
    case 9:
        return town_json("{'do':'move','target':%llu,'to':[%d,%d]}", creature, x, y);
    case 10:
        return town_json("{'do':'set_need','target':%llu,'need':'%s','value':%d}", creature,
                         any_name(t, c, "needs"), number);
    case 11:
        return town_json("{'do':'add_stock','at':[%d,%d],'stock':{'%s':%d}}", x, y, any_item(c),
                         1 + number);
    case 12:
        return town_json("{'do':'set_head_count','profession':'%s','count':%d}",
                         any_name(t, c, "professions"), number % 3);
    case 13:
        return town_json("{'do':'order','target':%llu,'goal':'%s','on':%llu}", creature,
                         any_name(t, c, "goals"), building);
    case 14:
        return town_json("{'do':'%s','target':%llu}", number < 50 ? "ignite" : "infect",
                         number < 50 ? building : creature);
    case 15:
        return town_json("{'do':'%s','rect':[%d,%d,%d,3]}", on_areas[number % 3], x, y, width);
    default:
        return any_setting(t, c, number < 75 ? building : creature, (thorp_cell){x, y});
    }
}

static void assert_same(const town *a, const town *b)
{
    thorp_error error;
    if (thorp_world_compare(a->world, b->world, &error) != THORP_OK) {
        fail_msg("at tick %lld: %s", (long long)thorp_world_tick(a->world), error.message);
    }
}

// A command that was read, and refused only for the state of the world, says "Cannot ...".
static thorp_result give_well_formed(town *t, const char *command)
{
    thorp_error error;
    thorp_result result = thorp_world_command(t->world, command, NULL, &error);
    if (result != THORP_OK && strncmp(error.message, "Cannot ", strlen("Cannot ")) != 0) {
        fail_msg("%s: %s", command, error.message);
    }
    return result;
}

// Gives two worlds the same random commands at random ticks, and `meddle`s with the second.
static void play_at_random(town *first, town *second, uint64_t seed, int64_t ticks,
                           void (*meddle)(town *))
{
    chance c = {seed};
    int accepted = 0;
    int turns = 0;
    for (; thorp_world_tick(first->world) < ticks; turns++) {
        char *command = any_command(first, &c);
        thorp_result result = give_well_formed(first, command);
        assert_int_equal(thorp_world_command(second->world, command, NULL, NULL), result);
        accepted += result == THORP_OK;
        free(command);
        meddle(second);
        int wait = below(&c, 4) == 0 ? below(&c, 3) : below(&c, 2 * HOUR);
        town_step(first, wait);
        town_step(second, wait);
        assert_same(first, second);
        town_audit(first);
        town_log_clear(first);
        town_log_clear(second);
    }
    assert_true(accepted > turns / 3);
    town_close(first);
    town_close(second);
}

static town *settle(uint64_t seed)
{
    return town_open_with(town_rules(NULL), seed, SETTLEMENT);
}

// THORP_SOAK_SEEDS asks for more seeds than the one that is quick enough for every run.
TEST(years_of_random_commands_pass_the_audit_and_match_a_twin_that_keeps_reloading)
{
    const char *more = getenv("THORP_SOAK_SEEDS");
    for (uint64_t seed = 1; seed <= (more ? strtoull(more, NULL, 10) : 1); seed++) {
        print_message("seed %d\n", (int)seed);
        play_at_random(settle(seed), settle(seed), seed, 2 * YEAR, town_reload);
    }
}

static void look_at_everything(town *t)
{
    thorp_bytes answer;
    thorp_entity seen[64];
    thorp_world_trace(t->world, thorp_world_tick(t->world) % 2 == 0);
    assert_true(thorp_world_view(t->world, (thorp_rect){0, 0, SIDE, SIDE}, seen, 64, sizeof *seen) >
                0);
    assert_true(town_number(t, "tick") == (double)thorp_world_tick(t->world));
    assert_int_equal(
        thorp_world_preview(t->world, "{\"do\":\"paint\",\"rect\":[1,1,5,5],\"terrain\":\"water\"}",
                            NULL),
        THORP_OK);
    for (int32_t kind = THORP_CREATURE; kind <= THORP_JOB; kind++) {
        for (thorp_id id = 0; (id = thorp_world_next(t->world, kind, id)) != 0;) {
            assert_int_equal(thorp_world_explain(t->world, id, &answer, NULL), THORP_OK);
            thorp_bytes_free(&answer);
        }
    }
}

TEST(looking_changes_nothing)
{
    play_at_random(settle(2), settle(2), 2, 3 * DAY, look_at_everything);
}

static int parallel_runs;

// Backwards and on changing workers: the order that real threads are least likely to keep.
static void run_backwards(void *context, thorp_task task, void *work, int32_t count)
{
    (void)context;
    parallel_runs++;
    for (int32_t i = count - 1; i >= 0; i--) {
        task(work, i, i % 3);
    }
}

static void leave_alone(town *t)
{
    (void)t;
}

TEST(the_order_in_which_plans_are_worked_out_changes_nothing)
{
    town *crowds[2] = {settle(3), settle(3)};
    for (int i = 0; i < 2 * 400; i++) {
        town_do(crowds[i % 2], "{'do':'spawn','at':[%d,%d],'needs':{'FOOD':30}}", 30 + i / 2 % 20,
                42 + i / 80);
    }
    thorp_bytes save;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = crowds[1]->rules;
    def.tasks = (thorp_tasks){.run = run_backwards, .workers = 3};
    assert_int_equal(thorp_world_save(crowds[1]->world, &save, NULL), THORP_OK);
    thorp_world_destroy(crowds[1]->world);
    assert_int_equal(thorp_world_load(&def, save.data, save.size, &crowds[1]->world, NULL),
                     THORP_OK);
    thorp_bytes_free(&save);
    play_at_random(crowds[0], crowds[1], 3, DAY, leave_alone);
    assert_true(parallel_runs > 5);
}

TEST(one_seed_gives_one_digest_and_another_seed_another)
{
    town *towns[] = {settle(5), settle(5), settle(6)};
    uint64_t digests[3];
    for (int i = 0; i < 3; i++) {
        town_step(towns[i], DAY);
        digests[i] = thorp_world_digest(towns[i]->world);
        town_close(towns[i]);
    }
    assert_int_equal(digests[0], digests[1]);
    assert_int_not_equal(digests[0], digests[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            years_of_random_commands_pass_the_audit_and_match_a_twin_that_keeps_reloading),
        cmocka_unit_test(looking_changes_nothing),
        cmocka_unit_test(the_order_in_which_plans_are_worked_out_changes_nothing),
        cmocka_unit_test(one_seed_gives_one_digest_and_another_seed_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
