// Ways on the map: how long a walk is, and its steps.
#include "world/search.h"

enum {
    SIDESTEPS = 3, // eighths of a turn
    FEW_STEPS = 6 * STRAIGHT_STEP,
    ROUGH_SLACK = 8 * STRAIGHT_STEP,
    PLAIN_SLACK = 2 * STRAIGHT_STEP,
};

int32_t search_plain_cost(const world *w)
{
    return 2 *
           max_i32(1, terrain_def_of(w, min_i32(1, rules_count(w->rules, &terrain_section)))->cost);
}

int32_t search_longest_walk(const world *w, int32_t radius)
{
    int64_t walk = (int64_t)radius * STRAIGHT_STEP * sense_of(w)->detour_percent / 100;
    return radius ? clamp_i32(walk + PLAIN_SLACK, 0, WALK_NEVER - 1) : WALK_NEVER - 1;
}

bool search_line_is_open(const world *w, cell from, cell to)
{
    if (!cells_share_floor(from, to)) {
        return false;
    }
    while (!cell_equal(from, to)) {
        int32_t direction = cell_direction(from, to);
        if (!map_step_cost(&w->map, from, direction)) {
            return false;
        }
        from = cell_toward(from, direction);
    }
    return true;
}

// What stands on the cell is least often in the cache, and so comes last.
bool search_sees_open_cell(const world *w, cell from, cell to)
{
    if (!map_contains(&w->map, from) || !map_cost(&w->map, to) || !cells_share_floor(from, to)) {
        return false;
    }
    PREFETCH(map_plot_at(&w->map, to));
    map_prefetch_way(&w->map, from, to);
    return search_line_is_open(w, from, to) && map_is_open(w, to);
}

bool search_line_is_barred(const seeker *s, cell from, cell to)
{
    while (s->w->map.bars && cells_share_floor(from, to) && !cell_equal(from, to)) {
        from = cell_toward(from, cell_direction(from, to));
        if (map_is_barred(&s->w->map, s->movement, from)) {
            return true;
        }
    }
    return false;
}

static bool step_is_barred(const seeker *s, cell from, cell to)
{
    const map *m = &s->w->map;
    return map_is_barred(m, s->movement, to) ||
           (from.x != to.x && from.y != to.y &&
            (map_is_barred(m, s->movement, (cell){from.x, to.y}) ||
             map_is_barred(m, s->movement, (cell){to.x, from.y})));
}

// 0 if the seeker cannot take it.
static inline int32_t step_cost(const seeker *s, cell from, int32_t direction)
{
    return s->w->map.bars && step_is_barred(s, from, cell_toward(from, direction))
               ? 0
               : map_step_cost(&s->w->map, from, direction);
}

bool search_can_step(const seeker *s, cell from, int32_t direction)
{
    return step_cost(s, from, direction) != 0;
}

int32_t search_path_cost(const seeker *s, cell from, const cell *goals, int32_t count,
                         int32_t *nearest)
{
    return nav_stack_distance(s->w->map.paths[s->movement], s->paths, from, goals, count, nearest);
}

int32_t search_route(const seeker *s, cell from, const cell *goals, int32_t count, cell *cells,
                     int32_t capacity)
{
    return nav_stack_route(s->w->map.paths[s->movement], s->paths, from, goals, count, cells,
                           capacity);
}

// The direction that gets round what blocks `ahead`, keeping to `side` once that is chosen. -1 if
// there is none.
static int32_t sidestep(const seeker *s, cell at, int32_t ahead, int32_t *side)
{
    for (int32_t turn = 1; turn <= SIDESTEPS; turn++) {
        for (int32_t way = -1; way <= 1; way += 2) {
            int32_t direction = (ahead + way * turn + DIRECTION_COUNT) % DIRECTION_COUNT;
            if (*side != -way && step_cost(s, at, direction)) {
                *side = way;
                return direction;
            }
        }
    }
    return -1;
}

// The path cost of heading straight there and stepping round what is in the way, or -1 once that
// passes `most`. Most walks in a town need no more, and it is far quicker than the path finder.
static int32_t cost_by_eye(const seeker *s, cell to, int32_t most)
{
    const map *m = &s->w->map;
    int32_t total = 0;
    int32_t side = 0;
    map_prefetch_way(m, s->at, to);
    const uint8_t *here = &m->costs[map_offset(m, s->at)];
    for (cell at = s->at; !cell_equal(at, to);) {
        // A step towards a cell of the map stays on the map, so this hot loop checks no bounds.
        int32_t east = (to.x > at.x) - (to.x < at.x);
        int32_t south = (to.y > at.y) - (to.y < at.y);
        ptrdiff_t row = (ptrdiff_t)south * m->width;
        cell next = {at.x + east, at.y + south};
        int32_t cost = (*here + here[row + east]) * (east && south ? DIAGONAL_STEP : STRAIGHT_STEP);
        if (here[row + east] && here[east] && here[row] &&
            !(m->bars && step_is_barred(s, at, next))) {
            side = 0;
            here += row + east;
        } else {
            int32_t direction = sidestep(s, at, cell_direction(at, to), &side);
            if (direction < 0) {
                return -1;
            }
            cost = step_cost(s, at, direction);
            next = cell_toward(at, direction);
            here = &m->costs[map_offset(m, next)];
        }
        total += cost;
        if (total > most) {
            return -1;
        }
        at = next;
    }
    return total;
}

