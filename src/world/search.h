// Planning: finding the nearest of something, and the way there. All of it only reads the world,
// so it can run on many threads, and the same code answers "why not?".
#ifndef THORP_WORLD_SEARCH_H
#define THORP_WORLD_SEARCH_H

#include "world/claims.h"
#include "world/walk.h"

enum {
    PLACE_MOST_CELLS = 64,
    PLAN_MOST_CLAIMS = 4,
    PLAN_MOST_STALLED = 6,
    SEARCH_CANDIDATES = 3,
};

// A search that passed over much that it could not use. See outlook.h.
typedef struct lesson {
    const channel *channel; // NULL for none
    int32_t key;
    cell at;
    int32_t faction, movement;
    int32_t distance; // that it covered
} lesson;

// What a thread notes while it plans.
typedef struct planning_notes {
    work_counts counts;
    lesson lesson;
} planning_notes;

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
} seeker;

// What a planner decided. It changes nothing until the mind takes its claims.
typedef struct plan {
    claim claims[PLAN_MOST_CLAIMS];
    int32_t claim_count;
    entity_id job; // that it took on
    // Jobs that turned out not to be doable, to be rested even if the plan as a whole failed.
    entity_id stalled[PLAN_MOST_STALLED];
    int32_t stalled_count;
    int32_t way_length; // of the whole way, of which `way` may be only the start
    route way;
} plan;

static inline void plan_claim(plan *p, claim wanted)
{
    p->claims[p->claim_count++] = wanted;
}

// The map must be committed.
seeker seeker_for(const world *w, const creature *c, thorp_nav_search *paths);
// Equal to s->region exactly where the seeker can walk to.
static inline int32_t seeker_region_at(const seeker *s, cell at)
{
    return thorp_nav_region(s->w->map.navs[s->movement], at);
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

typedef struct search {
    const channel *channel;
    int32_t key;
    int32_t radius; // in cells; 0 for any distance
    const cell
        *centre; // of the radius, if not the seeker; the result is still nearest to the seeker
    // Optional and pure. Other factions' entities and unreachable ones are left out anyway.
    bool (*accept)(const seeker *s, entity_id id, const void *context);
    const void *context;
} search;

// Whether it is of the seeker's faction, or nobody's.
bool search_may_use(const seeker *s, entity_id id);
// Gathers the few that are nearest in a straight line.
int32_t search_gather(const seeker *s, const search *query, listing found[SEARCH_CANDIDATES]);
// Of candidates sorted by `distance`, the nearest by real path cost, or 0. A candidate's distance
// may be lowered by a bonus, which then counts against its path as well.
entity_id search_rank(const seeker *s, const listing *candidates, int32_t count);
entity_id search_nearest(const seeker *s, const search *query);
// For a search that found nothing: whether it would have, if every place could be reached.
bool search_is_cut_off(const seeker *s, const search *query);
// Likewise, the nearest entity that `accept` turned down, or 0.
entity_id search_unsuited(const seeker *s, const search *query);
// Says why nothing was found. `what` names it, and may take `name` and `from`.
void search_say_miss(const seeker *s, const search *query, reason_code what, const char *name,
                     const char *from);

// Whether one can walk there without going round anything.
bool search_line_is_open(const world *w, cell from, cell to);
// Whether that line crosses a door that is locked against the seeker.
bool search_line_is_barred(const seeker *s, cell from, cell to);
// Fills in the plan's way to the nearest of `goals`. False if there is none.
bool search_way(const seeker *s, const cell *goals, int32_t goal_count, plan *out);

#endif
