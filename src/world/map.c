#include "kernel/command.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/doors.h"
#include "world/floors.h"
#include "world/layers.h"

#include <string.h>

enum {
    OPEN_CELL_REACH = 64
};

const topic topic_map_changing = {"map changing"};
const topic topic_map_changed = {"map changed"};
const topic topic_terrain_changed = {"terrain changed"};
const topic topic_cell_turned = {"cell turned"};
const topic topic_map_committed = {"map committed"};

static void close_if_blocked(reader *r, const json *object, void *out)
{
    (void)r;
    (void)object;
    terrain_def *terrain = out;
    if (terrain->blocks) {
        terrain->cost = THORP_NAV_BLOCKED;
        terrain->buildable = false;
        terrain->leads = 0;
    }
}

const section terrain_section = {
    .name = "terrain",
    .noun = "terrain",
    .most = UINT8_MAX,
    .shape = SHAPE_FINISHED(
        terrain_def, close_if_blocked,
        KEY(terrain_def, cost, KEY_NUMBER, .min = 1, .max = THORP_NAV_MAX_COST, .fallback = 4),
        KEY(terrain_def, buildable, KEY_BOOL, .fallback = true), KEY(terrain_def, blocks, KEY_BOOL),
        KEY(terrain_def, leads, KEY_WORDS, .words = WORDS("up", "down"))),
};

bool map_init(world *w, int32_t width, int32_t height, int32_t floors)
{
    map *m = &w->map;
    size_t surface = (size_t)width * (size_t)height;
    size_t cells = surface * (size_t)floors;
    m->width = width;
    m->height = height;
    m->floors = floors;
    m->terrain = heap_alloc(&w->heap, cells, sizeof *m->terrain);
    m->costs = heap_alloc(&w->heap, cells, sizeof *m->costs);
    m->plots = heap_alloc(&w->heap, map_plot_count(m), sizeof *m->plots);
    m->leads = floors > 1 ? heap_alloc(&w->heap, cells, sizeof *m->leads) : NULL;
    if (rules_count(w->rules, &movement_section) > 0) {
        m->bars = heap_alloc(&w->heap, cells, sizeof *m->bars);
    }
    if (w->heap.failed) {
        return false;
    }
    // Content without terrain walks on definition 0, which holds the fallbacks.
    int32_t plain = min_i32(1, rules_count(w->rules, &terrain_section));
    int32_t rock = ((const underground_def *)rules_def(w->rules, &underground_section, 1))->terrain;
    rock = rock ? rock : plain;
    memset(m->terrain, plain, surface);
    memset(m->costs, terrain_def_of(w, plain)->cost, surface);
    memset(m->terrain + surface, rock, cells - surface);
    memset(m->costs + surface, terrain_def_of(w, rock)->cost, cells - surface);
    return index_init(w);
}

static int32_t cost_now(const world *w, cell at)
{
    int32_t cost = terrain_def_of(w, map_terrain(&w->map, at))->cost;
    cost = layers_in_use(w) ? layers_cost_at(w, at, cost) : cost;
    const building *b = building_at(w, at);
    if (!b || b->state == THORP_SITE) {
        return cost;
    }
    const building_def *def = building_def_of(w, b->type);
    return !def->walkable ? THORP_NAV_BLOCKED : def->walk_cost ? def->walk_cost : cost;
}

static uint8_t bars_now(const world *w, cell at)
{
    return door_bars_at(w, at) | layers_bars_at(w, at);
}

static int32_t leads_now(const world *w, cell at)
{
    return w->map.leads ? terrain_def_of(w, map_terrain(&w->map, at))->leads : 0;
}

static bool costs_differ(const world *w, rect area)
{
    for (int32_t i = 0; i < rect_area(area); i++) {
        cell at = rect_cell(area, i);
        if (cost_now(w, at) != map_cost(&w->map, at) ||
            leads_now(w, at) != map_leads(&w->map, at) ||
            (w->map.bars && bars_now(w, at) != w->map.bars[map_offset(&w->map, at)])) {
            return true;
        }
    }
    return false;
}

static int32_t cost_for(const map *m, int32_t movement, cell at)
{
    return map_is_barred(m, movement, at) ? THORP_NAV_BLOCKED : map_cost(m, at);
}

static void refresh_cell(world *w, cell at)
{
    map *m = &w->map;
    int32_t before[MOVEMENT_CLASSES];
    int32_t classes = 0;
    for (; classes < MOVEMENT_CLASSES && m->paths[classes]; classes++) {
        before[classes] = cost_for(m, classes, at);
    }
    m->costs[map_offset(m, at)] = (uint8_t)cost_now(w, at);
    int32_t leads = leads_now(w, at);
    bool leads_anew = leads != map_leads(m, at);
    if (leads_anew) {
        m->stairs[cell_floor(at)] += (leads != 0) - (map_leads(m, at) != 0);
        m->leads[map_offset(m, at)] = (uint8_t)leads;
    }
    if (m->bars) {
        m->bars[map_offset(m, at)] = bars_now(w, at);
    }
    for (int32_t movement = 0; movement < classes; movement++) {
        int32_t cost = cost_for(m, movement, at);
        if (!cost != !before[movement] || leads_anew) {
            world_announce(w, &topic_cell_turned,
                           (notice){.name = movement, .amount = cost, .area = rect_of(at)});
        }
        if (cost != before[movement] || leads_anew) {
            w->heap.failed |= !nav_stack_set(m->paths[movement], at, cost, leads);
        }
    }
}

