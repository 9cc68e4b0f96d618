// Tools: the shapes of drags, and the commands that they become.
#include "support/town.h"
#include "town/hud.h"

#include <string.h>

static town *open_meadow(const char *mod)
{
    town *t = town_open(mod, "{'map':{'size':[300,64],'paint':[{'rect':[30,0,2,64],'terrain':"
                             "'water'}]},'buildings':[{'id':'barn','type':'barn','at':[4,40]}]}");
    words_use(t->rules, "en");
    return t;
}

static void close_meadow(town *t)
{
    words_use(NULL, "en");
    words_next_frame();
    town_close(t);
}

static tool tool_for(const town *t, tool_kind kind, const char *name)
{
    return (tool){kind, thorp_rules_find(t->rules, kind == TOOL_PAVE ? "jobs" : "buildings", name),
                  0};
}

// The commands of a stroke, a line each, with single quotes.
static const char *commands_of(const town *t, tool in_hand, stroke drag)
{
    static tool_sketch sketch;
    static char text[32768];
    text[0] = '\0';
    tool_sketch_out(t->world, in_hand, drag, &sketch);
    for (int i = 0; i < sketch.count; i++) {
        SDL_strlcat(text, words("%s\n", tool_command(t->world, in_hand, drag, sketch.pieces[i])),
                    sizeof text);
    }
    for (char *quote = text; (quote = strchr(quote, '"')) != NULL;) {
        *quote = '\'';
    }
    return text;
}

static void a_road_bends_once_with_its_longer_leg_first(void **state)
{
    (void)state;
    town *t = open_meadow(NULL);
    tool road = tool_for(t, TOOL_PAVE, "dirt_road");
    assert_string_equal(commands_of(t, road, (stroke){{10, 10}, {4, 13}, false, 0}),
                        "{'do':'build_road','rect':[4,10,7,1],'type':'dirt_road'}\n"
                        "{'do':'build_road','rect':[4,11,1,3],'type':'dirt_road'}\n");
    assert_string_equal(commands_of(t, road, (stroke){{10, 10}, {4, 13}, true, 0}),
                        "{'do':'build_road','rect':[10,10,1,4],'type':'dirt_road'}\n"
                        "{'do':'build_road','rect':[4,13,6,1],'type':'dirt_road'}\n");
    assert_string_equal(commands_of(t, road, (stroke){{3, 3}, {3, 3}, false, 0}),
                        "{'do':'build_road','rect':[3,3,1,1],'type':'dirt_road'}\n");
    close_meadow(t);
}

static int32_t below(uint64_t *random, int32_t bound)
{
    *random = *random * 2862933555777941757U + 3037000493U;
    return (int32_t)((*random >> 33) % (uint64_t)bound);
}

static void any_wall_is_an_unbroken_line_on_the_map_with_no_cell_twice(void **state)
{
    (void)state;
    town *t = open_meadow(NULL);
    static tool_sketch sketch;
    uint64_t random = 1;
    for (int round = 0; round < 300; round++) {
        stroke drag = {{below(&random, 340) - 20, below(&random, 100) - 20},
                       {below(&random, 340) - 20, below(&random, 100) - 20},
                       round % 2};
        tool_sketch_out(t->world, tool_for(t, TOOL_BUILD, "wall"), drag, &sketch);
        assert_int_equal(sketch.count, sketch.extent.width + sketch.extent.height - 1);
        int touches = 0;
        for (int i = 0; i < sketch.count; i++) {
            thorp_rect a = sketch.pieces[i].area;
            assert_true(thorp_world_terrain(t->world, (thorp_cell){a.x, a.y}));
            for (int n = 0; n < i; n++) {
                int apart =
                    SDL_abs(a.x - sketch.pieces[n].area.x) + SDL_abs(a.y - sketch.pieces[n].area.y);
                assert_true(apart > 0);
                touches += apart == 1;
            }
        }
        assert_int_equal(touches, sketch.count - 1);
    }
    close_meadow(t);
}

static void a_building_stands_where_its_ghost_did_at_every_rotation(void **state)
{
    (void)state;
    town *t = open_meadow("{'buildings':[{'name':'strip','size':[2,5],'largest':[3,9]}]}");
    static const char *const types[] = {"chapel", "field", "strip"};
    static tool_sketch sketch;
    for (int i = 0; i < 12; i++) {
        tool in_hand = tool_for(t, TOOL_BUILD, types[i / 4]);
        in_hand.rotation = i % 4;
        stroke drag = {{60 + 20 * i, 30}, {60 + 20 * i - 11, 30 + 25}, false, 0};
        tool_sketch_out(t->world, in_hand, drag, &sketch);
        thorp_entity site;
        thorp_id id = town_do(t, "%s", commands_of(t, in_hand, drag));
        assert_true(thorp_world_entity(t->world, id, &site, sizeof site));
        assert_memory_equal(&site.area, &sketch.extent, sizeof site.area);
        assert_int_equal(site.facing, (THORP_SOUTH + 2 * in_hand.rotation) % 8);
    }
    close_meadow(t);
}

