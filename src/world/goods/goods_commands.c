// The commands that add, remove and move goods, and put equipment on and off.
#include "world/goods/goods_commands.h"

#include "world/claims.h"
#include "world/clock.h"
#include "world/equipment.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct goods_args {
    target target, to, maker;
    cell at;
    int32_t faction; // of the pile
    amount_list stock;
    lot like;
    lot_filter filter;
} goods_args;

#define KEY_STOCK KEY(goods_args, stock, KEY_CUSTOM, .read = read_item_amounts, .required = true)
#define KEY_AT KEY(goods_args, at, KEY_CUSTOM, .read = read_map_cell)
#define KEY_OF(part, member, ...) KEY_AS(#member, goods_args, part.member, __VA_ARGS__)
#define KEYS_FILTER                                                                                \
    KEY_OF(filter, material, KEY_NAME, .section = &material_section),                              \
        KEY_OF(filter, least_quality, KEY_NUMBER, .max = QUALITY_BEST),                            \
        KEY_OF(filter, least_condition, KEY_NUMBER, .max = 100),                                   \
        KEY_OF(filter, liquid, KEY_NAME, .section = &item_section),                                \
        KEY_OF(filter, empty, KEY_BOOL)

static void require_target_or_cell(reader *r, const json *object, void *out)
{
    if ((((goods_args *)out)->target.spelling != NULL) == (thorp_json_get(object, "at") != NULL)) {
        diagnostics_error(
            r->report, object, "missing-key",
            "add_stock takes either a \"target\", or \"at\" for a pile on the ground");
    }
    if (((goods_args *)out)->like.filled && !((goods_args *)out)->like.liquid) {
        diagnostics_error(r->report, object, "missing-key", "\"filled\" needs a \"liquid\"");
    }
}

// The first key that names a property which the item does not have, or NULL.
static const char *stray_property(const item_def *def, const goods_args *add)
{
    const lot *l = &add->like;
    return l->material && l->material != def->material && !item_keeps(def, KEEPS_MATERIAL)
               ? "material"
           : l->quality && !item_keeps(def, KEEPS_QUALITY)                  ? "quality"
           : l->wear && !def->equips && !item_keeps(def, KEEPS_WEAR)        ? "wear"
           : add->maker.spelling && !item_keeps(def, KEEPS_MAKER)           ? "maker"
           : l->spoils_at && !def->spoils_hours && !def->spoils_under.count ? "spoils_hours"
           : l->liquid && !def->holds                                       ? "liquid"
                                                                            : NULL;
}

bool goods_can_go_to(const world *w, amount_list stock, entity_kind holder, reasons *why)
{
    for (int32_t i = 0; holder != ENTITY_BUILDING && i < stock.count; i++) {
        if (item_def_of(w, stock.items[i].name)->liquid) {
            return REFUSE(why, WHY_NEEDS_A_VESSEL, item_name(w, stock.items[i].name));
        }
    }
    return true;
}

static bool check_add(const world *w, const void *args, reasons *why)
{
    const goods_args *add = args;
    if (add->like.liquid && !item_def_of(w, add->like.liquid)->liquid) {
        return REFUSE(why, WHY_NOT_A_LIQUID, item_name(w, add->like.liquid));
    }
    for (int32_t i = 0; i < add->stock.count; i++) {
        const item_def *def = item_def_of(w, add->stock.items[i].name);
        const char *name = item_name(w, add->stock.items[i].name);
        if (stray_property(def, add)) {
            return REFUSE(why, WHY_DOES_NOT_KEEP, name, stray_property(def, add));
        }
        if (add->like.filled > def->holds) {
            return REFUSE(why, WHY_VESSEL_TOO_SMALL, name, def->holds);
        }
    }
    return (!add->target.spelling || target_check(w, add->target, HOLDER_KINDS, why)) &&
           (!add->maker.spelling || target_check(w, add->maker, ON(CREATURE), why)) &&
           goods_can_go_to(w, add->stock, id_kind(add->target.id), why);
}

static entity_id run_add(world *w, const void *args)
{
    const goods_args *add = args;
    entity_id holder = add->target.spelling ? add->target.id : pile_near(w, add->at, add->faction);
    for (int32_t i = 0; i < add->stock.count; i++) {
        lot l = add->like;
        l.item = add->stock.items[i].name;
        l.count = add->stock.items[i].value;
        l.maker = add->maker.id;
        l.spoils_at = l.spoils_at ? tick_after(w, l.spoils_at) : 0;
        l.filled = l.filled ? l.filled : item_def_of(w, l.item)->holds;
        stock_give_lot(w, holder, l);
    }
    return add->target.spelling ? 0 : holder;
}

static const command_kind add_command = {
    .name = "add_stock",
    .shape =
        SHAPE_FINISHED(goods_args, require_target_or_cell, KEY_TARGET(goods_args, target, false),
                       KEY_AT, KEY(goods_args, faction, KEY_NUMBER, .max = 255), KEY_STOCK,
                       KEY_OF(like, material, KEY_NAME, .section = &material_section),
                       KEY_OF(like, quality, KEY_NUMBER, .max = QUALITY_BEST),
                       KEY_OF(like, wear, KEY_NUMBER, .max = 99, .scale = WEAR_FULL / 100),
                       KEY_TARGET(goods_args, maker, false),
                       KEY_AS("spoils_hours", goods_args, like.spoils_at, KEY_HOURS, .max = 50000),
                       KEY_OF(like, liquid, KEY_CUSTOM, .read = read_item),
                       KEY_OF(like, filled, KEY_NUMBER, .min = 1, .max = LARGEST_VESSEL)),
    .check = check_add,
    .run = run_add,
};

