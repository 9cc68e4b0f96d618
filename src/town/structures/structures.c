// Putting structures up and taking them down, and keeping them in step with the ground and with
// their buildings.
#include "town/structures/structures.h"

#include "base/json_writer.h"
#include "town/plants/plants.h"
#include "world/building.h"
#include "world/pile.h"
#include "world/stock.h"

static void link_making(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &structure_section); type++) {
        const structure_def *shape = rules_def(r->rules, &structure_section, type);
        const making_def *def = rules_def(r->rules, &making_section, type);
        const json *source = rules_data(r->rules, &structure_section)->sources[type];
        job_type_require(r, source, def->job, &raise_kind);
        job_type_require(r, source, def->demolish_job, &dismantle_kind);
        for (int32_t i = 0; i < def->made_of.count; i++) {
            if (def->made_of.items[i] > item_count(r->rules)) {
                diagnostics_error(r->report, thorp_json_get(source, "made_of"), "bad-value",
                                  "\"made_of\" takes items, and \"%s\" is a tag",
                                  rules_name(r->rules, &item_section, def->made_of.items[i]));
            }
        }
        if (!def->building) {
            continue;
        }
        building_def *used = rules_edit(r->rules, &building_section, def->building);
        used->is_furniture = true;
        if (!used->walkable || used->largest.x * used->largest.y > 1 ||
            shape->layer == LAYER_FLOOR || shape->layer == LAYER_WALL) {
            diagnostics_error(r->report, thorp_json_get(source, "building"), "bad-value",
                              "only furniture or a door can have a \"building\", which must be "
                              "\"walkable\" and cover one cell");
        }
    }
}

const section making_section = {
    .extends = &structure_section,
    .link = link_making,
    .shape =
        SHAPE(making_def, KEY(making_def, made_of, KEY_NAMES, .section = &item_section),
              KEY(making_def, units, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 1),
              KEY(making_def, job, KEY_NAME, .section = &job_section, .required = true),
              KEY(making_def, demolish_job, KEY_NAME, .section = &job_section, .required = true),
              KEY(making_def, building, KEY_NAME, .section = &building_section)),
};

static bool is_an_entrance(const world *w, cell at, reasons *why)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        const building *b = building_at(w, cell_toward(at, direction));
        if (b && cell_equal(b->entrance, at)) {
            SAY(why, WHY_BLOCKS_AN_ENTRANCE, building_name(w, b), b->at);
            return true;
        }
    }
    return false;
}

bool structure_fits(const world *w, int32_t type, cell at, reasons *why)
{
    int32_t which = structure_def_of(w, type)->layer;
    int32_t terrain = map_terrain(&w->map, at);
    int32_t there = structure_at(w, at, tier_of_layer(which)).type;
    const building *b = which == LAYER_FLOOR ? NULL : building_at(w, at);
    if (!terrain_def_of(w, terrain)->buildable) {
        return REFUSE(why, WHY_WRONG_GROUND, rules_name(w->rules, &terrain_section, terrain), at);
    }
    if (there) {
        return REFUSE(why, WHY_STRUCTURE_IN_THE_WAY, structure_name(w, there), at);
    }
    if (b) {
        return REFUSE(why, WHY_BUILDING_IN_THE_WAY, building_name(w, b), b->at);
    }
    return which != LAYER_WALL || !is_an_entrance(w, at, why);
}

static void uproot_plants(world *w, cell at)
{
    id_list plants = {0};
    index_collect(w, &plant_channel, rect_of(at), &plants);
    for (int32_t i = 0; i < plants.count; i++) {
        entity_remove(w, plants.items[i]);
    }
    heap_free(&w->heap, plants.items);
}

void structure_raise(world *w, cell at, structure made)
{
    tier which = tier_of_layer(structure_def_of(w, made.type)->layer);
    int32_t used = making_def_of(w, made.type)->building;
    structure_withdraw_order(w, at, which);
    uproot_plants(w, at);
    made.job = 0;
    made.worked = false;
    structure_set(w, at, which, made);
    if (used) {
        building_create(w, &(placement){.type = used, .at = at, .faction = made.faction},
                        THORP_BUILT);
    }
}

void structure_salvage(world *w, cell at, structure s)
{
    entity_id pile = s.item && s.item <= item_count(w->rules) ? pile_near(w, at, s.faction) : 0;
    if (pile) {
        stock_make_lot(w, pile,
                       (lot){.item = s.item,
                             .count = making_def_of(w, s.type)->units,
                             .material = s.material,
                             .quality = s.quality});
    }
}

void structure_take_down(world *w, cell at, tier which, bool salvages)
{
    structure was = structure_at(w, at, which);
    const building *b = which == TIER_UPRIGHT && was.type ? building_at(w, at) : NULL;
    structure_withdraw_order(w, at, which);
    structure_set(w, at, which, (structure){0});
    if (b && !b->leaving && building_def_of(w, b->type)->is_furniture) {
        entity_remove(w, b->id);
    }
    if (salvages) {
        map_refresh(w, rect_of(at)); // so that they fall where a wall stood, and not beyond it
        structure_salvage(w, at, was);
    }
}

void structures_changed(world *w, rect area)
{
    layers_refresh(w, area);
    if (w->map.nav) {
        world_emit(
            w, (thorp_event){.type = "structures_changed", .at = {area.x, area.y}, .area = area});
    }
}

