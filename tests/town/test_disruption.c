// Something goes wrong at every tick in turn: no claim outlives its goal, no goods vanish, the
// work still gets done, and a save made at that moment goes on like the unbroken run.
#include "support/town.h"

// Fast walkers and short jobs keep a whole delivery within a hundred ticks or so.
#define BRISK                                                                                      \
    "{'patches':[{'section':'kinds','name':'citizen','field':'speed','set':30},{'section':'jobs'," \
    "'name':'build','field':'hours','set':0.02}]}"

#define DELIVERY                                                                                   \
    "{'start':{'month':3,'hour':10},'map':{'size':[32,16],'paint':[{'rect':[16,0,1,16],'terrain':" \
    "'water'},{'rect':[16,9,1,1],'terrain':'ground'}]},"                                           \
    "'buildings':[{'id':'yard','type':'stockpile','at':[2,2],'stock':{'stone':1}}],"               \
    "'creatures':[{'id':'bob','at':[10,10],'profession':'builder'},{'id':'cy','at':[12,14],'"      \
    "profession':'builder'}],"                                                                     \
    "'commands':[{'do':'build','id':'wall','type':'wall','at':[24,8]}]}"

// Plays the scenario until `end` is logged, and calls `disrupt` on a copy at each tick on the way.
static void at_every_tick(const char *mod, const char *scenario, const char *end,
                          void (*disrupt)(town *))
{
    town *t = town_open(mod, "%s", scenario);
    int ticks = 0;
    for (; !strstr(t->log, end); ticks++) {
        assert_true(ticks < HOUR);
        town_step(t, 1);
        town copy = {.rules = t->rules};
        thorp_bytes save;
        thorp_world_def def;
        thorp_world_def_init(&def, sizeof def);
        def.rules = t->rules;
        assert_int_equal(thorp_world_save(t->world, &save, NULL), THORP_OK);
        assert_int_equal(thorp_world_load(&def, save.data, save.size, &copy.world, NULL), THORP_OK);
        town_log_clear(&copy);
        disrupt(&copy);
        town_audit(&copy);
        thorp_bytes_free(&save);
        thorp_world_destroy(copy.world);
        thorp_json_destroy(copy.answer);
        free(copy.log);
    }
    assert_true(ticks > 30);
    town_close(t);
}

static void expect_the_wall_in_the_end(town *t)
{
    town_audit(t);
    town_step(t, 4 * HOUR);
    assert_string_equal(town_text(t, "buildings.wall.state"), "built");
    assert_true(town_number(t, "consumed.stone") == 1 && town_number(t, "stock.stone") == 0);
}

static void cut_and_restore_the_bridge(town *t)
{
    town_do(t, "{'do':'paint','rect':[16,9,1,1],'terrain':'water'}");
    town_step(t, 40);
    town_do(t, "{'do':'paint','rect':[16,9,1,1],'terrain':'ground'}");
    expect_the_wall_in_the_end(t);
}

TEST(a_delivery_arrives_whenever_its_route_is_cut_and_restored)
{
    at_every_tick(BRISK, DELIVERY, "wall built", cut_and_restore_the_bridge);
}

static void remove_the_first_worker(town *t)
{
    town_do(t, "{'do':'remove','target':'bob'}");
    expect_the_wall_in_the_end(t);
}

TEST(another_finishes_the_job_whenever_its_worker_goes)
{
    at_every_tick(BRISK, DELIVERY, "wall built", remove_the_first_worker);
}

static void remove_the_supplier(town *t)
{
    town_do(t, "{'do':'remove','target':'yard'}");
    expect_the_wall_in_the_end(t);
}

TEST(an_order_moves_elsewhere_whenever_its_supplier_goes)
{
    at_every_tick(BRISK, DELIVERY, "wall built", remove_the_supplier);
}

static void order_everyone_away(town *t)
{
    town_do(t, "{'do':'order','target':'bob','goal':'Go to','to':[1,15]}");
    town_do(t, "{'do':'order','target':'cy','goal':'Go to','to':[1,14]}");
    town_step(t, 2);
    expect_the_wall_in_the_end(t);
}

TEST(work_is_taken_up_again_whenever_it_is_interrupted)
{
    at_every_tick(BRISK, DELIVERY, "wall built", order_everyone_away);
}

static void wake_the_sleeper_and_tire_another(town *t)
{
    town_do(t, "{'do':'set_need','target':'ada','need':'SLEEP','value':100}");
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[30,30]}");
    town_step(t, 2);
    town_do(t, "{'do':'spawn','id':'bo','at':[9,9],'needs':{'SLEEP':1}}");
    town_step(t, 60);
    assert_string_equal(town_text(t, "creatures.bo.inside"), "bed");
}

TEST(a_bed_is_free_again_whenever_its_sleeper_is_called_away)
{
    at_every_tick(BRISK,
                  "{'start':{'hour':12},'buildings':[{'id':'bed','type':'bed','at':[20,5]}],'"
                  "creatures':[{'id':'ada','at':[2,5],'needs':{'SLEEP':1}}]}",
                  "action_start Sleep in bed goal SleepInBed", wake_the_sleeper_and_tire_another);
}

