// Fire fighting. The fire calls its own crew, so nobody else looks out for it.
#include "town/fire/fire.h"

#include "base/json_writer.h"
#include "base/sort.h"
#include "mind/mind.h"
#include "world/items.h"

static bool is_working(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return building_works(building_get(s->w, id));
}

static bool is_shore(const seeker *s, cell at)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        if (name_list_has(fire_def_of(s->w)->shores,
                          map_terrain(&s->w->map, cell_toward(at, direction)))) {
            return seeker_region_at(s, at) == s->region;
        }
    }
    return false;
}

typedef struct water {
    cell at;
    int32_t distance;
    bool found;
} water;

static void offer_water(const seeker *s, cell at, water *best)
{
    int32_t distance = cell_distance(s->at, at);
    if (distance < best->distance) {
        *best = (water){at, distance, true};
    }
}

static void offer_wells(const seeker *s, int32_t type, water *best)
{
    search query = {&building_channel, type, fire_def_of(s->w)->water_radius, .accept = is_working};
    entity_id well = search_nearest(s, &query);
    if (well) {
        offer_water(s, seeker_beside(s, well).at, best);
    }
}

// The well or shore nearest to the fire that the seeker can walk to.
static water water_for(const seeker *s, const building *burning)
{
    seeker there = seeker_beside(s, burning->id);
    water best = {.distance = fire_def_of(s->w)->water_radius * STRAIGHT_STEP + 1};
    for (int32_t type = 1; type <= rules_count(s->w->rules, &building_section); type++) {
        if (((const tinder_def *)rules_def(s->w->rules, &tinder_section, type))->gives_water) {
            offer_wells(&there, type, &best);
        }
    }
    for (int32_t out = 0; there.region && (out + 1) * STRAIGHT_STEP < best.distance; out++) {
        rect inside = rect_grown(rect_of(there.at), out);
        for (int32_t i = 0; i < rect_ring_length(inside); i++) {
            if (is_shore(&there, rect_ring_cell(inside, i))) {
                offer_water(&there, rect_ring_cell(inside, i), &best);
            }
        }
    }
    if (!best.found) {
        text_format(s->why, "no well or shore within %d cells of the fire can be reached",
                    fire_def_of(s->w)->water_radius);
    }
    return best;
}

// The fire that it is fighting or has been called to, or 0.
static entity_id fire_attended_by(const world *w, const creature *c)
{
    const mind *m = mind_of(w, c);
    const claim *held = claim_in(w, c, SLOT_TARGET);
    int32_t goal = fire_def_of(w)->goal;
    if (m->goal == goal && held) {
        return held->target;
    }
    const order *call = order_first(w, c, goal, false);
    return call && fire_strength(w, building_get(w, call->target)) ? call->target : 0;
}

static bool can_be_called(const world *w, const creature *c, const building *b)
{
    const fire_def *def = fire_def_of(w);
    const mind *m = mind_of(w, c);
    if (!creature_is_townsfolk(w, c) || c->faction != b->faction || order_first(w, c, 0, false) ||
        m->goal == def->goal || m->priority > def->priority ||
        !conditions_hold(w, &c->head, def->fighters, NULL)) {
        return false;
    }
    seeker s = seeker_for(w, c, NULL);
    return place_connected(&s, b->id);
}

void buckets_call_crew(world *w, const building *b)
{
    const fire_def *def = fire_def_of(w);
    id_list near = {0};
    VECTOR(listing) free_hands = {0};
    int32_t wanted = def->goal ? def->crew : 0;
    creatures_within(w, rect_grown(building_area(b), def->alarm_radius), &near);
    for (int32_t i = 0; i < near.count && wanted > 0; i++) {
        const creature *c = creature_get(w, near.items[i]);
        listing hand = {c->id, .distance = cell_distance(entity_position(w, c->id), b->entrance)};
        if (fire_attended_by(w, c) == b->id) {
            wanted--;
        } else if (can_be_called(w, c, b)) {
            (void)VECTOR_PUSH(&w->heap, &free_hands, hand);
        }
    }
    sort_items(free_hands.items, free_hands.count, sizeof *free_hands.items, listing_is_nearer);
    for (int32_t i = 0; i < min_i32(free_hands.count, wanted); i++) {
        creature *c = creature_get(w, free_hands.items[i].id);
        seeker s = seeker_for(w, c, NULL);
        if (i == 0 && !water_for(&s, b).found) {
            break;
        }
        order_add(w, c,
                  (order){def->goal, def->priority, tick_after(w, (int64_t)def->flare_hours + 2),
                          .interrupts = true, .target = b->id});
    }
    heap_free(&w->heap, near.items);
    heap_free(&w->heap, free_hands.items);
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
        text_format(s->why, "it has been called to no fire");
        return false;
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
    int32_t crew = 0;
    FOR_EACH_LINKED(s->w, &claimants_relation, id, claimant) {
        crew += fire_attended_by(s->w, creature_get(s->w, claimant)) == id;
    }
    char reason[REASON_SIZE];
    text why = text_in(reason, sizeof reason);
    water found = water_for(&(seeker){s->w, .faction = b->faction, .why = &why}, b);
    if (found.found) {
        text_format(&why, "%d are carrying water from [%d, %d]", crew, found.at.x, found.at.y);
    }
    json_write_string(out, "fire_fighting", reason);
}

const mechanism bucket_mechanism = {.actions = LIST(action_kind, &find_water_action, &douse_action),
                                    .explain = explain_fire};
