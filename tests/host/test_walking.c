// A host's actions claim and walk as the engine's do, and a host can move a creature itself.
#include "host/game.h"

static const char yard[] =
    "{'map':{'size':[600,20]},'creatures':[{'id':'ada','at':[1,1]},{'id':'bo','at':[1,3]}],"
    "'buildings':[{'id':'crate','type':'crate','at':[30,10],'stock':{'ration':2}}]}";

static const char goals[] =
    "{'goals':[{'name':'Near','steps':[{'do':'Approach'},{'do':'wait','hours':9}]},"
    "{'name':'Fetch','steps':[{'do':'Reserve'},'go','pick_up',{'do':'wait','hours':9}]}]}";

typedef struct notes {
    int32_t within;
    int arrivals, cancels, refusals;
    thorp_action_call last;
} notes;

static int32_t approach(const thorp_action_call *call)
{
    notes *n = call->context;
    thorp_claim point;
    thorp_world_slot(call->world, call->creature, "point", &point, sizeof point);
    int32_t reply = thorp_action_walk(call, call->target, point.at, n->within);
    n->refusals += reply == THORP_ACTION_FAIL;
    return reply;
}

static int32_t arrive(const thorp_action_call *call)
{
    ((notes *)call->context)->arrivals++;
    return THORP_ACTION_PASS;
}

static void give_up(const thorp_action_call *call)
{
    ((notes *)call->context)->cancels++;
}

static int32_t reserve(const thorp_action_call *call)
{
    notes *n = call->context;
    n->last = *call;
    thorp_claim odd = {.type = THORP_CLAIM_PLACE, .target = call->target, .facility = 99};
    assert_int_equal(thorp_action_claim(call, "place", &odd, sizeof odd, NULL),
                     THORP_ERROR_ARGUMENT);
    thorp_claim goods = {call->target, THORP_CLAIM_GOODS, .item = 1, .amount = 2};
    assert_int_equal(thorp_action_claim(call, "target", NULL, 0, NULL), THORP_OK);
    bool taken = thorp_action_claim(call, "source", &goods, sizeof goods, NULL) == THORP_OK;
    n->refusals += !taken;
    return taken ? THORP_ACTION_PASS : THORP_ACTION_FAIL;
}

