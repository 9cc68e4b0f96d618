// Fields and orchards. A job type is a crop; each bout sows, tends or reaps one plot.
#include "base/json_writer.h"
#include "town/farming/farming.h"
#include "town/production/production.h"
#include "world/clock.h"
#include "world/goods/annex.h"
#include "world/pile.h"

enum {
    MOST_PLOTS = BUILDING_LONGEST_SIDE * BUILDING_LONGEST_SIDE,
    MOST_TENDINGS = 100,
    HOURS_BETWEEN_LOOKS = 6,
    WORN_PERCENT = 25, // from which each harvest is followed by an event
};

typedef struct crop_def {
    int32_t plot_side;
    int32_t tendings;         // bouts per plot and harvest
    int32_t untended_percent; // of the outputs
    int32_t grows_hours;      // from the last sowing
    int32_t regrows_hours;    // from a harvest; without it, the crop is sown again
    int32_t tires_percent;    // of what the soil still gives, lost with each harvest
    condition_list sow_when, reap_when, withers_when, tires_when;
} crop_def;

static const section crop_section = {
    .extends = &job_section,
    .shape = SHAPE(
        crop_def,
        KEY(crop_def, plot_side, KEY_NUMBER, .min = 1, .max = BUILDING_LONGEST_SIDE, .fallback = 2),
        KEY(crop_def, tendings, KEY_NUMBER, .max = MOST_TENDINGS, .fallback = 2),
        KEY(crop_def, untended_percent, KEY_NUMBER, .max = 100, .fallback = 50),
        KEY(crop_def, grows_hours, KEY_HOURS, .max = 50000),
        KEY(crop_def, regrows_hours, KEY_HOURS, .max = 50000), KEY_CONDITIONS(crop_def, sow_when),
        KEY_CONDITIONS(crop_def, reap_when), KEY_CONDITIONS(crop_def, withers_when),
        KEY(crop_def, tires_percent, KEY_NUMBER, .max = 100), KEY_CONDITIONS(crop_def, tires_when)),
};

typedef struct crop {
    int32_t type;                 // the job that sowed it, which need not be today's choice
    int32_t sown, tended, reaped; // bouts
    int32_t began, ripens;
    int32_t looked_at;
} crop;

static void look_at_weather(world *w, entity_id id);
static const timer weather_timer = {.wake = look_at_weather};

static const table crop_table = {
    .name = "crop",
    .on = ON(BUILDING),
    .size = sizeof(crop),
    .fields = FIELDS(FIELD(crop, type, FIELD_NAME, .section = &job_section),
                     FIELD(crop, sown, FIELD_NUMBER, .max = MOST_PLOTS),
                     FIELD(crop, tended, FIELD_NUMBER, .max = (int64_t)MOST_PLOTS * MOST_TENDINGS),
                     FIELD(crop, reaped, FIELD_NUMBER, .max = MOST_PLOTS),
                     FIELD(crop, began, FIELD_TICK), FIELD(crop, ripens, FIELD_TICK),
                     FIELD(crop, looked_at, FIELD_TIMER, .timer = &weather_timer)),
};

typedef struct soil {
    int32_t worn; // percent of the yield
    int32_t last_crop, worked_at;
} soil;

static const table soil_table = {
    .name = "soil",
    .on = ON(ANNEX),
    .size = sizeof(soil),
    .fields = FIELDS(FIELD(soil, worn, FIELD_NUMBER, .max = 100),
                     FIELD(soil, last_crop, FIELD_NAME, .section = &job_section),
                     FIELD(soil, worked_at, FIELD_TICK)),
};

typedef enum chore {
    CHORE_NONE,
    CHORE_SOW,
    CHORE_TEND,
    CHORE_REAP,
} chore;

static crop *crop_of(const world *w, entity_id building_id)
{
    return part_of(w, &crop_table, building_id);
}

static const crop_def *crop_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &crop_section, type);
}

// The plots of a building, counted across and down.
static rect plots_of(const building *b, const crop_def *def)
{
    return (rect){0, 0, max_i32(b->width / def->plot_side, 1),
                  max_i32(b->height / def->plot_side, 1)};
}

static bool may_sow(const world *w, const job *j, int32_t ahead, reasons *why)
{
    const crop *c = crop_of(w, j->target);
    const crop_def *def = crop_def_of(w, j->type);
    const building *b = building_get(w, j->target);
    if ((c->sown > 0 && (c->type != j->type || w->tick >= c->ripens)) ||
        c->sown + ahead >= rect_area(plots_of(b, def))) {
        return REFUSE(why, WHY_LAST_PLOT_IN_HAND);
    }
    if (!production_is_wanted(w, j, production_outputs(w, j->type), why)) {
        return false;
    }
    SAY(why, WHY_NOT_TIME_TO_SOW);
    bool is_time = conditions_hold(w, &b->head, def->sow_when, why);
    SAY_END(why);
    return is_time;
}

