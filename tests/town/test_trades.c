// Every stock workplace is built by citizens and does its work.
#include "support/town.h"

#define NO_LIMITS                                                                                  \
    "{'patches':[{'section':'production','field':'limits','set':null},"                            \
    "{'section':'production','field':'limits_per_head','set':null}]}"
#define LAKE "{'rect':[20,0,30,10],'terrain':'water'},{'rect':[29,11,1,2],'terrain':'rock'}"
#define PLANT(type) "{'tick':0,'do':'plant','type':'" type "','rect':[30,24,30,30],'percent':10}"

// A builder, a labourer and a recruit, with a site at [30, 10] and all that it takes to live.
static town *found(const char *building, const char *profession, const char *wares)
{
    town *t = town_open(
        NO_LIMITS,
        "{'start':{'month':0,'hour':6},'map':{'size':[64,64],'paint':[" LAKE "]},'buildings':["
        "{'id':'barn','type':'barn','at':[20,24],'stock':{'roots':2500,'tool':9,'coat':6%s}},"
        "{'type':'stockpile','at':[22,17],'stock':{'log':120,'stone':70,'iron':40,'firewood':300}},"
        "{'type':'wood_house','at':[14,17]},{'type':'wood_house','at':[9,17]},"
        "{'type':'wood_house','at':[14,24]}],"
        "'creatures':[{'at':[28,20],'profession':'builder'},{'id':'ada','at':[28,21]},"
        "{'at':[28,22]}],'commands':[{'tick':0,'do':'build','id':'shop','type':'%s','at':[30,10]},"
        "" PLANT("tree") "," PLANT("berry_bush") "," PLANT("mushroom_patch") "," PLANT(
            "root_patch") "," PLANT("herb_patch") "]}",
        wares, building);
    char built[64];
    (void)snprintf(built, sizeof built, "shop built %s", building);
    town_await(t, built, 3 * DAY);
    town_do(t, "{'do':'set_head_count','profession':'builder','count':0}");
    if (profession) {
        town_do(t, "{'do':'set_head_count','profession':'%s','count':1}", profession);
    }
    return t;
}

static void await_number(town *t, const char *path, double least, int days)
{
    for (int hours = 0; town_number(t, path) < least; hours += 6) {
        if (hours > 24 * days) {
            fail_msg("%s is %g after %d days: %s", path, town_number(t, path), days,
                     town_why(t, "shop"));
        }
        town_step(t, 6 * HOUR);
        town_log_clear(t);
    }
    town_audit(t);
}

TEST(each_workplace_is_built_and_makes_its_goods)
{
    static const struct {
        const char *building, *profession, *wares, *choice, *made;
        int least, days;
    } trades[] = {
        {"gatherer", "gatherer", "", NULL, "made.berries", 40, 3},
        {"gatherer", "gatherer", "", NULL, "made.mushrooms", 30, 6},
        {"gatherer", "gatherer", "", NULL, "made.roots", 30, 3},
        {"herbalist", "herbalist", "", NULL, "made.herbs", 9, 3},
        {"forester", "forester", "", NULL, "made.log", 20, 3},
        {"woodcutter", "woodcutter", "", NULL, "made.firewood", 60, 3},
        {"fisher", "fisher", "", NULL, "made.fish", 50, 3},
        {"quarry", "stonecutter", "", NULL, "made.stone", 15, 3},
        {"mine", "miner", "", NULL, "made.iron", 8, 3},
        {"mine", "miner", "", "mine_coal", "made.coal", 15, 3},
        {"blacksmith", "blacksmith", "", NULL, "made.tool", 10, 3},
        {"blacksmith", "blacksmith", ",'coal':20", NULL, "made.steel_tool", 10, 3},
        {"tailor", "tailor", ",'leather':20", NULL, "made.coat", 8, 3},
        {"tailor", "tailor", ",'wool':30", NULL, "made.coat", 8, 3},
        {"tailor", "tailor", ",'leather':20,'wool':20", NULL, "made.warm_coat", 8, 3},
        {"field", "farmer", "", NULL, "made.wheat", 500, 9},
        {"field", "farmer", "", "grow_potatoes", "made.potatoes", 500, 9},
        {"field", "farmer", "", "grow_cabbage", "made.cabbage", 400, 9},
        {"orchard", "farmer", "", NULL, "made.apples", 720, 48},
        {"pasture", "herder", "", NULL, "made.wool", 6, 3},
        {"pasture", "herder", "", NULL, "made.mutton", 80, 36},
        {"mill", "miller", ",'wheat':400", NULL, "made.flour", 100, 3},
        {"bakery", "baker", ",'flour':400", NULL, "made.bread", 100, 3},
        {"brewery", "brewer", ",'wheat':400", NULL, "made.ale", 30, 4},
        {"brewery", "brewer", ",'apples':400", "brew_fruit_ale", "made.ale", 30, 4},
        {"tavern", NULL, ",'ale':80", NULL, "consumed.ale", 3, 5},
        {"market", "vendor", "", NULL, "buildings.shop.stock.roots", 100, 3},
    };
    for (size_t i = 0; i < sizeof trades / sizeof *trades; i++) {
        town *t = found(trades[i].building, trades[i].profession, trades[i].wares);
        if (trades[i].choice) {
            town_do(t, "{'do':'choose_work','target':'shop','job':'%s'}", trades[i].choice);
        }
        await_number(t, trades[i].made, trades[i].least, trades[i].days);
        town_close(t);
    }
}

