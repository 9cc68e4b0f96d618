// Digging: one job per cell, which is on the board only while it touches open ground, so that work
// goes inward from what can be reached.
#include "town/orders/digging.h"

#include "town/production/production.h"
#include "world/building.h"
#include "world/floors.h"
#include "world/items.h"
#include "world/pile.h"

enum {
    MOST_DUG_CELLS = 128 * 128
};

typedef struct rock_def {
    int32_t hardness; // the percent of a job's hours that it takes; 0 if it cannot be dug
    amount_list yields;
} rock_def;

typedef struct channelling_def {
    int32_t beneath;
} channelling_def;

static const job_kind dig_kind;
static const section channelling_section;

static void link_digging(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &job_section); type++) {
        const job_def *def = rules_def(r->rules, &job_section, type);
        const channelling_def *more = rules_def(r->rules, &channelling_section, type);
        int32_t lays = job_type_lays(r->rules, type);
        const terrain_def *top = rules_def(r->rules, &terrain_section, lays);
        const terrain_def *bottom = rules_def(r->rules, &terrain_section, more->beneath);
        if (def->does == &dig_kind && (!lays || top->blocks || bottom->blocks)) {
            diagnostics_error(r->report, rules_data(r->rules, &job_section)->sources[type],
                              "bad-value",
                              "a job that digs needs \"lays\", and can leave only terrain that can "
                              "be walked on");
        }
    }
}

static const section rock_section = {
    .extends = &terrain_section,
    .shape = SHAPE(rock_def, KEY(rock_def, hardness, KEY_NUMBER, .max = 10000),
                   KEY(rock_def, yields, KEY_CUSTOM, .read = read_item_amounts)),
};

static const section channelling_section = {
    .extends = &job_section,
    .link = link_digging,
    .shape = SHAPE(channelling_def,
                   KEY(channelling_def, beneath, KEY_NAME, .section = &terrain_section)),
};

const channel digging_channel = {.name = "digging"};

static const rock_def *rock_at(const world *w, cell at)
{
    return rules_def(w->rules, &rock_section, map_terrain(&w->map, at));
}

static int32_t beneath_of(const world *w, int32_t type)
{
    return ((const channelling_def *)rules_def(w->rules, &channelling_section, type))->beneath;
}

static bool digs(const world *w, int32_t type)
{
    return job_def_of(w, type)->does == &dig_kind;
}

int32_t dig_leads(const world *w, const job *j)
{
    return terrain_def_of(w, job_type_lays(w->rules, j->type))->leads;
}

cell dig_bottom(const world *w, const job *j)
{
    return beneath_of(w, j->type) ? cell_toward(j->at, DIRECTION_DOWN) : j->at;
}

// Rock can become anything; open ground, only a way to another floor.
static bool can_become(const world *w, cell at, int32_t terrain)
{
    const terrain_def *now = terrain_def_of(w, map_terrain(&w->map, at));
    int32_t gained = terrain_def_of(w, terrain)->leads & ~now->leads;
    if (!map_contains(&w->map, at) || building_at(w, at)) {
        return false;
    }
    return now->blocks ? rock_at(w, at)->hardness > 0
                       : gained && (now->buildable || now->leads) && map_cost(&w->map, at);
}

static bool can_dig(const world *w, int32_t type, cell at)
{
    cell below = cell_toward(at, DIRECTION_DOWN);
    int32_t beneath = beneath_of(w, type);
    return can_become(w, at, job_type_lays(w->rules, type)) &&
           (!beneath || can_become(w, below, beneath) || map_leads(&w->map, below) & NAV_MARK_UP);
}

// Stairs are also dug from the stairs that they will join.
static int32_t stairs_beside(const world *w, const job *j, cell *cells)
{
    int32_t count = 0;
    for (int32_t direction = DIRECTION_UP; direction <= DIRECTION_DOWN; direction++) {
        cells[count] = cell_toward(j->at, direction);
        count += leads_join(dig_leads(w, j), map_leads(&w->map, cells[count]), direction) &&
                 map_cost(&w->map, cells[count]);
    }
    return count;
}

