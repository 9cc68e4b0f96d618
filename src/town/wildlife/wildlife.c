// Stocks the land with wild kinds, and lets them roam and breed up to what it can carry.
#include "town/wildlife/wildlife.h"

#include "mind/action.h"
#include "world/building.h"
#include "world/clock.h"

enum {
    PLACE_TRIES = 32,
    ROAM_TRIES = 10,
    ROAM_CHOICES = 4,
};

typedef struct wild_def {
    int32_t switch_name;
    int32_t cells_each, most; // the cap is the map's area over the first, and at most the second
    int32_t start_percent;    // of the cap, in a new world
    int32_t refill_percent;   // of the cap, below which others wander in
    int32_t refill_hours;     // between two of them, on average
    int32_t away;             // cells from the middle of the map within which none appears
    int32_t shuns;            // cells from a building, likewise
} wild_def;

typedef struct wild_keys {
    const wild_def *wild;
} wild_keys;

static const section wild_section = {
    .extends = &kind_section,
    .shape = SHAPE(
        wild_keys,
        KEY(wild_keys, wild, KEY_OBJECT,
            .shape = SHAPE(
                wild_def,
                KEY_AS("switch", wild_def, switch_name, KEY_NAME, .section = &switch_section),
                KEY(wild_def, cells_each, KEY_NUMBER, .min = 1, .max = 1 << 24, .required = true),
                KEY(wild_def, most, KEY_NUMBER, .max = 100000, .fallback = 1000),
                KEY(wild_def, start_percent, KEY_NUMBER, .max = 100, .fallback = 100),
                KEY(wild_def, refill_percent, KEY_NUMBER, .max = 100),
                KEY(wild_def, refill_hours, KEY_HOURS, .min = 1, .max = 10000, .fallback = 24000),
                KEY(wild_def, away, KEY_NUMBER, .max = 4096),
                KEY(wild_def, shuns, KEY_NUMBER, .max = 64)))),
};

static const wild_def *wild_of(const world *w, int32_t kind)
{
    return ((const wild_keys *)rules_def(w->rules, &wild_section, kind))->wild;
}

// A share of how many the land can carry; none while its switch is off.
static int32_t share_of_cap(const world *w, const wild_def *def, int32_t percent)
{
    if (!def || !switch_is_on(w, def->switch_name)) {
        return 0;
    }
    int64_t room = divide_up(rect_area(map_bounds(&w->map)), def->cells_each);
    return (int32_t)divide_up((int64_t)clamp_i32(room, 0, def->most) * percent, 100);
}

// The cells to the nearest building, up to as far as the kind shuns them.
static int32_t clearance(const world *w, const wild_def *def, cell at)
{
    int32_t cells = def ? def->shuns : 0;
    for (int32_t type = rules_count(w->rules, &building_section); type > 0 && cells > 0; type--) {
        listing found;
        nearest_query query = {&building_channel, type, at, .radius = cells, .same_floor = true};
        cells = index_nearest(w, &query, &found, 1) ? found.distance / STRAIGHT_STEP : cells;
    }
    return cells;
}

static void release_one(world *w, int32_t kind, dice *d)
{
    const wild_def *def = wild_of(w, kind);
    rect bounds = map_bounds(&w->map);
    int32_t away = min_i32(def->away, min_i32(bounds.width, bounds.height) * 3 / 8);
    for (int32_t i = 0; i < PLACE_TRIES; i++) {
        cell at = rect_cell(bounds, dice_below(d, rect_area(bounds)));
        if (map_is_open(w, at) && cell_distance(at, rect_middle(bounds)) >= away * STRAIGHT_STEP &&
            clearance(w, def, at) == def->shuns) {
            creature_create(w, kind, at, 0);
            return;
        }
    }
}

