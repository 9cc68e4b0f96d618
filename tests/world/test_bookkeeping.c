// Ids, links and the spatial index, against plain models of them.
#include "kernel/world.h"
#include "support/town.h"
#include "world/claims.h"

enum {
    THINGS = 12,
    CHANGES = 4000,
    SIDE = 64,
};

static town *empty_town(void)
{
    return town_open(NULL, "{'map': {'size': [%d, %d]}}", SIDE, SIDE);
}

static entity_id add_label(world *w)
{
    return ((entity *)entity_create(w, ENTITY_LABEL, (cell){0, 0}))->id;
}

TEST(a_slot_that_has_given_all_its_ids_is_retired)
{
    town *t = empty_town();
    world *w = t->world;
    entity_id first = add_label(w);
    entity_remove(w, first);
    w->pools[ENTITY_LABEL].generations.items[id_slot(first)] = GENERATION_LIMIT - 2;
    entity_id last = add_label(w);
    assert_int_equal(id_slot(last), id_slot(first));
    entity_remove(w, last);
    for (int round = 0; round < 3; round++) {
        entity_id next = add_label(t->world);
        assert_int_equal(id_slot(next), id_slot(first) + 1);
        entity_remove(t->world, next);
        town_reload(t);
    }
    town_close(t);
}

static void assert_children(const world *w, const relation *r, const int32_t *times, int32_t kinds)
{
    const entity_id parent = TOWN_ID;
    int32_t total = 0;
    entity_id child = 0;
    for (int32_t i = 0; i < kinds; i++) {
        total += times[i];
        if (times[i]) {
            child = link_next(w, r, parent, child);
            assert_int_equal(child, 100 + i);
        }
    }
    assert_int_equal(link_next(w, r, parent, child), 0);
    assert_int_equal(link_count(w, r, parent), total);
}

TEST(links_are_the_same_in_a_seat_and_in_the_map)
{
    static const relation unseated = {.name = "unseated"};
    const relation *relations[] = {&claimants_relation, &unseated};
    town *t = empty_town();
    dice d = {.key = 1};
    int32_t times[THINGS] = {0};
    for (int32_t change = 0, total = 0; change < CHANGES || total > 0; change++) {
        int32_t child = dice_below(&d, change < CHANGES / 2 ? 2 : THINGS);
        bool adding = change < CHANGES && dice_below(&d, 5) < 2;
        total += adding ? 1 : -(times[child] > 0);
        times[child] += adding ? 1 : -(times[child] > 0);
        for (int32_t i = 0; i < COUNT_OF(relations); i++) {
            (adding ? link_add : link_remove)(t->world, relations[i], TOWN_ID,
                                              100 + (entity_id)child);
            assert_children(t->world, relations[i], times, THINGS);
        }
    }
    town_close(t);
}

// Ids come and go in runs, and some many times over, so that parts fill, split and empty.
TEST(a_crowd_of_children_stays_in_order)
{
    enum {
        KINDS = 700,
        ROUNDS = 30000
    };
    static const relation crowded = {.name = "crowded"};
    town *t = empty_town();
    dice d = {.key = 3};
    int32_t times[KINDS] = {0};
    for (int32_t change = 0, total = 0; change < ROUNDS || total > 0; change++) {
        bool adding = change < ROUNDS && dice_below(&d, 10) < (change / 5000 % 2 ? 2 : 8);
        int32_t child = dice_below(&d, 8) ? (change / 3 + dice_below(&d, 90)) % KINDS : KINDS / 2;
        total += adding ? 1 : -(times[child] > 0);
        times[child] += adding ? 1 : -(times[child] > 0);
        (adding ? link_add : link_remove)(t->world, &crowded, TOWN_ID, 100 + (entity_id)child);
        if (change % 50 == 0 || total == 0) {
            assert_children(t->world, &crowded, times, KINDS);
        }
    }
    town_close(t);
}

TEST(the_audit_notices_a_stray_only_child)
{
    town *t = empty_town();
    thorp_error error;
    link_add(t->world, &claimants_relation, TOWN_ID, 100);
    assert_int_equal(thorp_world_audit(t->world, &error), THORP_ERROR_CHECK);
    link_remove(t->world, &claimants_relation, TOWN_ID, 100);
    town_close(t);
}

static void add_id(void *sum, entity_id id)
{
    *(entity_id *)sum += id;
}

static void assert_listed(const world *w, const cell places[THINGS], entity_id listed, rect area)
{
    entity_id expected = 0;
    entity_id found = 0;
    for (int32_t i = 0; i < THINGS; i++) {
        expected += rect_contains(area, places[i]) ? listed & 1U << i : 0;
    }
    index_visit(w, &creature_channel, 1, area, add_id, &found);
    assert_int_equal(found, expected);
}

TEST(a_read_sees_the_changes_that_wait_in_a_batch)
{
    town *t = empty_town();
    world *w = t->world;
    dice d = {.key = 2};
    cell places[THINGS] = {0};
    entity_id listed = 0; // each thing's id is one bit
    index_batch(w, true);
    for (int32_t change = 0; change < CHANGES; change++) {
        int32_t thing = dice_below(&d, THINGS);
        entity_id id = 1U << thing;
        if (listed & id && dice_below(&d, 3) > 0) {
            cell to = {dice_below(&d, SIDE / 2), dice_below(&d, SIDE / 2)};
            index_move(w, &creature_channel, 1, id, places[thing], to);
            places[thing] = to;
        } else {
            listed ^= id;
            index_put(w, &creature_channel, 1, id, places[thing], listed & id);
        }
        if (dice_below(&d, 20) == 0) {
            assert_listed(w, places, listed, (rect){dice_below(&d, 20), dice_below(&d, 20), 9, 9});
        }
    }
    for (int32_t i = 0; i < THINGS; i++) {
        index_put(w, &creature_channel, 1, 1U << i, places[i], false);
    }
    assert_int_equal(index_count(w, &creature_channel, 1), 0);
    index_batch(w, false);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_that_has_given_all_its_ids_is_retired),
        cmocka_unit_test(links_are_the_same_in_a_seat_and_in_the_map),
        cmocka_unit_test(a_crowd_of_children_stays_in_order),
        cmocka_unit_test(the_audit_notices_a_stray_only_child),
        cmocka_unit_test(a_read_sees_the_changes_that_wait_in_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
