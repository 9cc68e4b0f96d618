// Needs. Each is a value, a rate and a tick: it is read by arithmetic, and the next threshold
// that anything cares about is a wake-up.
#ifndef THORP_WORLD_NEEDS_H
#define THORP_WORLD_NEEDS_H

#include "world/creature.h"

enum {
    NEED_POINT = 1000000,
    NEED_FULL = 100 * NEED_POINT,
    NEED_MOST = 64,
    NEED_MOST_WATCHED = 32,
};

typedef struct need_rate {
    condition_list when;
    int32_t per_hour; // stored per tick
} need_rate;

typedef struct need_def {
    int32_t per_hour;         // stored per tick
    LIST_OF(need_rate) rates; // each is added while its conditions hold
    int32_t kills_by;         // a cause of death, or 0
    int32_t grace_hours;      // ticks that a creature survives at 0
    // A creature wakes when the value passes from above one of these to at most it, or back.
    int32_t watched[NEED_MOST_WATCHED];
    int32_t watched_count;
} need_def;

typedef struct need_question {
    int32_t need, how, value;
} need_question;

// `value` is -1 for what lacks the need.
static inline bool need_answers(const need_question *q, int32_t value)
{
    return value >= 0 && compare(value, q->how, q->value);
}

extern const section need_section;
extern const mechanism need_mechanism, need_report_mechanism;
extern const condition_kind need_condition; // its parameters are a need_question
// `subject`: its rates are up to date, and it may have crossed a threshold. Heard at least hourly
// while it is awake. Listeners must not change its needs or marks.
extern const topic topic_needs_reviewed;
// `subject` used up `amount` of the item `name` on its needs.
extern const topic topic_consumed;

// Reads {"FOOD": 2.5}: points to add.
#define KEY_NEED_CHANGES(record, member)                                                           \
    KEY(record, member, KEY_AMOUNTS, .section = &need_section, .min = -100, .max = 100,            \
        .scale = NEED_POINT)

bool creature_has_need(const world *w, const creature *c, int32_t need);
// From 0 to NEED_FULL.
int32_t need_value(const world *w, const creature *c, int32_t need);
// The same for any live entity; -1 unless it is a creature with that need.
int32_t need_value_of(const world *w, entity_id id, int32_t need);
// The same for every need of the content.
void need_values(const world *w, const creature *c, int32_t out[NEED_MOST + 1]);
// The tick since which it has been at 0, or -1.
int32_t need_empty_since(const world *w, const creature *c, int32_t need);
// What it would lose of the need in a tick out of doors, now or `at_worst`. 0 if it cannot kill.
int32_t need_deadly_drain(const world *w, const creature *c, int32_t need, bool at_worst);
// Whether it meets a need that can kill.
bool item_saves_life(const world *w, int32_t item);
// Clamped. Does nothing if the creature lacks the need.
void need_set(world *w, creature *c, int32_t need, int64_t value);
void needs_change(world *w, creature *c, amount_list changes, int32_t times);
// While it rests, `rate` per tick replaces the need's own. Need 0 ends the rest.
void need_rest(world *w, creature *c, int32_t need, int32_t rate);
// Whether it rests for a need that cannot kill it, while one that can is at 0.
bool creature_rests_in_peril(const world *w, const creature *c);

#endif
