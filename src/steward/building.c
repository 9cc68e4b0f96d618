// What the steward builds next: the first thing in its plan that is lacking, paid for and has room.
#include "turn.h"

#include <stdlib.h>

enum {
    USUAL_MOST_SITES = 3
};

typedef struct books {
    int64_t *standing; // by building type, sites included
    int64_t *promised; // by item, to sites and to more pressing wishes
    int64_t sites;
} books;

// Promises the building's materials, and tells whether the town has them.
static bool promise_materials(const turn *t, books *b, int32_t type)
{
    const thorp_json *cost = thorp_json_get(thorp_rules_json(t->rules, "buildings", type), "cost");
    bool covered = true;
    for (int32_t i = 0; thorp_json_key(thorp_json_at(cost, i)); i++) {
        const thorp_json *amount = thorp_json_at(cost, i);
        int32_t item = thorp_rules_find(t->rules, "items", thorp_json_key(amount));
        b->promised[item] += thorp_json_scaled(amount, 1, 0);
        covered = covered && b->promised[item] <= thorp_world_stock(t->world, 0, item);
    }
    return covered;
}

static void take_stock(const turn *t, books *b)
{
    for (thorp_id id = thorp_world_next(t->world, THORP_BUILDING, 0); id;
         id = thorp_world_next(t->world, THORP_BUILDING, id)) {
        thorp_entity building;
        thorp_world_entity(t->world, id, &building, sizeof building);
        b->standing[building.type] += building.state != THORP_DEMOLISHING;
        if (building.state == THORP_SITE && !building.paused) {
            b->sites++;
            promise_materials(t, b, building.type);
        }
    }
}

// One order a turn, since a courier may deliver it later and a second could want the same ground.
static void order_next(turn *t, books *b)
{
    const thorp_json *wishes = thorp_json_get(t->plan, "buildings");
    for (int32_t i = 0; t->result == THORP_OK && i < thorp_json_count(wishes); i++) {
        const thorp_json *entry = thorp_json_at(wishes, i);
        int32_t type = steward_name(t->rules, "buildings", entry, "type");
        char command[STEWARD_COMMAND_SIZE];
        if (type && b->standing[type] < steward_wanted(entry, t->population) &&
            promise_materials(t, b, type) && steward_choose_site(t, entry, type, command)) {
            steward_send(t, command);
            return;
        }
    }
}

void steward_build(turn *t)
{
    books b = {0};
    b.standing =
        steward_allocate(t, (size_t)thorp_rules_count(t->rules, "buildings"), sizeof(int64_t));
    b.promised = steward_allocate(t, (size_t)thorp_rules_count(t->rules, "items"), sizeof(int64_t));
    if (b.standing && b.promised) {
        take_stock(t, &b);
        if (b.sites < steward_number(t->plan, "most_sites", USUAL_MOST_SITES)) {
            order_next(t, &b);
        }
    }
    free(b.standing);
    free(b.promised);
}