static void stock_the_land(world *w, const notice *n)
{
    (void)n;
    dice d = world_dice(w, TOWN_ID, "wildlife");
    for (int32_t kind = 1; kind <= rules_count(w->rules, &kind_section); kind++) {
        const wild_def *def = wild_of(w, kind);
        if (!def) {
            continue;
        }
        int32_t lacking = share_of_cap(w, def, w->tick ? def->refill_percent : def->start_percent) -
                          index_count(w, &creature_channel, kind);
        if (w->tick > 0 && lacking > 0) {
            lacking = dice_below(&d, def->refill_hours) < ticks_per_hour(w);
        }
        for (; lacking > 0 && !w->heap.failed; lacking--) {
            release_one(w, kind, &d);
        }
    }
}

typedef struct roam_def {
    int32_t radius, crowd;
} roam_def;

static bool plan_pasture(const seeker *s, const action *a, plan *out)
{
    int32_t radius = ((const roam_def *)a->parameters)->radius;
    const wild_def *def = wild_of(s->w, s->c->kind);
    dice d = world_dice(s->w, s->c->id, "roam");
    claim point = {.type = CLAIM_POINT, .slot = SLOT_POINT};
    int32_t best = -1;
    for (int32_t i = 0, seen = 0;
         i < ROAM_TRIES && seen < ROAM_CHOICES && best < (def ? def->shuns : 0); i++) {
        cell at = s->at;
        at.x += dice_between(&d, -radius, radius);
        at.y += dice_between(&d, -radius, radius);
        if (search_sees_open_cell(s->w, s->at, at)) {
            int32_t cells = clearance(s->w, def, at);
            point.at = cells > best ? at : point.at;
            best = max_i32(best, cells);
            seen++;
        }
    }
    if (best < 0) {
        return REFUSE(s->why, WHY_NO_OPEN_GROUND, radius);
    }
    plan_claim(out, point);
    return true;
}

#define KEY_RADIUS KEY(roam_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 12)

static const action_kind find_wilds_action = {.name = "find_wilds",
                                              .instant = true,
                                              .shape = SHAPE(roam_def, KEY_RADIUS),
                                              .plan = plan_pasture};

static void count_one(void *context, entity_id id)
{
    (void)id;
    ++*(int32_t *)context;
}

static bool land_has_room(const world *w, int32_t kind)
{
    return index_count(w, &creature_channel, kind) < share_of_cap(w, wild_of(w, kind), 100);
}

static bool plan_young(const seeker *s, const action *a, plan *out)
{
    (void)out;
    const roam_def *def = a->parameters;
    if (!land_has_room(s->w, s->c->kind)) {
        return REFUSE(s->why, WHY_LAND_IS_FULL);
    }
    int32_t herd = 0;
    index_visit(s->w, &creature_channel, s->c->kind, rect_grown(rect_of(s->c->at), def->radius),
                count_one, &herd);
    if (herd < 2 || herd >= def->crowd) {
        return REFUSE(s->why, herd < 2 ? WHY_HERD_TOO_SMALL : WHY_HERD_TOO_LARGE, def->radius);
    }
    return true;
}

static outcome bear_young(world *w, creature *c, const action *a, const plan *p)
{
    (void)a;
    (void)p;
    // Others may have planned for the same last place in this tick.
    if (!land_has_room(w, c->kind)) {
        return ACTION_FAIL;
    }
    action_note_progress(w, c);
    creature_create(w, c->kind, entity_position(w, c->id), c->faction);
    return ACTION_PASS;
}

static const action_kind breed_action = {
    .name = "breed",
    .instant = true,
    .shape = SHAPE(roam_def, KEY_RADIUS,
                   KEY(roam_def, crowd, KEY_NUMBER, .min = 3, .max = 10000, .fallback = 8)),
    .plan = plan_young,
    .start = bear_young,
};

const mechanism wildlife_mechanism = {
    .sections = LIST(section, &wild_section),
    .actions = LIST(action_kind, &find_wilds_action, &breed_action),
    .listeners = LISTENERS({&topic_hour, stock_the_land}),
};
