// Conditions: the questions that content asks about an entity, in selectors, rates and speeds.
#ifndef THORP_WORLD_CONDITIONS_H
#define THORP_WORLD_CONDITIONS_H

#include "kernel/world.h"

typedef struct condition condition;

typedef struct condition_kind {
    const char *name;
    const shape *shape; // NULL accepts any keys
    // Pure. True or false, it states the fact in `why` ("FOOD is 71, not at most 50"), so that the
    // reason also serves under a "not". Solos ask it, so it reads no other creature's needs or
    // walk.
    bool (*holds)(const world *w, const entity *subject, const condition *c, reasons *why);
    // Optional: asks for a wake-up wherever time alone can change the answer. For section.link.
    void (*watch)(const rules *r, const condition *c);
    bool impersonal; // at any one time, its answer says nothing lasting about the subject
} condition_kind;

// Whom a condition or action is about, seen from a creature.
typedef enum relative {
    RELATIVE_SELF,
    RELATIVE_HOME,
    RELATIVE_WORKPLACE,
    RELATIVE_INSIDE,
    RELATIVE_TOWN,
} relative;

extern const char *const relative_words[];
// NULL if there is none.
entity *entity_relative(const world *w, const entity *from, int32_t which);

struct condition {
    const condition_kind *kind;
    const void *parameters;
    const json *source;
    int32_t of; // a relative
};

typedef LIST_OF(condition) condition_list;

// The keys that every condition takes.
extern const shape *const condition_common_shape;

// For KEY_CUSTOM: one condition or a list, into a condition_list.
void read_conditions(reader *r, const json *value, void *out);
#define KEY_CONDITIONS(record, member) KEY(record, member, KEY_CUSTOM, .read = read_conditions)

// Whether all hold; if not, `why` receives the first that fails.
bool conditions_hold(const world *w, const entity *subject, condition_list all, reasons *why);
// Thorp's own read no creature but the subject. A host's could, and a plugin's costs fuel.
static inline bool conditions_suit_solos(const world *w)
{
    return !w->rules->asks_host;
}

// Whether it asks about the subject itself, and not only about the time, the town or the workplace.
bool condition_is_personal(const condition *c);
void conditions_watch(const rules *r, condition_list all);

typedef enum comparison {
    EQUAL_TO,
    GREATER_THAN,
    LESS_THAN,
    GREATER_THAN_OR_EQUAL_TO,
    LESS_THAN_OR_EQUAL_TO,
} comparison;

extern const char *const comparison_words[], *const comparison_phrases[];
#define KEY_OPERATOR(record, member)                                                               \
    KEY_AS("operator", record, member, KEY_WORD, .words = comparison_words, .required = true)

static inline bool compare(int64_t value, int32_t how, int64_t bound)
{
    // The comparisons that hold when it is less, equal and greater.
    static const uint8_t holding[] = {1 << LESS_THAN | 1 << LESS_THAN_OR_EQUAL_TO,
                                      1 << EQUAL_TO | 1 << GREATER_THAN_OR_EQUAL_TO |
                                          1 << LESS_THAN_OR_EQUAL_TO,
                                      1 << GREATER_THAN | 1 << GREATER_THAN_OR_EQUAL_TO};
    return holding[(value >= bound) + (value > bound)] >> how & 1;
}

// States a comparison of `what`, which may take `name`. Both numbers are divided by `scale`.
void say_comparison(reason_code what, const char *name, int64_t value, int32_t how, int64_t bound,
                    int64_t scale, reasons *why);

static inline bool compare_and_say(reason_code what, const char *name, int64_t value, int32_t how,
                                   int64_t bound, int64_t scale, reasons *why)
{
    if (why) {
        say_comparison(what, name, value, how, bound, scale, why);
    }
    return compare(value, how, bound);
}

// Scales a speed or yield while its conditions hold.
typedef struct modifier {
    condition_list when;
    int32_t percent;
} modifier;

typedef LIST_OF(modifier) modifier_list;
extern const shape modifier_shape;
#define KEY_MODIFIERS(record, member) KEY(record, member, KEY_LIST, .shape = &modifier_shape)

// The product of the modifiers that hold, in percent, from 1 to 100,000.
int32_t modifiers_percent(const world *w, const entity *subject, modifier_list all);

// The conditions about marks, the calendar and relatives.
extern const mechanism condition_mechanism;

#endif
