// Creatures on fire. One is alight while it has its body's burning status, however it came by it.
#include "town/combat/combat.h"

#include "world/building.h"

#include <string.h>

enum {
    LICKS_PER_HOUR = 16
};

typedef struct flames {
    int32_t licks;
} flames;

static const timer lick_timer;

static const table flame_table = {
    .name = "flames",
    .on = ON(SHEET),
    .size = sizeof(flames),
    .fields = FIELDS(FIELD(flames, licks, FIELD_TIMER, .timer = &lick_timer)),
};

static const burning_def *burning_of(const world *w, const creature *c)
{
    const body_def *body = c ? body_def_of(w->rules, c->kind) : NULL;
    return body ? body->burning : NULL;
}

static bool is_alight(const world *w, const creature *c)
{
    const burning_def *def = burning_of(w, c);
    return def && status_holds(w, c->id, def->status);
}

static bool gives_water(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return building_is_in_use(s->w, building_get(s->w, id));
}

static void seek_relief(world *w, creature *c, const burning_def *def)
{
    int32_t running = mind_of(w, c)->goal;
    seeker s;
    if ((running && (running == def->goal || running == def->water_goal)) ||
        creature_is_downed(w, c) || !planner_seeker(w, c, &s)) {
        return;
    }
    s.is_judged = false;
    pick water = {0};
    for (int32_t i = 0; def->water_goal && i < def->waters.count; i++) {
        search_improve(
            &s,
            &(search){&building_channel, def->waters.items[i], def->radius, .accept = gives_water},
            &water);
    }
    int32_t goal = water.id ? def->water_goal : def->goal;
    if (goal) {
        order_renew(w, c,
                    (order){goal, PRIORITY_HIGHEST,
                            tick_after(w, ticks_per_hour(w) / LICKS_PER_HOUR + 2),
                            .interrupts = true, .target = water.id});
    }
}

static void lick(world *w, entity_id id)
{
    creature *c = sheet_creature(w, id);
    if (is_alight(w, c)) {
        const burning_def *def = burning_of(w, c);
        timer_start(w, &lick_timer, id, ticks_per_hour(w) / LICKS_PER_HOUR);
        seek_relief(w, c, def);
        wound_inflict(w, c, def->wound, 0, def->damage / LICKS_PER_HOUR);
    }
}

static const timer lick_timer = {.wake = lick};

static void hear_marks_changed(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    const flames *fire = is_alight(w, c) ? sheet_edit(w, &flame_table, c) : NULL;
    if (fire && !fire->licks) {
        timer_start(w, &lick_timer, sheet_of(w, c->id)->id, 1);
        body_emit(w, c, "caught_fire", 0);
    }
}

// A building that bursts into flames may set alight those who are in it or at its walls.
static void hear_event(world *w, const notice *n)
{
    (void)n;
    const thorp_event *event = &w->events.items[w->events.count - 1];
    const building *b = building_get(w, event->subject);
    if (!b || strcmp(event->type, "fire") != 0) {
        return;
    }
    id_list near = {0};
    creatures_within(w, rect_grown(building_area(b), 1), &near);
    for (int32_t i = 0; i < near.count; i++) {
        const burning_def *def = burning_of(w, creature_get(w, near.items[i]));
        dice d = world_dice(w, near.items[i], "catch fire");
        if (def && dice_below(&d, 100) < def->catch_percent) {
            status_set(w, near.items[i], def->status, def->hours);
        }
    }
    heap_free(&w->heap, near.items);
}

typedef struct smother_def {
    int32_t slot, hours, percent;
} smother_def;

static bool can_smother(const world *w, const creature *c, const smother_def *def)
{
    const claim *water = claim_in(w, c, def->slot);
    return is_alight(w, c) && (!def->slot || (water && place_in_reach(w, c, water->target)));
}

static outcome start_smothering(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const smother_def *def = a->parameters;
    return can_smother(w, c, def) ? action_wait(w, c, def->hours) : ACTION_FAIL;
}

static outcome smother(world *w, creature *c, const action *a)
{
    const smother_def *def = a->parameters;
    dice d = world_dice(w, c->id, "smother");
    if (!can_smother(w, c, def) || dice_below(&d, 100) >= def->percent) {
        return ACTION_FAIL;
    }
    status_set(w, c->id, burning_of(w, c)->status, 0);
    action_note_progress(w, c);
    return ACTION_PASS;
}

static const action_kind smother_action = {
    .name = "smother",
    .shape = SHAPE(smother_def, KEY_SLOT(smother_def, slot),
                   KEY(smother_def, hours, KEY_HOURS, .max = 1000, .fallback = 100),
                   KEY(smother_def, percent, KEY_NUMBER, .max = 100, .fallback = 100)),
    .start = start_smothering,
    .wake = smother,
};

const mechanism burning_mechanism = {
    .tables = LIST(table, &flame_table),
    .actions = LIST(action_kind, &smother_action),
    .listeners =
        LISTENERS({&topic_marks_changed, hear_marks_changed}, {&topic_emitted, hear_event}),
};
