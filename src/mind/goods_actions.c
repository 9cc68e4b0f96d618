// The actions that take, put, use up and make goods. Each takes effect when its time is up, so an
// interrupt never leaves one half done.
#include "mind/gathering.h"
#include "mind/mind.h"
#include "world/equipment.h"
#include "world/needs.h"
#include "world/pile.h"
#include "world/stock.h"

const topic topic_loaded = {"loaded"};

typedef struct handling_def {
    int32_t slot;
    int32_t hours;
    bool enter, or_drop;
    amount_list goods;
} handling_def;

#define KEY_DURATION(thousandths)                                                                  \
    KEY(handling_def, hours, KEY_HOURS, .max = 1000, .fallback = (thousandths))
#define HANDLING_SHAPE(thousandths)                                                                \
    SHAPE(handling_def, KEY_SLOT(handling_def, slot), KEY_DURATION(thousandths),                   \
          KEY(handling_def, enter, KEY_BOOL))

static const claim *goods_in_reach(const world *w, const creature *c, const action *a)
{
    return action_claim_in_reach(
        w, c, slot_or(((const handling_def *)a->parameters)->slot, SLOT_SOURCE), CLAIM_GOODS);
}

static const claim *room_in_reach(const world *w, const creature *c, const action *a)
{
    return action_claim_in_reach(
        w, c, slot_or(((const handling_def *)a->parameters)->slot, SLOT_DESTINATION), CLAIM_ROOM);
}

static outcome start_handling(world *w, creature *c, const action *a, const claim *held)
{
    const handling_def *def = a->parameters;
    if (!held) {
        return ACTION_FAIL;
    }
    action_face(c, place_middle(w, held->target));
    if (def->enter) {
        action_enter(w, c, held->target);
    }
    return action_wait(w, c, def->hours);
}

static outcome start_on_goods(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    return start_handling(w, c, a, goods_in_reach(w, c, a));
}

static bool drops_instead(const world *w, const creature *c, const action *a)
{
    const handling_def *def = a->parameters;
    return def->or_drop && !claim_in(w, c, slot_or(def->slot, SLOT_DESTINATION));
}

static outcome start_on_room(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    return drops_instead(w, c, a) ? action_wait(w, c, ((const handling_def *)a->parameters)->hours)
                                  : start_handling(w, c, a, room_in_reach(w, c, a));
}

static outcome start_in_place(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    return action_wait(w, c, ((const handling_def *)a->parameters)->hours);
}

// What its destination asks for, or else a vessel of the liquid that its job's claim names.
static lot_filter wanted_for_errand(const world *w, const creature *c)
{
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    const claim *work = room ? NULL : claim_in(w, c, SLOT_JOB);
    const lot_filter *intake = room ? lots_intake(w, room->target) : NULL;
    return intake ? *intake : (lot_filter){.liquid = work ? work->item : 0};
}

// Ends the claim and takes the goods into its hands. The amount is 0 if they are not in reach.
static claim take_claimed(world *w, creature *c, const action *a)
{
    const claim *held = goods_in_reach(w, c, a);
    claim taken = held ? *held : (claim){0};
    if (held) {
        claim_release(w, c, taken.slot);
        if (taken.target != c->id) {
            lot_filter wanted = wanted_for_errand(w, c);
            stock_move_passing(w, taken.target, c->id, taken.item, taken.amount, &wanted);
        }
        taken.target = c->id;
        action_note_job_served(w, c);
    }
    return taken;
}

// The claim follows the goods, so a later action can use the same slot. The counter holds what it
// has gathered so far. The hours are spent once, at the first pile.
static outcome pick_up(world *w, creature *c, const action *a)
{
    int32_t slot = slot_or(((const handling_def *)a->parameters)->slot, SLOT_SOURCE);
    const claim *held = claim_in(w, c, slot);
    claim source = held ? *held : (claim){0};
    int32_t units = take_claimed(w, c, a).amount;
    int32_t *gathered = action_counter(w, c);
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    // Goods of other kinds that it has taken along are left to its load goal.
    bool is_an_oddment = *gathered > 0 && room && room->item != source.item;
    source.item = is_an_oddment ? room->item : source.item;
    *gathered = clamp_i32((int64_t)*gathered + (is_an_oddment ? 0 : units), 0, LARGEST_CLAIM);
    if (*gathered == 0 || source.type != CLAIM_GOODS) {
        return ACTION_FAIL;
    }
    if (units > 0 && source.target != c->id && gathering_go_on(w, c, slot)) {
        return ACTION_RUNNING;
    }
    if (w->watching && source.target != c->id) {
        world_announce(w, &topic_loaded,
                       (notice){c->id, source.target, source.item, *gathered, {0}});
    }
    claim_release(w, c, slot);
    int32_t carried = min_i32(*gathered, stock_unclaimed(w, c->id, source.item));
    return claim_take(w, c, (claim){c->id, CLAIM_GOODS, slot, source.item, .amount = carried})
               ? ACTION_PASS
               : ACTION_FAIL;
}

