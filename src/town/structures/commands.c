// The commands that order structures over a rectangle, and their instant forms.
#include "town/orders/orders.h"
#include "town/structures/structures.h"
#include "world/building.h"
#include "world/items.h"

enum {
    MOST_STRUCTURE_CELLS = 128 * 128,
    ALL_BUT_FLOORS = 1 << LAYER_WALL | 1 << LAYER_DOOR | 1 << LAYER_FURNITURE,
};

typedef struct structure_args {
    rect rect;
    int32_t type, made_of, layers, faction;
    bool outline;
} structure_args;

#define KEYS_WHERE                                                                                 \
    KEYS_MAP_RECT(structure_args, rect, true), KEY(structure_args, faction, KEY_NUMBER, .max = 255)

static const shape building_shape = {
    .size = sizeof(structure_args),
    .keys = (const key[]){KEY(structure_args, type, KEY_NAME, .section = &structure_section,
                              .required = true),
                          KEYS_WHERE,
                          KEY(structure_args, outline, KEY_BOOL),
                          KEY(structure_args, made_of, KEY_CUSTOM, .read = read_item),
                          {0}},
};

static const shape demolition_shape = {
    .size = sizeof(structure_args),
    .keys = (const key[]){KEYS_WHERE,
                          KEY(structure_args, layers, KEY_WORDS, .words = layer_words,
                              .fallback = ALL_BUT_FLOORS),
                          {0}},
};

static bool is_covered(const structure_args *args, cell at)
{
    return !args->outline || !rect_contains(rect_grown(args->rect, -1), at);
}

static tier tier_wanted(const world *w, const structure_args *args)
{
    return tier_of_layer(structure_def_of(w, args->type)->layer);
}

static structure structure_wanted(const world *w, const structure_args *args)
{
    name_list choices = making_def_of(w, args->type)->made_of;
    int32_t item = args->made_of || !choices.count ? args->made_of : choices.items[0];
    return (structure){.type = args->type,
                       .item = item,
                       .material = item_def_of(w, item)->material,
                       .faction = (uint8_t)args->faction};
}

// A wall does not displace an order for a door, so the two can be given in either order.
static bool can_order(const world *w, const structure_args *args, cell at, reasons *why)
{
    structure other = structure_at(w, at, tier_of_orders(tier_wanted(w, args)));
    bool yields =
        other.faction == args->faction &&
        (other.type == args->type ? other.item != structure_wanted(w, args).item && !other.worked
                                  : structure_def_of(w, args->type)->layer != LAYER_WALL ||
                                        structure_def_of(w, other.type)->layer == LAYER_WALL);
    return structure_fits(w, args->type, at, why) &&
           (!other.type || yields ||
            REFUSE(why, WHY_STRUCTURE_ORDERED, structure_name(w, other.type), at));
}

static bool can_place(const world *w, const structure_args *args, cell at, reasons *why)
{
    return structure_fits(w, args->type, at, why);
}

// Cells that do not suit are passed over. If none does, the first says why.
static bool check_cells(const world *w, const structure_args *args,
                        bool (*suits)(const world *, const structure_args *, cell, reasons *),
                        reasons *why)
{
    if (args->made_of && !name_list_has(making_def_of(w, args->type)->made_of, args->made_of)) {
        return REFUSE(why, WHY_NOT_MADE_OF, structure_name(w, args->type),
                      item_name(w, args->made_of));
    }
    if (!order_fits(args->rect, MOST_STRUCTURE_CELLS, why)) {
        return false;
    }
    for (int32_t i = 1; i < rect_area(args->rect); i++) {
        cell at = rect_cell(args->rect, i);
        if (is_covered(args, at) && suits(w, args, at, NULL)) {
            return true;
        }
    }
    return suits(w, args, rect_cell(args->rect, 0), why);
}

static bool check_build(const world *w, const void *args, reasons *why)
{
    return check_cells(w, args, can_order, why);
}

static bool check_place(const world *w, const void *args, reasons *why)
{
    return check_cells(w, args, can_place, why);
}

