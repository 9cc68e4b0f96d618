// A new player founds a fortress, digs in, zones, sets a bill and wins a fight with the mouse
// alone.
#include "game/seat.h"

#include "support/floors.h"
#include "support/json.h"

#include <thorp/goods.h>
#include <thorp/layers.h>

enum {
    HOUR = 750,
    // The settlers stand in the middle of a small map.
    STAIRS_X = 64,
    STAIRS_Y = 68,
};

static const thorp_world *world(void)
{
    return play_world(game.play);
}

static int32_t named(const char *section, const char *name)
{
    return thorp_rules_find(play_rules(game.play), section, name);
}

// These count cells from the stairs.
static void drag(int x, int y, int to_x, int to_y)
{
    drag_between(on_screen(STAIRS_X + x, STAIRS_Y + y),
                 on_screen(STAIRS_X + to_x, STAIRS_Y + to_y));
}

static thorp_cell below(int x, int y)
{
    return (thorp_cell){STAIRS_X + x, row_on_floor(STAIRS_Y + y, 1)};
}

static void take_tool(const char *menu, const char *tool)
{
    click(words("bottom/%s\t", menu));
    click(words("shelf/%s\t", tool));
}

#define AWAIT(condition, most_hours)                                                               \
    do {                                                                                           \
        for (int64_t end = tick() + (int64_t)(most_hours)*HOUR; !(condition); wait_ticks(30)) {    \
            assert_true(tick() < end);                                                             \
        }                                                                                          \
        wait_a_second();                                                                           \
    } while (0)

static bool is_dug(int x, int y)
{
    return thorp_world_connected(world(), (thorp_cell){STAIRS_X, STAIRS_Y}, below(x, y));
}

static int orders_below(void)
{
    thorp_cell corner = below(-12, -12);
    return thorp_world_orders(world(), (thorp_rect){corner.x, corner.y, 24, 24}, NULL, 0, 0);
}

static thorp_entity entity_of(thorp_id id)
{
    thorp_entity e;
    thorp_world_entity(world(), id, &e, sizeof e);
    return e;
}

static void found_a_fortress(void)
{
    sit_down(NULL, NULL);
    look("fortress-title");
    click("title/fortress");
    click("new/seed");
    paste("1"); // any seed would do, but a test needs the same one each time
    click("new/size.0");
    look("fortress-new");
    click("new/accept");
    assert_shows("Welcome");
    click("guide/next");
}

static void dig_down(void)
{
    click("bottom/digging");
    look("fortress-dig-menu");
    click("shelf/jobs.dig_stairs");
    drag(0, 0, 0, 0);
    assert_shows("Look beneath");
    click("floors/down");
    assert_shows("Floor 1");
    take_tool("digging", "jobs.dig");
    drag(-5, -5, 3, 0);
    drag(-4, -6, -4, -6);
    drag(-5, -9, -3, -7);
    drag(6, -4, 6, -4);
    click("tool/drop");
    click("top/speed_5");
    drag(6, -4, 6, -4);
    assert_shows("Dig out");
    look("fortress-dig-ordered");
    click("inspector/cancel");
    AWAIT(orders_below() == 0, 48);
    assert_true(is_dug(3, -5) && is_dug(-5, -9) && !is_dug(6, -4));
}

static void zone_a_stockpile(void)
{
    take_tool("zones", "menu.stockpile");
    drag(1, -5, 3, -3);
    click("tool/drop");
    drag(3, -5, 3, -5);
    click("inspector/accept.food");
    thorp_cell corner = below(1, -5);
    thorp_zone_cell cell;
    assert_int_equal(thorp_world_zone_cells(world(), (thorp_rect){corner.x, corner.y, 9, 9}, &cell,
                                            1, sizeof cell),
                     9);
    wait_ticks((int64_t)24 * HOUR);
    wait_a_second();
    thorp_bytes text;
    thorp_json *zone = NULL;
    assert_int_equal(thorp_world_describe(world(), cell.zone, &text, NULL), THORP_OK);
    assert_int_equal(thorp_json_take(&text, &zone, NULL), THORP_OK);
    assert_true(thorp_json_scaled(member_at_path(zone, "stock.berries"), 1, 0) > 0);
    thorp_json_destroy(zone);
    look("fortress-stockpile");
    click("inspector/close");
}