static bool touches_open_ground(const world *w, const job *j, reasons *why)
{
    cell cells[PLACE_MOST_CELLS];
    if (place_cells(w, j->id, cells) > 0) {
        return true;
    }
    if (why) {
        dig_say_buried(w, j, why);
    }
    return false;
}

static bool type_fits(const world *w, int32_t type, rect area, reasons *why)
{
    rect below = {area.x, area.y + THORP_FLOOR_ROWS, area.width, area.height};
    if (beneath_of(w, type) && rect_floor(below) == w->map.floors) {
        return REFUSE(why, WHY_NO_FLOOR_BENEATH, rect_floor(area));
    }
    return stairs_fit(w, area, job_type_lays(w->rules, type), why) &&
           (!beneath_of(w, type) || stairs_fit(w, below, beneath_of(w, type), why));
}

static bool dig_suits(const seeker *s, const job *j)
{
    return type_fits(s->w, j->type, rect_of(j->at), s->why);
}

static int32_t dig_ticks(const world *w, const creature *c, const job *j)
{
    (void)c;
    int32_t hardness = max_i32(rock_at(w, j->at)->hardness, rock_at(w, dig_bottom(w, j))->hardness);
    return clamp_i32((int64_t)job_def_of(w, j->type)->hours * (hardness ? hardness : 100) / 100, 1,
                     NUMBER_LIMIT);
}

static void dig_out(world *w, const creature *c, int32_t type, cell at, int32_t terrain)
{
    if (!can_become(w, at, terrain)) {
        return;
    }
    amount_list yields = map_cost(&w->map, at) ? (amount_list){0} : rock_at(w, at)->yields;
    world_emit(
        w, (thorp_event){.type = "dug",
                         .name = rules_name(w->rules, &terrain_section, map_terrain(&w->map, at)),
                         .subject = c->id,
                         .at = at});
    map_paint(w, rect_of(at), terrain);
    if (yields.count) {
        production_yield(w, c, type, pile_near(w, at, c->faction), yields);
    }
}

static bool finish_digging(world *w, creature *c, job *j)
{
    int32_t type = j->type;
    cell at = j->at;
    if (!type_fits(w, type, rect_of(at), NULL)) {
        return false;
    }
    bool wanted = can_dig(w, type, at);
    if (wanted) {
        job_uproot(w, c, j);
    }
    entity_remove(w, j->id);
    if (wanted) {
        dig_out(w, c, type, at, job_type_lays(w->rules, type));
    }
    if (wanted && beneath_of(w, type)) {
        dig_out(w, c, type, cell_toward(at, DIRECTION_DOWN), beneath_of(w, type));
    }
    return true;
}

static const job_kind dig_kind = {.name = "dig",
                                  .open = touches_open_ground,
                                  .suits = dig_suits,
                                  .ticks = dig_ticks,
                                  .finish = finish_digging,
                                  .more_places = stairs_beside};

typedef struct lookup {
    const world *w;
    int32_t faction;
    job *found;
} lookup;

static void note_own_job(void *context, entity_id id)
{
    lookup *l = context;
    job *j = job_get(l->w, id);
    l->found = j->faction == l->faction && (!l->found || id < l->found->id) ? j : l->found;
}

job *dig_job_at(const world *w, cell at, int32_t faction)
{
    lookup l = {w, faction, NULL};
    index_visit(w, &digging_channel, 0, rect_of(at), note_own_job, &l);
    return l.found;
}

// Withdraws what there is no longer anything to dig for, and lists the rest as it now stands.
static void review_jobs(world *w, rect area)
{
    id_list jobs = {0};
    index_collect(w, &digging_channel, area, &jobs);
    for (int32_t i = 0; i < jobs.count; i++) {
        job *j = job_get(w, jobs.items[i]);
        if (j && can_dig(w, j->type, j->at)) {
            job_relist(w, j);
        } else {
            entity_remove(w, jobs.items[i]);
        }
    }
    heap_free(&w->heap, jobs.items);
}

static void hear_map_changed(world *w, const notice *n)
{
    if (w->restoring || index_count(w, &digging_channel, 0) == 0) {
        return;
    }
    review_jobs(w, rect_grown(n->area, 1));
    for (int32_t rows = -THORP_FLOOR_ROWS; rows <= THORP_FLOOR_ROWS; rows += 2 * THORP_FLOOR_ROWS) {
        review_jobs(w, (rect){n->area.x, n->area.y + rows, n->area.width, n->area.height});
    }
}

