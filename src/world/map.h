// The map: terrain, what stands on each cell, what it costs to walk there, and the path finder.
#ifndef THORP_WORLD_MAP_H
#define THORP_WORLD_MAP_H

#include "kernel/world.h"
#include "nav/stack.h"

typedef struct terrain_def {
    int32_t cost;  // 0 blocks
    int32_t leads; // NAV_MARK_UP and NAV_MARK_DOWN
    bool buildable, blocks;
} terrain_def;

extern const section terrain_section;
extern const mechanism map_mechanism;
extern const struct command_kind paint_command;
// `area`, before and after its costs change.
extern const topic topic_map_changing, topic_map_changed;
// Between those two: the one cell of `area` opens or closes to the movement class `name`, and now
// costs `amount`.
extern const topic topic_cell_turned;
// `area` was painted, whether or not its costs changed. Heard after those.
extern const topic topic_terrain_changed;
// The path finder has taken in the edits.
extern const topic topic_map_committed;

static inline const terrain_def *terrain_def_of(const world *w, int32_t terrain)
{
    return rules_def(w->rules, &terrain_section, terrain);
}

// Allocates the map and the spatial index. The surface is all of the first terrain, and the floors
// beneath of that of "underground".
bool map_init(world *w, int32_t width, int32_t height, int32_t floors);

// `area` lies on the map. Listeners of topic_map_changed move what it leaves on a blocked cell.
// It does nothing unless stairs_fit.
void map_paint(world *w, rect area, int32_t terrain);
// Reads the costs of `area` again from terrain, layers and buildings.
void map_refresh(world *w, rect area);
// Brings the path finder up to date. Until then it answers for the map as it was.
void map_commit(world *w);
// The steps spent on building path tables, judged by their sizes. The same on every machine.
int64_t map_rebuild_work(const map *m);

// Passable, and not under the site of something solid.
bool map_is_open(const world *w, cell at);
// The open cell nearest to `near`, on its floor or else on the surface. False if there is none
// within 64 cells.
bool map_open_cell(const world *w, cell near, cell *out);

// Reads a cell or rectangle that must lie on the map of the reader's world. For KEY_CUSTOM.
void read_map_cell(reader *r, const json *value, void *out);
void read_map_rect(reader *r, const json *value, void *out);
void read_map_floor(reader *r, const json *value, void *out);
// The keys "rect" and "floor", into one rect.
#define KEYS_MAP_RECT(record, member, is_required)                                                 \
    KEY_AS("rect", record, member, KEY_CUSTOM, .read = read_map_rect, .required = (is_required)),  \
        KEY_AS("floor", record, member, KEY_CUSTOM, .read = read_map_floor)

// 0 if blocked or off the map.
static inline int32_t map_cost(const map *m, cell at)
{
    return map_contains(m, at) ? m->costs[map_offset(m, at)] : 0;
}

static inline void map_prefetch(const map *m, cell at)
{
    if (map_contains(m, at)) {
        PREFETCH(&m->costs[map_offset(m, at)]);
    }
}

// The start of the straight way between two cells of one floor. Each step north or south is a new
// cache line, and the branches of a walk keep their waits from overlapping.
static inline void map_prefetch_way(const map *m, cell from, cell to)
{
    enum {
        MOST_ROWS = 24
    };
    const uint8_t *here = &m->costs[map_offset(m, from)];
    ptrdiff_t south = to.y > from.y ? m->width : -m->width;
    int32_t across = abs_i32(to.x - from.x);
    for (int32_t row = min_i32(abs_i32(to.y - from.y), MOST_ROWS); row > 0; row--) {
        here += south + (across-- <= 0 ? 0 : to.x > from.x ? 1 : -1);
        PREFETCH(here);
    }
}

// Whether a locked door keeps this movement class off the cell.
static inline bool map_is_barred(const map *m, int32_t movement, cell at)
{
    return m->bars && map_contains(m, at) &&
           ((uint32_t)m->bars[map_offset(m, at)] >> movement & 1U);
}

// Equal for two cells exactly when a path joins them for that movement class; 0 if blocked.
static inline int32_t map_region(const map *m, int32_t movement, cell at)
{
    // The map's own costs are more often in the cache than the path finder's.
    if (m->nav && !m->edited && !m->bars && m->floors == 1 && map_cost(m, at)) {
        int32_t only = m->nav->leaf_regions[nav_leaf_number(m->nav, at)];
        if (only) {
            return only;
        }
    }
    return nav_stack_region(m->paths[movement], at);
}

// 0 off the map.
static inline int32_t map_terrain(const map *m, cell at)
{
    return map_contains(m, at) ? m->terrain[map_offset(m, at)] : 0;
}

// Where its terrain leads, whatever stands on it. 0 off the map.
static inline int32_t map_leads(const map *m, cell at)
{
    return m->leads && map_contains(m, at) ? m->leads[map_offset(m, at)] : 0;
}

// Whether a cell is joined to the next one in the direction DIRECTION_UP or DIRECTION_DOWN.
static inline bool leads_join(int32_t own, int32_t next, int32_t direction)
{
    return direction == DIRECTION_UP ? own & NAV_MARK_UP && next & NAV_MARK_DOWN
                                     : own & NAV_MARK_DOWN && next & NAV_MARK_UP;
}

// The cost of a step by the compass from an open cell, whose own cost `here` points to. It then
// points to the next. 0 if the step cannot be taken.
static inline int32_t map_level_step(const map *m, cell from, int32_t direction,
                                     const uint8_t **here)
{
    cell by = cell_toward((cell){0, 0}, direction % DIRECTION_COUNT);
    if ((uint32_t)(from.x + by.x) >= (uint32_t)m->width ||
        (uint32_t)(cell_row(from) + by.y) >= (uint32_t)m->height) {
        return 0;
    }
    int32_t cost = nav_step_costs(*here, m->width, by.x, by.y);
    *here += (ptrdiff_t)by.y * m->width + by.x;
    return cost * (direction % 2 ? DIAGONAL_STEP : STRAIGHT_STEP);
}

// What the path finder charges for one step, or 0 if it cannot be taken.
static inline int32_t map_step_cost(const map *m, cell from, int32_t direction)
{
    if (!map_cost(m, from)) {
        return 0;
    }
    const uint8_t *here = &m->costs[map_offset(m, from)];
    if (direction < DIRECTION_COUNT) {
        return map_level_step(m, from, direction, &here);
    }
    cell to = cell_toward(from, direction);
    return map_cost(m, to) && leads_join(map_leads(m, from), map_leads(m, to), direction)
               ? (*here + map_cost(m, to)) * FLOOR_STEP
               : 0;
}

#endif