static void set_a_bill_and_hang_the_door(void)
{
    take_tool("benches", "buildings.mason");
    drag(-3, -3, -3, -3);
    click("tool/drop");
    drag(-3, -3, -3, -3);
    click("inspector/hire.builder.more");
    thorp_id bench = thorp_world_building_at(world(), below(-3, -3));
    AWAIT(entity_of(bench).state == THORP_BUILT, 48);
    click("inspector/bill.make_door");
    click("inspector/count.1.more");
    look("fortress-bill");
    AWAIT(thorp_world_stock(world(), 0, named("items", "door")) == 2, 48);
    take_tool("structures", "structures.door");
    drag(-4, -6, -4, -6);
    click("tool/drop");
    thorp_interior room;
    AWAIT(thorp_world_room_at(world(), below(-4, -8), &room, sizeof room) && room.cells == 9, 48);
    drag(-5, -9, -5, -9);
    assert_shows("Bare room of 9 cells");
    look("fortress-room");
}

static int count_drafted(void)
{
    int count = 0;
    for (thorp_id id = 0; (id = thorp_world_next(world(), THORP_CREATURE, id)) != 0;) {
        count += entity_of(id).drafted != 0;
    }
    return count;
}

static void win_a_fight(void)
{
    click("floors/up");
    click("top/pause");
    take_tool("fighting", "menu.attack");
    point_at(on_screen(STAIRS_X, STAIRS_Y - 3));
    assert_shows("Nobody is drafted");
    take_tool("fighting", "menu.draft");
    drag(-9, -12, 9, 0);
    click("floors/down");
    drag(-9, -12, 9, 0);
    click("floors/up");
    assert_true(count_drafted() >= 3);
    take_tool("fighting", "menu.march");
    drag(-3, -3, 0, -2);
    wait_ticks(HOUR / 2);

    // Raids come too seldom to wait for.
    play_send(game.play,
              words("{\"do\":\"spawn\",\"id\":\"foe\",\"kind\":\"goblin\",\"at\":[%d,%d]}",
                    STAIRS_X + 8, STAIRS_Y - 2));
    take_tool("fighting", "menu.attack");
    thorp_id foe = thorp_world_find(world(), "foe");
    assert_true(entity_of(foe).hostile);
    drag(8, -2, 8, -2);
    wait_ticks(5);
    int attackers = 0;
    for (thorp_id id = 0; (id = thorp_world_next(world(), THORP_CREATURE, id)) != 0;) {
        attackers += entity_of(id).fighting == foe;
    }
    assert_int_equal(attackers, count_drafted());
    AWAIT(entity_of(foe).health < 1000, 2);
    look("fortress-fight");
    AWAIT(!entity_of(foe).id, 2);
    click("tool/drop");
    wait_a_second();
    click("notice.drafted/open");
    assert_int_equal(count_drafted(), 0);
}

static void look_a_settler_over(void)
{
    click("notice.homeless/open");
    click("inspector/tab.5");
    assert_shows("Wounds");
    click("inspector/tab.2");
    assert_shows("Thoughts");
    look("fortress-thoughts");
    click("inspector/tab.4");
    click("inspector/work.mining.1");
    thorp_bytes text;
    thorp_id first = thorp_world_next(world(), THORP_CREATURE, 0);
    assert_int_equal(thorp_world_describe(world(), first, &text, NULL), THORP_OK);
    assert_non_null(strstr(text.data, "\"mining\":1,\"building\":3"));
    thorp_bytes_free(&text);
    click("inspector/close");
}

static void a_new_player_holds_a_fortress(void **state)
{
    (void)state;
    found_a_fortress();
    dig_down();
    zone_a_stockpile();
    set_a_bill_and_hang_the_door();
    win_a_fight();
    look_a_settler_over();
    assert_int_equal(thorp_world_audit(world(), NULL), THORP_OK);

    // The main menu is the stock town's again, and the fortress goes on from it unasked.
    uint64_t left = digest();
    click("top/menu");
    click("menu/title");
    assert_false(content_is_a_fortress(game.rules));
    click("title/continue");
    assert_non_null(game.play);
    assert_true(digest() == left && game.follows_content && art_has(game.art, "kinds", "goblin"));
}

TEST(all_of_the_fortress_has_art)
{
    static const char *const sections[] = {"terrain", "structures", "buildings", "items",
                                           "plants",  "kinds",      "needs"};
    sit_down("--mod", THORP_SOURCE_DIR "/content/delve");
    for (size_t s = 0; s < SDL_arraysize(sections); s++) {
        const char *name;
        for (int32_t i = 1; (name = thorp_rules_name(game.rules, sections[s], i)) != NULL; i++) {
            if (!art_has(game.art, sections[s], name)) {
                fail_msg("there is no %s/%s.svg", sections[s], name);
            }
        }
    }
    assert_null(art_take_problem(game.art));
}

int main(void)
{
    const struct CMUnitTest tests[] = {SEATED(a_new_player_holds_a_fortress),
                                       SEATED(all_of_the_fortress_has_art)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
