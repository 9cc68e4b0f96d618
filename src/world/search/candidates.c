#include "world/search.h"

#include "world/board.h"
#include "world/building.h"
#include "world/goods/areas.h"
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
                    map_region(&w->map, c->movement, at),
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
    int32_t count = ring_cells(w, b ? building_area(b) : rect_of(cells[0]), cells);
    const job_kind *kind = j && !j->target ? job_def_of(w, j->type)->does : NULL;
    return kind && kind->more_places ? count + kind->more_places(w, j, cells + count) : count;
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

cell place_approach(const seeker *s, entity_id id)
{
    cell cells[PLACE_MOST_CELLS];
    int32_t count = place_cells(s->w, id, cells);
    cell best = count == 1 ? cells[0] : place_middle(s->w, id);
    for (int32_t i = 0, least = INT32_MAX; count > 1 && i < count; i++) {
        if (cell_distance(s->at, cells[i]) < least && seeker_region_at(s, cells[i]) == s->region) {
            least = cell_distance(s->at, cells[i]);
            best = cells[i];
        }
    }
    return best;
}

// Whether the straight line comes within `reach` of `point`, somewhere ahead.
static bool line_passes(cell from, cell to, cell point, int32_t reach)
{
    if (!cells_share_floor(from, to) || !cells_share_floor(to, point)) {
        return cells_share_floor(to, point) && cell_distance(point, to) <= reach;
    }
    int64_t east = to.x - from.x;
    int64_t south = to.y - from.y;
    int64_t square = east * east + south * south;
    int64_t along = (point.x - from.x) * east + (point.y - from.y) * south;
    if (along <= 0 || along >= square) {
        return cell_distance(point, to) <= reach;
    }
    cell nearest = {from.x + (int32_t)(east * along / square),
                    from.y + (int32_t)(south * along / square)};
    return cell_distance(point, nearest) <= reach;
}

static bool is_wary(const seeker *s)
{
    return s->lasts && s->c->scare.reach &&
           s->w->tick - s->c->scare.tick < sense_of(s->w)->wary_hours;
}

bool cell_is_shunned(const seeker *s, cell at)
{
    return is_wary(s) && line_passes(s->at, at, s->c->scare.at, s->c->scare.reach);
}

bool place_is_shunned(const seeker *s, entity_id id)
{
    return is_wary(s) && cell_is_shunned(s, place_approach(s, id));
}

static cell stop_of(const seeker *s, const claim *held)
{
    return held->target ? place_approach(s, held->target) : held->at;
}

bool plan_stops(const seeker *s, const plan *p, cell *first, cell *last)
{
    const claim *start = NULL;
    const claim *end = NULL;
    for (const claim *held = p->claims; held < p->claims + p->claim_count; held++) {
        if (held->target != s->c->id) {
            start = start && start->slot < held->slot ? start : held;
            end = held->slot == SLOT_DESTINATION ? held : end;
        }
    }
    if (start) {
        *first = stop_of(s, start);
        *last = end ? stop_of(s, end) : *first;
    }
    return start != NULL;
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

static bool is_accepted(const sieve *v, entity_id id)
{
    return !place_is_shunned(&v->s, id) && area_allows(&v->s, id) &&
           (!v->query->accept || v->query->accept(&v->s, id, v->query->context));
}

// Asking `accept` first is quicker. But where it costs a plugin fuel, it must not be asked about
// what might have been written off.
static bool passes(void *context, entity_id id)
{
    sieve *v = context;
    bool asks_first = !v->s.w->rules->conditions_cost;
    bool may_use = search_may_use(&v->s, id);
    if (may_use && asks_first && !is_accepted(v, id)) {
        return false;
    }
    if (!may_use || !place_connected(&v->s, id)) {
        v->unusable++;
        return false;
    }
    return asks_first || is_accepted(v, id);
}

static bool passes_but_for_the_way(void *context, entity_id id)
{
    const sieve *v = context;
    return search_may_use(&v->s, id) && is_accepted(v, id);
}

static bool is_own(void *context, entity_id id)
{
    const sieve *v = context;
    return search_may_use(&v->s, id);
}

static nearest_query query_of(sieve *v, bool (*accept)(void *context, entity_id id))
{
    const search *query = v->query;
    int32_t radius = query->radius;
    if (query->centre) {
        radius += cell_distance(v->s.at, *query->centre) / STRAIGHT_STEP + 1;
    }
    v->s.why = NULL;
    return (nearest_query){query->channel,
                           query->key,
                           v->s.at,
                           radius,
                           accept,
                           .context = v,
                           .same_floor = query->same_floor,
                           .centre = query->centre,
                           .centre_radius = query->radius};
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

// Of two radii, where 0 is any distance.
static int32_t narrower(int32_t a, int32_t b)
{
    return a && b ? min_i32(a, b) : max_i32(a, b);
}

static exits exits_of(const seeker *s)
{
    nav_exit found[MOST_EXITS];
    exits ways = {
        .count = nav_stack_exits(s->w->map.paths[s->movement], s->paths, s->at, found, MOST_EXITS)};
    for (int32_t i = 0, plain = search_plain_cost(s->w); i < ways.count; i++) {
        ways.cells[i] = found[i].at;
        ways.walks[i] = min_i32(found[i].cost / plain, WALK_NEVER / 2);
    }
    return ways;
}

int32_t search_draw(const seeker *s, const search *query, listing after, int32_t bound,
                    listing *found, int32_t most)
{
    sieve v = {*s, query, 0};
    nearest_query nearest = query_of(&v, passes);
    nearest.visits = s->notes ? &s->notes->counts.listings : NULL;
    nearest.outlook = outlook_of(s);
    nearest.expects_refusals = query->expects_refusals;
    nearest.after = after.id ? &after : NULL;
    exits ways;
    if (s->w->map.floors > 1 && !query->centre && s->region && s->paths) {
        ways = exits_of(s);
        nearest.exits = &ways;
    }
    int32_t pen = outlook_pen(s, query->channel);
    nearest.radius =
        narrower(narrower(nearest.radius, pen), bound < WALK_NEVER ? bound / STRAIGHT_STEP + 1 : 0);
    int32_t count = s->region ? index_nearest(s->w, &nearest, found, most) : 0;
    if (!pen && v.unusable >= UNUSABLE_FOR_A_LESSON) {
        draw_lesson(s, &nearest, count == most ? &found[count - 1] : NULL);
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

bool search_finds_any(const seeker *s, const search *query)
{
    return search_draw(s, query, (listing){0}, WALK_NEVER, &(listing){0}, 1) > 0;
}

bool search_is_cut_off(const seeker *s, const search *query)
{
    return nearest_by(s, query, passes_but_for_the_way) != 0;
}

entity_id search_unsuited(const seeker *s, const search *query)
{
    return search_is_cut_off(s, query) ? 0 : nearest_by(s, query, is_own);
}

void search_say_miss(const seeker *s, const search *query, reason_code what, const char *name,
                     const char *from)
{
    if (s->why) {
        bool elsewhere = query->radius && index_count(s->w, query->channel, query->key) > 0;
        SAY(s->why,
            search_finds_any(s, query)    ? WHY_TOO_LONG_A_WALK
            : search_is_cut_off(s, query) ? WHY_NO_PATH_TO_ANY
            : elsewhere                   ? WHY_NONE_WITHIN
                                          : WHY_NONE_TO_BE_HAD,
            query->radius);
        SAY(s->why, what, name, from);
        SAY_END(s->why);
    }
}
