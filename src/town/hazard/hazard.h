// Misfortune that picks its victims by lot, so that nobody needs a timer to wait for it.
#ifndef THORP_TOWN_HAZARD_H
#define THORP_TOWN_HAZARD_H

#include "world/conditions.h"

// Odds are written in percent and kept in millionths.
enum {
    ODDS_CERTAIN = 1000000
};

#define KEY_ODDS(record, member, ...)                                                              \
    KEY(record, member, KEY_NUMBER, .max = 100, .scale = ODDS_CERTAIN / 100, __VA_ARGS__)

// Whether odds, scaled by `percent`, come up.
bool odds_come_up(dice *d, int32_t odds, int64_t percent);

// For a listener of topic_hour: calls `befall` for each entity of `kind` whose lot falls in this
// hour, given the odds for one in a year.
void hazard_strike(world *w, entity_kind kind, int32_t yearly_odds, dice *d,
                   void (*befall)(world *w, entity_id id, dice *d, int32_t name), int32_t name);

#endif
