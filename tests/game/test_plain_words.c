// The engine's reasons as a player reads them, and the census behind the bars and lists.
#include "support/town.h"
#include "town/hud.h"

#include <string.h>

static void close_town(town *t)
{
    words_use(NULL, "en");
    words_next_frame();
    town_close(t);
}

static const char *said_of(town *t, const char *label, const char *goal)
{
    thorp_entity who = town_entity(t, label);
    thorp_json *why = hud_explain_once(t->world, who.id);
    const thorp_json *entry =
        thorp_json_at(thorp_json_get(why, "goals"), thorp_rules_find(t->rules, "goals", goal) - 1);
    const char *said = plain_reason(t->world, &who, thorp_json_get(entry, "because"));
    thorp_json_destroy(why);
    return said;
}

static void the_engine_s_own_reasons_come_out_in_plain_words(void **state)
{
    (void)state;
    town *t = town_open(NULL, "{'start':{'month':4,'hour':9},'creatures':[{'id':'ada','at':[9,9],"
                              "'sex':'female','age':30,'needs':{'FOOD':10,'SLEEP':90}}]}");
    words_use(t->rules, "en");
    assert_string_equal(said_of(t, "ada", "Sleep in bed goal"),
                        "Rest is 90, and would have to fall to 80.");
    assert_string_equal(said_of(t, "ada", "Lie ill"), "She is not sick.");
    assert_string_equal(said_of(t, "ada", "Worship"), "This hour is not set aside for free time.");
    assert_string_equal(said_of(t, "ada", "Eat at home"), "This is not for an adult.");
    assert_non_null(strstr(said_of(t, "ada", "Eat at once"), "No food can be found."));
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[60,60],'priority':'LOWEST'}");
    town_await(t, "goal_start Go to", HOUR);

    town_do(t, "{'do':'order','target':'ada','goal':'Play','priority':'NEED_NORMAL'}");
    assert_string_equal(said_of(t, "ada", "Play"), "It can wait until she has finished.");
    town_do(t, "{'do':'build','type':'wood_house','at':[20,20]}");
    assert_string_equal(
        plain_refusal(t->world, "{\"do\":\"build\",\"type\":\"barn\",\"at\":[21,21]}"),
        "A wooden house is in the way.");
    close_town(t);
}

static void assert_plain(const char *text)
{
    for (const char *c = text; *c; c++) {
        if (strchr("_[]{}\"*", *c) || (SDL_isupper(c[0]) && SDL_isupper(c[1]))) {
            fail_msg("This is not plain: %s", text);
        }
    }
}

static int check_reasons(const town *t, thorp_id id)
{
    thorp_entity about;
    thorp_world_entity(t->world, id, &about, sizeof about);
    thorp_json *why = hud_explain_once(t->world, id);
    const thorp_json *list =
        thorp_json_get(why, thorp_id_kind(id) == THORP_CREATURE ? "goals" : "jobs");
    int count = thorp_json_count(list);
    for (int i = 0; i < count; i++) {
        const char *said =
            plain_reason(t->world, &about, thorp_json_get(thorp_json_at(list, i), "because"));
        assert_true(strlen(said) > 8);
        assert_plain(said);
    }
    assert_plain(plain_reason(t->world, &about, thorp_json_get(why, "because")));
    assert_plain(plain_reason(t->world, &about, thorp_json_get(why, "family_prospects_because")));
    thorp_json_destroy(why);
    words_next_frame();
    return count;
}

static void no_reason_in_a_year_of_every_stock_building_shows_an_identifier(void **state)
{
    (void)state;
    town *t =
        town_open(NULL, "{'map':{'size':[200,40],'paint':[{'rect':[0,0,200,2],'terrain':'water'}]},"
                        "'party':'settlers','commands':[{'tick':0,'do':'plant','type':'berry_bush',"
                        "'rect':[0,26,200,9],'percent':4}]}");
    words_use(t->rules, "en");
    for (int32_t type = 1, x = 0; type <= thorp_rules_count(t->rules, "buildings"); type++) {
        const thorp_json *def = thorp_rules_json(t->rules, "buildings", type);
        thorp_id id = 0;
        thorp_world_command(t->world,
                            words("{\"do\":\"%s\",\"type\":\"%s\",\"at\":[%d,2]}",
                                  content_workers(def) ? "place" : "build",
                                  member_text(def, "name"), x),
                            &id, NULL);
        if (id && content_workers(def)) {
            town_do(t, "{'do':'spawn','at':[%d,13],'age':20,'workplace':%llu}", x,
                    (unsigned long long)id);
        }
        x += member_cell(def, "size").x + 1;
    }
    int checked = 0;
    for (int look = 0; look < 5; look++) {
        town_step(t, 2 * DAY + 7 * HOUR);
        for (int32_t kind = THORP_CREATURE; kind <= THORP_PILE; kind++) {
            for (thorp_id id = 0; (id = thorp_world_next(t->world, kind, id)) != 0;) {
                checked += check_reasons(t, id);
            }
        }
    }
    assert_true(checked > 3000);
    close_town(t);
}

