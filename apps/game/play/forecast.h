// What will become of a town if nobody gives another order: a copy runs ahead on its own thread.
#ifndef GAME_FORECAST_H
#define GAME_FORECAST_H

#include <thorp/world.h>

enum {
    FORECAST_YEARS = 10,
    FORECAST_MOST_OMENS = 8,
    FORECAST_MOST_ITEMS = 256,
    FORECAST_NAME_SIZE = 64,
    FORECAST_WHY_SIZE = 8192,
};

// Goods that run out, or the first death from a want. Each is told once.
typedef struct omen {
    bool is_death;
    char name[FORECAST_NAME_SIZE]; // in "items" or "causes"
    int64_t tick;
    int32_t year, month;
    int64_t made, used;          // of the goods, from the forecast's start until then
    char why[FORECAST_WHY_SIZE]; // the death as thorp_world_explain tells it, or ""
} omen;

typedef struct forecast_year {
    int32_t population, adults, house_seekers;
    int32_t births, deaths; // since the forecast's start
} forecast_year;

typedef struct outlook {
    int64_t from_tick;
    int32_t from_year;
    int years; // that it has covered; `after[0]` is its start
    forecast_year after[FORECAST_YEARS + 1];
    omen omens[FORECAST_MOST_OMENS]; // in the order of time
    int omen_count;
    int64_t made[FORECAST_MOST_ITEMS], used[FORECAST_MOST_ITEMS]; // in its first year, by number
    bool is_over; // at its last year, with nobody left, or with `trouble`
    thorp_error trouble;
} outlook;

// A quarter of the workers will be gone.
static inline bool outlook_dwindles(const outlook *o)
{
    return o->years > 0 && 4 * (int64_t)o->after[o->years].adults < 3 * (int64_t)o->after[0].adults;
}

typedef struct forecast forecast;

// The caller waits only for a save in memory. NULL if that or the thread cannot be had.
forecast *forecast_begin(const thorp_world *world, thorp_error *error);
// What it has found so far.
void forecast_read(forecast *f, outlook *out);
// Asks it to stop, and says whether it has; forecast_destroy then does not wait.
bool forecast_stop(forecast *f);
void forecast_destroy(forecast *f);

#endif
