// A mechanism lives in one place and joins the engine through one descriptor.
#ifndef THORP_KERNEL_MECHANISM_H
#define THORP_KERNEL_MECHANISM_H

#include "base/cell.h"
#include "base/field.h"
#include "reasons/reason.h"
#include "thorp/query.h"

typedef struct thorp_world world;
typedef thorp_id entity_id;
struct seeker;

// Something that mechanisms tell each other, at once, within the step. Its address is its identity.
typedef struct topic {
    const char *name;
} topic;

// Each topic's declaration says which members it sets.
typedef struct notice {
    entity_id subject, other;
    int32_t name, amount;
    rect area;
} notice;

typedef struct listener {
    const topic *topic; // NULL ends the list
    void (*hear)(world *w, const notice *n);
} listener;

// Whether a listener of the topic would change anything. It only reads.
typedef struct concern {
    const topic *topic;
    bool (*cares)(const world *w, const notice *n);
} concern;

// More keys for a creature or building in a scenario or a `spawn` or `place` command.
typedef struct extra_keys {
    const shape *shape;
    // Runs after topic_created, whether or not any of the keys were written.
    void (*apply)(world *w, entity_id id, const void *keys);
    // Optional. Says why the command is refused.
    bool (*check)(const world *w, const void *keys, reasons *why);
} extra_keys;

// A list of descriptors that ends with NULL.
#define LIST(type, ...) ((const struct type *const[]){__VA_ARGS__, NULL})

#define FIELDS(...) ((const field[]){__VA_ARGS__, {0}})
#define LISTENERS(...) ((const listener[]){__VA_ARGS__, {0}})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SHAPE(type, ...) SHAPE_FINISHED(type, NULL, __VA_ARGS__)
#define SHAPE_FINISHED(type, last_step, ...)                                                       \
    (&(const shape){                                                                               \
        .size = sizeof(type), .keys = (const key[]){__VA_ARGS__, {0}}, .finish = (last_step)})

// An int64_t that only ever grows.
#define TOTAL_LIMIT (INT64_MAX / 4096)
#define FIELD_TOTAL(record, member) FIELD(record, member, FIELD_NUMBER, .max = TOTAL_LIMIT)

// For definitions that are only a name, and actions without parameters.
extern const shape empty_shape;

// Every member is optional.
typedef struct mechanism {
    const section *const *sections;
    const struct table *const *tables;
    const struct channel *const *channels;
    const struct command_kind *const *commands;
    const struct condition_kind *const *conditions;
    const struct action_kind *const *actions;
    const struct job_kind *const *jobs;
    const listener *listeners;
    concern concern; // optional
    extra_keys creature_keys, building_keys;

    // Zeroed working memory that is never saved, and so must never change an answer.
    size_t cache_size;
    void (*release)(world *w, void *cache);

    // In a new world, once the map exists and before anything stands on it.
    void (*begin)(world *w);
    // Brings state that was saved in `format` up to the next one. It runs once for each format
    // between a save's and this one, before anything is restored, so it can only read and write
    // fields.
    void (*upgrade)(world *w, int32_t format);
    // After a load: checks what the field tables cannot, and rebuilds the derived fields and
    // indexes. Relations and timers are already in place. It writes no saved field, and trusts
    // nothing but the ranges in the tables and the mechanisms listed before it.
    bool (*restore)(world *w, text *problem);
    // For state that is kept outside its tables: puts it there while the world is saved or
    // digested.
    void (*show_state)(const world *w, bool shown);
    // Checks what must always hold and `restore` does not check.
    bool (*audit)(const world *w, text *problem);

    // These add members to the JSON object being written.
    void (*summarise)(const world *w, text *out);
    // The parts of the summary that visit entities, and so stay out of the overview: those that
    // only count people, and the rest.
    void (*count)(const world *w, text *out);
    void (*survey)(const world *w, text *out);
    // The facts of a live entity, in the summary and in its explanation.
    void (*describe)(const world *w, entity_id id, text *out);
    // The reasons, for a live entity. `s` has no creature; allocate only in out->heap.
    void (*explain)(struct seeker *s, entity_id id, text *out);

    // Fills in its members of a live entity's public form.
    void (*present)(const world *w, thorp_entity *out);
} mechanism;

// The mechanisms of a rule set, in the order in which they are heard. It is rules.context.
typedef struct catalog {
    const mechanism *const *mechanisms;
    int32_t count;
    // What the host registered.
    VECTOR(const struct action_kind *) host_actions;
    VECTOR(const struct condition_kind *) host_conditions;
    VECTOR(const struct command_kind *) host_commands;
    VECTOR(const struct score_kind *) host_scores;
} catalog;

// Finds a descriptor by name in one of the mechanisms' lists, in any letter case, or returns NULL
// with the nearest name in `nearest`. The descriptor's first member must be its name.
#define CATALOG_FIND(c, list, nearest) catalog_find((c), offsetof(mechanism, list), (nearest))
const void *catalog_find(const catalog *c, size_t list_offset, suggestion *nearest);

// An entry of such a list, or NULL at its end.
const char *const *mechanism_descriptor(const mechanism *m, size_t list_offset, size_t index);

bool same_word(const char *a, const char *b);

#endif
