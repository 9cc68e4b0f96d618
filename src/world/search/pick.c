// Choosing on foot. A straight line is only a bound: candidates are drawn in its order, and weighed
// by their walks, until it alone rules out the rest.
#include "world/search/oracle.h"

enum {
    HANDLING = 4 * STRAIGHT_STEP, // what an errand costs with no walk at all
    LEAST_WORTH = 12,             // percent
    DRAWN_AT_ONCE = 32,
    DETOURS_BEFORE_BULK = 2,
    LONG_WALK = 32 * STRAIGHT_STEP,
    SLIGHT_SAVING = 25, // percent; looking into such roads too makes a city a fifth slower
    WORTH_A_ROAD = 16 * STRAIGHT_STEP, // on a shorter walk, a road saves too little to look into
};

terms search_terms(const seeker *s, const search *query, entity_id id)
{
    return (terms){query->worth ? clamp_i32(query->worth(s, id, query->context), LEAST_WORTH, 100)
                                : 100,
                   (query->forfeit ? query->forfeit(s, id, query->context) : 0) - query->bonus};
}

int32_t search_cost(terms t, int64_t walk)
{
    return clamp_i32((walk + HANDLING) * 100 / t.worth + t.extra, -NUMBER_LIMIT, NUMBER_LIMIT);
}

static int32_t longest_walk(const seeker *s, const search *query)
{
    return search_longest_walk(s->w, query->centre ? 0 : query->radius);
}

// Long walks are costly to measure, so a rival that could gain no more than this is not.
static int32_t close_enough(const pick *best)
{
    return max_i32(best->walk + best->onward - LONG_WALK, 0) / 8;
}

// A candidate must be nearer than this to win.
static int32_t bound_of(const seeker *s, const search *query, const pick *best)
{
    if (!best->id) {
        return WALK_NEVER;
    }
    int64_t room = (int64_t)best->cost + query->bonus - HANDLING;
    room -= close_enough(best);
    room = room * 100 / (100 - s->road_saving);
    int32_t across = query->then ? cell_distance(s->at, *query->then) : 0;
    return room <= across ? 0 : clamp_i32(query->then ? (room + across) / 2 : room, 0, WALK_NEVER);
}

static int32_t onward_walk(const seeker *s, const search *query, entity_id id)
{
    if (!query->then) {
        return 0;
    }
    seeker back = *s;
    back.at = *query->then;
    return search_walk_to(&back, id);
}

static bool could_win(const seeker *s, terms t, int64_t walk, pick *best)
{
    if (best->id && best->is_rough && search_cost(t, walk) < best->cost) {
        best->walk = min_i32(best->walk, search_walk_to(s, best->id));
        best->cost = search_cost(best->terms, (int64_t)best->walk + best->onward);
        best->is_rough = false;
    }
    return !best->id || search_cost(t, walk) < best->cost;
}

// Returns its walk, or its straight line if that was enough to rule it out.
static int32_t weigh(const seeker *s, const search *query, listing candidate, pick *best)
{
    int32_t on = query->then ? cell_distance(candidate.at, *query->then) : 0;
    on -= on * s->road_saving / 100;
    candidate.distance -= candidate.distance * s->road_saving / 100;
    if (best->id &&
        search_cost((terms){100, -query->bonus}, candidate.distance + on) >= best->cost) {
        return candidate.distance;
    }
    terms t = search_terms(s, query, candidate.id);
    t.worth = sense_of(s->w)->weighs_loads ? t.worth : 100;
    if (!could_win(s, t, (int64_t)candidate.distance + on + close_enough(best), best)) {
        return candidate.distance;
    }
    bool is_rough = false;
    bool is_carried = s->c && candidate.id == s->c->id && candidate.distance == 0;
    int32_t walk = is_carried ? 0 : search_guess_walk(s, candidate.id, best->id ? NULL : &is_rough);
    if (is_rough && walk > longest_walk(s, query)) {
        walk = search_walk_to(s, candidate.id);
        is_rough = false;
    }
    if (walk > longest_walk(s, query) || !could_win(s, t, (int64_t)walk + on, best)) {
        return walk;
    }
    on = onward_walk(s, query, candidate.id);
    if (could_win(s, t, (int64_t)walk + on, best)) {
        *best = (pick){candidate.id,   search_cost(t, (int64_t)walk + on), walk, on, t, is_rough,
                       best->judgement};
    }
    return walk;
}

