// A fire flares at intervals: it grows, throws a spark and calls for help, until it is put out or
// the building falls.
#include "town/fire/fire.h"

#include "base/json_writer.h"
#include "mind/goal.h"
#include "town/hazard/hazard.h"
#include "world/board.h"
#include "world/stock.h"

enum {
    FIERCEST = 10000
};

const section fire_section = {
    .name = "fire",
    .noun = "fire",
    .single = true,
    .shape = SHAPE(
        fire_def, KEY_AS("switch", fire_def, switch_name, KEY_NAME, .section = &switch_section),
        KEY(fire_def, status, KEY_NAME, .section = &status_section),
        KEY_ODDS(fire_def, yearly_percent, .fallback = 0),
        KEY_ODDS(fire_def, spread_percent, .fallback = 0), KEY_MODIFIERS(fire_def, modifiers),
        KEY(fire_def, reach, KEY_NUMBER, .min = 1, .max = 32, .fallback = 3),
        KEY(fire_def, flare_hours, KEY_HOURS, .max = 1000, .fallback = 250),
        KEY(fire_def, burn_hours, KEY_HOURS, .max = 1000, .fallback = 6000),
        KEY(fire_def, buckets, KEY_NUMBER, .min = 1, .max = FIERCEST, .fallback = 10),
        KEY(fire_def, growth, KEY_NUMBER, .max = FIERCEST, .fallback = 1),
        KEY(fire_def, loss_percent, KEY_NUMBER, .max = 100, .fallback = 50),
        KEY(fire_def, goal, KEY_NAME, .section = &goal_section),
        KEY(fire_def, priority, KEY_WORD, .words = priority_words,
            .fallback = PRIORITY_NEED_NORMAL),
        KEY(fire_def, crew, KEY_NUMBER, .max = 1000, .fallback = 12),
        KEY(fire_def, alarm_radius, KEY_NUMBER, .min = 1, .max = 128, .fallback = 40),
        KEY_CONDITIONS(fire_def, fighters),
        KEY(fire_def, shores, KEY_NAMES, .section = &terrain_section),
        KEY(fire_def, water_radius, KEY_NUMBER, .min = 1, .max = 128, .fallback = 48)),
};

const section tinder_section = {
    .extends = &building_section,
    .shape =
        SHAPE(tinder_def, KEY(tinder_def, flammability, KEY_NUMBER, .max = 100, .fallback = -1),
              KEY(tinder_def, gives_water, KEY_BOOL)),
};

typedef struct blaze {
    int32_t flares; // timer
    int32_t falls;  // the tick at which the building does
    int32_t strength;
} blaze;

typedef struct fire_totals {
    int64_t started, put_out, burnt_down;
} fire_totals;

static void flare(world *w, entity_id id);
static const timer flare_timer = {.wake = flare};

static const table blaze_table = {
    .name = "blaze",
    .on = ON(BUILDING),
    .size = sizeof(blaze),
    .fields = FIELDS(FIELD(blaze, flares, FIELD_TIMER, .timer = &flare_timer),
                     FIELD(blaze, falls, FIELD_TICK),
                     FIELD(blaze, strength, FIELD_NUMBER, .max = FIERCEST)),
};

static const table totals_table = {
    .name = "fires",
    .on = ON(TOWN),
    .size = sizeof(fire_totals),
    .fields = FIELDS(FIELD_TOTAL(fire_totals, started), FIELD_TOTAL(fire_totals, put_out),
                     FIELD_TOTAL(fire_totals, burnt_down)),
};

static blaze *blaze_of(const world *w, const building *b)
{
    return part_of(w, &blaze_table, b->id);
}

static fire_totals *totals_of(const world *w)
{
    return part_of(w, &totals_table, TOWN_ID);
}

int32_t fire_strength(const world *w, const building *b)
{
    return b ? blaze_of(w, b)->strength : 0;
}

// Unless content says otherwise, what has walls and a door burns.
static int32_t flammability_of(const world *w, const building *b)
{
    const tinder_def *tinder = rules_def(w->rules, &tinder_section, b->type);
    const building_def *def = building_def_of(w, b->type);
    return tinder->flammability >= 0 ? tinder->flammability : def->door && !def->walkable ? 100 : 0;
}

static bool can_catch(const world *w, const building *b, reasons *why)
{
    reason_code obstacle = flammability_of(w, b) == 0 ? WHY_DOES_NOT_BURN
                           : b->state == THORP_SITE   ? WHY_NOT_BUILT_YET
                           : fire_strength(w, b)      ? WHY_BURNING_ALREADY
                                                      : WHY_NONE;
    return !obstacle || REFUSE(why, obstacle, building_name(w, b));
}

static void report(world *w, const building *b, const char *type, int64_t *total)
{
    ++*total;
    world_emit(
        w, (thorp_event){.type = type, .name = building_name(w, b), .subject = b->id, .at = b->at});
}

// The fire's own crew is called afterwards, and stays outside.
static void set_unsafe(world *w, building *b, bool unsafe)
{
    if (b->unsafe == unsafe) {
        return;
    }
    b->unsafe = unsafe;
    if (!unsafe) {
        world_announce(w, &topic_building_changed, (notice){.subject = b->id});
        return;
    }
    FOR_EACH_LINKED(w, &target_jobs_relation, b->id, id) {
        claims_cut(w, id);
    }
    building_turn_out(w, b);
}

