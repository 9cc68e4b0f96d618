// The calendar, the scenario's switches, and the town's running totals.
#ifndef THORP_WORLD_CLOCK_H
#define THORP_WORLD_CLOCK_H

#include "kernel/world.h"

enum {
    HOURS_PER_DAY = 24,
    TICKS_PER_SECOND = 60,
};

typedef struct calendar_def {
    int32_t ticks_per_hour, days_per_month, months_per_year;
} calendar_def;

typedef struct date {
    int32_t year, month, day, hour; // each from 0; `day` counts within the year
} date;

// Totals over the townsfolk.
typedef struct tally {
    int64_t trips, long_trips, cells_walked, goals, items_made, map_edits, births;
} tally;

extern const section calendar_section, switch_section;
extern const mechanism clock_mechanism;
// On the hour, and once when a new world is ready. For the town's own work, never for a loop over
// its entities.
extern const topic topic_hour;

static inline const calendar_def *calendar_of(const world *w)
{
    return rules_def(w->rules, &calendar_section, 1);
}

static inline int32_t ticks_per_hour(const world *w)
{
    return w->rules->ticks_per_hour;
}

static inline int32_t ticks_per_day(const world *w)
{
    return ticks_per_hour(w) * HOURS_PER_DAY;
}

static inline int32_t ticks_per_month(const world *w)
{
    return ticks_per_day(w) * calendar_of(w)->days_per_month;
}

static inline int32_t ticks_per_year(const world *w)
{
    return ticks_per_month(w) * calendar_of(w)->months_per_year;
}

// The tick that lies `ticks` ahead, within the limit.
static inline int32_t tick_after(const world *w, int64_t ticks)
{
    return clamp_i32(w->tick + ticks, 0, TICK_LIMIT);
}

void clock_start_at(world *w, int32_t month, int32_t hour);
// Ticks since the first midnight of year 0.
int64_t clock_time(const world *w);
date clock_date(const world *w);
// The same for one creature, whose hours begin a little late, so that no alarm rings for all.
int64_t clock_time_of(const world *w, entity_id id);

// Switches turn parts of the content on per scenario. Switch 0, which is none, is always on.
bool switch_is_on(const world *w, int32_t name);
void switch_set(world *w, int32_t name, bool on);

tally *tally_of(const world *w);

#endif
