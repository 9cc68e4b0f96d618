#include "town/construction/closing.h"

#include "mind/mind.h"
#include "town/construction/construction.h"
#include "town/construction/lifeline.h"
#include "world/board.h"
#include "world/layers.h"

enum {
    LOOKS_PER_WAIT = 100,
    MOST_WAITS = 4 * CLOSING_TRIES_PER_HOUR,
};

typedef struct obstruction {
    enclosure *land;
    id_list creatures; // on the site, or whom it would shut in; none if there is a `site`
    entity_id site;    // unfinished, and it would be cut off
} obstruction;

// Others than townsfolk may stay on the far side of a wall, if they have room there.
static bool would_shut_in(const enclosure *land, const creature *c, cell at)
{
    return creature_is_townsfolk(land->w, c)
               ? enclosure_cuts_off(land, at)
               : kind_def_of(land->w, c->kind)->speed > 0 && enclosure_confines(land, at);
}

static void note_creature(void *context, entity_id id)
{
    obstruction *o = context;
    const world *w = o->land->w;
    if (w->map.floors == 1 && !creature_is_within(w, creature_get(w, id), o->land->cut_off)) {
        return;
    }
    cell at = entity_position(w, id);
    if (rect_contains(o->land->area, at) || would_shut_in(o->land, creature_get(w, id), at)) {
        (void)VECTOR_PUSH(o->land->heap, &o->creatures, id);
    }
}

static void note_site(void *context, entity_id id)
{
    obstruction *o = context;
    const building *b = building_get(o->land->w, id);
    if (b->state == THORP_SITE && !construction_is_worked_out(o->land->w, b) &&
        enclosure_cuts_off(o->land, b->entrance) && (!o->site || id < o->site)) {
        o->site = id;
    }
}

// A wall that is worked out needs no worker. Work on a wall that stands is done from beside it.
static void note_order(void *context, entity_id id)
{
    obstruction *o = context;
    const world *w = o->land->w;
    structure upright = structure_at(w, job_get(w, id)->at, TIER_UPRIGHT_ORDER);
    cell places[PLACE_MOST_CELLS];
    int32_t count = upright.job == id && upright.worked ? 0 : place_cells(w, id, places);
    bool is_lost = count > 0;
    for (int32_t i = 0; i < count; i++) {
        is_lost &= enclosure_cuts_off(o->land, places[i]);
    }
    o->site = is_lost && (!o->site || id < o->site) ? id : o->site;
}

// The caller frees the list of creatures.
static obstruction find_obstruction(enclosure *land)
{
    const world *w = land->w;
    obstruction o = {.land = land};
    for (int32_t type = land->sides ? rules_count(w->rules, &building_section) : 0; type > 0;
         type--) {
        enclosure_visit(land, &building_channel, type, 0, note_site, &o);
    }
    if (land->sides) {
        enclosure_visit(land, &layer_order_channel, 0, 1, note_order, &o);
    }
    for (int32_t kind = o.site ? 0 : rules_count(w->rules, &kind_section); kind > 0; kind--) {
        enclosure_visit(land, &creature_channel, kind, WALK_LEG, note_creature, &o);
    }
    ids_sort(&o.creatures);
    return o;
}

// Someone who is only passing is left to pass.
static void ask_to_make_way(world *w, const enclosure *land, creature *c)
{
    int32_t goal = construction_make_way_goal(w);
    cell at = entity_position(w, c->id);
    cell refuge;
    bool passing = walk_is_under_way(w, c) && rect_contains(land->area, at);
    if (goal && !passing && (mind_of(w, c)->goal != goal || !walk_is_under_way(w, c)) &&
        enclosure_refuge(land, at, &refuge)) {
        order_renew(w, c,
                    (order){goal, PRIORITY_HIGHEST,
                            tick_after(w, ticks_per_hour(w) / CLOSING_TRIES_PER_HOUR + 2),
                            .interrupts = true, .has_point = true, .point = refuge});
    }
}

// Other sites take long to build, and a large pocket long to survey, so the wait for those grows
// with the work of looking.
int64_t closing_clear_the_way(world *w, rect area, entity_id cause)
{
    enclosure land = enclosure_survey(w, &w->heap, area);
    if (lifeline_holds_open(w, &land, cause)) {
        enclosure_free(&land);
        return ticks_per_hour(w);
    }
    obstruction o = find_obstruction(&land);
    int32_t waits = o.site ? 1 + land.looks / LOOKS_PER_WAIT : o.creatures.count > 0;
    w->counts.looks += land.looks;
    for (int32_t i = 0; i < o.creatures.count; i++) {
        ask_to_make_way(w, &land, creature_get(w, o.creatures.items[i]));
    }
    heap_free(&w->heap, o.creatures.items);
    enclosure_free(&land);
    return (int64_t)min_i32(waits, MOST_WAITS) *
           max_i32(ticks_per_hour(w) / CLOSING_TRIES_PER_HOUR, 1);
}

void closing_step_aside(world *w, creature *c, rect area)
{
    enclosure land = enclosure_survey(w, &w->heap, area);
    cell refuge;
    if (rect_contains(area, c->at) &&
        enclosure_refuge(&land, cell_toward(c->at, c->facing + DIRECTION_COUNT / 2), &refuge)) {
        walk_teleport(w, c, refuge);
    }
    enclosure_free(&land);
}

void closing_say_why_open(const world *w, rect area, entity_id cause, heap *h, reasons *why)
{
    if (lifeline_say(w, cause, why)) {
        return;
    }
    enclosure land = enclosure_survey(w, h, area);
    obstruction o = find_obstruction(&land);
    if (o.site) {
        SAY(why, WHY_WOULD_CUT_OFF, (int64_t)o.site);
    } else if (o.creatures.count > 0) {
        SAY(why, WHY_WOULD_SHUT_IN, (int64_t)o.creatures.items[0]);
    } else {
        SAY(why, WHY_ABOUT_TO_BE_FINISHED);
    }
    heap_free(h, o.creatures.items);
    enclosure_free(&land);
}
