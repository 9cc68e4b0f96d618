// Far places and far ticks, where the index and the timer wheel go over from one part to the next.
#include "base/sort.h"
#include "kernel/world.h"
#include "support/town.h"
#include "town/plants/plants.h"

enum {
    WIDTH = 2100,
    HEIGHT = 1050,
    MOST_LISTED = 600,
    MOST_FOUND = 8,
};

static bool is_even(void *context, entity_id id)
{
    (void)context;
    return id % 2 == 0;
}

static cell any_cell(dice *d)
{
    // Half of them crowd round the corner of four books.
    bool crowds = dice_below(d, 2);
    int32_t x = crowds ? dice_between(d, 990, 1049) : dice_below(d, WIDTH);
    return (cell){x, crowds ? dice_between(d, 990, 1049) : dice_below(d, HEIGHT)};
}

static void assert_finds_as_a_scan(const world *w, nearest_query query, const listing *all,
                                   int32_t count)
{
    listing wanted[MOST_LISTED];
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        listing each = {all[i].id, all[i].at, cell_distance(query.from, all[i].at)};
        wanted[kept] = each;
        kept += (!query.radius || each.distance <= query.radius * STRAIGHT_STEP) &&
                (!query.accept || is_even(NULL, each.id));
    }
    sort_items(wanted, kept, sizeof *wanted, listing_is_nearer);
    for (int32_t first = 0; first <= min_i32(kept, 2 * MOST_FOUND); first += MOST_FOUND) {
        listing found[MOST_FOUND];
        query.after = first ? &wanted[first - 1] : NULL;
        int32_t got = index_nearest(w, &query, found, MOST_FOUND);
        assert_int_equal(got, min_i32(kept - first, MOST_FOUND));
        for (int32_t i = 0; i < got; i++) {
            assert_int_equal(found[i].id, wanted[first + i].id);
            assert_true(cell_equal(found[i].at, wanted[first + i].at));
        }
    }
}

TEST(the_index_finds_what_a_scan_does)
{
    town *t = town_open(NULL, "{'map': {'size': [%d, %d]}}", WIDTH, HEIGHT);
    dice d = {.key = 1};
    listing all[MOST_LISTED];
    for (int32_t count = 0; count < MOST_LISTED; count++) {
        all[count] = (listing){(entity_id)count + 1, any_cell(&d), 0};
        index_put(t->world, &plant_channel, 1, all[count].id, all[count].at, true);
        listing *moved = &all[dice_below(&d, count + 1)];
        cell to = any_cell(&d);
        index_move(t->world, &plant_channel, 1, moved->id, moved->at, to);
        moved->at = to;
        nearest_query query = {&plant_channel, 1, any_cell(&d),
                               .accept = count % 3 ? NULL : is_even};
        query.radius = count % 2 ? 0 : dice_between(&d, 1, 300);
        assert_finds_as_a_scan(t->world, query, all, count + 1);
    }
    town_free(t);
}

TEST(a_town_lives_at_the_far_end_of_the_longest_map)
{
    static const cell sizes[] = {{THORP_NAV_MAX_SIDE, 40}, {40, THORP_NAV_MAX_SIDE}};
    for (int32_t i = 0; i < COUNT_OF(sizes); i++) {
        cell end = sizes[i];
        town *t = town_open(
            NULL,
            "{'map': {'size': [%d, %d]}, 'creatures': [{'at': [%d, %d]}], 'commands': ["
            "{'do': 'zone', 'id': 'yard', 'rect': [%d, %d, 3, 3], 'accepts': ['log']},"
            "{'do': 'add_stock', 'at': [%d, %d], 'stock': {'log': 2}}]}",
            end.x, end.y, end.x - 30, end.y - 30, end.x - 3, end.y - 3, end.x - 20, end.y - 25);
        town_step(t, 200);
        town_reload(t);
        town_step(t, 3 * (int64_t)HOUR);
        assert_int_equal(town_number(t, "zones.yard.stock.log"), 2);
        town_close(t);
    }
}

TEST(a_wake_up_comes_at_its_tick_however_far_ahead)
{
    static const int32_t ticks[] = {WHEEL_LAP - 1,     WHEEL_LAP,
                                    2 * WHEEL_LAP,     3 * WHEEL_LAP - 1,
                                    5 * WHEEL_LAP + 7, (WHEEL_LAP + 2) * WHEEL_LAP + 5};
    for (int32_t i = 0; i < COUNT_OF(ticks); i++) {
        town *t = town_open(NULL,
                            "{'map': {'size': [8, 8]}, 'commands': [{'tick': %d, 'do': 'paint', "
                            "'rect': [1, 1, 1, 1], 'terrain': 'road'}]}",
                            ticks[i]);
        town_step(t, ticks[i] - 1);
        town_audit(t);
        assert_int_equal(town_await(t, "terrain_changed", 2), ticks[i]);
        town_close(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_what_a_scan_does),
        cmocka_unit_test(a_town_lives_at_the_far_end_of_the_longest_map),
        cmocka_unit_test(a_wake_up_comes_at_its_tick_however_far_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
