// A player who does just what the stock guide says, with no steward, sees the first winter out.
// THORP_GUIDE_SEEDS=20 plays that many maps at every difficulty.
#include "game/player.h"

static void take_tool(player *p, const char *menu, const char *card)
{
    player_click(p, menu);
    player_click(p, card);
}

static void place(player *p, int x, int y)
{
    player_stroke(p, x, y, x, y);
    player_frame(p);
    assert_true(thorp_world_building_at(p->town->world, (thorp_cell){x, y}));
}

static void hire(player *p, const char *button, int count)
{
    player_click(p, "bottom/professions");
    for (int i = 0; i < count; i++) {
        player_click(p, button);
    }
    player_click(p, "bottom/professions");
}

static int count_trees(player *p, thorp_rect area)
{
    thorp_entity *seen = p->hud->sights;
    int trees = 0;
    for (int i = thorp_world_view(p->town->world, area, seen, HUD_MOST_SIGHTS, sizeof *seen); i > 0;
         i--) {
        trees += thorp_id_kind(seen[i - 1].id) == THORP_PLANT &&
                 seen[i - 1].type == thorp_rules_find(p->town->rules, "plants", "tree");
    }
    return trees;
}

// The thickest wood near the town, on its side of the river.
static void fell_trees(player *p)
{
    enum {
        SIDE = 14
    };
    thorp_rect best = {0};
    for (int i = 0; i < 12 * 12; i++) {
        thorp_rect area = {66 + i % 12 * 4, 66 + i / 12 * 4, SIDE, SIDE};
        best = count_trees(p, area) > count_trees(p, best) ? area : best;
    }
    take_tool(p, "bottom/orders", "shelf/menu.clear_trees");
    player_stroke(p, best.x, best.y, best.x + SIDE - 1, best.y + SIDE - 1);
}

static void follow_the_guide(player *p)
{
    static const thorp_cell houses[] = {{92, 106}, {99, 106}, {88, 99}, {95, 99}, {102, 99}};
    player_click(p, "bottom/guide");
    player_click(p, "guide/next");
    take_tool(p, "bottom/homes", "shelf/buildings.wood_house");
    for (size_t i = 0; i < SDL_arraysize(houses) && player_sees(p, "A roof for all"); i++) {
        place(p, houses[i].x, houses[i].y);
    }
    assert_sees(p, "Hire builders");
    hire(p, "hire.builder.more", 2);
    assert_sees(p, "Find food");
    take_tool(p, "bottom/food", "shelf/buildings.gatherer");
    place(p, 85, 93);
    hire(p, "hire.gatherer.more", 2);
    assert_sees(p, "Fell some trees");
    fell_trees(p);
    take_tool(p, "bottom/industry", "shelf/buildings.woodcutter");
    place(p, 106, 93);
    hire(p, "hire.woodcutter.more", 1);
    assert_sees(p, "Let time pass");
    player_click(p, "top/speed_5");
    player_click(p, "bottom/lists");
    player_look(p);
    player_click(p, "lists/visit.");
    assert_sees(p, "Lay a road");
    take_tool(p, "bottom/roads", "shelf/jobs.dirt_road");
    player_stroke(p, 92, 95, 100, 95);
    assert_sees(p, "Last until spring");
}

// The new town as each of the stock difficulties has it.
static town *found_town(uint64_t seed, int difficulty)
{
    static const char *const changes[] = {"{}", "{'party':'outcasts','start':{'month':2}}",
                                          "{'party':'well_provided'}"};
    return town_open_with(town_rules(words("{'new_town':%s}", changes[difficulty])), seed, NULL);
}

static void the_guide_brings_a_town_through_its_first_winter(void **state)
{
    (void)state;
    const char *seeds = getenv("THORP_GUIDE_SEEDS");
    for (int game = 0; game < (seeds ? 3 * SDL_atoi(seeds) : 2); game++) {
        int seed = 1 + game / 3;
        player *p = player_sit(found_town((uint64_t)seed, game % 3), 640, 360, 0.5F, false);
        play_set_steward(p->def.play, false);
        follow_the_guide(p);
        player_wait(p, YEAR - p->hud->now.day * DAY);
        town *t = p->town;
        printf("seed %d, party %d: %g people, %g deaths, %d food, %d fuel\n", seed, game % 3,
               town_number(t, "population"), town_number(t, "deaths.total"),
               (int)thorp_world_stock(t->world, 0, thorp_rules_find(t->rules, "items", "food")),
               (int)thorp_world_stock(t->world, 0, thorp_rules_find(t->rules, "items", "fuel")));
        assert_sees(p, "Spring again");
        assert_int_equal(town_number(t, "deaths.cold") + town_number(t, "deaths.starvation"), 0);
        assert_int_equal(town_number(t, "homeless"), 0);

        player_click(p, "guide/next");
        assert_false(player_sees(p, "guide/next"));
        player_leave(p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guide_brings_a_town_through_its_first_winter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