// What is left for the next worker when `ahead` others are at work already.
static chore next_chore(const world *w, const job *j, int32_t ahead)
{
    const crop *c = crop_of(w, j->target);
    const crop_def *def = crop_def_of(w, c->type);
    if (may_sow(w, j, ahead, NULL)) {
        return CHORE_SOW;
    }
    if (w->tick >= c->ripens &&
        conditions_hold(w, entity_get(w, j->target), def->reap_when, NULL)) {
        return c->reaped + ahead < c->sown ? CHORE_REAP : CHORE_NONE;
    }
    return c->tended + ahead < c->sown * def->tendings ? CHORE_TEND : CHORE_NONE;
}

static bool farming_is_open(const world *w, const job *j, reasons *why)
{
    const crop *c = crop_of(w, j->target);
    if (next_chore(w, j, j->takers) != CHORE_NONE) {
        return true;
    }
    if (why && c->sown == 0) {
        may_sow(w, j, j->takers, why);
    } else if (why && w->tick < c->ripens) {
        SAY(why, WHY_CROP_RIPENING, c->ripens - w->tick);
    } else if (why && conditions_hold(w, entity_get(w, j->target),
                                      crop_def_of(w, c->type)->reap_when, why)) {
        SAY(why, WHY_LAST_PLOT_IN_HAND);
    }
    return false;
}

static bool plan_farming(const seeker *s, const job *j, plan *out)
{
    const crop *c = crop_of(s->w, j->target);
    const crop_def *def = crop_def_of(s->w, c->sown ? c->type : j->type);
    const building *b = building_get(s->w, j->target);
    const int32_t done[] = {0, c->sown, c->tended, c->reaped};
    rect plots = plots_of(b, def);
    cell plot =
        rect_cell(plots, (done[next_chore(s->w, j, j->takers)] + j->takers) % rect_area(plots));
    // A plot that cannot be reached is worked from the entrance.
    production_plan_cell(
        s, (cell){b->at.x + plot.x * def->plot_side, b->at.y + plot.y * def->plot_side}, out);
    return true;
}

// Another crop halves the wear, and so does each whole year without one.
static int32_t wear_at_sowing(const world *w, const soil *ground, int32_t type)
{
    int64_t halvings =
        (w->tick - ground->worked_at) / ticks_per_year(w) + (type != ground->last_crop);
    return ground->worn >> clamp_i32(halvings, 0, 8);
}

static int32_t soil_percent(const world *w, entity_id id)
{
    const soil *ground = annex_part(w, &soil_table, id);
    return 100 - (ground ? ground->worn : 0);
}

static void tire_soil(world *w, const building *b, int32_t type)
{
    const crop_def *def = crop_def_of(w, type);
    bool tires = def->tires_percent && conditions_hold(w, &b->head, def->tires_when, NULL);
    soil *ground = tires ? annex_edit(w, &soil_table, b->id) : NULL;
    if (!ground) {
        return;
    }
    *ground = (soil){100 - (100 - ground->worn) * (100 - def->tires_percent) / 100, type, w->tick};
    if (ground->worn >= WORN_PERCENT) {
        world_emit(w, (thorp_event){.type = "soil_worn",
                                    .name = rules_name(w->rules, &job_section, type),
                                    .subject = b->id,
                                    .at = b->at,
                                    .amount = 100 - ground->worn});
    }
}

static void start_growing(const world *w, crop *c, int32_t ticks)
{
    c->began = w->tick;
    c->ripens = tick_after(w, ticks);
}

// A perennial stays for as long as it is still the building's choice.
static void end_season(world *w, entity_id id)
{
    crop *c = crop_of(w, id);
    int32_t regrowth = crop_def_of(w, c->type)->regrows_hours;
    if (c->reaped > 0) {
        tire_soil(w, building_get(w, id), c->type);
    }
    if (regrowth && job_on(w, id, c->type, 0)) {
        c->tended = c->reaped = 0;
        start_growing(w, c, regrowth);
    } else {
        timer_stop(w, &weather_timer, id);
        *c = (crop){0};
    }
}

