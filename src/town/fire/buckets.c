// Fire fighting. The fire calls its own crew, so nobody else looks out for it.
#include "town/fire/fire.h"

#include "base/json_writer.h"
#include "base/sort.h"
#include "mind/mind.h"
#include "reasons/telling.h"
#include "world/doors.h"
#include "world/items.h"

#include <string.h>

static bool is_working(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return building_works(building_get(s->w, id));
}

// The nearest so far, and places that may be nearer. Those are walked to many at a time.
typedef struct water {
    cell at;
    int32_t distance;
    bool found, has_walked;
    cell maybe[PLACE_MOST_CELLS];
    int32_t count;
} water;

static void walk_to_water(const seeker *s, water *best)
{
    int32_t nearest;
    int32_t walk = search_walk(s, best->maybe, best->count, &nearest);
    if (walk < best->distance) {
        best->at = best->maybe[nearest];
        best->distance = walk;
        best->found = true;
    }
    best->has_walked |= best->count > 0;
    best->count = 0;
}

static int32_t water_reach(const seeker *s, const water *best)
{
    return min_i32(best->distance, fire_def_of(s->w)->water_radius * STRAIGHT_STEP + 1);
}

static void offer_water(const seeker *s, cell at, water *best)
{
    if (cell_distance(s->at, at) < water_reach(s, best) && seeker_region_at(s, at) == s->region) {
        best->maybe[best->count++] = at;
        if (best->count == PLACE_MOST_CELLS || !best->has_walked) {
            walk_to_water(s, best);
        }
    }
}

static void offer_wells(const seeker *s, int32_t type, water *best)
{
    search query = {&building_channel, type, fire_def_of(s->w)->water_radius, .accept = is_working};
    cell sides[PLACE_MOST_CELLS];
    for (int32_t i = place_cells(s->w, search_nearest(s, &query), sides) - 1; i >= 0; i--) {
        offer_water(s, sides[i], best);
    }
    walk_to_water(s, best);
}

static void offer_banks(const seeker *s, cell wet, water *best)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        offer_water(s, cell_toward(wet, direction), best);
    }
}

static void offer_shores_in_row(const seeker *s, int32_t y, int32_t terrain, water *best)
{
    const map *m = &s->w->map;
    int32_t reach = water_reach(s, best) / STRAIGHT_STEP + 1;
    rect span = map_clip(m, (rect){s->at.x - reach, y, 2 * reach + 1, 1});
    if (rect_area(span) == 0) {
        return;
    }
    const uint8_t *row = m->terrain + map_offset(m, (cell){0, y});
    const uint8_t *end = row + span.x + span.width;
    for (const uint8_t *wet = row + span.x;
         wet < end && (wet = memchr(wet, terrain, (size_t)(end - wet))) != NULL; wet++) {
        offer_banks(s, (cell){(int32_t)(wet - row), y}, best);
    }
}

static void offer_shores(const seeker *s, int32_t floor, water *best)
{
    name_list shores = fire_def_of(s->w)->shores;
    int32_t y = cell_on_floor(s->at, floor).y;
    int32_t climb = cell_distance(s->at, cell_on_floor(s->at, floor));
    for (int32_t out = 0; climb + (out - 1) * STRAIGHT_STEP < water_reach(s, best); out++) {
        for (int32_t i = 0; i < shores.count; i++) {
            offer_shores_in_row(s, y - out, shores.items[i], best);
            offer_shores_in_row(s, y + out + 1, shores.items[i], best);
        }
    }
    walk_to_water(s, best);
}

// The well or shore with the shortest walk from the fire.
static water water_for(const seeker *s, const building *burning)
{
    seeker there = seeker_beside(s, burning->id);
    there.is_judged = false;
    water best = {.distance = search_longest_walk(s->w, fire_def_of(s->w)->water_radius)};
    for (int32_t type = 1; type <= rules_count(s->w->rules, &building_section); type++) {
        if (((const tinder_def *)rules_def(s->w->rules, &tinder_section, type))->gives_water) {
            offer_wells(&there, type, &best);
        }
    }
    for (int32_t i = 0; there.region && i < s->w->map.floors; i++) {
        offer_shores(&there, (cell_floor(there.at) + i) % s->w->map.floors, &best);
    }
    if (!best.found) {
        SAY(s->why, WHY_NO_WATER, fire_def_of(s->w)->water_radius);
    }
    return best;
}

static bool can_be_called(const world *w, const creature *c, const building *b, rect within)
{
    const fire_def *def = fire_def_of(w);
    const mind *m = mind_of(w, c);
    if (c->faction != b->faction || m->goal == def->goal || m->priority > def->priority ||
        order_first(w, c, 0, false) || !creature_is_within(w, c, within) ||
        !conditions_hold(w, &c->head, def->fighters, NULL)) {
        return false;
    }
    seeker s = seeker_for(w, c, NULL);
    return place_connected(&s, b->id);
}

static bool has_water(world *w, const building *b)
{
    for (int32_t movement = 0; movement <= rules_count(w->rules, &movement_section); movement++) {
        seeker s = {w, .faction = b->faction, .paths = planner_paths(w), .movement = movement};
        if (s.paths && water_for(&s, b).found) {
            return true;
        }
    }
    return false;
}

static int32_t crew_at_work(const world *w, const building *b)
{
    int32_t crew = 0;
    FOR_EACH_LINKED(w, &claimants_relation, b->id, claimant) {
        crew += mind_of(w, creature_get(w, claimant))->goal == fire_def_of(w)->goal;
    }
    return crew;
}

typedef struct muster {
    world *w;
    const building *burning;
    rect area;
    VECTOR(listing) free_hands;
} muster;