static void ignite(world *w, building *b)
{
    const fire_def *def = fire_def_of(w);
    blaze_of(w, b)->falls = tick_after(w, def->burn_hours);
    blaze_of(w, b)->strength = def->buckets;
    timer_start(w, &flare_timer, b->id, 1);
    status_set(w, b->id, def->status, STATUS_FOREVER);
    set_unsafe(w, b, sense_of(w)->shuns_fire);
    report(w, b, "fire", &totals_of(w)->started);
}

static void try_to_ignite(world *w, entity_id id, dice *d, int32_t odds)
{
    building *b = building_get(w, id);
    if (can_catch(w, b, NULL) &&
        odds_come_up(d, odds,
                     flammability_of(w, b) *
                         modifiers_percent(w, &b->head, fire_def_of(w)->modifiers) / 100)) {
        ignite(w, b);
    }
}

void fire_douse(world *w, building *b, int32_t buckets)
{
    blaze *fire = blaze_of(w, b);
    fire->strength -= min_i32(buckets, fire->strength);
    if (fire->strength == 0 && fire->flares) {
        *fire = (blaze){0};
        status_set(w, b->id, fire_def_of(w)->status, 0);
        report(w, b, "fire_out", &totals_of(w)->put_out);
        buckets_dismiss_crew(w, b);
        set_unsafe(w, b, false);
    }
}

static void burn_down(world *w, const building *b)
{
    claims_cut(w, b->id);
    for (int32_t item = 0; (item = stock_next_item(w, b->id, item)) != 0;) {
        int64_t lost =
            (int64_t)stock_of(w, b->id, item)->count * fire_def_of(w)->loss_percent / 100;
        stock_consume(w, b->id, item, (int32_t)lost);
    }
    report(w, b, "burnt_down", &totals_of(w)->burnt_down);
    entity_remove(w, b->id);
}

// A fire that buckets have beaten below its first strength throws weaker sparks.
static void throw_spark(world *w, const building *b)
{
    const fire_def *def = fire_def_of(w);
    dice d = world_dice(w, b->id, "spark");
    rect round = rect_grown(building_area(b), dice_below(&d, def->reach));
    cell at = rect_ring_cell(round, dice_below(&d, rect_ring_length(round)));
    // Stairs draw it like a chimney, to fall beside them on the floor above.
    if (map_step_cost(&w->map, at, DIRECTION_UP)) {
        at = cell_toward(cell_toward(at, DIRECTION_UP), dice_below(&d, DIRECTION_COUNT));
    }
    const building *hit = building_at(w, at);
    if (hit && dice_below(&d, def->buckets) < fire_strength(w, b)) {
        try_to_ignite(w, hit->id, &d, def->spread_percent);
    }
}

static void flare(world *w, entity_id id)
{
    building *b = building_get(w, id);
    const fire_def *def = fire_def_of(w);
    blaze *fire = blaze_of(w, b);
    if (fire->strength == 0) {
        return;
    }
    if (fire->falls <= w->tick) {
        burn_down(w, b);
        return;
    }
    timer_start(w, &flare_timer, id, min_i32(def->flare_hours, fire->falls - w->tick));
    fire->strength = min_i32(fire->strength + def->growth, FIERCEST);
    set_unsafe(w, b, sense_of(w)->shuns_fire); // for a fire out of an older save
    throw_spark(w, b);
    buckets_call_crew(w, b);
}

static void start_by_chance(world *w, const notice *n)
{
    (void)n;
    const fire_def *def = fire_def_of(w);
    dice d = world_dice(w, TOWN_ID, "fire");
    if (switch_is_on(w, def->switch_name)) {
        hazard_strike(w, ENTITY_BUILDING, def->yearly_percent, &d, try_to_ignite, ODDS_CERTAIN);
    }
}

static bool check_ignite(const world *w, const void *args, reasons *why)
{
    if (rules_data(w->rules, &fire_section)->written == 0) {
        return REFUSE(why, WHY_CONTENT_LACKS_SECTION, "fire");
    }
    return check_building_target(w, args, why) &&
           can_catch(w, building_get(w, ((const target *)args)->id), why);
}

static entity_id run_ignite(world *w, const void *args)
{
    ignite(w, building_get(w, ((const target *)args)->id));
    return 0;
}

static const command_kind ignite_command = {
    .name = "ignite", .shape = &target_shape, .check = check_ignite, .run = run_ignite};

static void describe_fire(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (fire_strength(w, b)) {
        json_open_object(out, "fire");
        json_write_integer(out, "buckets", fire_strength(w, b));
        json_write_integer(out, "falls_at", blaze_of(w, b)->falls);
        json_close_object(out);
    }
}

static void summarise_fires(const world *w, text *out)
{
    json_open_object(out, "fires");
    json_write_integer(out, "started", totals_of(w)->started);
    json_write_integer(out, "put_out", totals_of(w)->put_out);
    json_write_integer(out, "burnt_down", totals_of(w)->burnt_down);
    json_close_object(out);
}

const mechanism fire_mechanism = {
    .sections = LIST(section, &fire_section, &tinder_section),
    .tables = LIST(table, &blaze_table, &totals_table),
    .commands = LIST(command_kind, &ignite_command),
    .listeners = LISTENERS({&topic_hour, start_by_chance}),
    .describe = describe_fire,
    .summarise = summarise_fires,
};
