// Roads and bridges: one job per cell, which turns it into another terrain. A cell that cannot be
// walked on is worked from beside it, so a bridge grows out from the shore. One is taken down the
// other way round.
#include "base/json_writer.h"
#include "mind/mind.h"
#include "town/construction/closing.h"
#include "town/orders/orders.h"
#include "town/plants/plants.h"
#include "world/building.h"
#include "world/floors.h"
#include "world/stock.h"

enum {
    MOST_ROAD_CELLS = 4096
};

typedef struct paving_def {
    int32_t lays;
    name_list over; // empty for any buildable terrain
    int32_t material, units;
} paving_def;

static const job_kind pave_kind;
static const section paving_section;

static void link_paving(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &job_section); type++) {
        const job_def *def = rules_def(r->rules, &job_section, type);
        if (def->does == &pave_kind && !job_type_lays(r->rules, type)) {
            diagnostics_error(r->report, rules_data(r->rules, &job_section)->sources[type],
                              "bad-value",
                              "a job that paves needs \"lays\": the terrain that it leaves");
        }
    }
}

static const section paving_section = {
    .extends = &job_section,
    .link = link_paving,
    .shape = SHAPE(paving_def, KEY(paving_def, lays, KEY_NAME, .section = &terrain_section),
                   KEY(paving_def, over, KEY_NAMES, .section = &terrain_section),
                   KEY(paving_def, material, KEY_CUSTOM, .read = read_item),
                   KEY(paving_def, units, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 1)),
};

const channel roadworks_channel = {.name = "roadworks"};

static const paving_def *paving_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &paving_section, type);
}

int32_t job_type_lays(const rules *r, int32_t type)
{
    return ((const paving_def *)rules_def(r, &paving_section, type))->lays;
}

static bool paves(const world *w, int32_t type)
{
    return job_def_of(w, type)->does == &pave_kind;
}

static bool can_pave(const world *w, const paving_def *def, cell at)
{
    int32_t terrain = map_terrain(&w->map, at);
    return terrain != def->lays && !building_at(w, at) &&
           (def->over.count ? name_list_has(def->over, terrain)
                            : terrain_def_of(w, terrain)->buildable);
}

static bool has_enough(const seeker *s, entity_id id, const void *definition)
{
    const paving_def *def = definition;
    return stock_unclaimed(s->w, id, def->material) >= def->units;
}

static bool material_is_to_be_had(const world *w, const job *j, reasons *why)
{
    if (j->item && !ledger_of(w)[j->item].supplied) {
        return REFUSE(why, WHY_NONE_TO_SPARE, item_name(w, j->item));
    }
    return true;
}

static bool blocks_the_way(const world *w, const job *j)
{
    return paves(w, j->type) && terrain_def_of(w, paving_of(w, j->type)->lays)->blocks;
}

// The side on which the worker wants to end up.
static seeker home_side(const seeker *s)
{
    seeker home = *s;
    if (place_connected(s, s->c->home)) {
        home.at = place_approach(s, s->c->home);
    } else if (seeker_region_at(s, s->c->origin) == s->region) {
        home.at = s->c->origin;
    }
    return home;
}

typedef struct span_end {
    seeker home;
    int32_t walk; // from there to the job's own cell
    bool is_passed;
} span_end;

static void note_cell_beyond(void *context, entity_id id)
{
    span_end *end = context;
    const job *j = job_get(end->home.w, id);
    if (blocks_the_way(end->home.w, j) && map_cost(&end->home.w->map, j->at)) {
        end->is_passed |= search_path_cost(&end->home, end->home.at, &j->at, 1, NULL) > end->walk;
    }
}

static bool is_the_far_end(const seeker *s, const job *j)
{
    span_end end = {.home = home_side(s)};
    end.walk = search_path_cost(s, end.home.at, &j->at, 1, NULL);
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        index_visit(s->w, &roadworks_channel, 0, rect_of(cell_toward(j->at, direction)),
                    note_cell_beyond, &end);
    }
    return !end.is_passed || REFUSE(s->why, WHY_FAR_END_FIRST);
}

