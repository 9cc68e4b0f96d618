// The conditions about marks, the calendar and relatives.
#include "world/clock.h"
#include "world/conditions.h"
#include "world/marks.h"

typedef struct question {
    int32_t name, how, value;
    span range;
} question;

static bool attribute_compares(const world *w, const entity *subject, const condition *c,
                               reasons *why)
{
    const question *q = c->parameters;
    return compare_and_say(WHY_ATTRIBUTE, rules_name(w->rules, &attribute_section, q->name),
                           attribute_of(w, subject->id, q->name), q->how, q->value, 1, why);
}

static const condition_kind attribute_condition = {
    .name = "ATTRIBUTE",
    .shape = SHAPE(question,
                   KEY_AS("attribute", question, name, KEY_NAME, .section = &attribute_section,
                          .required = true),
                   KEY_OPERATOR(question, how),
                   KEY(question, value, KEY_NUMBER, .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT,
                       .required = true)),
    .holds = attribute_compares,
};

static bool has_status(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const question *q = c->parameters;
    bool holds = status_holds(w, subject->id, q->name);
    SAY(why, holds ? WHY_HAS_STATUS : WHY_LACKS_STATUS,
        rules_name(w->rules, &status_section, q->name));
    return holds;
}

static const condition_kind status_condition = {
    .name = "STATUS",
    .shape = SHAPE(question, KEY_AS("status", question, name, KEY_NAME, .section = &status_section,
                                    .required = true)),
    .holds = has_status,
};

// King under the Mountain's memories are statuses.
static const condition_kind memory_condition = {
    .name = "MEMORY",
    .shape = SHAPE(question, KEY_AS("memoryType", question, name, KEY_NAME,
                                    .section = &status_section, .required = true)),
    .holds = has_status,
};

static bool exists(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)w;
    (void)subject;
    (void)c;
    SAY(why, WHY_EXISTS);
    return true;
}

static const condition_kind exists_condition = {
    .name = "EXISTS", .shape = &empty_shape, .holds = exists};

// The range may wrap round, as in months 9 to 1.
static bool is_within(reason_code if_so, reason_code if_not, int32_t now, const condition *c,
                      reasons *why)
{
    span range = ((const question *)c->parameters)->range;
    bool within = range.low <= range.high ? now >= range.low && now <= range.high
                                          : now >= range.low || now <= range.high;
    SAY(why, within ? if_so : if_not, now, range.low, range.high);
    return within;
}

static bool month_is_within(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)subject;
    return is_within(WHY_MONTH_WITHIN, WHY_MONTH_OUTSIDE, clock_date(w).month, c, why);
}

static bool hour_is_within(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)subject;
    return is_within(WHY_HOUR_WITHIN, WHY_HOUR_OUTSIDE, clock_date(w).hour, c, why);
}

#define RANGE_SHAPE                                                                                \
    SHAPE(question, KEY_AS("from", question, range.low, KEY_NUMBER, .max = 23, .required = true),  \
          KEY_AS("to", question, range.high, KEY_NUMBER, .max = 23, .required = true))

static const condition_kind month_condition = {
    .name = "MONTH", .shape = RANGE_SHAPE, .impersonal = true, .holds = month_is_within};
static const condition_kind hour_condition = {
    .name = "HOUR", .shape = RANGE_SHAPE, .impersonal = true, .holds = hour_is_within};

// One draw per entity, hour and percentage, so that asking twice gives one answer.
static bool chance_falls(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const question *q = c->parameters;
    uint64_t hour = (uint64_t)(clock_time_of(w, subject->id) / ticks_per_hour(w));
    dice d = {.key = hash_mix(hash_mix(hash_mix(w->seed, subject->id), hour), (uint64_t)q->value)};
    bool falls = dice_below(&d, 100) < q->value;
    SAY(why, falls ? WHY_CHANCE_CAME : WHY_CHANCE_MISSED, q->value);
    return falls;
}

static const condition_kind chance_condition = {
    .name = "CHANCE",
    .shape = SHAPE(question,
                   KEY_AS("percent", question, value, KEY_NUMBER, .max = 100, .required = true)),
    .impersonal = true,
    .holds = chance_falls,
};

static bool switched_on(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)subject;
    const question *q = c->parameters;
    bool on = switch_is_on(w, q->name);
    SAY(why, on ? WHY_SWITCHED_ON : WHY_SWITCHED_OFF,
        rules_name(w->rules, &switch_section, q->name));
    return on;
}

static const condition_kind switch_condition = {
    .name = "SWITCH",
    .shape = SHAPE(question, KEY_AS("switch", question, name, KEY_NAME, .section = &switch_section,
                                    .required = true)),
    .impersonal = true,
    .holds = switched_on,
};

const mechanism condition_mechanism = {
    .conditions = LIST(condition_kind, &attribute_condition, &status_condition, &memory_condition,
                       &exists_condition, &month_condition, &hour_condition, &chance_condition,
                       &switch_condition),
};
