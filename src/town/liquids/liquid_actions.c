// The actions that find, fill, pour, dump and drink. Each takes effect when its time is up.
#include "mind/action.h"
#include "town/liquids/liquids.h"
#include "world/board.h"
#include "world/needs.h"
#include "world/stock.h"

enum {
    FROM_SOURCE,
    FROM_VESSEL,
};

static const char *const from_words[] = {"source", "vessel", NULL};

typedef struct liquid_def {
    liquid_wish wish;
    int32_t vessels;
    int32_t slot, hours, from;
} liquid_def;

#define KEY_LIQUIDS KEY_AS("liquids", liquid_def, wish.liquids, KEY_NAME, .section = &item_section)
#define KEY_VESSELS KEY(liquid_def, vessels, KEY_NAME, .section = &item_section)
#define KEY_RADIUS KEY_AS("radius", liquid_def, wish.radius, KEY_NUMBER, .min = 1, .max = 8192)
#define KEY_NEED(is_required)                                                                      \
    KEY_AS("need", liquid_def, wish.need, KEY_NAME, .section = &need_section,                      \
           .required = (is_required))
#define KEY_DURATION(thousandths)                                                                  \
    KEY(liquid_def, hours, KEY_HOURS, .max = 1000, .fallback = (thousandths))

static bool plan_liquid(const seeker *s, const action *a, plan *out)
{
    const liquid_def *def = a->parameters;
    claim source;
    if (!liquid_find(s, &def->wish, &source, &out->there)) {
        return false;
    }
    source.slot = slot_or(def->slot, SLOT_TARGET);
    plan_claim(out, source);
    // A walk gives up a point when it arrives, and later actions may still ask where it is.
    if (source.type == CLAIM_POINT && source.slot != SLOT_POINT) {
        source.slot = SLOT_POINT;
        plan_claim(out, source);
    }
    return !s->lasts || s->lasts(s, out);
}

static const action_kind find_liquid = {
    .name = "find_liquid",
    .instant = true,
    .shape =
        SHAPE(liquid_def, KEY_LIQUIDS, KEY_NEED(false), KEY_RADIUS, KEY_SLOT(liquid_def, slot)),
    .plan = plan_liquid,
};

static bool plan_vessel(const seeker *s, const action *a, plan *out)
{
    const liquid_def *def = a->parameters;
    claim vessel;
    if (!vessel_find(s, def->vessels, (lot_filter){.empty = true}, def->wish.radius, &vessel,
                     &out->there)) {
        return false;
    }
    vessel.slot = slot_or(def->slot, SLOT_SOURCE);
    plan_claim(out, vessel);
    return !s->lasts || s->lasts(s, out);
}

static const action_kind find_vessel = {
    .name = "find_vessel",
    .instant = true,
    .shape = SHAPE(liquid_def, KEY_VESSELS, KEY_RADIUS, KEY_SLOT(liquid_def, slot)),
    .plan = plan_vessel,
};

static tap source_of(const world *w, const creature *c, const liquid_def *def)
{
    return def->from == FROM_VESSEL
               ? (tap){c->id, liquid_held(w, c->id, &def->wish)}
               : liquid_in_reach(w, c, slot_or(def->slot, SLOT_TARGET), &def->wish);
}

static outcome leave_source(world *w, creature *c, const liquid_def *def)
{
    const claim *point = claim_in(w, c, SLOT_POINT);
    if (def->from == FROM_SOURCE) {
        claim_release(w, c, point && point->item ? SLOT_POINT : 0);
        claim_release(w, c, slot_or(def->slot, SLOT_TARGET));
    }
    action_note_progress(w, c);
    return ACTION_PASS;
}

static outcome wait_if(world *w, const creature *c, const action *a, bool can)
{
    return can ? action_wait(w, c, ((const liquid_def *)a->parameters)->hours) : ACTION_FAIL;
}

// An empty vessel of the kind that stands with the liquid, for one who brought none.
static int32_t vessel_at_hand(const world *w, tap from, const liquid_def *def)
{
    int32_t item = from.holder && def->vessels ? lots_most_plentiful(w, from.holder, def->vessels,
                                                                     &(lot_filter){.empty = true})
                                               : 0;
    return item_def_of(w, item)->holds ? item : 0;
}