static town *open_yard(notes *n)
{
    thorp_rules *rules = game_rules(goals);
    const thorp_action_def defs[] = {
        {sizeof *defs, "Approach", n, .start = approach, .wake = arrive, .cancel = give_up},
        {sizeof *defs, "Reserve", n, .start = reserve}};
    assert_int_equal(thorp_rules_add_action(rules, &defs[0], NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_action(rules, &defs[1], NULL), THORP_OK);
    return town_open_with(rules, 1, yard);
}

static void step_until(town *t, const int *count)
{
    while (!*count) {
        assert_true(thorp_world_tick(t->world) < 3 * DAY);
        town_step(t, 10);
    }
}

TEST(a_claim_keeps_goods_from_others_and_serves_the_actions_after_it)
{
    notes n = {0};
    town *t = open_yard(&n);
    town_do(t, "{'do':'order','target':'ada','goal':'Fetch','on':'crate'}");
    town_do(t, "{'do':'order','target':'bo','goal':'Fetch','on':'crate'}");
    town_step_audited(t, 3 * HOUR, 200);
    assert_int_equal(n.refusals, 1);
    assert_int_equal(thorp_world_stock(t->world, town_id(t, "ada"), 1), 2);
    assert_int_equal(thorp_action_claim(&n.last, "source", NULL, 0, NULL), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_action_walk(&n.last, 0, (thorp_cell){1, 1}, 0), THORP_ACTION_FAIL);
    town_close(t);
}

TEST(a_walk_longer_than_a_route_stops_in_range_and_survives_saves)
{
    notes n = {.within = 5};
    notes twin_notes = n;
    town *t = open_yard(&n);
    town *twin = open_yard(&twin_notes);
    town_do(t, "{'do':'order','target':'ada','goal':'Near','to':[400,1]}");
    town_do(twin, "{'do':'order','target':'ada','goal':'Near','to':[400,1]}");
    while (!n.arrivals && thorp_world_tick(t->world) < 3 * DAY) {
        town_step(t, 499);
        town_step(twin, 499);
        town_reload(t);
        assert_int_equal(thorp_world_digest(t->world), thorp_world_digest(twin->world));
    }
    assert_int_equal(n.arrivals, 1);
    assert_int_equal(town_entity(t, "ada").area.x, 395);
    town_close(t);
    town_close(twin);
}

TEST(what_lies_beyond_a_wall_can_be_approached_only_if_the_range_spans_it)
{
    notes n = {.within = 2};
    town *t = open_yard(&n);
    town_do(t, "{'do':'paint','rect':[20,0,3,20],'terrain':'hull'}");
    town_do(t, "{'do':'order','target':'ada','goal':'Near','to':[24,1]}");
    step_until(t, &n.refusals);
    n.within = 6;
    town_do(t, "{'do':'order','target':'bo','goal':'Near','to':[24,3]}");
    step_until(t, &n.arrivals);
    assert_int_equal(town_entity(t, "bo").area.x, 18);
    town_close(t);
}

TEST(a_walk_follows_a_creature)
{
    notes n = {.within = 2};
    town *t = open_yard(&n);
    town_do(t, "{'do':'move','target':'bo','to':[20,3]}");
    town_do(t, "{'do':'order','target':'bo','goal':'Go','to':[60,15]}");
    town_do(t, "{'do':'order','target':'ada','goal':'Near','on':'bo'}");
    step_until(t, &n.arrivals);
    assert_in_range(town_entity(t, "ada").area.x, 57, 59);
    town_close(t);
}

TEST(a_lost_target_or_way_cancels_once)
{
    static const char *const blows[] = {"{'do':'remove','target':'crate'}",
                                        "{'do':'paint','rect':[20,0,1,20],'terrain':'hull'}"};
    for (int i = 0; i < 2; i++) {
        notes n = {0};
        town *t = open_yard(&n);
        town_do(t, "{'do':'order','target':'ada','goal':'Near','on':'crate'}");
        town_step(t, 50);
        town_do(t, "%s", blows[i]);
        town_step_audited(t, 4 * HOUR, 500);
        assert_int_equal(n.cancels, 1);
        assert_int_equal(n.arrivals, 0);
        town_close(t);
    }
}

static town *open_steered(void)
{
    town *t = game_open(NULL, yard);
    town_do(t, "{'do':'steer','target':'ada'}");
    town_do(t, "{'do':'set_need','target':'ada','need':'FOOD','value':10}");
    town_await(t, "ada walk_request", HOUR);
    town_log_clear(t);
    return t;
}

TEST(a_steered_creature_moves_only_as_reported_and_goes_on_when_it_arrives)
{
    town *t = open_steered();
    town_do(t, "{'do':'paint','rect':[3,3,1,1],'terrain':'hull'}");
    town_step_audited(t, 700, 100);
    assert_int_equal(town_entity(t, "ada").area.x, 1);
    town_do(t, "{'do':'report_walk','target':'ada','at':[9,1]}");
    town_step(t, 700);
    town_reload(t);
    thorp_entity ada = town_entity(t, "ada");
    assert_int_equal(ada.area.x, 9);
    assert_int_equal(ada.facing, THORP_EAST);
    assert_in_range(ada.bound_for.x, 29, 31);
    assert_int_equal(town_log_count(t, "walk_"), 0);
    town_do(t, "{'do':'report_walk','target':'ada','at':[%d,%d],'state':'arrived'}",
            ada.bound_for.x, ada.bound_for.y);
    town_step(t, HOUR);
    assert_int_equal(town_log_count(t, "ada walk_closed"), 1);
    assert_true(thorp_world_need(t->world, ada.id, 1) > 50000);
    town_close(t);
}

TEST(silence_or_an_arrival_elsewhere_asks_again)
{
    town *t = open_steered();
    town_step(t, HOUR + 1);
    assert_int_equal(town_log_count(t, "ada walk_request"), 1);
    town_do(t, "{'do':'report_walk','target':'ada','at':[9,1],'state':'arrived'}");
    town_step(t, 2);
    assert_int_equal(town_log_count(t, "ada walk_request"), 2);
    assert_int_equal(thorp_world_stock(t->world, 0, 1), 2);
    town_close(t);
}

TEST(being_stuck_fails_the_goal_and_frees_its_claims)
{
    town *t = open_steered();
    thorp_claim source;
    assert_true(thorp_world_slot(t->world, town_id(t, "ada"), "source", &source, sizeof source));
    town_do(t, "{'do':'report_walk','target':'ada','at':[2,1],'state':'stuck'}");
    town_step(t, 1);
    assert_false(thorp_world_slot(t->world, town_id(t, "ada"), "source", &source, sizeof source));
    town_close(t);
}

TEST(a_creature_that_is_given_back_walks_on_by_itself)
{
    town *t = open_steered();
    town_do(t, "{'do':'paint','rect':[3,3,1,1],'terrain':'hull'}");
    assert_contains(town_refusal(t, "{'do':'report_walk','target':'ada','at':[3,3]}"), "[3, 3]");
    town_do(t, "{'do':'steer','target':'ada','off':true}");
    assert_contains(town_refusal(t, "{'do':'report_walk','target':'ada','at':[2,1]}"),
                    "does not steer \"ada\"");
    town_step_audited(t, 100, 1);
    assert_true(town_entity(t, "ada").area.x > 1);
    town_log_clear(t);
    town_do(t, "{'do':'steer','target':'ada'}");
    town_audit(t);
    town_await(t, "ada walk_request", 2);
    town_close(t);
}

// The host here takes each creature to its cell in one leap, which is quicker than any walk.
TEST(a_whole_stock_town_lives_on_the_hosts_walking)
{
    town *t = town_open_with(town_rules(NULL), 1, NULL);
    for (thorp_id id = 0; (id = thorp_world_next(t->world, THORP_CREATURE, id)) != 0;) {
        town_do(t, "{'do':'steer','target':%llu}", (unsigned long long)id);
    }
    town_do(t, "{'do':'clear','rect':[40,40,60,60]}");
    double population = town_number(t, "population");
    int walks = 0;
    while (thorp_world_tick(t->world) < 2 * DAY) {
        assert_int_equal(thorp_world_step(t->world, 30, NULL), THORP_OK);
        thorp_event asked;
        for (int32_t i = 0; thorp_world_event(t->world, i, &asked, sizeof asked); i++) {
            if (asked.code == THORP_EVENT_WALK_REQUEST) {
                char *report =
                    town_json("{'do':'report_walk','target':%llu,'at':[%d,%d],'state':'arrived'}",
                              (unsigned long long)asked.subject, asked.at.x, asked.at.y);
                walks += thorp_world_command(t->world, report, NULL, NULL) == THORP_OK;
                free(report);
            }
        }
        if (thorp_world_tick(t->world) % (4 * HOUR) == 0) {
            town_audit(t);
        }
    }
    assert_true(walks > 300);
    assert_true(town_number(t, "population") >= population);
    assert_true(town_number(t, "made.log") > 0);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claim_keeps_goods_from_others_and_serves_the_actions_after_it),
        cmocka_unit_test(a_walk_longer_than_a_route_stops_in_range_and_survives_saves),
        cmocka_unit_test(what_lies_beyond_a_wall_can_be_approached_only_if_the_range_spans_it),
        cmocka_unit_test(a_walk_follows_a_creature),
        cmocka_unit_test(a_lost_target_or_way_cancels_once),
        cmocka_unit_test(a_steered_creature_moves_only_as_reported_and_goes_on_when_it_arrives),
        cmocka_unit_test(silence_or_an_arrival_elsewhere_asks_again),
        cmocka_unit_test(being_stuck_fails_the_goal_and_frees_its_claims),
        cmocka_unit_test(a_creature_that_is_given_back_walks_on_by_itself),
        cmocka_unit_test(a_whole_stock_town_lives_on_the_hosts_walking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