#define STORING                                                                                    \
    "{'start':{'month':3,'hour':10},'buildings':[{'id':'yard','type':'stockpile','at':[2,2]}],"    \
    "'creatures':[{'id':'ada','at':[10,10]},{'id':'bo','at':[12,10]}],'commands':[{'do':'add_"     \
    "stock','at':[20,12],'stock':{'log':14}}]}"

static void fill_the_store(town *t)
{
    town_do(t, "{'do':'add_stock','target':'yard','stock':{'stone':100000}}");
    town_step_audited(t, 200, 50);
    assert_true(town_number(t, "stock.log") == 14);
}

static void remove_the_store(town *t)
{
    town_do(t, "{'do':'remove','target':'yard'}");
    town_step_audited(t, 200, 50);
    assert_true(town_number(t, "stock.log") == 14);
    assert_true(town_number(t, "creatures.ada.carrying.log") == 0);
}

TEST(no_goods_vanish_whenever_their_store_fills_up_or_goes)
{
    at_every_tick(BRISK, STORING, "put_down pass", fill_the_store);
    at_every_tick(BRISK, STORING, "put_down pass", remove_the_store);
}

TEST(a_nearly_full_store_takes_what_fits_and_no_more)
{
    town *t =
        town_open("{'buildings':[{'name':'box','storage':{'capacity':60,'shared':true}}]}",
                  "{'start':{'month':3,'hour':10},'buildings':[{'id':'box','type':'box','at':[2,2]}"
                  "],'creatures':[{'at':[10,10]},{'at':[12,10]},{'at':[3,3],'carrying':{'log':3}}],"
                  "'commands':[{'do':'add_stock','at':[9,9],'stock':{'log':14}}]}");
    town_step_audited(t, 2 * HOUR, 5);
    assert_true(town_number(t, "buildings.box.stock.log") == 5 &&
                town_number(t, "stock.log") == 17);
    town_close(t);
}

static void demolish_the_workplace_and_reload(town *t)
{
    town_do(t, "{'do':'demolish','target':'shop'}");
    town_reload(t);
    town_step(t, 20);
    town_audit(t);
    town_do(t, "{'do':'remove','target':'shop'}");
    town_reload(t);
    town_step(t, 200);
    assert_true(town_number(t, "stock.log") + town_number(t, "consumed.log") == 3);
}

TEST(a_save_goes_on_whenever_a_workplace_is_demolished)
{
    at_every_tick(BRISK,
                  "{'start':{'month':3,'hour':10},'buildings':[{'type':'stockpile','at':[2,2],'"
                  "stock':{'log':3}},{'id':'shop','type':'woodcutter','at':[20,2]}],"
                  "'creatures':[{'id':'ada','at':[10,10],'workplace':'shop'}]}",
                  "action_start Work work", demolish_the_workplace_and_reload);
}

static uint64_t unbroken_digest;

static void run_to_the_end(town *t)
{
    town_step(t, HOUR - thorp_world_tick(t->world));
    assert_int_equal(thorp_world_digest(t->world), unbroken_digest);
}

TEST(a_save_from_any_tick_of_a_delivery_reaches_the_digest_of_the_unbroken_run)
{
    town *t = town_open(BRISK, DELIVERY);
    town_step(t, HOUR);
    unbroken_digest = thorp_world_digest(t->world);
    town_close(t);
    at_every_tick(BRISK, DELIVERY, "wall built", run_to_the_end);
}

TEST(twelve_citizens_of_mixed_trades_hold_only_live_claims_at_every_tick)
{
    static const char *const trades[] = {"labourer", "builder", "woodcutter", "forester"};
    town *t = town_open(
        BRISK, "{'start':{'month':3,'hour':10},'map':{'size':[40,32]},'buildings':[{'type':'"
               "stockpile','at':[2,2],'stock':{'log':30,'stone':30}},"
               "{'type':'woodcutter','at':[12,2]},{'type':'forester','at':[22,2]}],'commands':[{'"
               "do':'plant','type':'tree','rect':[20,12,8,8],'percent':20,'age':0.5},"
               "{'do':'build','id':'hut','type':'wood_house','at':[4,14]}]}");
    for (int i = 0; i < 12; i++) {
        town_do(t, "{'do':'spawn','at':[%d,11],'profession':'%s'}", 2 + i, trades[i % 4]);
    }
    town_step_audited(t, HOUR, 1);
    assert_string_equal(town_text(t, "buildings.hut.state"), "built");
    assert_true(town_number(t, "made.log") > 0 && town_number(t, "made.firewood") > 0);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delivery_arrives_whenever_its_route_is_cut_and_restored),
        cmocka_unit_test(another_finishes_the_job_whenever_its_worker_goes),
        cmocka_unit_test(an_order_moves_elsewhere_whenever_its_supplier_goes),
        cmocka_unit_test(work_is_taken_up_again_whenever_it_is_interrupted),
        cmocka_unit_test(a_bed_is_free_again_whenever_its_sleeper_is_called_away),
        cmocka_unit_test(no_goods_vanish_whenever_their_store_fills_up_or_goes),
        cmocka_unit_test(a_nearly_full_store_takes_what_fits_and_no_more),
        cmocka_unit_test(a_save_goes_on_whenever_a_workplace_is_demolished),
        cmocka_unit_test(a_save_from_any_tick_of_a_delivery_reaches_the_digest_of_the_unbroken_run),
        cmocka_unit_test(twelve_citizens_of_mixed_trades_hold_only_live_claims_at_every_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