// Beyond a river there may be a whole wood. One question to the path finder serves for all of it.
static void weigh_in_bulk(const seeker *s, const search *query, listing *found, int32_t count,
                          pick *best)
{
    cell cells[DRAWN_AT_ONCE];
    for (int32_t i = 0; i < count; i++) {
        cells[i] = place_approach(s, found[i].id);
    }
    for (int32_t nearest; count > 0; count--) {
        int32_t walk = search_walk(s, cells, count, &nearest);
        if (walk > longest_walk(s, query) ||
            (best->id && search_cost((terms){100, -query->bonus}, walk) >= best->cost)) {
            return;
        }
        weigh(s, query, found[nearest], best);
        found[nearest] = found[count - 1];
        cells[nearest] = cells[count - 1];
    }
}

static void draw_and_weigh(const seeker *s, const search *query, pick *best)
{
    listing found[DRAWN_AT_ONCE];
    listing last = {0};
    int32_t left = sense_of(s->w)->candidates ? sense_of(s->w)->candidates : INT32_MAX;
    int32_t detours = 0;
    // The nearest usually wins, and asking about each further one costs a cache miss.
    for (int32_t most = 1; left > 0 && last.distance < bound_of(s, query, best);
         most = min_i32(min_i32(4 * most, DRAWN_AT_ONCE), left)) {
        int32_t count = search_draw(s, query, last, bound_of(s, query, best), found, most);
        int32_t i = 0;
        last = count ? found[count - 1] : last;
        for (; i < count && detours < DETOURS_BEFORE_BULK &&
               found[i].distance < bound_of(s, query, best);
             i++) {
            detours += weigh(s, query, found[i], best) > 2 * found[i].distance + HANDLING;
        }
        if (detours == DETOURS_BEFORE_BULK) {
            weigh_in_bulk(s, query, found + i, count - i, best);
        }
        left = count < most ? 0 : left - count;
    }
}

// The percent by which the quickest ground at the seeker's feet beats the plain.
static int32_t road_saving_at(const seeker *s)
{
    int32_t plain = search_plain_cost(s->w) / 2;
    int32_t quickest = plain;
    rect around = rect_grown(rect_of(s->at), 1);
    for (int32_t i = 0; i < rect_area(around); i++) {
        int32_t cost = map_cost(&s->w->map, rect_cell(around, i));
        quickest = cost ? min_i32(quickest, cost) : quickest;
    }
    return (plain - quickest) * 100 / plain;
}

// One who stands by a road looks again, farther, and leaves every walk to the path finder.
static void try_the_road(const seeker *s, const search *query, pick *best)
{
    seeker by_road = *s;
    by_road.road_saving = s->paths && best->walk > WORTH_A_ROAD ? road_saving_at(s) : 0;
    if (by_road.road_saving > SLIGHT_SAVING) {
        draw_and_weigh(&by_road, query, best);
    }
}

void search_improve(const seeker *s, const search *query, pick *best)
{
    entity_id before = best->id;
    draw_and_weigh(s, query, best);
    try_the_road(s, query, best);
    if (s->is_judged) {
        oracle_judge_search(s, query, best->id != before, best);
    }
}

bool search_offer(const seeker *s, const search *query, entity_id id, pick *best)
{
    entity_id before = best->id;
    cell at = place_approach(s, id);
    int32_t walk =
        weigh(s, query, (listing){id, at, id == s->c->id ? 0 : cell_distance(s->at, at)}, best);
    if (s->is_judged && best->id != before) {
        oracle_judge_pick(s, query, best);
    }
    return walk <= longest_walk(s, query);
}

entity_id search_settle(const seeker *s, const pick *best)
{
    if (s->is_judged && best->id) {
        oracle_pronounce(s, best->judgement);
    }
    return best->id;
}

entity_id search_nearest(const seeker *s, const search *query)
{
    pick best = {0};
    search_improve(s, query, &best);
    return search_settle(s, &best);
}