static entity_id run_build(world *w, const void *given)
{
    const structure_args *args = given;
    entity_id first = 0;
    for (int32_t i = 0; i < rect_area(args->rect) && !w->heap.failed; i++) {
        cell at = rect_cell(args->rect, i);
        if (is_covered(args, at) && can_order(w, args, at, NULL)) {
            entity_id posted =
                structure_order(w, at, tier_wanted(w, args), structure_wanted(w, args));
            first = first ? first : posted;
        }
    }
    return first;
}

static entity_id run_place(world *w, const void *given)
{
    const structure_args *args = given;
    entity_id first = 0;
    for (int32_t i = 0; i < rect_area(args->rect) && !w->heap.failed; i++) {
        cell at = rect_cell(args->rect, i);
        if (is_covered(args, at) && can_place(w, args, at, NULL)) {
            structure_raise(w, at, structure_wanted(w, args));
            const building *used =
                making_def_of(w, args->type)->building ? building_at(w, at) : NULL;
            first = first || !used ? first : used->id;
        }
    }
    structures_changed(w, args->rect);
    return first;
}

static bool is_doomed(const world *w, const structure_args *args, cell at, tier which)
{
    structure s = structure_at(w, at, which);
    return s.type && s.faction == args->faction &&
           args->layers >> structure_def_of(w, s.type)->layer & 1;
}

static bool check_demolition(const world *w, const void *given, reasons *why)
{
    const structure_args *args = given;
    if (!order_fits(args->rect, MOST_STRUCTURE_CELLS, why)) {
        return false;
    }
    for (int32_t i = 0; i < rect_area(args->rect) * TIERS_BUILT; i++) {
        if (is_doomed(w, args, rect_cell(args->rect, i / TIERS_BUILT), (tier)(i % TIERS_BUILT))) {
            return true;
        }
    }
    return REFUSE(why, WHY_NOTHING_TO_DEMOLISH);
}

static entity_id run_demolish(world *w, const void *given)
{
    const structure_args *args = given;
    entity_id first = 0;
    for (int32_t i = 0; i < rect_area(args->rect) * TIERS_BUILT && !w->heap.failed; i++) {
        cell at = rect_cell(args->rect, i / TIERS_BUILT);
        tier which = (tier)(i % TIERS_BUILT);
        if (is_doomed(w, args, at, which)) {
            entity_id posted = structure_at(w, at, tier_of_orders(which)).job;
            posted = posted ? posted
                            : structure_order(w, at, which,
                                              (structure){.faction = (uint8_t)args->faction});
            first = first ? first : posted;
        }
    }
    return first;
}

static entity_id run_remove(world *w, const void *given)
{
    const structure_args *args = given;
    for (int32_t i = 0; i < rect_area(args->rect) * TIERS_BUILT && !w->heap.failed; i++) {
        cell at = rect_cell(args->rect, i / TIERS_BUILT);
        if (is_doomed(w, args, at, (tier)(i % TIERS_BUILT))) {
            structure_take_down(w, at, (tier)(i % TIERS_BUILT), false);
        }
    }
    structures_changed(w, args->rect);
    return 0;
}

static const command_kind build_command = {
    .name = "build_structure", .shape = &building_shape, .check = check_build, .run = run_build};
static const command_kind place_structure_command = {.name = "place_structure",
                                                     .shape = &building_shape,
                                                     .only_edits = true,
                                                     .check = check_place,
                                                     .run = run_place};
static const command_kind demolish_command = {.name = "demolish_structure",
                                              .shape = &demolition_shape,
                                              .check = check_demolition,
                                              .run = run_demolish};
static const command_kind remove_command = {.name = "remove_structure",
                                            .shape = &demolition_shape,
                                            .only_edits = true,
                                            .check = check_demolition,
                                            .run = run_remove};

const mechanism structure_command_mechanism = {
    .commands = LIST(command_kind, &build_command, &place_structure_command, &demolish_command,
                     &remove_command)};