// Steps off towards home, and waits for whoever else would be stranded.
static bool leave_the_cell(world *w, creature *c, const job *j)
{
    seeker s;
    cell steps[2];
    if (!planner_seeker(w, c, &s)) {
        return false;
    }
    cell home = home_side(&s).at;
    if (cell_equal(s.at, j->at) && search_route(&s, s.at, &home, 1, steps, 2) > 1) {
        walk_teleport(w, c, steps[1]);
    }
    return closing_clear_the_way(w, rect_of(j->at), j->id) == 0;
}

static bool paving_suits(const seeker *s, const job *j)
{
    const paving_def *def = paving_of(s->w, j->type);
    bool fits = !def->material || has_enough(s, s->c->id, def) ||
                stock_room(s->w, s->c->id, def->material) >= def->units;
    return (fits || REFUSE(s->why, WHY_HANDS_FULL)) &&
           (!blocks_the_way(s->w, j) || !s->paths || is_the_far_end(s, j));
}

// A worker takes enough for the cells that follow, and puts back what is left over.
static bool plan_paving(const seeker *s, const job *j, plan *out)
{
    const paving_def *def = paving_of(s->w, j->type);
    if (!def->material) {
        return true;
    }
    bool carried = has_enough(s, s->c->id, def);
    cell site = place_approach(s, j->id);
    search query = {&supply_channel, def->material, .accept = has_enough, .context = def,
                    .then = &site};
    pick best = {s->c->id, .walk = out->there};
    if (!carried) {
        best = (pick){0};
        search_improve(s, &query, &best);
        search_settle(s, &best);
    }
    entity_id source = best.id;
    out->there = best.walk;
    out->onward = best.onward;
    if (!source) {
        search_say_miss(s, &query, WHY_ITEM, item_name(s->w, def->material), NULL);
        return false;
    }
    int32_t units = min_i32(stock_unclaimed(s->w, source, def->material),
                            stock_room(s->w, s->c->id, def->material));
    units = clamp_i32((int64_t)index_count(s->w, &roadworks_channel, 0) * def->units, def->units,
                      clamp_i32(units, def->units, LARGEST_CLAIM));
    plan_claim(out, (claim){source, CLAIM_GOODS, SLOT_SOURCE, def->material,
                            .amount = carried ? def->units : units});
    return true;
}

void job_uproot(world *w, const creature *c, const job *j)
{
    id_list plants = {0};
    index_collect(w, &plant_channel, rect_of(j->at), &plants);
    for (int32_t i = 0; i < plants.count; i++) {
        plant_uproot(w, plant_get(w, plants.items[i]), c, j->type);
    }
    heap_free(&w->heap, plants.items);
}

static bool finish_paving(world *w, creature *c, job *j)
{
    const paving_def *def = paving_of(w, j->type);
    cell at = j->at;
    bool wanted = can_pave(w, def, at);
    claim_release(w, c, SLOT_SOURCE);
    if (wanted && blocks_the_way(w, j) && !leave_the_cell(w, c, j)) {
        return false;
    }
    if (wanted && def->material) {
        if (stock_unclaimed(w, c->id, def->material) < def->units) {
            return false;
        }
        stock_consume(w, c->id, def->material, def->units);
    }
    if (wanted) {
        job_uproot(w, c, j);
        world_emit(w, (thorp_event){.type = "paved",
                                    .name = rules_name(w->rules, &job_section, j->type),
                                    .subject = c->id,
                                    .at = at});
    }
    entity_remove(w, j->id);
    if (wanted) {
        map_paint(w, rect_of(at), def->lays);
    }
    return true;
}

static const job_kind pave_kind = {.name = "pave",
                                   .open = material_is_to_be_had,
                                   .suits = paving_suits,
                                   .plan = plan_paving,
                                   .finish = finish_paving};