void map_refresh(world *w, rect area)
{
    map *m = &w->map;
    if (!costs_differ(w, area)) {
        return;
    }
    world_announce(w, &topic_map_changing, (notice){.area = area});
    for (int32_t i = 0; i < rect_area(area); i++) {
        refresh_cell(w, rect_cell(area, i));
    }
    if (m->nav) {
        m->edited = true;
        tally_of(w)->map_edits++;
    }
    world_announce(w, &topic_map_changed, (notice){.area = area});
}

void map_paint(world *w, rect area, int32_t terrain)
{
    if (!stairs_fit(w, area, terrain, NULL)) {
        return;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        memset(w->map.terrain + map_offset(&w->map, (cell){area.x, y}), terrain,
               (size_t)area.width);
    }
    // What is painted before the paths exist is part of a new world.
    if (w->map.nav) {
        world_emit(w, (thorp_event){.type = "terrain_changed",
                                    .name = rules_name(w->rules, &terrain_section, terrain),
                                    .at = {area.x, area.y},
                                    .area = area});
    }
    map_refresh(w, area);
    world_announce(w, &topic_terrain_changed, (notice){.area = area});
}

static void create_nav(world *w, int32_t movement)
{
    map *m = &w->map;
    size_t cells = map_cell_count(m);
    uint8_t *own = m->bars ? heap_alloc(&w->heap, cells, sizeof *own) : NULL;
    for (size_t i = 0; own && i < cells; i++) {
        own[i] = (uint32_t)m->bars[i] >> movement & 1U ? THORP_NAV_BLOCKED : m->costs[i];
    }
    thorp_nav_def def = {.size = sizeof def,
                         .width = m->width,
                         .height = m->height,
                         .costs = own ? own : m->costs,
                         .allocator = w->heap.allocator,
                         .tasks = w->def.tasks};
    nav_stack *stack = m->paths[movement] = nav_stack_create(&def, m->floors);
    w->heap.failed |= !stack;
    for (size_t i = 0; stack && m->leads && i < cells; i++) {
        w->heap.failed |=
            m->leads[i] && !nav_stack_set(stack, map_cell_at(m, i), def.costs[i], m->leads[i]);
    }
    heap_free(&w->heap, own);
}

void map_commit(world *w)
{
    map *m = &w->map;
    if (m->nav && !m->edited) {
        return;
    }
    int32_t last = rules_count(w->rules, &movement_section);
    for (int32_t movement = 0; movement <= last && !w->heap.failed; movement++) {
        if (!m->paths[movement]) {
            create_nav(w, movement);
        }
        w->heap.failed |= !m->paths[movement] || !nav_stack_commit(m->paths[movement]);
    }
    m->nav = m->paths[0] ? m->paths[0]->floors[0].nav : NULL;
    m->edited = false;
    world_announce(w, &topic_map_committed, (notice){0});
}

int64_t map_rebuild_work(const map *m)
{
    int64_t work = 0;
    for (int32_t movement = 0; movement < MOVEMENT_CLASSES && m->paths[movement]; movement++) {
        work += nav_stack_rebuild_work(m->paths[movement]);
    }
    return work;
}

bool map_is_open(const world *w, cell at)
{
    if (map_cost(&w->map, at) == 0) {
        return false;
    }
    const building *b = building_at(w, at);
    return !b || building_def_of(w, b->type)->walkable;
}

static bool open_cell_on_floor(const world *w, cell near, cell *out)
{
    if (map_is_open(w, near)) {
        *out = near;
        return true;
    }
    for (int32_t radius = 0; radius < OPEN_CELL_REACH; radius++) {
        rect inner = rect_grown(rect_of(near), radius);
        int32_t best = INT32_MAX;
        for (int32_t i = 0; i < rect_ring_length(inner); i++) {
            cell at = rect_ring_cell(inner, i);
            if (cell_distance(near, at) < best && map_is_open(w, at)) {
                best = cell_distance(near, at);
                *out = at;
            }
        }
        if (best < INT32_MAX) {
            return true;
        }
    }
    return false;
}

bool map_open_cell(const world *w, cell near, cell *out)
{
    return open_cell_on_floor(w, near, out) ||
           (cell_floor(near) > 0 && open_cell_on_floor(w, cell_on_floor(near, 0), out));
}

typedef struct paint_args {
    rect rect;
    int32_t terrain;
} paint_args;

static bool check_paint(const world *w, const void *args, reasons *why)
{
    const paint_args *paint = args;
    return stairs_fit(w, paint->rect, paint->terrain, why);
}

static entity_id run_paint(world *w, const void *args)
{
    const paint_args *paint = args;
    map_paint(w, paint->rect, paint->terrain);
    return 0;
}

const command_kind paint_command = {
    .name = "paint",
    .shape =
        SHAPE(paint_args, KEYS_MAP_RECT(paint_args, rect, true),
              KEY(paint_args, terrain, KEY_NAME, .section = &terrain_section, .required = true)),
    .only_edits = true,
    .check = check_paint,
    .run = run_paint,
};

// Buildings come later, and refresh their own cells.
static bool restore_costs(world *w, text *problem)
{
    uint8_t costs[UINT8_MAX + 1] = {0};
    for (int32_t terrain = 0; terrain <= rules_count(w->rules, &terrain_section); terrain++) {
        costs[terrain] = (uint8_t)terrain_def_of(w, terrain)->cost;
    }
    for (size_t i = 0; i < map_cell_count(&w->map); i++) {
        w->map.costs[i] = costs[w->map.terrain[i]];
    }
    return stairs_survey(w, problem);
}

const mechanism map_mechanism = {
    .sections = LIST(section, &terrain_section),
    .commands = LIST(command_kind, &paint_command),
    .restore = restore_costs,
};