static void release_carried(world *w, creature *c, int32_t item)
{
    FOR_EACH_CLAIM(w, c, held) {
        if (held->type == CLAIM_GOODS && held->target == c->id && (!item || held->item == item)) {
            claim_release(w, c, held->slot);
        }
    }
}

static bool carries_something(const world *w, const creature *c, const action *a)
{
    (void)a;
    return stock_load(w, c->id) > 0;
}

static outcome put_down(world *w, creature *c, const action *a)
{
    const claim *held = room_in_reach(w, c, a);
    if (!held || stock_of(w, c->id, held->item)->count == 0) {
        return ACTION_FAIL;
    }
    claim room = *held;
    release_carried(w, c, room.item);
    // The goods go in before the room is given up, so that nobody sees a gap to fill.
    stock_move(w, c->id, room.target, room.item, room.amount);
    claim_release(w, c, room.slot);
    action_note_progress(w, c);
    return ACTION_PASS;
}

static outcome drop(world *w, creature *c, const action *a)
{
    if (!carries_something(w, c, a)) {
        return ACTION_FAIL;
    }
    release_carried(w, c, 0);
    entity_id pile = pile_near(w, entity_position(w, c->id), c->faction);
    for (int32_t item = 0; (item = stock_next_item(w, c->id, item)) != 0;) {
        stock_move(w, c->id, pile, item, stock_load_of(w, c->id, item));
    }
    action_note_progress(w, c);
    return ACTION_PASS;
}

static outcome put_down_or_drop(world *w, creature *c, const action *a)
{
    return (drops_instead(w, c, a) ? drop : put_down)(w, c, a);
}

static outcome consume(world *w, creature *c, const action *a)
{
    claim taken = take_claimed(w, c, a);
    int32_t units = taken.amount ? stock_consume(w, c->id, taken.item, taken.amount) : 0;
    if (units == 0) {
        return ACTION_FAIL;
    }
    needs_change(w, c, item_def_of(w, taken.item)->effects, units);
    marks_apply(w, c->id, &item_def_of(w, taken.item)->marks);
    world_announce(w, &topic_consumed,
                   (notice){.subject = c->id, .name = taken.item, .amount = units});
    return ACTION_PASS;
}

static outcome equip(world *w, creature *c, const action *a)
{
    const claim *held = goods_in_reach(w, c, a);
    if (!held || !item_def_of(w, held->item)->equips) {
        return ACTION_FAIL;
    }
    return equipment_put_on_carried(w, c, take_claimed(w, c, a).item) ? ACTION_PASS : ACTION_FAIL;
}

static outcome create(world *w, creature *c, const action *a)
{
    amount_list goods = ((const handling_def *)a->parameters)->goods;
    for (int32_t i = 0; i < goods.count; i++) {
        stock_make(w, c->id, goods.items[i].name, goods.items[i].value);
    }
    action_note_progress(w, c);
    return ACTION_PASS;
}

static const action_kind pick_up_action = {
    .name = "pick_up", .shape = HANDLING_SHAPE(20), .start = start_on_goods, .wake = pick_up};
static const action_kind consume_action = {
    .name = "consume", .shape = HANDLING_SHAPE(200), .start = start_on_goods, .wake = consume};
static const action_kind equip_action = {
    .name = "equip", .shape = HANDLING_SHAPE(40), .start = start_on_goods, .wake = equip};

static const action_kind put_down_action = {
    .name = "put_down",
    .shape = SHAPE(handling_def, KEY_SLOT(handling_def, slot), KEY_DURATION(20),
                   KEY(handling_def, enter, KEY_BOOL), KEY(handling_def, or_drop, KEY_BOOL)),
    .applies = carries_something,
    .start = start_on_room,
    .wake = put_down_or_drop,
};

static const action_kind drop_action = {
    .name = "drop",
    .shape = SHAPE(handling_def, KEY_DURATION(20)),
    .applies = carries_something,
    .start = start_in_place,
    .wake = drop,
};

static const action_kind create_action = {
    .name = "create",
    .shape =
        SHAPE(handling_def, KEY_DURATION(100),
              KEY(handling_def, goods, KEY_CUSTOM, .read = read_item_amounts, .required = true)),
    .start = start_in_place,
    .wake = create,
};

const mechanism goods_actions = {
    .actions = LIST(action_kind, &pick_up_action, &put_down_action, &drop_action, &consume_action,
                    &equip_action, &create_action),
};
