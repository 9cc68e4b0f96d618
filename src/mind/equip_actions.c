#include "mind/equip_actions.h"

#include "mind/action.h"
#include "world/board.h"
#include "world/equipment.h"
#include "world/stock.h"

enum {
    FROM_CARRIED,
    FROM_TARGET,
};

static const char *const from_words[] = {"carried", "target", NULL};

typedef struct equip_def {
    int32_t equipment, from;
    mark_effects lacking;
} equip_def;

// The one that the action names, or else that its job uses.
static int32_t place_for(const world *w, const creature *c, const action *a)
{
    const equip_def *def = a->parameters;
    const job *j = def->equipment ? NULL : job_held(w, c);
    return j ? job_def_of(w, j->type)->uses : def->equipment;
}

static int32_t spare_for(const world *w, entity_id holder, int32_t equipment)
{
    bool holds = (HOLDER_KINDS >> id_kind(holder) & 1U) != 0;
    for (int32_t item = 0; holds && (item = stock_next_item(w, holder, item)) != 0;) {
        if (item_def_of(w, item)->equips == equipment && stock_unclaimed(w, holder, item) > 0) {
            return item;
        }
    }
    return 0;
}

static bool needs_a_tool(const world *w, const creature *c, const action *a)
{
    return place_for(w, c, a) != 0;
}

static void take_from_target(world *w, const creature *c, int32_t equipment)
{
    const job *j = job_held(w, c);
    int32_t item = j && place_in_reach(w, c, j->id) ? spare_for(w, j->target, equipment) : 0;
    if (item) {
        stock_move(w, j->target, c->id, item, 1);
    }
}

static outcome take_up(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const equip_def *def = a->parameters;
    int32_t equipment = place_for(w, c, a);
    if (!equipment || equipment_item(w, c, equipment)) {
        return ACTION_PASS;
    }
    if (def->from == FROM_TARGET) {
        take_from_target(w, c, equipment);
    }
    int32_t item = spare_for(w, c->id, equipment);
    if (item && equipment_put_on_carried(w, c, item)) {
        return ACTION_PASS;
    }
    marks_apply(w, c->id, &def->lacking);
    return ACTION_FAIL;
}

#define KEY_PLACE KEY(equip_def, equipment, KEY_NAME, .section = &equipment_section)

static const action_kind equip_for_job = {
    .name = "equip_for_job",
    .instant = true,
    .shape = SHAPE(equip_def, KEY_PLACE, KEY(equip_def, from, KEY_WORD, .words = from_words),
                   KEYS_MARK_EFFECTS(equip_def, lacking)),
    .applies = needs_a_tool,
    .start = take_up,
};

static outcome take_off(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    return equipment_take_off(w, c, place_for(w, c, a)) ? ACTION_PASS : ACTION_FAIL;
}

static const action_kind unequip = {
    .name = "unequip", .instant = true, .shape = SHAPE(equip_def, KEY_PLACE), .start = take_off};

const mechanism equip_actions = {.actions = LIST(action_kind, &equip_for_job, &unequip)};
