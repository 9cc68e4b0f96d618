// Planning: finding the nearest of something, and the way there. All of it only reads the world,
// so it can run on many threads, and the same code answers "why not?".
#ifndef THORP_WORLD_SEARCH_H
#define THORP_WORLD_SEARCH_H

#include "world/claims.h"
#include "world/sense.h"
#include "world/walk.h"

enum {
    PLACE_MOST_CELLS = 64,
    PLAN_MOST_CLAIMS = 4,
    PLAN_MOST_STALLED = 6,
};

// A search that passed over much that it could not use. See outlook.h.
typedef struct lesson {
    const channel *channel; // NULL for none
    int32_t key;
    cell at;
    int32_t faction, movement;
    int32_t distance; // that it covered
} lesson;

// A choice beside the best one, both as the oracle weighs them. See search/oracle.h.
typedef struct judgement {
    entity_id chosen, best; // 0 if there is no judgement
    int32_t chosen_cost, best_cost;
    int32_t bonus; // of the chosen one
} judgement;

// What a thread notes while it plans.
typedef struct planning_notes {
    work_counts counts;
    lesson lesson;
    judgement judgement; // the worst of the plan in hand
} planning_notes;

struct plan;

typedef struct seeker {
    const world *w;
    const creature *c;
    cell at;
    int32_t region, faction;
    thorp_nav_search *paths; // without one, the nearest in a straight line wins
    reasons *why;            // NULL unless someone is asking
    bool choosing;           // the running goal would end first, so what it carries is free
    planning_notes *notes;   // optional
    int32_t movement;        // the class whose path finder `region` comes from
    int32_t road_saving;     // if not 0, the percent by which a walk may beat its straight line
    bool is_judged;          // the oracle looks over its choices
    // Set when it could as well stay where it is. It then keeps away from danger, and asks this
    // whether it would live through the errand.
    bool (*lasts)(const struct seeker *s, struct plan *errand);
} seeker;

// What a planner decided. It changes nothing until the mind takes its claims.
typedef struct plan {
    claim claims[PLAN_MOST_CLAIMS];
    int32_t claim_count;
    entity_id job; // that it took on
    // Jobs that turned out not to be doable, to be rested even if the plan as a whole failed.
    entity_id stalled[PLAN_MOST_STALLED];
    int32_t stalled_count;
    // The walks to its first stop and on to its last, where a search has measured them.
    int32_t there, onward;
    entity_id relieves; // the creature whose job and claims it takes over
    int32_t provision;  // a goal that must run first, or the errand would be its death
    int32_t way_length; // of the whole way, of which `way` may be only the start
    route way;
} plan;

static inline void plan_claim(plan *p, claim wanted)
{
    p->claims[p->claim_count++] = wanted;
}

// Takes back all but the stalled jobs and the way.
static inline void plan_clear(plan *p)
{
    p->claim_count = p->there = p->onward = p->provision = 0;
    p->job = p->relieves = 0;
}

// Where its claims lead first and last. False if they lead nowhere.
bool plan_stops(const seeker *s, const plan *p, cell *first, cell *last);

// The map must be committed.
seeker seeker_for(const world *w, const creature *c, thorp_nav_search *paths);
// Equal to s->region exactly where the seeker can walk to.
static inline int32_t seeker_region_at(const seeker *s, cell at)
{
    return map_region(&s->w->map, s->movement, at);
}

// The same seeker, looking from the place of another entity.
seeker seeker_beside(const seeker *s, entity_id id);

// The passable cells from which an entity can be used: a door, the cell itself, or those round it.
int32_t place_cells(const world *w, entity_id id, cell cells[PLACE_MOST_CELLS]);
// Asks for what place_cells reads: round 0 for the entity, and round 1 for a job's target.
void place_prefetch(const world *w, entity_id id, int32_t round);
// The cell to look at when using a live entity.
cell place_middle(const world *w, entity_id id);
// Its own cell, or a neighbour that no sealed corner parts it from.
bool cell_in_reach(const world *w, const creature *c, cell at);
bool place_in_reach(const world *w, const creature *c, entity_id id);
bool place_connected(const seeker *s, entity_id id);
// The cell from which the seeker would use it, or else its middle.
cell place_approach(const seeker *s, entity_id id);
// Whether the seeker lately saw a threat there or on the way, and need not go.
bool cell_is_shunned(const seeker *s, cell at);
bool place_is_shunned(const seeker *s, entity_id id);

