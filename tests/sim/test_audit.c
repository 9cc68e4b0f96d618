// Each of the audit's checks fires when its fault is planted.
#include "kernel/labels.h"
#include "mind/mind.h"
#include "support/town.h"
#include "world/board.h"
#include "world/facilities.h"
#include "world/needs.h"
#include "world/pile.h"
#include "world/stock.h"

static town *open_hamlet(void)
{
    town *t = town_open(
        NULL, "{'buildings':[{'id':'barn','type':'barn','at':[4,4],'stock':{'berries':5}},"
              "{'id':'bed','type':'bed','at':[20,4]},{'id':'wall','type':'wall','at':[30,4]}],"
              "'creatures':[{'id':'ada','at':[10,20]},{'id':'bo','at':[12,20]}]}");
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[60,60]}");
    town_do(t, "{'do':'order','target':'bo','goal':'Go to','to':[60,60]}");
    town_step(t, 5);
    town_audit(t);
    return t;
}

static creature *person(world *w, const char *label)
{
    return creature_get(w, label_target(w, label));
}

// Where a field lies, found by the names that a save gives it.
static void *field_of(world *w, const char *label, const char *table_name, int32_t row,
                      const char *name)
{
    for (const table_layout *l = w->layouts.items; l < w->layouts.items + w->layouts.count; l++) {
        for (const field *f = l->table->fields; strcmp(l->table->name, table_name) == 0 && f->name;
             f++) {
            if (strcmp(f->name, name) == 0) {
                return (char *)part_of(w, l->table, label ? label_target(w, label) : TOWN_ID) +
                       (size_t)row * l->table->size + f->offset;
            }
        }
    }
    fail_msg("there is no field %s.%s", table_name, name);
    return NULL;
}

static int32_t berries(const world *w)
{
    return rules_find(w->rules, &item_section, "berries");
}

static void goods_from_nowhere(world *w)
{
    *(int64_t *)field_of(w, NULL, "ledger", berries(w), "given") -= 1;
}

static void goods_beyond_counting(world *w)
{
    ((stock_row *)stock_of(w, label_target(w, "barn"), berries(w)))->count = NUMBER_LIMIT;
    stock_give(w, label_target(w, "barn"), berries(w) + 1, 1);
}

static void overbooked_bed(world *w)
{
    for (int i = 0; i < 2; i++) {
        facility_promise(w, building_get(w, label_target(w, "bed")),
                         rules_find(w->rules, &facility_section, "bed"), 1);
    }
}

static void goods_promised_twice(world *w)
{
    claim all = {label_target(w, "barn"), CLAIM_GOODS, SLOT_SOURCE, berries(w), .amount = 1};
    assert_true(claim_take(w, person(w, "ada"), all) && claim_take(w, person(w, "bo"), all));
    ((claim *)claim_in(w, person(w, "bo"), SLOT_SOURCE))->amount = 5;
}

static void claim_without_goal(world *w)
{
    mind_interrupt(w, person(w, "ada"));
    claim_take(w, person(w, "ada"), (claim){.type = CLAIM_POINT, .slot = SLOT_POINT});
}

static void action_beyond_goal(world *w)
{
    mind_of(w, person(w, "ada"))->action = 9;
}

static void endless_sleep(world *w)
{
    walk_stop(w, person(w, "ada"));
}

static void unwatched_needs(world *w)
{
    *(int32_t *)field_of(w, "ada", "vitals", 0, "alarm") = 0;
}

static void unfiled_timer(world *w)
{
    *(int32_t *)field_of(w, "ada", "vitals", 0, "alarm") += 1;
}

static void walk_without_pace(world *w)
{
    *(int32_t *)field_of(w, "ada", "walk", 0, "pace") = 0;
}

static void overlapping_buildings(world *w)
{
    entity_get(w, label_target(w, "wall"))->at = (cell){5, 5};
}

static void repeated_label(world *w)
{
    blob_set(w, &((label *)entity_as(w, ENTITY_LABEL, entity_next(w, ENTITY_LABEL, 0)))->name, "bo",
             2);
}

static void no_town(world *w)
{
    w->pools[ENTITY_TOWN].used.items[0] = 0;
}

static void stale_derived_field(world *w)
{
    *(int32_t *)field_of(w, "barn", "load", 0, "units") += 1;
}

static void stale_sparse_row(world *w)
{
    ((stock_row *)stock_of(w, label_target(w, "barn"), berries(w)))->claimed = 1;
}

static void stale_link(world *w)
{
    link_add(w, &residents_relation, label_target(w, "barn"), label_target(w, "ada"));
}

static void stale_listing(world *w)
{
    index_put(w, &pile_channel, 0, label_target(w, "barn"), (cell){1, 1}, true);
}

static void stale_cost(world *w)
{
    w->map.costs[0]++;
}

static void stale_ground(world *w)
{
    int32_t **plot = map_plot_at(&w->map, (cell){0, 0});
    *plot = *plot ? *plot : heap_alloc(&w->heap, (size_t)PLOT_SIDE * PLOT_SIDE, sizeof **plot);
    (*plot)[0] = 1;
}

static void dangling_relation(world *w)
{
    person(w, "ada")->home = 40 << 4 | ENTITY_BUILDING;
}

TEST(every_planted_fault_is_named)
{
    static const struct {
        void (*plant)(world *w);
        const char *message;
    } faults[] = {
        {goods_from_nowhere, "the town holds 5 berries, but its ledger accounts for 4"},
        {goods_beyond_counting, "holds more goods than it can count"},
        {overbooked_bed, "a bed in building"},
        {goods_promised_twice, "claims what is not there, or is promised twice"},
        {claim_without_goal, "holds a claim that has outlived its goal"},
        {action_beyond_goal, "is at an action that its goal does not have"},
        {endless_sleep, "waits for nothing"},
        {unwatched_needs, "will never be looked at again"},
        {unfiled_timer, "the wake-up vitals.alarm"},
        {walk_without_pace, "contradicts itself"},
        {overlapping_buildings, "overlaps another"},
        {repeated_label, "repeats another"},
        {no_town, "exactly one town"},
        {stale_derived_field, "6 becomes 5 in units of load"},
        {stale_sparse_row, "1 becomes 0 in claimed of stock"},
        {stale_link, "the relation \"residents\""},
        {stale_listing, "the index \"piles\""},
        {stale_cost, "the cost at [0, 0]"},
        {stale_ground, "the building at [0, 0]"},
        {dangling_relation, "creature.home"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        town *t = open_hamlet();
        thorp_error error = {0};
        faults[i].plant(t->world);
        thorp_result result = thorp_world_audit(t->world, &error);
        assert_contains(error.message, faults[i].message);
        assert_int_equal(result, THORP_ERROR_CHECK);
        town_free(t);
    }
}

TEST(a_death_beside_free_supply_is_named)
{
    town *t =
        town_open("{'kinds':[{'name':'fool','townsfolk':true,'needs':['FOOD']}]}",
                  "{'buildings':[{'type':'barn','at':[4,4],'stock':{'berries':5}}],"
                  "'creatures':[{'id':'ada','kind':'fool','at':[10,20],'needs':{'FOOD':0}}]}");
    town_await(t, "ada death", 20 * DAY);
    thorp_error error;
    assert_int_equal(thorp_world_audit(t->world, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, "died for lack of FOOD");
    town_free(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_planted_fault_is_named),
        cmocka_unit_test(a_death_beside_free_supply_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
