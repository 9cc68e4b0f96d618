// A mark says that nothing in a sector can be used from the region of its outlook's cell. Blocking
// a cell only shrinks regions, so marks stay true. They can turn false in three ways: something is
// listed there, which the index sees; an edit nearby changes the cells from which a thing is used;
// or opened cells join two regions, which takes stairs, or openings beside both between two
// commits.
#include "world/outlook.h"

#include "world/board.h"
#include "world/building.h"

enum {
    MOST_OUTLOOKS = 32, // the bits of a mark
    LESSONS_BEFORE_STARTING_AGAIN = 1024,
    // A building is listed at its entrance and may be used from any side; a walker, a leg behind.
    PLACE_SPREAD = BUILDING_LONGEST_SIDE + 1,
    PEN_REACH = 31, // cells to each side, so that a row is one word
    PEN_MOST_CELLS = 1024,
};

typedef struct outlook {
    cell at;
    int32_t movement, faction;
    int32_t region; // as of the last commit
} outlook;

typedef struct outlooks {
    outlook all[MOST_OUTLOOKS];
    int32_t count;
    int32_t opened_beside[MOVEMENT_CLASSES]; // a region, or 0
    int32_t crowded_out;                     // lessons since there was no room for another outlook
    bool has_roving_jobs;                    // any job has been on a creature
} outlooks;

static outlooks *outlooks_of(const world *w)
{
    return world_cache(w, &outlook_mechanism);
}

static void forget_all(world *w)
{
    outlooks *known = outlooks_of(w);
    for (int32_t floor = 0; floor < w->map.floors; floor++) {
        index_reconsider(w, map_floor_bounds(&w->map, floor));
    }
    known->count = known->crowded_out = 0;
}

uint32_t outlook_of(const seeker *s)
{
    const outlooks *known = outlooks_of(s->w);
    for (int32_t i = 0; s->region && i < known->count; i++) {
        const outlook *o = &known->all[i];
        if (o->region == s->region && o->movement == s->movement && o->faction == s->faction) {
            return 1U << i;
        }
    }
    return 0;
}

// A creature takes its jobs along unannounced, and may pass a door that the seeker cannot.
static bool may_be_usable(void *context, entity_id id)
{
    const seeker *s = context;
    const job *j = job_get(s->w, id);
    bool may_turn_up = j ? id_kind(j->target) == ENTITY_CREATURE
                         : id_kind(id) == ENTITY_CREATURE && s->w->map.bars;
    return search_may_use(s, id) && (may_turn_up || place_connected(s, id));
}

void outlook_learn(world *w, const lesson *given)
{
    outlooks *known = outlooks_of(w);
    seeker s = {w, .at = given->at, .faction = given->faction, .movement = given->movement};
    s.region = seeker_region_at(&s, s.at);
    if (w->map.edited || !s.region) {
        return;
    }
    // Some of the outlooks may have lost their use, but starting again must stay rare.
    if (!outlook_of(&s) && known->count == MOST_OUTLOOKS &&
        ++known->crowded_out == LESSONS_BEFORE_STARTING_AGAIN) {
        forget_all(w);
    }
    if (!outlook_of(&s) && known->count < MOST_OUTLOOKS) {
        known->all[known->count++] = (outlook){s.at, s.movement, s.faction, s.region};
    }
    nearest_query query = {given->channel,          given->key,    s.at,
                           .accept = may_be_usable, .context = &s, .outlook = outlook_of(&s)};
    if (query.outlook) {
        index_write_off(w, &query, given->distance);
    }
}

// The distance to the farthest cell that can be walked to, or -1 if there are many.
static int32_t extent_of_pen(const map *m, cell from)
{
    uint64_t seen[2 * PEN_REACH + 1] = {[PEN_REACH] = 1ULL << PEN_REACH};
    cell found[PEN_MOST_CELLS];
    int32_t count = 1;
    int32_t extent = 0;
    found[0] = from;
    for (int32_t next = 0; next < 4 * count; next++) {
        cell at = cell_toward(found[next / 4], next % 4 * 2);
        if (count == PEN_MOST_CELLS || !rect_contains(rect_grown(rect_of(from), PEN_REACH), at)) {
            return -1;
        }
        uint64_t *row = &seen[at.y - from.y + PEN_REACH];
        uint64_t bit = 1ULL << (at.x - from.x + PEN_REACH);
        if (!(*row & bit) && map_cost(m, at)) {
            *row |= bit;
            found[count++] = at;
            extent = max_i32(extent, cell_distance(from, at));
        }
    }
    return extent;
}

// Only when there are more regions than outlooks, and most of them are then small.
int32_t outlook_pen(const seeker *s, const channel *c)
{
    const outlooks *known = outlooks_of(s->w);
    bool bounded = known->count == MOST_OUTLOOKS && !outlook_of(s) && !s->w->map.edited &&
                   s->w->map.floors == 1 && !(c == &board_channel && known->has_roving_jobs);
    int32_t extent = bounded ? extent_of_pen(&s->w->map, s->at) : -1;
    return extent < 0 ? 0 : (extent + PLACE_SPREAD * DIAGONAL_STEP) / STRAIGHT_STEP + 1;
}

static bool may_join_regions(const world *w, int32_t movement, cell opened)
{
    int32_t *first = &outlooks_of(w)->opened_beside[movement];
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        int32_t region = map_region(&w->map, movement, cell_toward(opened, direction));
        if (region && *first && region != *first) {
            return true;
        }
        *first = region ? region : *first;
    }
    return false;
}

static void hear_cell_turned(world *w, const notice *n)
{
    cell at = {n->area.x, n->area.y};
    const outlooks *known = outlooks_of(w);
    bool outdated = known->count > 0 && n->amount &&
                    (map_leads(&w->map, at) || may_join_regions(w, n->name, at));
    for (int32_t i = 0; i < known->count; i++) {
        outdated |= cell_equal(known->all[i].at, at);
    }
    if (outdated) {
        forget_all(w);
    }
}

static void hear_commit(world *w, const notice *n)
{
    (void)n;
    outlooks *known = outlooks_of(w);
    for (outlook *o = known->all; o < known->all + known->count; o++) {
        o->region = map_region(&w->map, o->movement, o->at);
    }
    for (int32_t movement = 0; movement < MOVEMENT_CLASSES; movement++) {
        known->opened_beside[movement] = 0;
    }
}

static void hear_map_changed(world *w, const notice *n)
{
    if (outlooks_of(w)->count > 0) {
        index_reconsider(w, rect_grown(n->area, PLACE_SPREAD));
    }
}

static void note_roving_job(world *w, const notice *n)
{
    const job *j = job_get(w, n->subject);
    if (j && id_kind(j->target) == ENTITY_CREATURE) {
        outlooks_of(w)->has_roving_jobs = true;
    }
}

static bool restore_outlooks(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        note_roving_job(w, &(notice){.subject = id});
    }
    return true;
}

const mechanism outlook_mechanism = {
    .listeners =
        LISTENERS({&topic_cell_turned, hear_cell_turned}, {&topic_map_committed, hear_commit},
                  {&topic_map_changed, hear_map_changed}, {&topic_created, note_roving_job}),
    .cache_size = sizeof(outlooks),
    .restore = restore_outlooks,
};
