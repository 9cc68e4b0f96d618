#include "world/search/oracle.h"

#include "world/building.h"

const topic topic_judged = {"judged"};

typedef struct oracle {
    // From the seeker, and from elsewhere: each goes on with its last search.
    thorp_nav_exact *paths[MOVEMENT_CLASSES][2];
    int32_t quickest; // the lowest cost that a cell can have; 0 until it is needed
} oracle;

static void release_oracle(world *w, void *cache)
{
    (void)w;
    oracle *o = cache;
    for (int32_t movement = 0; movement < MOVEMENT_CLASSES; movement++) {
        thorp_nav_exact_destroy(o->paths[movement][0]);
        thorp_nav_exact_destroy(o->paths[movement][1]);
    }
}

// A plugin pays for each condition that is asked, so asking more would change the town.
bool oracle_watches(const world *w, const creature *c)
{
    return w->watching && w->stepping && !w->rules->conditions_cost && creature_is_townsfolk(w, c);
}

static int64_t exact_cost(const seeker *s, cell from, cell to)
{
    world *w = (world *)s->w; // for its memory alone
    oracle *o = world_cache(w, &oracle_mechanism);
    thorp_nav_exact **paths = &o->paths[s->movement][!cell_equal(from, s->at)];
    *paths = *paths ? *paths : nav_stack_exact_create(w->map.paths[s->movement]);
    w->heap.failed |= !*paths;
    return *paths ? nav_stack_exact_cost(*paths, from, to, &w->heap.failed) : THORP_NAV_NO_PATH;
}

static int32_t quickest_ground(const world *w)
{
    int32_t quickest = THORP_NAV_MAX_COST;
    for (int32_t i = rules_count(w->rules, &terrain_section); i > 0; i--) {
        int32_t cost = terrain_def_of(w, i)->cost;
        quickest = cost ? min_i32(quickest, cost) : quickest;
    }
    for (int32_t i = rules_count(w->rules, &building_section); i > 0; i--) {
        int32_t cost = building_def_of(w, i)->walk_cost;
        quickest = cost ? min_i32(quickest, cost) : quickest;
    }
    return quickest;
}

// No walk is shorter than this, even if all of it is on the quickest ground.
static int32_t least_walk(const world *w, cell from, cell to)
{
    oracle *o = world_cache(w, &oracle_mechanism);
    o->quickest = o->quickest ? o->quickest : quickest_ground(w);
    return cell_distance(from, to) * 2 * o->quickest / search_plain_cost(w);
}

int32_t oracle_walk(const seeker *s, cell from, entity_id to)
{
    cell cells[PLACE_MOST_CELLS];
    int32_t best = WALK_NEVER;
    for (int32_t i = place_cells(s->w, to, cells) - 1; i >= 0; i--) {
        if (seeker_region_at(s, cells[i]) == seeker_region_at(s, from) &&
            least_walk(s->w, from, cells[i]) < best) {
            int64_t cost = exact_cost(s, from, cells[i]);
            best = cost < 0 ? best : clamp_i32(cost / search_plain_cost(s->w), 0, best);
        }
    }
    return best;
}

// As the walker will go, which may be longer than the exact way.
static int32_t walk_as_taken(const seeker *s, cell from, entity_id to)
{
    cell goals[PLACE_MOST_CELLS];
    seeker walker = *s;
    walker.at = from;
    walker.notes = NULL;
    int32_t count = place_cells(s->w, to, goals);
    plan p;
    if (!search_way(&walker, goals, count, &p)) {
        return WALK_NEVER;
    }
    int64_t cost = 0;
    for (int32_t i = 0; i < p.way.length; from = cell_toward(from, p.way.steps[i++])) {
        cost += map_step_cost(&s->w->map, from, p.way.steps[i]);
    }
    if (p.way.length < p.way_length) {
        cost += search_path_cost(s, from, goals, count, NULL);
    }
    return (int32_t)(cost / search_plain_cost(s->w));
}

static void offer_to_oracle(const seeker *s, const search *query, entity_id id, judgement *v)
{
    terms t = search_terms(s, query, id);
    cell at = place_approach(s, id);
    int32_t least_on = query->then ? least_walk(s->w, at, *query->then) : 0;
    if (v->best && search_cost(t, least_walk(s->w, s->at, at) + least_on) >= v->best_cost) {
        return;
    }
    int32_t walk = oracle_walk(s, s->at, id);
    if (id != v->chosen && !query->centre && walk > search_longest_walk(s->w, query->radius)) {
        return;
    }
    int32_t cost =
        search_cost(t, (int64_t)walk + (query->then ? oracle_walk(s, *query->then, id) : 0));
    if (!v->best || cost < v->best_cost) {
        v->best = id;
        v->best_cost = cost;
    }
}

void oracle_judge_pick(const seeker *s, const search *query, pick *best)
{
    judgement *v = &best->judgement;
    terms t = search_terms(s, query, best->id);
    int64_t walk = walk_as_taken(s, s->at, best->id);
    walk += query->then ? walk_as_taken(s, *query->then, best->id) : 0;
    v->chosen = best->id;
    v->chosen_cost = search_cost(t, walk);
    v->bonus = -t.extra;
    offer_to_oracle(s, query, best->id, v);
}

void oracle_judge_search(const seeker *s, const search *query, bool pick_changed, pick *best)
{
    if (pick_changed) {
        oracle_judge_pick(s, query, best);
    }
    seeker quiet = *s;
    quiet.notes = NULL;
    quiet.is_judged = false;
    listing found[PLACE_MOST_CELLS];
    listing last = {0};
    for (int32_t count = COUNT_OF(found); best->id && count == COUNT_OF(found);) {
        int32_t unit = max_i32(least_walk(s->w, (cell){0, 0}, (cell){100, 0}), 1);
        int64_t room = (int64_t)best->judgement.best_cost + query->bonus;
        int32_t bound = clamp_i32(room * 100 * STRAIGHT_STEP / unit, 0, WALK_NEVER);
        count = search_draw(&quiet, query, last, bound, found, COUNT_OF(found));
        for (int32_t i = 0; i < count; i++) {
            last = found[i];
            if (last.id != best->id) {
                offer_to_oracle(&quiet, query, last.id, &best->judgement);
            }
        }
    }
}

void oracle_announce(world *w, const creature *c, judgement v)
{
    if (entity_get(w, v.best)) {
        world_announce(w, &topic_judged,
                       (notice){c->id, v.chosen, v.chosen_cost, v.best_cost,
                                rect_of(place_middle(w, v.best))});
    }
}

// The chosen one's bonus is added back to both costs, so that their ratio is one of walks.
void oracle_pronounce(const seeker *s, judgement v)
{
    v.chosen_cost += v.bonus;
    v.best_cost = max_i32(v.best_cost + v.bonus, 1);
    judgement *kept = s->notes ? &s->notes->judgement : NULL;
    if (!kept) {
        oracle_announce((world *)s->w, s->c, v);
    } else if (!kept->chosen || (int64_t)v.chosen_cost * kept->best_cost >
                                    (int64_t)kept->chosen_cost * v.best_cost) {
        *kept = v;
    }
}

const mechanism oracle_mechanism = {.cache_size = sizeof(oracle), .release = release_oracle};