static void muster_creature(void *context, entity_id id)
{
    muster *m = context;
    m->w->counts.looks++;
    if (can_be_called(m->w, creature_get(m->w, id), m->burning, m->area)) {
        int32_t distance = cell_distance(entity_position(m->w, id), m->burning->entrance);
        (void)VECTOR_PUSH(&m->w->heap, &m->free_hands, (listing){id, .distance = distance});
    }
}

static void muster_on_floor(muster *m, int32_t floor, int32_t radius)
{
    rect walls = building_area(m->burning);
    walls.y = cell_on_floor(m->burning->at, floor).y;
    m->area = rect_grown(walls, radius);
    for (int32_t kind = rules_count(m->w->rules, &kind_section); kind > 0; kind--) {
        if (kind_def_of(m->w, kind)->townsfolk) {
            index_visit(m->w, &creature_channel, kind, rect_grown(m->area, WALK_LEG),
                        muster_creature, m);
        }
    }
}

// Lists those who can be called from within `radius` of the walls, the nearest first.
static void muster_within(muster *m, int32_t radius)
{
    for (int32_t floor = 0; floor < m->w->map.floors; floor++) {
        int32_t climb = abs_i32(floor - cell_floor(m->burning->at)) * FLOOR_STEP / STRAIGHT_STEP;
        if (climb <= radius) {
            muster_on_floor(m, floor, radius - climb);
        }
    }
    sort_items(m->free_hands.items, m->free_hands.count, sizeof *m->free_hands.items,
               listing_is_nearer);
}

// Puts those with the shortest walks first, and returns how many can come.
static int32_t rank_on_foot(muster *m, int32_t wanted)
{
    listing *hands = m->free_hands.items;
    int32_t longest = search_longest_walk(m->w, fire_def_of(m->w)->alarm_radius);
    int32_t count = 0;
    for (int32_t i = 0; i < m->free_hands.count &&
                        (count < wanted || hands[i].distance < hands[wanted - 1].distance);
         i++) {
        seeker s = seeker_for(m->w, creature_get(m->w, hands[i].id), planner_paths(m->w));
        hands[count] = (listing){hands[i].id, .distance = search_walk_to(&s, m->burning->id)};
        count += hands[count].distance <= longest;
        sort_items(hands, count, sizeof *hands, listing_is_nearer);
        count = min_i32(count, wanted);
    }
    return count;
}

void buckets_call_crew(world *w, const building *b)
{
    const fire_def *def = fire_def_of(w);
    int32_t wanted = def->goal ? def->crew - crew_at_work(w, b) : 0;
    if (wanted <= 0 || !has_water(w, b)) {
        return;
    }
    muster m = {w, .burning = b};
    muster_within(&m, def->alarm_radius);
    for (int32_t i = 0, count = rank_on_foot(&m, wanted); i < count; i++) {
        order_add(w, creature_get(w, m.free_hands.items[i].id),
                  (order){def->goal, def->priority, tick_after(w, (int64_t)def->flare_hours + 2),
                          .interrupts = true, .target = b->id});
    }
    heap_free(&w->heap, m.free_hands.items);
}

void buckets_dismiss_crew(world *w, const building *b)
{
    FOR_EACH_LINKED(w, &claimants_relation, b->id, id) {
        creature *c = creature_get(w, id);
        if (mind_of(w, c)->goal == fire_def_of(w)->goal) {
            mind_interrupt(w, c);
        }
    }
}

static bool plan_water(const seeker *s, const action *a, plan *out)
{
    (void)a;
    const claim *held = claim_in(s->w, s->c, SLOT_TARGET);
    const building *b = held ? building_get(s->w, held->target) : NULL;
    if (!b || !fire_strength(s->w, b)) {
        return REFUSE(s->why, WHY_NO_FIRE);
    }
    water found = water_for(s, b);
    if (found.found) {
        plan_claim(out, (claim){.type = CLAIM_POINT, .slot = SLOT_POINT, .at = found.at});
    }
    return found.found;
}

static const action_kind find_water_action = {
    .name = "find_water", .instant = true, .shape = &empty_shape, .plan = plan_water};

static outcome douse(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const claim *held = action_claim_in_reach(w, c, SLOT_TARGET, CLAIM_TARGET);
    building *b = held ? building_get(w, held->target) : NULL;
    int32_t buckets = *(const int32_t *)a->parameters;
    if (!b || !fire_strength(w, b)) {
        return ACTION_FAIL;
    }
    action_face(c, place_middle(w, b->id));
    action_note_progress(w, c);
    if (fire_strength(w, b) <= buckets) {
        claim_release(w, c, SLOT_TARGET); // so that it is not dismissed within its own action
    }
    fire_douse(w, b, buckets);
    return ACTION_PASS;
}

static const action_kind douse_action = {
    .name = "douse",
    .instant = true,
    .shape = SHAPE(int32_t,
                   {.name = "buckets", .type = KEY_NUMBER, .min = 1, .max = 1000, .fallback = 1}),
    .start = douse,
};

static void explain_fire(seeker *s, entity_id id, text *out)
{
    const building *b = building_get(s->w, id);
    if (!b || !fire_strength(s->w, b)) {
        return;
    }
    reasons why = reasons_begin(out->heap);
    water found =
        water_for(&(seeker){s->w, .faction = b->faction, .paths = s->paths, .why = &why}, b);
    if (found.found) {
        SAY(&why, WHY_CARRYING_WATER, crew_at_work(s->w, b), found.at);
    }
    reasons_write(s->w->rules, &why, "fire_fighting", out);
}

const mechanism bucket_mechanism = {.actions = LIST(action_kind, &find_water_action, &douse_action),
                                    .explain = explain_fire};
