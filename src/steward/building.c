// What the steward builds next: the first thing in its plan that is lacking, paid for and has room.
#include "survey.h"

#include <stdlib.h>

typedef enum promise {
    PROMISE_ALL,
    PROMISE_SHORT, // only the materials of which there are too few
} promise;

// Tells whether the town has a building's materials beyond those in `promised`, and adds to that.
static bool promise_materials(const turn *t, int64_t *promised, int32_t type, promise which)
{
    const thorp_json *cost =
        thorp_json_get(thorp_rules_resolved(t->rules, "buildings", type), "cost");
    bool covered = true;
    for (int32_t i = 0; thorp_json_key(thorp_json_at(cost, i)); i++) {
        const thorp_json *amount = thorp_json_at(cost, i);
        int32_t item = thorp_rules_find(t->rules, "items", thorp_json_key(amount));
        int64_t total = promised[item] + thorp_json_scaled(amount, 1, 0);
        bool is_short = total > thorp_world_stock(t->world, 0, item);
        promised[item] = is_short || which == PROMISE_ALL ? total : promised[item];
        covered = covered && !is_short;
    }
    return covered;
}

// A site that is paused or lacks materials keeps no builder busy, so it holds up no other.
static int64_t count_busy_sites(const turn *t, int64_t *promised)
{
    int64_t sites = 0;
    for (int32_t i = 0; i < t->building_count; i++) {
        const thorp_entity *b = &t->buildings[i];
        if (b->state == THORP_SITE && !b->paused) {
            sites += promise_materials(t, promised, b->type, PROMISE_ALL);
        }
    }
    return sites;
}

static bool is_lacking(turn *t, const thorp_json *entry, int32_t type)
{
    const thorp_json *others = thorp_json_get(entry, "or");
    tally sum = t->tallies[type];
    for (int32_t other = others ? thorp_rules_count(t->rules, "buildings") : 0; other; other--) {
        if (other != type && steward_lists(t, others, "buildings", other)) {
            sum.built += t->tallies[other].built;
            sum.sites += t->tallies[other].sites;
        }
    }
    return sum.sites < steward_number(entry, "at_once") &&
           sum.built + sum.sites < steward_wanted(t, entry);
}

// One order a turn, since a courier may deliver it later and a second could want the same ground.
static void order_next(turn *t, int64_t *promised)
{
    const thorp_json *wishes = thorp_json_get(t->plan, "buildings");
    survey land = {0};
    for (int32_t i = 0; t->result == THORP_OK && i < thorp_json_count(wishes); i++) {
        const thorp_json *entry = thorp_json_at(wishes, i);
        int32_t type = steward_name(t->rules, "buildings", entry, "type");
        char command[STEWARD_COMMAND_SIZE];
        if (type &&
            !steward_is_locked(t, "buildings", thorp_rules_name(t->rules, "buildings", type)) &&
            is_lacking(t, entry, type) && promise_materials(t, promised, type, PROMISE_SHORT) &&
            survey_take(t, &land) && steward_choose_site(t, &land, entry, type, command)) {
            steward_order(t, "%s", command);
            break;
        }
    }
    survey_free(&land);
}

void steward_build(turn *t)
{
    int64_t *promised =
        steward_allocate(t, (size_t)thorp_rules_count(t->rules, "goods"), sizeof *promised);
    if (promised && count_busy_sites(t, promised) < steward_number(t->plan, "most_sites")) {
        order_next(t, promised);
    }
    free(promised);
}
