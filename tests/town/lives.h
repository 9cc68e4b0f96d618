// What the tests of citizens' lives share.
#ifndef THORP_TESTS_TOWN_LIVES_H
#define THORP_TESTS_TOWN_LIVES_H

#include "support/town.h"

// Content without hunger or cold, so that years can pass without an economy.
#define EASY_NEEDS "'needs':[{'name':'FOOD'},{'name':'WARMTH'}]"
#define EASY_LIVING "{" EASY_NEEDS "}"

#define FULL_BARN "{'id':'barn','type':'barn','at':[4,30],'stock':{'berries':2000}}"

// Steps without tracing, for runs of years.
static inline void pass_quietly(town *t, int64_t ticks)
{
    thorp_world_trace(t->world, false);
    town_step_audited(t, ticks, YEAR);
    thorp_world_trace(t->world, true);
}

#endif