static void list_dig(world *w, const notice *n)
{
    const job *j = job_get(w, n->subject);
    if (j && !j->target && digs(w, j->type)) {
        index_put(w, &digging_channel, 0, j->id, j->at, !j->leaving);
    }
}

typedef struct dig_args {
    rect rect;
    int32_t into, faction;
} dig_args;

// The first that lays it, or with no terrain the first of all. 0 if there is none.
static int32_t type_that_lays(const world *w, int32_t terrain)
{
    for (int32_t type = 1; type <= rules_count(w->rules, &job_section); type++) {
        if (digs(w, type) && (!terrain || job_type_lays(w->rules, type) == terrain)) {
            return type;
        }
    }
    return 0;
}

static bool refuse_terrain(const world *w, int32_t terrain, reasons *why)
{
    if (!type_that_lays(w, 0)) {
        return REFUSE(why, WHY_NO_DIGGING);
    }
    SAY(why, WHY_CANNOT_DIG_INTO, rules_name(w->rules, &terrain_section, terrain));
    for (int32_t type = 1; type <= rules_count(w->rules, &job_section); type++) {
        if (digs(w, type)) {
            SAY(why, WHY_TERRAIN,
                rules_name(w->rules, &terrain_section, job_type_lays(w->rules, type)));
        }
    }
    SAY_END(why);
    return false;
}

static bool check_dig(const world *w, const void *args, reasons *why)
{
    const dig_args *dig = args;
    int32_t type = type_that_lays(w, dig->into);
    if (!type) {
        return refuse_terrain(w, dig->into, why);
    }
    if (!order_fits(dig->rect, MOST_DUG_CELLS, why) || !type_fits(w, type, dig->rect, why)) {
        return false;
    }
    for (int32_t i = 0; i < rect_area(dig->rect); i++) {
        if (can_dig(w, type, rect_cell(dig->rect, i))) {
            return true;
        }
    }
    return REFUSE(why, WHY_NOTHING_TO_DIG,
                  rules_name(w->rules, &terrain_section, job_type_lays(w->rules, type)));
}

// A room that is ordered over stairs that were ordered leaves them in it.
static const job *order_cell(world *w, job_order order)
{
    const job *earlier = dig_job_at(w, order.at, order.faction);
    bool leads = terrain_def_of(w, job_type_lays(w->rules, order.type))->leads != 0;
    if (earlier && (earlier->type == order.type || (dig_leads(w, earlier) && !leads))) {
        return earlier;
    }
    entity_remove(w, earlier ? earlier->id : 0);
    return job_post(w, order);
}

static entity_id run_dig(world *w, const void *args)
{
    const dig_args *dig = args;
    int32_t type = type_that_lays(w, dig->into);
    entity_id first = 0;
    for (int32_t i = 0; i < rect_area(dig->rect) && !w->heap.failed; i++) {
        job_order order = {.type = type, .at = rect_cell(dig->rect, i), .faction = dig->faction};
        const job *j = can_dig(w, type, order.at) ? order_cell(w, order) : NULL;
        first = first || !j ? first : j->id;
    }
    dig_review_soon(w);
    return first;
}

static const command_kind dig_command = {
    .name = "dig",
    .shape = SHAPE(dig_args, KEYS_MAP_RECT(dig_args, rect, true),
                   KEY(dig_args, into, KEY_NAME, .section = &terrain_section),
                   KEY(dig_args, faction, KEY_NUMBER, .max = 255)),
    .check = check_dig,
    .run = run_dig,
};

static bool restore_digs(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        list_dig(w, &(notice){.subject = id});
    }
    return true;
}

const mechanism digging_mechanism = {
    .sections = LIST(section, &rock_section, &channelling_section),
    .channels = LIST(channel, &digging_channel),
    .commands = LIST(command_kind, &dig_command),
    .jobs = LIST(job_kind, &dig_kind),
    .listeners = LISTENERS({&topic_created, list_dig}, {&topic_removing, list_dig},
                           {&topic_map_changed, hear_map_changed}),
    .restore = restore_digs,
};