static void a_field_keeps_within_its_sizes_and_grows_from_where_the_drag_began(void **state)
{
    (void)state;
    town *t = open_meadow(NULL);
    tool field = tool_for(t, TOOL_BUILD, "field");
    assert_string_equal(commands_of(t, field, (stroke){{60, 30}, {61, 30}, false, 0}),
                        "{'do':'build','type':'field','at':[60,30],'rotation':0,'size':[8,8]}\n");
    assert_string_equal(commands_of(t, field, (stroke){{60, 30}, {10, 21}, false, 0}),
                        "{'do':'build','type':'field','at':[45,21],'rotation':0,'size':[16,10]}\n");
    close_meadow(t);
}

static void orders_reach_each_building_once_and_suit_its_state(void **state)
{
    (void)state;
    town *t = open_meadow(NULL);
    unsigned long long barn = town_id(t, "barn");
    unsigned long long site = town_do(t, "{'do':'build','type':'well','at':[12,42]}");
    stroke drag = {{6, 41}, {20, 50}, false, 0};
    assert_string_equal(
        commands_of(t, (tool){.kind = TOOL_DEMOLISH}, drag),
        words("{'do':'demolish','target':%llu}\n{'do':'cancel','target':%llu}\n", barn, site));
    assert_string_equal(
        commands_of(t, (tool){.kind = TOOL_CANCEL}, drag),
        words("{'do':'cancel','rect':[6,41,15,10]}\n{'do':'cancel','target':%llu}\n", site));
    town_do(t, "{'do':'pause','target':'barn'}");
    assert_string_equal(commands_of(t, (tool){.kind = TOOL_PAUSE}, drag),
                        words("{'do':'pause','target':%llu}\n", site));
    drag.contrary = true;
    assert_string_equal(commands_of(t, (tool){.kind = TOOL_PAUSE}, drag),
                        words("{'do':'resume','target':%llu}\n", barn));
    assert_non_null(strstr(commands_of(t, (tool){.kind = TOOL_PRIORITISE}, drag), "'off':true"));
    close_meadow(t);
}

static void clearing_keeps_to_its_plants_and_to_what_one_order_may_cover(void **state)
{
    (void)state;
    town *t = open_meadow("{'patches':[{'section':'interface','field':'clearing','set':["
                          "{'name':'a','plants':['gone','tree']},{'name':'b','plants':'gone'}]}]}");
    stroke drag = {{5, 5}, {900, -900}, false, 0};
    const char *command = commands_of(t, (tool){TOOL_CLEAR, 1, 0}, drag);
    assert_string_equal(command, "{'do':'clear','rect':[5,0,128,6],'plants':['tree']}\n");
    town_do(t, "%s", command);
    assert_non_null(
        strstr(town_refusal(t, "%s", commands_of(t, (tool){TOOL_CLEAR, 2, 0}, drag)), "gone"));
    close_meadow(t);
}

static const char *menu_of(const town *t, tool wanted)
{
    const char *found = NULL;
    for (int shelf = 0; shelf < content_menu_count(t->rules); shelf++) {
        tool each;
        for (int i = 0; (each = hud_shelf_tool(t->rules, shelf, i)).kind; i++) {
            if (each.kind == wanted.kind && each.type == wanted.type) {
                assert_null(found);
                found = content_menu_name(t->rules, shelf);
            }
        }
    }
    assert_non_null(found);
    return found;
}

static void every_building_is_in_one_menu_and_a_mod_s_goes_by_what_it_does(void **state)
{
    (void)state;
    town *t = open_meadow(
        "{'jobs':[{'name':'net','does':'craft','outputs':{'fish':1}},{'name':'plank','does':'pave',"
        "'lays':'road'}],'buildings':[{'name':'weir','workplace':{'profession':'fisher','jobs':"
        "'net'}},{'name':'yurt','residents':3},{'name':'statue'}]}");
    for (int32_t type = 1; type <= thorp_rules_count(t->rules, "buildings"); type++) {
        bool is_statue = type == thorp_rules_find(t->rules, "buildings", "statue");
        assert_int_equal(same_text(menu_of(t, (tool){TOOL_BUILD, type, 0}), "other"), is_statue);
    }
    assert_string_equal(menu_of(t, tool_for(t, TOOL_BUILD, "weir")), "food");
    assert_string_equal(menu_of(t, tool_for(t, TOOL_BUILD, "yurt")), "homes");
    assert_string_equal(menu_of(t, tool_for(t, TOOL_PAVE, "plank")), "roads");
    close_meadow(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_bends_once_with_its_longer_leg_first),
        cmocka_unit_test(any_wall_is_an_unbroken_line_on_the_map_with_no_cell_twice),
        cmocka_unit_test(a_building_stands_where_its_ghost_did_at_every_rotation),
        cmocka_unit_test(a_field_keeps_within_its_sizes_and_grows_from_where_the_drag_began),
        cmocka_unit_test(orders_reach_each_building_once_and_suit_its_state),
        cmocka_unit_test(clearing_keeps_to_its_plants_and_to_what_one_order_may_cover),
        cmocka_unit_test(every_building_is_in_one_menu_and_a_mod_s_goes_by_what_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