typedef struct search {
    const channel *channel;
    int32_t key;
    // In cells; 0 for any distance. Without a `centre`, it also bounds the walk.
    int32_t radius;
    const cell *centre; // of the radius, if not the seeker; it goes by where they are listed
    // These three are optional and pure. Other factions' entities and unreachable ones are left out
    // without `accept`.
    bool (*accept)(const seeker *s, entity_id id, const void *context);
    const void *context;
    // The percent of what is wanted that it has. Half a load makes the walk count double.
    int32_t (*worth)(const seeker *s, entity_id id, const void *context);
    // The part of `bonus` that it does not get.
    int32_t (*forfeit)(const seeker *s, entity_id id, const void *context);
    bool expects_refusals; // of most that `accept` is asked about
    int32_t bonus;         // taken off the cost
    const cell *then;      // optional: where the walk goes on to
    bool same_floor;       // as the seeker; an area round a `centre` always lies on one
} search;

// What a search makes of one candidate, apart from the walk.
typedef struct terms {
    int32_t worth, extra;
} terms;

// The best so far of one or more searches. Start from zero. Walks are in cell_distance units, as
// long as they would be on plain ground.
typedef struct pick {
    entity_id id;
    int32_t cost, walk, onward;
    terms terms;
    bool is_rough; // its walk is measured properly only once it has a rival
    judgement judgement;
} pick;

// Whether it is of the seeker's faction, or nobody's.
bool search_may_use(const seeker *s, entity_id id);
// Those that are nearest in a straight line, after `after` if it has an id, and less than `bound`
// away or nearly so.
int32_t search_draw(const seeker *s, const search *query, listing after, int32_t bound,
                    listing *found, int32_t most);
// Draws candidates until the straight line to the next is longer than the best walk.
void search_improve(const seeker *s, const search *query, pick *best);
// Weighs one candidate that the caller has accepted. False if its walk is too long for the radius.
bool search_offer(const seeker *s, const search *query, entity_id id, pick *best);
// Ends the choice.
entity_id search_settle(const seeker *s, const pick *best);
entity_id search_nearest(const seeker *s, const search *query);
// However long the walk.
bool search_finds_any(const seeker *s, const search *query);
// For a search that found nothing: whether it would have, if every place could be reached.
bool search_is_cut_off(const seeker *s, const search *query);
// Likewise, the nearest entity that `accept` turned down, or 0.
entity_id search_unsuited(const seeker *s, const search *query);
// Says why nothing was found. `what` names it, and may take `name` and `from`.
void search_say_miss(const seeker *s, const search *query, reason_code what, const char *name,
                     const char *from);

// Ways (search/ways.c).

enum {
    WALK_NEVER = NUMBER_LIMIT // where no way leads
};

// The path cost of one cell_distance unit on the map's plain ground.
int32_t search_plain_cost(const world *w);
// The walk to the nearest of `goals`, or for a plain one a little more. `nearest` may be NULL.
int32_t search_walk(const seeker *s, const cell *goals, int32_t count, int32_t *nearest);
int32_t search_walk_to(const seeker *s, entity_id id);
// Quicker, but where it sets `is_rough` the walk may be up to a half shorter.
int32_t search_guess_walk(const seeker *s, entity_id id, bool *is_rough);
// The longest walk to something within `radius` cells.
int32_t search_longest_walk(const world *w, int32_t radius);
// thorp_nav_distance and thorp_nav_route, over all floors and for the seeker's movement class.
int32_t search_path_cost(const seeker *s, cell from, const cell *goals, int32_t count,
                         int32_t *nearest);
int32_t search_route(const seeker *s, cell from, const cell *goals, int32_t count, cell *cells,
                     int32_t capacity);
// Whether one can walk there without going round anything, or leaving the floor.
bool search_line_is_open(const world *w, cell from, cell to);
// Likewise, to a cell that is open, and may lie off the map.
bool search_sees_open_cell(const world *w, cell from, cell to);
// Whether that line crosses a door that is locked against the seeker.
bool search_line_is_barred(const seeker *s, cell from, cell to);
bool search_can_step(const seeker *s, cell from, int32_t direction);
// Fills in the plan's way to the nearest of `goals`. False if there is none.
bool search_way(const seeker *s, const cell *goals, int32_t goal_count, plan *out);

#endif
