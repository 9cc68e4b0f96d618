// The chronicle: notable events, statistics over time, warnings and achievements. It only watches;
// nothing else in the town depends on it unless content asks through a condition.
#ifndef THORP_TOWN_CHRONICLE_H
#define THORP_TOWN_CHRONICLE_H

#include "kernel/world.h"

extern const mechanism event_log_mechanism, statistics_mechanism, notice_mechanism;

// Writes the whole chronicle as members of a JSON object.
void chronicle_write(const world *w, text *out);

void event_log_write(const world *w, text *out);
void statistics_write(const world *w, text *out);
// Writes the members "tick", "year" and "month".
void chronicle_write_date(const world *w, text *out, int32_t tick);
// All that the town has ever made or consumed of some goods.
int64_t ledger_total(const world *w, int32_t goods, bool consumed);

#endif