// Furniture goes with its building: salvaged if that is demolished, and lost if it burns.
static void hear_removing(world *w, const notice *n)
{
    const building *b = layers_in_use(w) ? building_get(w, n->subject) : NULL;
    if (b && making_def_of(w, structure_at(w, b->at, TIER_UPRIGHT).type)->building == b->type) {
        structure_take_down(w, b->at, TIER_UPRIGHT, b->state == THORP_DEMOLISHING);
        structures_changed(w, rect_of(b->at));
    }
}

// What has lost its ground falls apart.
static void hear_terrain_changed(world *w, const notice *n)
{
    bool any = false;
    for (int32_t i = 0; layers_in_use(w) && i < rect_area(n->area); i++) {
        cell at = rect_cell(n->area, i);
        for (int32_t which = 0;
             which < TIERS_BUILT && !terrain_def_of(w, map_terrain(&w->map, at))->buildable;
             which++) {
            structure_withdraw_order(w, at, (tier)which);
            if (structure_at(w, at, (tier)which).type) {
                structure_take_down(w, at, (tier)which, true);
                any = true;
            }
        }
    }
    if (any) {
        structures_changed(w, n->area);
    }
}

typedef struct inspection {
    const world *w;
    text *problem;
} inspection;

static bool order_is_sound(const world *w, cell at, tier which, structure s)
{
    const job *j = job_get(w, s.job);
    int32_t kept_as = structure_def_of(w, s.type)->layer;
    if (!j || !cell_equal(j->at, at) || j->target || j->item != s.item ||
        s.item > item_count(w->rules) ||
        job_def_of(w, j->type)->does != (s.type ? &raise_kind : &dismantle_kind)) {
        return false;
    }
    bool shares_job =
        which == TIER_UPRIGHT_ORDER && structure_at(w, at, TIER_FLOOR_ORDER).job == s.job;
    return !shares_job && (!s.worked || kept_as == LAYER_WALL) &&
           (!s.type || tier_of_orders(tier_of_layer(kept_as)) == which);
}

// Changed content may have dropped a type or its job, moved it to another layer, or given furniture
// another building.
static bool is_sound(const world *w, cell at, tier which, structure s)
{
    const building *b = building_at(w, at);
    if (which >= TIERS_BUILT) {
        return order_is_sound(w, at, which, s);
    }
    return s.type && !s.job && tier_of_layer(structure_def_of(w, s.type)->layer) == which &&
           (which == TIER_FLOOR || (b ? b->type : 0) == making_def_of(w, s.type)->building);
}

static bool check_structure(void *context, cell at, tier which, structure s)
{
    inspection *i = context;
    if (is_sound(i->w, at, which, s)) {
        return true;
    }
    text_format(i->problem, "the structure at [%d, %d, %d] has the wrong layer, %s", at.x,
                cell_row(at), cell_floor(at),
                which < TIERS_BUILT ? "or the wrong building" : "or its order has lost its job");
    return false;
}

static bool restore_structures(world *w, text *problem)
{
    return w->content_changed || layers_visit(w, check_structure, &(inspection){w, problem});
}

typedef struct misfits {
    world *w;
    VECTOR(cell) cells[TIERS];
} misfits;

static bool note_misfit(void *context, cell at, tier which, structure s)
{
    misfits *m = context;
    return is_sound(m->w, at, which, s) || VECTOR_PUSH(&m->w->heap, &m->cells[which], at);
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    misfits m = {.w = w};
    layers_visit(w, note_misfit, &m);
    for (int32_t which = TIERS - 1; which >= 0; which--) {
        for (int32_t i = 0; i < m.cells[which].count; i++) {
            cell at = m.cells[which].items[i];
            if (which < TIERS_BUILT) {
                structure_take_down(w, at, (tier)which, true);
                structures_changed(w, rect_of(at));
            } else {
                structure_withdraw_order(w, at, (tier)(which - TIERS_BUILT));
                structure_set(w, at, (tier)which, (structure){0});
            }
        }
        heap_free(&w->heap, m.cells[which].items);
    }
}

static bool count_structure(void *context, cell at, tier which, structure s)
{
    (void)at;
    ((int32_t *)context)[s.type] += which < TIERS_BUILT;
    return true;
}

static void survey_structures(const world *w, text *out)
{
    int32_t types = rules_count(w->rules, &structure_section);
    int32_t *counts = types ? heap_alloc(out->heap, (size_t)types + 1, sizeof *counts) : NULL;
    if (!counts) {
        return;
    }
    layers_visit(w, count_structure, counts);
    json_open_object(out, "structure_counts");
    for (int32_t type = 1; type <= types; type++) {
        json_write_integer(out, structure_name(w, type), counts[type]);
    }
    json_close_object(out);
    json_write_integer(out, "structure_orders", index_count(w, &layer_order_channel, 0));
    heap_free(out->heap, counts);
}

const mechanism structure_mechanism = {
    .sections = LIST(section, &making_section),
    .listeners =
        LISTENERS({&topic_removing, hear_removing}, {&topic_terrain_changed, hear_terrain_changed},
                  {&topic_content_changed, hear_content_changed}),
    .restore = restore_structures,
    .survey = survey_structures,
};
