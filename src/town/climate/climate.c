// Everything here is a function of the seed, the clock and conditions: it has no state of its own.
#include "town/climate/climate.h"

#include "world/clock.h"
#include "world/conditions.h"
#include "world/marks.h"

typedef struct shift {
    condition_list when; // asked of the town
    int32_t by;
} shift;

typedef struct cycle_def {
    int32_t attribute;
    LIST_OF(int32_t) by_month; // at the middle of each month
    bool stepped;              // each value holds until the next
    int32_t daily_swing;       // above the mean at `peak_hour`, and below it twelve hours later
    int32_t peak_hour;
    int32_t yearly_swing; // the most by which a half year differs from the usual
    LIST_OF(shift) shifts;
} cycle_def;

typedef struct weather_def {
    int32_t status;
    int32_t percent, hours; // the odds for each spell, and its length
    condition_list when;
} weather_def;

static void read_months(reader *r, const json *value, void *out)
{
    json months = json_as_list(value);
    int32_t *items = arena_alloc(r->arena, (size_t)months.count, sizeof *items);
    for (int32_t i = 0; items && i < months.count; i++) {
        key_read(r, &(key){.name = value->key, .type = KEY_NUMBER, .min = -10000, .max = 10000},
                 &months.items[i], &items[i]);
    }
    *(name_list *)out = (name_list){items, items ? months.count : 0};
}

static const shape shift_shape = {
    .size = sizeof(shift),
    .keys = (const key[]){KEY_CONDITIONS(shift, when),
                          KEY(shift, by, KEY_NUMBER, .min = -10000, .max = 10000, .required = true),
                          {0}},
};

static const shape cycle_shape = {
    .size = sizeof(cycle_def),
    .keys = (const key[]){KEY(cycle_def, attribute, KEY_NAME, .section = &attribute_section),
                          KEY(cycle_def, by_month, KEY_CUSTOM, .read = read_months),
                          KEY(cycle_def, stepped, KEY_BOOL),
                          KEY(cycle_def, daily_swing, KEY_NUMBER, .max = 10000),
                          KEY(cycle_def, peak_hour, KEY_NUMBER, .max = HOURS_PER_DAY - 1,
                              .fallback = 15),
                          KEY(cycle_def, yearly_swing, KEY_NUMBER, .max = 10000),
                          KEY(cycle_def, shifts, KEY_LIST, .shape = &shift_shape),
                          {0}},
};

static const section climate_section = {
    .name = "climate", .noun = "climate", .single = true, .shape = &cycle_shape};
static const section cycle_section = {.name = "cycles", .noun = "cycle", .shape = &cycle_shape};

static const section weather_section = {
    .name = "weather",
    .noun = "weather",
    .shape = SHAPE(weather_def,
                   KEY(weather_def, status, KEY_NAME, .section = &status_section, .required = true),
                   KEY(weather_def, percent, KEY_NUMBER, .max = 100, .fallback = 100),
                   KEY(weather_def, hours, KEY_HOURS, .min = 1, .max = 10000, .fallback = 6000),
                   KEY_CONDITIONS(weather_def, when)),
};

// The listed values are stretched over the year, however many months it has.
static int32_t seasonal_value(const world *w, const cycle_def *cycle)
{
    int64_t year = ticks_per_year(w);
    if (cycle->stepped) {
        return cycle->by_month.items[clock_time(w) % year * cycle->by_month.count / year];
    }
    int64_t place = (clock_time(w) % year + year) * cycle->by_month.count - year / 2;
    int64_t from = cycle->by_month.items[place / year % cycle->by_month.count];
    int64_t to = cycle->by_month.items[(place / year + 1) % cycle->by_month.count];
    return (int32_t)(from + (to - from) * (place % year) / year);
}

// The first year is a usual one, so that a short scenario's weather does not hang on its seed.
static int64_t swing_of_half_year(const world *w, const cycle_def *cycle, int64_t number)
{
    dice d = {.key = hash_mix(
                  hash_word(w->seed, rules_name(w->rules, &attribute_section, cycle->attribute)),
                  (uint64_t)number)};
    return number <= 2 ? 0 : dice_between(&d, -cycle->yearly_swing, cycle->yearly_swing);
}

static int32_t yearly_drift(const world *w, const cycle_def *cycle)
{
    int64_t half = ticks_per_year(w) / 2;
    int64_t from = swing_of_half_year(w, cycle, clock_time(w) / half);
    int64_t to = swing_of_half_year(w, cycle, clock_time(w) / half + 1);
    return (int32_t)(from + (to - from) * (clock_time(w) % half) / half);
}

static int64_t shifted_by(const world *w, const cycle_def *cycle)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < cycle->shifts.count; i++) {
        const shift *one = &cycle->shifts.items[i];
        sum += conditions_hold(w, entity_get(w, TOWN_ID), one->when, NULL) ? one->by : 0;
    }
    return sum;
}

static void follow_cycle(world *w, const cycle_def *cycle)
{
    if (cycle->by_month.count == 0 || !cycle->attribute) {
        return;
    }
    int32_t from_peak = abs_i32((clock_date(w).hour - cycle->peak_hour + 36) % HOURS_PER_DAY - 12);
    attribute_set(w, TOWN_ID, cycle->attribute,
                  seasonal_value(w, cycle) + yearly_drift(w, cycle) + shifted_by(w, cycle) +
                      cycle->daily_swing * (6 - from_peak) / 6);
}

// Spells of one length share their draw, so rain turns to snow when the air cools.
static bool weather_holds(const world *w, int32_t status)
{
    for (int32_t i = rules_count(w->rules, &weather_section); i > 0; i--) {
        const weather_def *def = rules_def(w->rules, &weather_section, i);
        dice d = {
            .key = hash_mix(hash_word(w->seed, "weather"), (uint64_t)(clock_time(w) / def->hours))};
        if (def->status == status && dice_below(&d, 100) < def->percent &&
            conditions_hold(w, entity_get(w, TOWN_ID), def->when, NULL)) {
            return true;
        }
    }
    return false;
}

static void follow_seasons(world *w, const notice *n)
{
    (void)n;
    follow_cycle(w, rules_def(w->rules, &climate_section, 1));
    for (int32_t i = 1; i <= rules_count(w->rules, &cycle_section); i++) {
        follow_cycle(w, rules_def(w->rules, &cycle_section, i));
    }
    for (int32_t i = 1; i <= rules_count(w->rules, &weather_section); i++) {
        const weather_def *def = rules_def(w->rules, &weather_section, i);
        status_set(w, TOWN_ID, def->status, weather_holds(w, def->status) ? STATUS_FOREVER : 0);
    }
}

static void begin_climate(world *w)
{
    follow_seasons(w, NULL);
}

const mechanism climate_mechanism = {
    .sections = LIST(section, &climate_section, &cycle_section, &weather_section),
    .listeners = LISTENERS({&topic_hour, follow_seasons}),
    .begin = begin_climate,
};