static outcome start_filling(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const liquid_def *def = a->parameters;
    tap from = source_of(w, c, def);
    return wait_if(w, c, a,
                   from.liquid && (liquid_room(w, c->id, def->vessels, from.liquid) > 0 ||
                                   vessel_at_hand(w, from, def)));
}

static outcome fill(world *w, creature *c, const action *a)
{
    const liquid_def *def = a->parameters;
    tap from = source_of(w, c, def);
    int32_t spare = vessel_at_hand(w, from, def);
    if (from.liquid && spare && liquid_room(w, c->id, def->vessels, from.liquid) == 0) {
        stock_move_passing(w, from.holder, c->id, spare, 1, &(lot_filter){.empty = true});
    }
    if (!liquid_pour(w, from, c->id, def->vessels, NUMBER_LIMIT)) {
        return ACTION_FAIL;
    }
    return leave_source(w, c, def);
}

static const action_kind fill_action = {
    .name = "fill",
    .shape =
        SHAPE(liquid_def, KEY_LIQUIDS, KEY_VESSELS, KEY_SLOT(liquid_def, slot), KEY_DURATION(40)),
    .start = start_filling,
    .wake = fill,
};

static outcome start_drinking(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const liquid_def *def = a->parameters;
    return wait_if(w, c, a, creature_has_need(w, c, def->wish.need) && source_of(w, c, def).liquid);
}

static outcome drink(world *w, creature *c, const action *a)
{
    const liquid_def *def = a->parameters;
    tap from = source_of(w, c, def);
    if (!from.liquid || !creature_has_need(w, c, def->wish.need)) {
        return ACTION_FAIL;
    }
    const item_def *liquid = item_def_of(w, from.liquid);
    int32_t lack = max_i32(NEED_FULL - need_value(w, c, def->wish.need), 1);
    int32_t units =
        liquid_spend(w, from, (lack - 1) / amount_list_get(liquid->effects, def->wish.need) + 1);
    leave_source(w, c, def);
    needs_change(w, c, liquid->effects, units);
    marks_apply(w, c->id, &liquid->marks);
    world_announce(w, &topic_consumed,
                   (notice){.subject = c->id, .name = from.liquid, .amount = units});
    return ACTION_PASS;
}

static const action_kind drink_action = {
    .name = "drink",
    .shape = SHAPE(liquid_def, KEY_NEED(true), KEY_LIQUIDS,
                   KEY(liquid_def, from, KEY_WORD, .words = from_words), KEY_SLOT(liquid_def, slot),
                   KEY_DURATION(100)),
    .start = start_drinking,
    .wake = drink,
};

static outcome start_emptying(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    return wait_if(w, c, a, liquid_held(w, c->id, &((const liquid_def *)a->parameters)->wish));
}

static outcome pour(world *w, creature *c, const action *a)
{
    const liquid_def *def = a->parameters;
    const claim *held = claim_in(w, c, slot_or(def->slot, SLOT_TARGET));
    held = held || def->slot ? held : claim_in(w, c, SLOT_JOB);
    const job *j = held ? job_get(w, held->target) : NULL;
    entity_id to = j ? j->target : held ? held->target : 0;
    tap from = {c->id, liquid_held(w, c->id, &def->wish)};
    if (!(HOLDER_KINDS >> id_kind(to) & 1U) || !place_in_reach(w, c, to) ||
        !liquid_pour(w, from, to, def->vessels, NUMBER_LIMIT)) {
        return ACTION_FAIL;
    }
    action_note_progress(w, c);
    return ACTION_PASS;
}

static const action_kind pour_action = {
    .name = "pour",
    .shape =
        SHAPE(liquid_def, KEY_LIQUIDS, KEY_VESSELS, KEY_SLOT(liquid_def, slot), KEY_DURATION(40)),
    .start = start_emptying,
    .wake = pour,
};

static outcome dump(world *w, creature *c, const action *a)
{
    (void)a;
    if (!liquid_dump(w, c->id)) {
        return ACTION_FAIL;
    }
    action_note_progress(w, c);
    return ACTION_PASS;
}

static const action_kind dump_action = {
    .name = "dump",
    .shape = SHAPE(liquid_def, KEY_DURATION(40)),
    .start = start_emptying,
    .wake = dump,
};

const mechanism liquid_actions = {.actions =
                                      LIST(action_kind, &find_liquid, &find_vessel, &fill_action,
                                           &drink_action, &pour_action, &dump_action)};