static void every_stock_building_and_goal_has_its_words(void **state)
{
    (void)state;
    town *t = town_open(NULL, "{}");
    for (int32_t i = 1; i <= thorp_rules_count(t->rules, "buildings"); i++) {
        assert_non_null(
            content_about(t->rules, "buildings", thorp_rules_name(t->rules, "buildings", i)));
    }
    for (int32_t i = 1; i <= thorp_rules_count(t->rules, "goals"); i++) {
        assert_non_null(
            content_phrase(t->rules, "doing.goals", thorp_rules_name(t->rules, "goals", i)));
    }
    assert_string_equal(content_title(t->rules, "action", "FindAnyHearth"), "Find any hearth");
    close_town(t);
}

static void numbers_are_grouped_or_shortened(void **state)
{
    (void)state;
    assert_string_equal(plain_number(-1002003), "-1,002,003");
    assert_string_equal(plain_short_number(9999), "9,999");
    assert_string_equal(plain_short_number(23290), "23.2k");
    assert_string_equal(plain_short_number(999999), "999k");
    assert_string_equal(plain_short_number(4500000), "4.5M");
    words_next_frame();
}

static void a_census_takes_bounded_steps_and_agrees_with_the_summary(void **state)
{
    (void)state;
    town *t = town_open(NULL, "{'buildings':[{'id':'hut','type':'wood_house','at':[50,50]}]}");
    words_use(t->rules, "en");
    for (int i = 0; i < 3 * CENSUS_VISITS; i++) {
        town_do(t, "{'do':'spawn','at':[%d,%d],%s}", i % 40, i / 40,
                i < 4   ? "'home':'hut','name':'Zed Quill'"
                : i % 3 ? "'age':3"
                        : "'kind':'deer'");
    }
    census c;
    assert_true(census_init(&c, t->rules));
    census_begin_round(&c);
    int steps = 0;
    for (; c.phase; steps++) {
        census_step(&c, t->world);
    }
    assert_in_range(steps, 3, 4);
    assert_int_equal(c.done.homeless.count, (int)town_number(t, "homeless"));
    assert_int_equal(c.done.figures[thorp_rules_find(t->rules, "stages", "child")].in_stage,
                     (int)town_number(t, "children"));
    c.wish = (census_wish){THORP_CREATURE, CENSUS_BY_NAME, "d qui"};
    for (census_begin_round(&c); c.phase;) {
        census_step(&c, t->world);
    }
    assert_int_equal(c.done.listed.count, 4);
    c.wish = (census_wish){THORP_CREATURE, CENSUS_BY_NAME, ""};
    for (census_begin_round(&c); c.phase;) {
        census_step(&c, t->world);
    }
    assert_int_equal(c.done.listed.count, (int)town_number(t, "population"));
    for (int i = 1; i < c.done.listed.count; i++) {
        thorp_entity before, after;
        thorp_world_entity(t->world, c.done.listed.rows[i - 1].id, &before, sizeof before);
        thorp_world_entity(t->world, c.done.listed.rows[i].id, &after, sizeof after);
        assert_true(before.id != after.id && strncmp(before.name, after.name, 8) <= 0);
    }
    census_free(&c);
    close_town(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_s_own_reasons_come_out_in_plain_words),
        cmocka_unit_test(no_reason_in_a_year_of_every_stock_building_shows_an_identifier),
        cmocka_unit_test(every_stock_building_and_goal_has_its_words),
        cmocka_unit_test(numbers_are_grouped_or_shortened),
        cmocka_unit_test(a_census_takes_bounded_steps_and_agrees_with_the_summary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
