// Marks that content declares on creatures, buildings and the town: integer attributes and timed
// statuses.
#ifndef THORP_WORLD_MARKS_H
#define THORP_WORLD_MARKS_H

#include "kernel/world.h"

#define MARKED_KINDS (ON(TOWN) | ON(CREATURE) | ON(BUILDING))

// A status of this length never runs out.
enum {
    STATUS_FOREVER = TICK_LIMIT
};

extern const section attribute_section, status_section;
extern const mechanism mark_mechanism;
// `subject`, whose attributes or statuses were set. A status that runs out is not announced.
extern const topic topic_marks_changed;

// Entities that are gone or cannot be marked have the starting attributes and no status.
int32_t attribute_of(const world *w, entity_id id, int32_t attribute);
// Clamped to the attribute's range.
void attribute_set(world *w, entity_id id, int32_t attribute, int64_t value);

bool status_holds(const world *w, entity_id id, int32_t status);
// 0 if it does not hold, or STATUS_FOREVER.
int32_t status_left(const world *w, entity_id id, int32_t status);
// 0 ticks removes it.
void status_set(world *w, entity_id id, int32_t status, int32_t ticks);
// The ticks until the first of its statuses runs out, or STATUS_FOREVER.
int32_t statuses_change_in(const world *w, entity_id id);

// What an item, action or event does to marks: attributes are added to, statuses set for a time.
typedef struct mark_effects {
    amount_list attributes, statuses;
} mark_effects;

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is part of a designator for offsetof
#define KEYS_MARK_EFFECTS(record, member)                                                          \
    KEY_AS("attributes", record, member.attributes, KEY_AMOUNTS, .section = &attribute_section,    \
           .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT),                                             \
        KEY_AS("statuses", record, member.statuses, KEY_AMOUNTS, .section = &status_section,       \
               .in_hours = true)
// NOLINTEND(bugprone-macro-parentheses)

void marks_apply(world *w, entity_id id, const mark_effects *effects);

#endif
