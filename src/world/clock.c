#include "world/clock.h"

#include "base/json_writer.h"

const topic topic_hour = {"hour"};

static void adopt_hour_length(reader *r)
{
    const calendar_def *calendar = rules_def(r->rules, &calendar_section, 1);
    r->ticks_per_hour = calendar->ticks_per_hour;
}

const section calendar_section = {
    .name = "calendar",
    .noun = "calendar",
    .single = true,
    .loaded = adopt_hour_length,
    .shape = SHAPE(
        calendar_def,
        KEY(calendar_def, ticks_per_hour, KEY_NUMBER, .min = 10, .max = 36000, .fallback = 750),
        KEY(calendar_def, days_per_month, KEY_NUMBER, .min = 1, .max = 31, .fallback = 1),
        KEY(calendar_def, months_per_year, KEY_NUMBER, .min = 1, .max = 24, .fallback = 12)),
};

const section switch_section = {.name = "switches", .noun = "switch", .shape = &empty_shape};

typedef struct town_clock {
    int32_t start; // the time at tick 0
    int32_t next_hour;
} town_clock;

static const timer hour_timer;

static const table clock_table = {
    .name = "clock",
    .on = ON(TOWN),
    .size = sizeof(town_clock),
    .fields = FIELDS(FIELD(town_clock, start, FIELD_TICK),
                     FIELD(town_clock, next_hour, FIELD_TIMER, .timer = &hour_timer)),
};

typedef struct switch_row {
    bool on;
} switch_row;

static const table switch_table = {
    .name = "switches",
    .on = ON(TOWN),
    .keyed_by = &switch_section,
    .size = sizeof(switch_row),
    .fields = FIELDS(FIELD(switch_row, on, FIELD_BOOL)),
};

static const table tally_table = {
    .name = "tally",
    .on = ON(TOWN),
    .size = sizeof(tally),
    .fields = FIELDS(FIELD_TOTAL(tally, trips), FIELD_TOTAL(tally, long_trips),
                     FIELD_TOTAL(tally, cells_walked), FIELD_TOTAL(tally, goals),
                     FIELD_TOTAL(tally, items_made), FIELD_TOTAL(tally, map_edits),
                     FIELD_TOTAL(tally, births)),
};

static void await_hour(world *w)
{
    timer_start(w, &hour_timer, TOWN_ID, ticks_per_hour(w) - clock_time(w) % ticks_per_hour(w));
}

static void strike_hour(world *w, entity_id town)
{
    await_hour(w);
    world_announce(w, &topic_hour, (notice){.subject = town});
}

static const timer hour_timer = {.wake = strike_hour};

void clock_start_at(world *w, int32_t month, int32_t hour)
{
    town_clock *clock = part_of(w, &clock_table, TOWN_ID);
    clock->start = month * ticks_per_month(w) + hour * ticks_per_hour(w);
    await_hour(w);
}

int64_t clock_time(const world *w)
{
    const town_clock *clock = part_of(w, &clock_table, TOWN_ID);
    return (int64_t)clock->start + w->tick;
}

date clock_date(const world *w)
{
    int64_t time = clock_time(w);
    int32_t in_year = (int32_t)(time % ticks_per_year(w));
    return (date){(int32_t)(time / ticks_per_year(w)), in_year / ticks_per_month(w),
                  in_year / ticks_per_day(w), in_year / ticks_per_hour(w) % HOURS_PER_DAY};
}

int64_t clock_time_of(const world *w, entity_id id)
{
    dice d = {.key = id};
    // The extra day keeps the time positive in the first hour.
    return clock_time(w) + ticks_per_day(w) - dice_below(&d, ticks_per_hour(w));
}

bool switch_is_on(const world *w, int32_t name)
{
    const switch_row *switches = part_of(w, &switch_table, TOWN_ID);
    return name == 0 || switches[name].on;
}

void switch_set(world *w, int32_t name, bool on)
{
    switch_row *switches = part_of(w, &switch_table, TOWN_ID);
    switches[name].on = on;
}

tally *tally_of(const world *w)
{
    return part_of(w, &tally_table, TOWN_ID);
}

static void summarise_clock(const world *w, text *out)
{
    date today = clock_date(w);
    json_open_object(out, "date");
    json_write_integer(out, "year", today.year);
    json_write_integer(out, "month", today.month);
    json_write_integer(out, "day", today.day);
    json_write_integer(out, "hour", today.hour);
    json_close_object(out);

    const tally *totals = tally_of(w);
    json_write_integer(out, "births", totals->births);
    json_open_object(out, "activity");
    json_write_integer(out, "trips", totals->trips);
    json_write_integer(out, "long_trips", totals->long_trips);
    json_write_integer(out, "cells_walked", totals->cells_walked);
    json_write_integer(out, "goals", totals->goals);
    json_write_integer(out, "items_made", totals->items_made);
    json_write_integer(out, "map_edits", totals->map_edits);
    json_close_object(out);
}

const mechanism clock_mechanism = {
    .sections = LIST(section, &calendar_section, &switch_section),
    .tables = LIST(table, &clock_table, &switch_table, &tally_table),
    .summarise = summarise_clock,
};
