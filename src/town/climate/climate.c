#include "town/climate/climate.h"

#include "world/clock.h"
#include "world/marks.h"

typedef struct climate_def {
    int32_t attribute;
    LIST_OF(int32_t) by_month; // at the middle of each month
    int32_t daily_swing;       // above the mean in the afternoon, and below it before dawn
} climate_def;

enum {
    WARMEST_HOUR = 15
};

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

static const section climate_section = {
    .name = "climate",
    .noun = "climate",
    .single = true,
    .shape =
        SHAPE(climate_def, KEY(climate_def, attribute, KEY_NAME, .section = &attribute_section),
              KEY(climate_def, by_month, KEY_CUSTOM, .read = read_months),
              KEY(climate_def, daily_swing, KEY_NUMBER, .max = 10000)),
};

// The listed values are stretched over the year, however many months it has.
static int32_t seasonal_value(const world *w, const climate_def *climate)
{
    int64_t year = ticks_per_year(w);
    int64_t place = (clock_time(w) % year + year) * climate->by_month.count - year / 2;
    int64_t from = climate->by_month.items[place / year % climate->by_month.count];
    int64_t to = climate->by_month.items[(place / year + 1) % climate->by_month.count];
    return (int32_t)(from + (to - from) * (place % year) / year);
}

static void follow_seasons(world *w, const notice *n)
{
    (void)n;
    const climate_def *climate = rules_def(w->rules, &climate_section, 1);
    if (climate->by_month.count == 0) {
        return;
    }
    int32_t from_warmest = abs_i32((clock_date(w).hour - WARMEST_HOUR + 36) % HOURS_PER_DAY - 12);
    attribute_set(w, TOWN_ID, climate->attribute,
                  seasonal_value(w, climate) + climate->daily_swing * (6 - from_warmest) / 6);
}

static void begin_climate(world *w)
{
    follow_seasons(w, NULL);
}

const mechanism climate_mechanism = {
    .sections = LIST(section, &climate_section),
    .listeners = LISTENERS({&topic_hour, follow_seasons}),
    .begin = begin_climate,
};