static bool check_remove(const world *w, const void *args, reasons *why)
{
    const goods_args *take = args;
    if (!target_check(w, take->target, HOLDER_KINDS, why)) {
        return false;
    }
    for (int32_t i = 0; i < take->stock.count; i++) {
        amount wanted = take->stock.items[i];
        int32_t there = lots_passing(w, take->target.id, wanted.name, &take->filter);
        if (there < wanted.value) {
            return REFUSE(why, WHY_TOO_FEW_TO_TAKE, there, wanted.value, item_name(w, wanted.name));
        }
    }
    return true;
}

// A command outranks whoever was coming for the goods.
static void free_up(world *w, entity_id holder, amount wanted, const lot_filter *filter)
{
    if (lots_to_spare(w, holder, wanted.name, filter) < wanted.value) {
        claims_cut(w, holder);
    }
}

static entity_id run_remove(world *w, const void *args)
{
    const goods_args *take = args;
    for (int32_t i = 0; i < take->stock.count; i++) {
        amount wanted = take->stock.items[i];
        free_up(w, take->target.id, wanted, &take->filter);
        stock_consume_passing(w, take->target.id, wanted.name, wanted.value, &take->filter, NULL);
    }
    return 0;
}

static const command_kind remove_command = {
    .name = "remove_stock",
    .shape = SHAPE(goods_args, KEY_TARGET(goods_args, target, true), KEY_STOCK, KEYS_FILTER),
    .check = check_remove,
    .run = run_remove,
};

static void require_destination(reader *r, const json *object, void *out)
{
    if ((((goods_args *)out)->to.spelling != NULL) == (thorp_json_get(object, "at") != NULL)) {
        diagnostics_error(r->report, object, "missing-key",
                          "transfer_stock takes either \"to\", or \"at\" for a pile on the ground");
    }
}

static bool check_transfer(const world *w, const void *args, reasons *why)
{
    const goods_args *move = args;
    return check_remove(w, args, why) &&
           (!move->to.spelling || target_check(w, move->to, HOLDER_KINDS, why)) &&
           (move->to.id != move->target.id || REFUSE(why, WHY_SAME_HOLDER)) &&
           goods_can_go_to(w, move->stock, id_kind(move->to.id), why);
}

static entity_id run_transfer(world *w, const void *args)
{
    const goods_args *move = args;
    entity_id from = move->target.id;
    entity_id to =
        move->to.spelling ? move->to.id : pile_near(w, move->at, entity_get(w, from)->faction);
    for (int32_t i = 0; to != from && i < move->stock.count; i++) {
        amount wanted = move->stock.items[i];
        free_up(w, from, wanted, &move->filter);
        stock_move_passing(w, from, to, wanted.name, wanted.value, &move->filter);
    }
    return move->to.spelling ? 0 : to;
}

static const command_kind transfer_command = {
    .name = "transfer_stock",
    .shape = SHAPE_FINISHED(goods_args, require_destination, KEY_TARGET(goods_args, target, true),
                            KEY_TARGET(goods_args, to, false), KEY_AT, KEY_STOCK, KEYS_FILTER),
    .check = check_transfer,
    .run = run_transfer,
};

typedef struct outfit_args {
    target target;
    int32_t item, equipment;
} outfit_args;

static bool check_equip(const world *w, const void *args, reasons *why)
{
    const outfit_args *change = args;
    const char *name = item_name(w, change->item);
    return target_check(w, change->target, ON(CREATURE), why) &&
           (item_def_of(w, change->item)->equips ||
            REFUSE(why, WHY_DOES_NOT_KEEP, name, "equips")) &&
           (stock_of(w, change->target.id, change->item)->count > 0 ||
            REFUSE(why, WHY_CARRIES_NONE_TO_SPARE, name));
}

static entity_id run_equip(world *w, const void *args)
{
    const outfit_args *change = args;
    creature *c = creature_get(w, change->target.id);
    free_up(w, c->id, (amount){change->item, 1}, NULL);
    equipment_put_on_carried(w, c, change->item);
    return 0;
}

static const command_kind equip_command = {
    .name = "equip",
    .shape = SHAPE(outfit_args, KEY_TARGET(outfit_args, target, true),
                   KEY(outfit_args, item, KEY_CUSTOM, .read = read_item, .required = true)),
    .check = check_equip,
    .run = run_equip,
};

static bool check_unequip(const world *w, const void *args, reasons *why)
{
    const outfit_args *change = args;
    return target_check(w, change->target, ON(CREATURE), why) &&
           (equipment_item(w, creature_get(w, change->target.id), change->equipment) ||
            REFUSE(why, WHY_NOTHING_EQUIPPED,
                   rules_name(w->rules, &equipment_section, change->equipment)));
}

static entity_id run_unequip(world *w, const void *args)
{
    const outfit_args *change = args;
    equipment_take_off(w, creature_get(w, change->target.id), change->equipment);
    return 0;
}

static const command_kind unequip_command = {
    .name = "unequip",
    .shape = SHAPE(
        outfit_args, KEY_TARGET(outfit_args, target, true),
        KEY(outfit_args, equipment, KEY_NAME, .section = &equipment_section, .required = true)),
    .check = check_unequip,
    .run = run_unequip,
};

const mechanism goods_command_mechanism = {.commands = LIST(command_kind, &add_command,
                                                            &remove_command, &transfer_command,
                                                            &equip_command, &unequip_command)};
