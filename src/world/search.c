#include "world/search.h"

#include "nav/aim.h"
#include "world/board.h"
#include "world/building.h"
#include "world/outlook.h"

enum {
    UNUSABLE_FOR_A_LESSON = 8
};

seeker seeker_for(const world *w, const creature *c, thorp_nav_search *paths)
{
    cell at = entity_position(w, c->id);
    return (seeker){w,
                    c,
                    at,
                    thorp_nav_region(w->map.navs[c->movement], at),
                    c->faction,
                    .paths = paths,
                    .movement = c->movement};
}

seeker seeker_beside(const seeker *s, entity_id id)
{
    cell cells[PLACE_MOST_CELLS];
    seeker moved = *s;
    for (int32_t i = place_cells(s->w, id, cells) - 1; i >= 0; i--) {
        int32_t region = seeker_region_at(s, cells[i]);
        if (!s->region || region == s->region) {
            moved.at = cells[i];
            moved.region = region;
        }
    }
    return moved;
}

// Whether nothing passes between two cells that touch at a corner alone.
static bool is_sealed(const map *m, cell a, cell b)
{
    return a.x != b.x && a.y != b.y && !map_cost(m, (cell){a.x, b.y}) &&
           !map_cost(m, (cell){b.x, a.y});
}

static int32_t ring_cells(const world *w, rect area, cell *cells)
{
    int32_t count = 0;
    for (int32_t i = 0; i < rect_ring_length(area) && count < PLACE_MOST_CELLS; i++) {
        cell at = cells[count] = rect_ring_cell(area, i);
        count += map_cost(&w->map, at) && !is_sealed(&w->map, at, rect_nearest_cell(area, at));
    }
    return count;
}

int32_t place_cells(const world *w, entity_id id, cell cells[PLACE_MOST_CELLS])
{
    const job *j = job_get(w, id);
    id = j && j->target ? j->target : id;
    if (!entity_get(w, id)) {
        return 0;
    }
    const building *b = building_get(w, id);
    const building_def *def = b ? building_def_of(w, b->type) : NULL;
    cells[0] = b ? b->entrance : entity_position(w, id);
    bool passable = map_cost(&w->map, cells[0]) != 0;
    if (def && def->door) {
        return passable;
    }
    if (passable && (!def || def->walkable)) {
        return 1;
    }
    return ring_cells(w, b ? building_area(b) : rect_of(cells[0]), cells);
}

void place_prefetch(const world *w, entity_id id, int32_t round)
{
    const job *j = round == 1 ? job_get(w, id) : NULL;
    entity_id wanted = round == 0 ? id : j ? j->target : 0;
    if (wanted) {
        entity_prefetch(w, wanted);
    }
}

cell place_middle(const world *w, entity_id id)
{
    const job *j = job_get(w, id);
    id = j && j->target ? j->target : id;
    const building *b = building_get(w, id);
    return b ? rect_middle(building_area(b)) : entity_position(w, id);
}

bool cell_in_reach(const world *w, const creature *c, cell at)
{
    cell from = entity_position(w, c->id);
    return cell_distance(from, at) <= DIAGONAL_STEP && !is_sealed(&w->map, from, at);
}

bool place_in_reach(const world *w, const creature *c, entity_id id)
{
    cell cells[PLACE_MOST_CELLS];
    cell at = entity_position(w, c->id);
    // Creatures move, so standing next to one is enough.
    bool moves = id_kind(id) == ENTITY_CREATURE;
    for (int32_t i = place_cells(w, id, cells) - 1; i >= 0; i--) {
        if (moves ? cell_in_reach(w, c, cells[i]) : cell_equal(at, cells[i])) {
            return true;
        }
    }
    return id == c->id;
}

bool place_connected(const seeker *s, entity_id id)
{
    cell cells[PLACE_MOST_CELLS];
    for (int32_t i = place_cells(s->w, id, cells) - 1; s->region && i >= 0; i--) {
        if (seeker_region_at(s, cells[i]) == s->region) {
            return true;
        }
    }
    return false;
}

bool search_may_use(const seeker *s, entity_id id)
{
    return id_kind(id) == ENTITY_PLANT || id_kind(id) == ENTITY_CREATURE ||
           entity_get(s->w, id)->faction == s->faction;
}

typedef struct sieve {
    seeker s; // without its `why`
    const search *query;
    int32_t unusable; // passed over so far
} sieve;

