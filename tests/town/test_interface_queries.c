// What a game's interface asks of a town: routes, names, ties, orders, the overview and schedules.
#include "support/town.h"

#include <string.h>

static town *open_hamlet(void)
{
    return town_open(
        NULL, "{'start':{'month':4,'hour':8},'map':{'paint':[{'rect':[20,0,1,30],'terrain':"
              "'water'}]},'buildings':[{'id':'hut','type':'wood_house','at':[2,2]},{'id':'pit',"
              "'type':'quarry','at':[2,40]},{'id':'pile','type':'stockpile','at':[10,2],'stock':"
              "{'log':50}}],'creatures':[{'id':'ada','at':[9,12],'name':'Ada Fernlow','age':31,"
              "'sex':'female','home':'hut','workplace':'pit'}]}");
}

static void a_walker_enters_the_cells_of_its_route_in_order(void **state)
{
    (void)state;
    town *t = open_hamlet();
    thorp_id ada = town_id(t, "ada");
    thorp_cell route[256];
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[30,10]}");
    town_step(t, 100);
    int count = thorp_world_route(t->world, ada, route, 256);
    assert_in_range(count, 30, 60);
    assert_int_equal(thorp_world_route(t->world, ada, NULL, 9), count);
    assert_int_equal(route[count - 1].x, 30);
    for (int entered = 0; entered < count - 1;) {
        thorp_entity shown = town_entity(t, "ada");
        assert_memory_equal(&shown.next, &route[entered], sizeof *route);
        town_step(t, 1);
        entered = count - thorp_world_route(t->world, ada, NULL, 0);
    }
    assert_int_equal(thorp_world_route(t->world, town_id(t, "hut"), route, 256), 0);
    town_close(t);
}

static void the_living_and_the_dead_have_names(void **state)
{
    (void)state;
    town *t = open_hamlet();
    thorp_entity ada = town_entity(t, "ada");
    assert_string_equal(ada.name, "Ada Fernlow");
    assert_int_equal(ada.age, 31);
    assert_true(ada.female);
    assert_null(town_entity(t, "hut").name);
    town_await(t, "death", 5 * DAY);
    town_reload(t);
    assert_non_null(strstr(town_why(t, "ada"), "\"name\":\"Ada Fernlow\",\"age\":32"));
    town_close(t);
}

static void explanations_name_who_and_what_is_tied(void **state)
{
    (void)state;
    town *t = open_hamlet();
    assert_non_null(strstr(town_why(t, "hut"), "\"household\":[\"ada\"],\"crew\":[]"));
    assert_non_null(strstr(town_why(t, "pit"), "\"household\":[],\"crew\":[\"ada\"]"));
    town_do(t, "{'do':'spawn','id':'bo','at':[50,50],'age':14,'parents':'ada'}");
    assert_non_null(strstr(town_why(t, "ada"), "\"children\":[\"bo\"]"));
    town_do(t, "{'do':'remove','target':'bo'}");
    town_do(t, "{'do':'set_staff','target':'pit','count':0}");
    assert_int_equal(town_entity(t, "pit").staff, 0);
    town_do(t, "{'do':'set_staff','target':'pit','count':2}");
    assert_int_equal(town_entity(t, "pit").staff, 2);
    town_do(t, "{'do':'pause','target':'pit'}");
    town_do(t, "{'do':'build','type':'bed','at':[16,20]}");
    const char *claim = "{\"on\":\"goods\",\"target\":\"pile\",\"goods\":\"log\",\"amount\":1}";
    for (int tries = 0; !strstr(town_why(t, "ada"), claim); tries++) {
        assert_true(tries < 100);
        town_step(t, 30);
    }
    town_close(t);
}

static void orders_are_the_marked_plants_and_planned_roads_of_an_area(void **state)
{
    (void)state;
    town *t = open_hamlet();
    thorp_entity found[8];
    town_do(t, "{'do':'plant','type':'tree','rect':[40,40,5,1]}");
    town_do(t, "{'do':'clear','rect':[40,40,2,1]}");
    town_do(t, "{'do':'build_road','rect':[40,42,9,1]}");
    town_do(t, "{'do':'prioritise','rect':[40,40,1,1]}");
    thorp_rect area = {40, 40, 4, 4};
    assert_int_equal(thorp_world_orders(t->world, area, found, 8, sizeof *found), 6);
    int first = 0;
    for (int i = 0; i < 6; i++) {
        assert_string_equal(thorp_rules_name(t->rules, "jobs", found[i].type),
                            found[i].area.y == 40 ? "clear" : "dirt_road");
        first += found[i].prioritised;
    }
    assert_int_equal(first, 1);
    town_do(t, "{'do':'cancel','rect':[40,40,4,4]}");
    assert_int_equal(thorp_world_orders(t->world, area, NULL, 0, 0), 0);
    town_close(t);
}

static void the_overview_is_the_summary_without_what_visits_creatures(void **state)
{
    (void)state;
    town *t = open_hamlet();
    thorp_bytes text;
    thorp_json *overview;
    town_do(t, "{'do':'set_head_count','profession':'builder','count':3}");
    assert_int_equal(thorp_world_overview(t->world, &text, NULL), THORP_OK);
    assert_int_equal(thorp_json_parse(NULL, "", text.data, text.size, &overview, NULL), THORP_OK);
    for (int i = 0; i < thorp_json_count(overview); i++) {
        const thorp_json *member = thorp_json_at(overview, i);
        const thorp_json *same = town_get(t, thorp_json_key(member));
        assert_int_equal(thorp_json_count(member), thorp_json_count(same));
        assert_int_equal(thorp_json_scaled(member, 1, 0), thorp_json_scaled(same, 1, 0));
    }
    assert_non_null(strstr(text.data, "\"head_counts\":{\"builder\":3}"));
    assert_null(thorp_json_get(overview, "digest"));
    assert_null(thorp_json_get(overview, "mean_needs"));
    assert_int_equal(thorp_world_overview(NULL, &(thorp_bytes){0}, NULL), THORP_ERROR_ARGUMENT);
    thorp_json_destroy(overview);
    thorp_bytes_free(&text);
    town_close(t);
}

static void a_changed_schedule_is_followed_saved_and_undone(void **state)
{
    (void)state;
    town *t = open_hamlet();
    town_do(t, "{'do':'set_schedule','schedule':'Working day','from':23,'to':10,'categories':"
               "'FREE_TIME'}");
    town_reload(t);
    assert_string_equal(town_text(t, "schedules.Working day.23.0"), "FREE_TIME");
    assert_string_equal(town_text(t, "schedules.Working day.11.0"), "WORK");
    town_step(t, 2 * HOUR);
    assert_non_null(strstr(town_why_goal(t, "ada", "Work"), "has no WORK in this hour"));
    town_do(t, "{'do':'set_schedule','schedule':'Working day','from':0,'to':23}");
    assert_null(strstr(town_why_goal(t, "ada", "Work"), "has no WORK in this hour"));
    assert_non_null(strstr(
        town_refusal(t, "{'do':'set_schedule','schedule':'Working day','from':0,'to':24}"), "23"));
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_enters_the_cells_of_its_route_in_order),
        cmocka_unit_test(the_living_and_the_dead_have_names),
        cmocka_unit_test(explanations_name_who_and_what_is_tied),
        cmocka_unit_test(orders_are_the_marked_plants_and_planned_roads_of_an_area),
        cmocka_unit_test(the_overview_is_the_summary_without_what_visits_creatures),
        cmocka_unit_test(a_changed_schedule_is_followed_saved_and_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