static void look_at_weather(world *w, entity_id id)
{
    const crop *c = crop_of(w, id);
    const crop_def *def = crop_def_of(w, c->type);
    const building *b = building_get(w, id);
    bool exposed = !def->regrows_hours || c->reaped > 0;
    if (c->sown > 0) {
        timer_start(w, &weather_timer, id, (int64_t)HOURS_BETWEEN_LOOKS * ticks_per_hour(w));
    }
    if (c->sown > 0 && exposed && def->withers_when.count > 0 &&
        conditions_hold(w, &b->head, def->withers_when, NULL)) {
        world_emit(w, (thorp_event){.type = "crop_lost",
                                    .name = rules_name(w->rules, &job_section, c->type),
                                    .subject = id,
                                    .at = b->at});
        end_season(w, id);
    }
}

static void sow(world *w, const job *j)
{
    crop *c = crop_of(w, j->target);
    soil *ground = c->sown == 0 ? annex_part(w, &soil_table, j->target) : NULL;
    if (ground) {
        *ground = (soil){wear_at_sowing(w, ground, j->type), j->type, w->tick};
    }
    c->type = j->type;
    c->sown++;
    start_growing(w, c, crop_def_of(w, j->type)->grows_hours);
    timer_start(w, &weather_timer, j->target, (int64_t)HOURS_BETWEEN_LOOKS * ticks_per_hour(w));
}

static int32_t care_percent(const crop *c, const crop_def *def)
{
    int32_t needed = c->sown * def->tendings;
    return c->tended >= needed
               ? 100
               : def->untended_percent + (100 - def->untended_percent) * c->tended / needed;
}

static void reap(world *w, const creature *worker, const job *j)
{
    crop *c = crop_of(w, j->target);
    int64_t percent = production_percent(w, worker, c->type);
    production_make(w, worker->id, pile_near(w, j->at, j->faction), production_outputs(w, c->type),
                    percent * care_percent(c, crop_def_of(w, c->type)) / 100 *
                        soil_percent(w, j->target) / 100);
    if (++c->reaped == c->sown) {
        end_season(w, j->target);
    }
}

static bool finish_farming(world *w, creature *worker, job *j)
{
    chore done = next_chore(w, j, 0);
    if (done == CHORE_SOW) {
        sow(w, j);
    } else if (done == CHORE_REAP) {
        reap(w, worker, j);
    }
    crop_of(w, j->target)->tended += done == CHORE_TEND;
    return done != CHORE_NONE;
}

static const job_kind farm_kind = {.name = "farm",
                                   .targets = ON(BUILDING),
                                   .open = farming_is_open,
                                   .plan = plan_farming,
                                   .finish = finish_farming};

static int32_t growth_of(const world *w, const crop *c)
{
    return w->tick >= c->ripens
               ? 1000
               : clamp_i32((int64_t)(w->tick - c->began) * 1000 / max_i32(c->ripens - c->began, 1),
                           0, 999);
}

static void describe_crop(const world *w, entity_id id, text *out)
{
    const crop *c = building_get(w, id) ? crop_of(w, id) : NULL;
    if (c && soil_percent(w, id) < 100) {
        json_write_integer(out, "soil_percent", soil_percent(w, id));
    }
    if (c && c->sown > 0) {
        json_open_object(out, "crop");
        json_write_string(out, "job", rules_name(w->rules, &job_section, c->type));
        json_write_integer(out, "sown", c->sown);
        json_write_integer(out, "reaped", c->reaped);
        json_write_integer(out, "yield_percent", care_percent(c, crop_def_of(w, c->type)));
        json_write_decimal(out, "growth", growth_of(w, c), 1000);
        json_close_object(out);
    }
}

static void present_crop(const world *w, thorp_entity *out)
{
    const building *b = building_get(w, out->id);
    const crop *c = b && b->state == THORP_BUILT ? crop_of(w, b->id) : NULL;
    if (!c || c->sown == 0) {
        return;
    }
    const crop_def *def = crop_def_of(w, c->type);
    amount_list outputs = production_outputs(w, c->type);
    out->load = outputs.count > 0 ? outputs.items[0].name : 0;
    out->progress = growth_of(w, c);
    out->job = c->type;
    out->sown = c->sown;
    out->reaped = c->reaped;
    // A regrowth is told from the first growth by its length.
    out->regrowing = def->regrows_hours > 0 && def->regrows_hours != def->grows_hours &&
                     (int64_t)c->ripens - c->began == def->regrows_hours;
}

const mechanism crop_mechanism = {
    .sections = LIST(section, &crop_section),
    .tables = LIST(table, &crop_table, &soil_table),
    .jobs = LIST(job_kind, &farm_kind),
    .describe = describe_crop,
    .present = present_crop,
};