// With `is_rough`, a way found by eye will do even if a much shorter one may exist.
static int32_t measure(const seeker *s, const cell *goals, int32_t count, int32_t *nearest,
                       bool *is_rough)
{
    int32_t closest = 0;
    int32_t line = WALK_NEVER;
    for (int32_t i = 0; i < count; i++) {
        closest = cell_distance(s->at, goals[i]) < line ? i : closest;
        line = min_i32(line, cell_distance(s->at, goals[i]));
    }
    if (nearest) {
        *nearest = closest;
    }
    if (count == 0 || !s->paths) {
        return line;
    }
    int32_t plain = search_plain_cost(s->w);
    int32_t close = (line + line / 5 + STRAIGHT_STEP) * plain;
    int32_t cost = !s->road_saving && map_cost(&s->w->map, s->at) &&
                           map_cost(&s->w->map, goals[closest]) &&
                           cells_share_floor(s->at, goals[closest])
                       ? cost_by_eye(s, goals[closest],
                                     is_rough ? close + (line / 2 + ROUGH_SLACK) * plain : close)
                       : -1;
    if (is_rough) {
        *is_rough = cost > close;
    }
    if (cost < 0) {
        cost = search_path_cost(s, s->at, goals, count, nearest);
        if (s->notes) {
            s->notes->counts.rankings++;
        }
    }
    return cost == THORP_NAV_NO_PATH ? WALK_NEVER : min_i32(cost / plain, WALK_NEVER - 1);
}

int32_t search_walk(const seeker *s, const cell *goals, int32_t count, int32_t *nearest)
{
    return measure(s, goals, count, nearest, NULL);
}

int32_t search_guess_walk(const seeker *s, entity_id id, bool *is_rough)
{
    cell cells[PLACE_MOST_CELLS];
    return measure(s, cells, place_cells(s->w, id, cells), NULL, is_rough);
}

int32_t search_walk_to(const seeker *s, entity_id id)
{
    return search_guess_walk(s, id, NULL);
}

// A route through portals can wobble where a straight line does not. Returns its cell count.
static int32_t straighten(const map *m, cell *cells, int32_t count)
{
    cell end = cells[count - 1];
    int32_t straight = 0;
    const uint8_t *here = &m->costs[map_offset(m, cells[0])];
    for (cell at = cells[0]; !cell_equal(at, end);) {
        int32_t direction = cell_direction(at, end);
        int32_t cost = map_level_step(m, at, direction, &here);
        if (cost == 0) {
            return count;
        }
        straight += cost;
        at = cell_toward(at, direction);
    }
    for (int32_t i = 1; i < count && straight >= 0; i++) {
        straight -= map_step_cost(m, cells[i - 1], cell_step_between(cells[i - 1], cells[i]));
    }
    if (straight >= 0) {
        return count;
    }
    for (count = 1; !cell_equal(cells[count - 1], end); count++) {
        cells[count] = cell_toward(cells[count - 1], cell_direction(cells[count - 1], end));
    }
    return count;
}

// A few steps over plain ground need no path finder. Returns the way's cell count, or 0.
static int32_t step_straight(const seeker *s, cell to, cell *cells)
{
    int32_t count = 1;
    cells[0] = s->at;
    for (cell at = s->at; !cell_equal(at, to); count++) {
        int32_t direction = cell_direction(at, to);
        int32_t cost = step_cost(s, at, direction);
        if (cost == 0 ||
            cost > search_plain_cost(s->w) * (direction % 2 ? DIAGONAL_STEP : STRAIGHT_STEP)) {
            return 0;
        }
        cells[count] = at = cell_toward(at, direction);
    }
    return count > 1 ? count : 0;
}

bool search_way(const seeker *s, const cell *goals, int32_t goal_count, plan *out)
{
    cell cells[ROUTE_STEPS + 1];
    int32_t count = goal_count == 1 && cell_distance(s->at, goals[0]) <= FEW_STEPS &&
                            cells_share_floor(s->at, goals[0])
                        ? step_straight(s, goals[0], cells)
                        : 0;
    if (count == 0 && goal_count > 0) {
        count = search_route(s, s->at, goals, goal_count, cells, COUNT_OF(cells));
        if (count > 2 && count <= COUNT_OF(cells) && cells_share_floor(s->at, cells[count - 1]) &&
            !search_line_is_barred(s, s->at, cells[count - 1])) {
            count = straighten(&s->w->map, cells, count);
        }
    }
    if (s->notes) {
        s->notes->counts.routes++;
    }
    out->way_length = max_i32(count - 1, 0);
    out->way.length = min_i32(out->way_length, ROUTE_STEPS);
    for (int32_t i = 0; i < out->way.length; i++) {
        out->way.steps[i] = (uint8_t)cell_step_between(cells[i], cells[i + 1]);
    }
    return count > 0;
}