TEST(a_hunter_stalks_living_deer_and_spares_the_last)
{
    town *t = found("hunter", "hunter", "");
    for (int i = 0; i < 3; i++) {
        town_do(t, "{'do':'spawn','id':'deer%d','kind':'deer','at':[50,%d]}", i, 20 + 5 * i);
    }
    town_await(t, "death hunted", 2 * DAY);
    town_step_audited(t, 2 * DAY, 3 * HOUR);
    assert_int_equal(town_log_count(t, "death hunted"), 1);
    assert_true(town_number(t, "made.venison") == 60 && town_number(t, "made.leather") == 4);
    assert_true(town_number(t, "buildings.barn.stock.leather") == 4);
    assert_contains(town_why(t, "shop"), "it spares 2");
    town_close(t);
}

TEST(a_merchant_barters_at_a_staffed_trading_post)
{
    static const char deal[] = "{'do':'trade','target':'shop','give':{%s},'take':{'%s':%d}}";
    town *t = found("trading_post", "trader", ",'ale':200,'coal':1");
    assert_contains(town_refusal(t, deal, "'ale':1", "iron", 1), "no merchant is there");
    town_do(t, "{'do':'keep_stock','target':'shop','goods':'ale','amount':100}");
    town_await(t, "merchant_arrived ironmonger", 8 * YEAR);
    town_reload(t);
    assert_true(town_number(t, "buildings.shop.stock.ale") == 100);
    assert_true(town_number(t, "buildings.shop.merchant.sells.iron.price") == 30);
    assert_contains(town_refusal(t, deal, "'ale':49", "iron", 10), "worth 300, and is offered 294");
    assert_contains(town_refusal(t, deal, "'ale':101", "iron", 10), "holds only 100 ale");
    assert_contains(town_refusal(t, deal, "'ale':50", "fish", 1), "has 0 fish to sell");
    double iron = town_number(t, "stock.iron");
    town_do(t, deal, "'ale':50", "iron", 10);
    assert_true(town_number(t, "stock.iron") == iron + 10 && town_number(t, "stock.ale") == 150);
    assert_true(town_number(t, "buildings.shop.merchant.sells.iron.units") == 70);

    town_do(t, "{'do':'keep_stock','target':'shop','goods':'ale','amount':0}");
    town_log_clear(t);
    town_await(t, "merchant_left", 3 * DAY);
    assert_true(town_number(t, "buildings.barn.stock.ale") == 150);
    assert_contains(town_refusal(t, "{'do':'keep_stock','target':'barn','goods':'ale','amount':1}"),
                    "cannot be set");
    town_do(t, "{'do':'set_staff','target':'shop','count':0}");
    town_step(t, YEAR);
    assert_int_equal(town_log_count(t, "merchant_arrived"), 0);
    town_close(t);
}

TEST(goods_in_markets_stay_at_rest)
{
    town *t =
        town_open("{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]}",
                  "{'buildings':[{'id':'a','type':'market','at':[4,4]},{'id':'b','type':'market','"
                  "at':[24,4]},"
                  "{'id':'barn','type':'barn','at':[14,14],'stock':{'fish':350}}],'creatures':["
                  "{'id':'ada','at':[9,20],'profession':'vendor'},"
                  "{'id':'bob','at':[29,20],'profession':'vendor'},{'id':'cy','at':[19,20]}]}");
    town_step_audited(t, 2 * DAY, 6 * HOUR);
    assert_true(town_number(t, "buildings.a.stock.fish") >= 100);
    assert_true(town_number(t, "buildings.b.stock.fish") >= 100);
    assert_int_equal(town_log_count(t, "cy goal_start Haul"), 0);
    town_log_clear(t);
    town_step(t, 2 * DAY);
    assert_int_equal(town_log_count(t, "goal_start Haul"), 0);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_workplace_is_built_and_makes_its_goods),
        cmocka_unit_test(a_hunter_stalks_living_deer_and_spares_the_last),
        cmocka_unit_test(a_merchant_barters_at_a_staffed_trading_post),
        cmocka_unit_test(goods_in_markets_stay_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