static bool is_in_radius(const sieve *v, entity_id id)
{
    const search *query = v->query;
    return !query->centre || cell_distance(*query->centre, entity_get(v->s.w, id)->at) <=
                                 query->radius * STRAIGHT_STEP;
}

static bool is_accepted(const sieve *v, entity_id id)
{
    return !v->query->accept || v->query->accept(&v->s, id, v->query->context);
}

// Asking `accept` first is quicker. But where it costs a plugin fuel, it must not be asked about
// what might have been written off.
static bool passes(void *context, entity_id id)
{
    sieve *v = context;
    bool asks_first = !v->s.w->rules->conditions_cost;
    bool is_own = search_may_use(&v->s, id);
    if (is_own && (!is_in_radius(v, id) || (asks_first && !is_accepted(v, id)))) {
        return false;
    }
    if (!is_own || !place_connected(&v->s, id)) {
        v->unusable++;
        return false;
    }
    return asks_first || is_accepted(v, id);
}

static bool passes_but_for_the_way(void *context, entity_id id)
{
    const sieve *v = context;
    return search_may_use(&v->s, id) && is_in_radius(v, id) && is_accepted(v, id);
}

static bool is_own_and_in_radius(void *context, entity_id id)
{
    const sieve *v = context;
    return search_may_use(&v->s, id) && is_in_radius(v, id);
}

static nearest_query query_of(sieve *v, bool (*accept)(void *context, entity_id id))
{
    const search *query = v->query;
    int32_t radius = query->radius;
    if (query->centre) {
        radius += cell_distance(v->s.at, *query->centre) / STRAIGHT_STEP + 1;
    }
    v->s.why = NULL;
    return (nearest_query){query->channel, query->key, v->s.at, radius, accept, .context = v};
}

static void draw_lesson(const seeker *s, const nearest_query *query, const listing *farthest)
{
    // Twice as far, so that it also serves the next seeker, who stands elsewhere.
    int32_t distance = query->radius ? 2 * query->radius * STRAIGHT_STEP : INT32_MAX;
    lesson drawn = {query->channel, query->key,  s->at,
                    s->faction,     s->movement, farthest ? 2 * farthest->distance : distance};
    if (s->w->stepping && !s->w->shared_out) {
        outlook_learn((world *)s->w, &drawn);
    } else if (s->notes) {
        s->notes->lesson = drawn;
    }
}

int32_t search_gather(const seeker *s, const search *query, listing found[SEARCH_CANDIDATES])
{
    sieve v = {*s, query, 0};
    nearest_query nearest = query_of(&v, passes);
    nearest.visits = s->notes ? &s->notes->counts.listings : NULL;
    nearest.outlook = outlook_of(s);
    int32_t pen = outlook_pen(s, query->channel);
    nearest.radius = pen && (!nearest.radius || pen < nearest.radius) ? pen : nearest.radius;
    int32_t count = s->region ? index_nearest(s->w, &nearest, found, SEARCH_CANDIDATES) : 0;
    if (!pen && v.unusable >= UNUSABLE_FOR_A_LESSON) {
        draw_lesson(s, &nearest, count ? &found[count - 1] : NULL);
    }
    return count;
}

static entity_id nearest_by(const seeker *s, const search *query,
                            bool (*accept)(void *context, entity_id id))
{
    sieve v = {*s, query, 0};
    nearest_query nearest = query_of(&v, accept);
    listing found;
    return index_nearest(s->w, &nearest, &found, 1) ? found.id : 0;
}

bool search_is_cut_off(const seeker *s, const search *query)
{
    return nearest_by(s, query, passes_but_for_the_way) != 0;
}

entity_id search_unsuited(const seeker *s, const search *query)
{
    return search_is_cut_off(s, query) ? 0 : nearest_by(s, query, is_own_and_in_radius);
}

// Path cost per unit of cell_distance on the map's plain ground.
static int32_t plain_cost(const world *w)
{
    return 2 *
           max_i32(1, terrain_def_of(w, min_i32(1, rules_count(w->rules, &terrain_section)))->cost);
}

// Whether the straight line can be walked at no more than `plain` per unit of distance.
static bool line_costs_at_most(const world *w, cell from, cell to, int32_t plain)
{
    while (!cell_equal(from, to)) {
        int32_t direction = cell_direction(from, to);
        int32_t cost = map_step_cost(&w->map, from, direction);
        if (cost == 0 || cost > plain * (direction % 2 ? DIAGONAL_STEP : STRAIGHT_STEP)) {
            return false;
        }
        from = cell_toward(from, direction);
    }
    return true;
}

