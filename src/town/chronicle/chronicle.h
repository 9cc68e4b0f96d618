// The chronicle, which is the town's story: notable events, statistics over time, warnings,
// incidents and achievements. It changes the town only by statuses, and by what it unlocks.
#ifndef THORP_TOWN_CHRONICLE_H
#define THORP_TOWN_CHRONICLE_H

#include "kernel/world.h"

extern const mechanism event_log_mechanism, statistics_mechanism, warning_mechanism,
    incident_mechanism, achievement_mechanism;
// An achievement has unlocked jobs.
extern const topic topic_unlocked;

// Of a building type or a job type: false while achievements would unlock it, and none is earned.
bool is_unlocked(const world *w, const section *s, int32_t thing, reasons *why);

// Writes the whole chronicle as members of a JSON object.
void chronicle_write(const world *w, text *out);

void event_log_write(const world *w, text *out);
void statistics_write(const world *w, text *out);
void achievements_write(const world *w, text *out);
void incidents_write(const world *w, text *out);
// Writes the members "tick", "year" and "month".
void chronicle_write_date(const world *w, text *out, int32_t tick);
// Of townsfolk.
int64_t deaths_total(const world *w);
// All that the town has ever made or consumed of some goods.
int64_t ledger_total(const world *w, int32_t goods, bool consumed);

#endif
