#include "kernel/command.h"
#include "nav/tables.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/doors.h"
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
    }
}

const section terrain_section = {
    .name = "terrain",
    .noun = "terrain",
    .most = UINT8_MAX,
    .shape = SHAPE_FINISHED(
        terrain_def, close_if_blocked,
        KEY(terrain_def, cost, KEY_NUMBER, .min = 1, .max = THORP_NAV_MAX_COST, .fallback = 4),
        KEY(terrain_def, buildable, KEY_BOOL, .fallback = true),
        KEY(terrain_def, blocks, KEY_BOOL)),
};

bool map_init(world *w, int32_t width, int32_t height)
{
    map *m = &w->map;
    size_t cells = (size_t)width * (size_t)height;
    m->width = width;
    m->height = height;
    m->floors = 1;
    m->terrain = heap_alloc(&w->heap, cells, sizeof *m->terrain);
    m->costs = heap_alloc(&w->heap, cells, sizeof *m->costs);
    m->buildings = heap_alloc(&w->heap, cells, sizeof *m->buildings);
    if (rules_count(w->rules, &movement_section) > 0) {
        m->bars = heap_alloc(&w->heap, cells, sizeof *m->bars);
    }
    if (w->heap.failed) {
        return false;
    }
    // Content without terrain walks on definition 0, which holds the fallbacks.
    int32_t plain = min_i32(1, rules_count(w->rules, &terrain_section));
    memset(m->terrain, plain, cells);
    memset(m->costs, terrain_def_of(w, plain)->cost, cells);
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

static bool costs_differ(const world *w, rect area)
{
    for (int32_t i = 0; i < rect_area(area); i++) {
        cell at = rect_cell(area, i);
        if (cost_now(w, at) != map_cost(&w->map, at) ||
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
    for (; classes < MOVEMENT_CLASSES && m->navs[classes]; classes++) {
        before[classes] = cost_for(m, classes, at);
    }
    m->costs[map_offset(m, at)] = (uint8_t)cost_now(w, at);
    if (m->bars) {
        m->bars[map_offset(m, at)] = bars_now(w, at);
    }
    for (int32_t movement = 0; movement < classes; movement++) {
        int32_t cost = cost_for(m, movement, at);
        if (!cost != !before[movement]) {
            world_announce(w, &topic_cell_turned,
                           (notice){.name = movement, .amount = cost, .area = rect_of(at)});
        }
        if (cost != before[movement]) {
            w->heap.failed |= thorp_nav_set(m->navs[movement], rect_of(at), cost, NULL) != THORP_OK;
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
    int32_t cells = rect_area(map_bounds(m));
    uint8_t *own = m->bars ? heap_alloc(&w->heap, (size_t)cells, sizeof *own) : NULL;
    for (int32_t i = 0; own && i < cells; i++) {
        own[i] = (uint32_t)m->bars[i] >> movement & 1U ? THORP_NAV_BLOCKED : m->costs[i];
    }
    thorp_nav_def def = {.size = sizeof def,
                         .width = m->width,
                         .height = m->height,
                         .costs = own ? own : m->costs,
                         .allocator = w->heap.allocator,
                         .tasks = w->def.tasks};
    w->heap.failed |= thorp_nav_create(&def, &m->navs[movement], NULL) != THORP_OK;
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
        if (m->navs[movement]) {
            w->heap.failed |= thorp_nav_commit(m->navs[movement], NULL) != THORP_OK;
        } else {
            create_nav(w, movement);
        }
    }
    m->edited = false;
    world_announce(w, &topic_map_committed, (notice){0});
}

int64_t map_rebuild_work(const map *m)
{
    int64_t work = 0;
    for (int32_t movement = 0; movement < MOVEMENT_CLASSES && m->navs[movement]; movement++) {
        work += m->navs[movement]->rebuild_work;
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

bool map_open_cell(const world *w, cell near, cell *out)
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

static void require_on_map(reader *r, const json *value, rect area)
{
    const map *m = &((const world *)r->context)->map;
    rect inside = map_clip(m, area);
    if (inside.width != area.width || inside.height != area.height) {
        diagnostics_error(r->report, value, "off-map",
                          "this %s the map, whose cells run from [0, 0] to [%d, %d]",
                          area.width == 1 && area.height == 1 ? "cell is off" : "rectangle leaves",
                          m->width - 1, m->height - 1);
    }
}

void read_map_cell(reader *r, const json *value, void *out)
{
    key any = {.name = value->key, .type = KEY_CELL, .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT};
    if (key_read(r, &any, value, out)) {
        cell origin = ((const world *)r->context)->map.reading_origin;
        cell *at = out;
        *at = (cell){origin.x + at->x, origin.y + at->y};
        require_on_map(r, value, rect_of(*at));
    }
}

void read_map_rect(reader *r, const json *value, void *out)
{
    key any = {.name = value->key, .type = KEY_RECT, .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT};
    if (key_read(r, &any, value, out)) {
        require_on_map(r, value, *(rect *)out);
    }
}

typedef struct paint_args {
    rect rect;
    int32_t terrain;
} paint_args;

static entity_id run_paint(world *w, const void *args)
{
    const paint_args *paint = args;
    map_paint(w, paint->rect, paint->terrain);
    return 0;
}

const command_kind paint_command = {
    .name = "paint",
    .shape = SHAPE(
        paint_args, KEY(paint_args, rect, KEY_CUSTOM, .read = read_map_rect, .required = true),
        KEY(paint_args, terrain, KEY_NAME, .section = &terrain_section, .required = true)),
    .only_edits = true,
    .run = run_paint,
};

// Buildings come later, and refresh their own cells.
static bool restore_costs(world *w, text *problem)
{
    (void)problem;
    uint8_t costs[UINT8_MAX + 1] = {0};
    for (int32_t terrain = 0; terrain <= rules_count(w->rules, &terrain_section); terrain++) {
        costs[terrain] = (uint8_t)terrain_def_of(w, terrain)->cost;
    }
    for (int32_t i = 0; i < w->map.width * w->map.height; i++) {
        w->map.costs[i] = costs[w->map.terrain[i]];
    }
    return true;
}

const mechanism map_mechanism = {
    .sections = LIST(section, &terrain_section),
    .commands = LIST(command_kind, &paint_command),
    .restore = restore_costs,
};