// Removes the jobs on the cells that `replacement` could pave, or with NULL on all of them.
static void withdraw_roadworks(world *w, rect area, const paving_def *replacement)
{
    id_list jobs = {0};
    index_collect(w, &roadworks_channel, area, &jobs);
    for (int32_t i = 0; i < jobs.count; i++) {
        if (!replacement || can_pave(w, replacement, job_get(w, jobs.items[i])->at)) {
            entity_remove(w, jobs.items[i]);
        }
    }
    heap_free(&w->heap, jobs.items);
}

static void list_roadwork(world *w, entity_id id)
{
    const job *j = job_get(w, id);
    if (j && paves(w, j->type)) {
        index_put(w, &roadworks_channel, 0, id, j->at, !j->leaving);
    }
}

static void hear_created(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    list_roadwork(w, n->subject);
    if (b && index_count(w, &roadworks_channel, 0) > 0) {
        withdraw_roadworks(w, building_area(b), NULL);
    }
}

static void hear_removing(world *w, const notice *n)
{
    list_roadwork(w, n->subject);
}

typedef struct road_args {
    rect rect;
    int32_t type, faction;
} road_args;

static int32_t road_type(const world *w, const road_args *road)
{
    for (int32_t type = 1; !road->type && type <= rules_count(w->rules, &job_section); type++) {
        if (paves(w, type)) {
            return type;
        }
    }
    return road->type;
}

static bool check_road(const world *w, const void *args, reasons *why)
{
    const road_args *road = args;
    int32_t type = road_type(w, road);
    if (!type || !paves(w, type)) {
        return REFUSE(why, WHY_NOT_A_ROAD);
    }
    if (!order_fits(road->rect, MOST_ROAD_CELLS, why) ||
        !stairs_fit(w, road->rect, paving_of(w, type)->lays, why)) {
        return false;
    }
    for (int32_t i = 0; i < rect_area(road->rect); i++) {
        if (can_pave(w, paving_of(w, type), rect_cell(road->rect, i))) {
            return true;
        }
    }
    return REFUSE(why, WHY_NOTHING_TO_PAVE, rules_name(w->rules, &job_section, type));
}

static entity_id run_road(world *w, const void *args)
{
    const road_args *road = args;
    int32_t type = road_type(w, road);
    const paving_def *def = paving_of(w, type);
    entity_id first = 0;
    withdraw_roadworks(w, road->rect, def);
    for (int32_t i = 0; i < rect_area(road->rect) && !w->heap.failed; i++) {
        job_order order = {.type = type,
                           .at = rect_cell(road->rect, i),
                           .item = def->material,
                           .faction = road->faction};
        const job *j = can_pave(w, def, order.at) ? job_post(w, order) : NULL;
        first = first || !j ? first : j->id;
    }
    return first;
}

static const command_kind road_command = {
    .name = "build_road",
    .shape = SHAPE(road_args, KEYS_MAP_RECT(road_args, rect, true),
                   KEY(road_args, type, KEY_NAME, .section = &job_section),
                   KEY(road_args, faction, KEY_NUMBER, .max = 255)),
    .check = check_road,
    .run = run_road,
};

static bool restore_roadworks(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        list_roadwork(w, id);
    }
    return true;
}

static void summarise_roadworks(const world *w, text *out)
{
    json_write_integer(out, "roadworks", index_count(w, &roadworks_channel, 0));
}

const mechanism road_mechanism = {
    .sections = LIST(section, &paving_section),
    .channels = LIST(channel, &roadworks_channel),
    .commands = LIST(command_kind, &road_command),
    .jobs = LIST(job_kind, &pave_kind),
    .listeners = LISTENERS({&topic_created, hear_created}, {&topic_removing, hear_removing}),
    .restore = restore_roadworks,
    .summarise = summarise_roadworks,
};