bool search_line_is_open(const world *w, cell from, cell to)
{
    return line_costs_at_most(w, from, to, 2 * THORP_NAV_MAX_COST);
}

bool search_line_is_barred(const seeker *s, cell from, cell to)
{
    while (s->w->map.bars && !cell_equal(from, to)) {
        from = cell_toward(from, cell_direction(from, to));
        if (map_is_barred(&s->w->map, s->movement, from)) {
            return true;
        }
    }
    return false;
}

static thorp_nav_search *paths_of(const seeker *s)
{
    return s->w->map.bars ? nav_search_aim(s->paths, s->w->map.navs[s->movement]) : s->paths;
}

// How much longer the real way is than the straight line, in cell_distance units.
static int32_t detour_to(const seeker *s, const listing *candidate)
{
    cell listed = {candidate->x, candidate->y};
    if (line_costs_at_most(s->w, s->at, listed, plain_cost(s->w)) &&
        !search_line_is_barred(s, s->at, listed)) {
        return 0;
    }
    cell cells[PLACE_MOST_CELLS];
    int32_t cost = thorp_nav_distance(paths_of(s), s->at, cells,
                                      place_cells(s->w, candidate->id, cells), NULL);
    if (s->notes) {
        s->notes->counts.rankings++;
    }
    return cost == THORP_NAV_NO_PATH ? NUMBER_LIMIT
                                     : cost / plain_cost(s->w) - cell_distance(s->at, listed);
}

entity_id search_rank(const seeker *s, const listing *candidates, int32_t count)
{
    if (count < 2 || !s->paths) {
        return count ? candidates[0].id : 0;
    }
    entity_id best = 0;
    int32_t best_distance = INT32_MAX;
    for (int32_t i = 0; i < count && candidates[i].distance < best_distance; i++) {
        int32_t distance = candidates[i].distance + detour_to(s, &candidates[i]);
        if (distance < best_distance) {
            best = candidates[i].id;
            best_distance = distance;
        }
    }
    return best;
}

entity_id search_nearest(const seeker *s, const search *query)
{
    listing found[SEARCH_CANDIDATES];
    return search_rank(s, found, search_gather(s, query, found));
}

void search_say_miss(const seeker *s, const search *query, reason_code what, const char *name,
                     const char *from)
{
    if (s->why) {
        bool elsewhere = query->radius && index_count(s->w, query->channel, query->key) > 0;
        SAY(s->why,
            search_is_cut_off(s, query) ? WHY_NO_PATH_TO_ANY
            : elsewhere                 ? WHY_NONE_WITHIN
                                        : WHY_NONE_TO_BE_HAD,
            query->radius);
        SAY(s->why, what, name, from);
        SAY_END(s->why);
    }
}

// A route through portals can wobble where a straight line does not. Returns its cell count.
static int32_t straighten(const world *w, cell *cells, int32_t count)
{
    cell end = cells[count - 1];
    int32_t saving = 0;
    for (int32_t i = 1; i < count; i++) {
        saving += map_step_cost(&w->map, cells[i - 1], cell_direction(cells[i - 1], cells[i]));
    }
    for (cell at = cells[0]; saving > 0 && !cell_equal(at, end);
         at = cell_toward(at, cell_direction(at, end))) {
        int32_t cost = map_step_cost(&w->map, at, cell_direction(at, end));
        saving = cost ? saving - cost : 0;
    }
    if (saving <= 0) {
        return count;
    }
    for (count = 1; !cell_equal(cells[count - 1], end); count++) {
        cells[count] = cell_toward(cells[count - 1], cell_direction(cells[count - 1], end));
    }
    return count;
}

bool search_way(const seeker *s, const cell *goals, int32_t goal_count, plan *out)
{
    cell cells[ROUTE_STEPS + 1];
    int32_t count =
        goal_count ? thorp_nav_route(paths_of(s), s->at, goals, goal_count, cells, COUNT_OF(cells))
                   : 0;
    if (s->notes) {
        s->notes->counts.routes++;
    }
    if (count > 2 && count <= COUNT_OF(cells) &&
        !search_line_is_barred(s, s->at, cells[count - 1])) {
        count = straighten(s->w, cells, count);
    }
    out->way_length = max_i32(count - 1, 0);
    out->way.length = min_i32(out->way_length, ROUTE_STEPS);
    for (int32_t i = 0; i < out->way.length; i++) {
        out->way.steps[i] = (uint8_t)cell_direction(cells[i], cells[i + 1]);
    }
    return count > 0;
}
