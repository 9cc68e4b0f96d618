// Goals and schedules as content defines them.
#ifndef THORP_MIND_GOAL_H
#define THORP_MIND_GOAL_H

#include "mind/action.h"
#include "world/clock.h"

enum {
    GOAL_MOST = 1000,
    GOAL_MOST_ACTIONS = 100,
    ACTION_QUEUE = 24,
};

typedef enum priority {
    PRIORITY_FALLBACK = -1,
    PRIORITY_LOWEST,
    PRIORITY_WANT_NORMAL,
    PRIORITY_WANT_URGENT,
    PRIORITY_JOB_NORMAL,
    PRIORITY_JOB_URGENT,
    PRIORITY_NEED_NORMAL,
    PRIORITY_NEED_URGENT,
    PRIORITY_HIGHEST,
} priority;

enum {
    CATEGORY_ANY = 0,
    CATEGORY_COUNT = 7,
};

extern const char *const priority_words[];
extern const char *const category_words[];
extern const char *const creature_category_words[];

typedef struct selector {
    condition_list conditions;
    int32_t priority, category;
    bool interrupts;
    bool combat; // then it does not interrupt goals that say interruptedByCombat: false
    const json *source;
} selector;

typedef struct goal_def {
    LIST_OF(selector) selectors;
    LIST_OF(action) actions;
    name_list initial; // indexes into `actions`
    name_list kinds, stages;
    int32_t creature_categories;
    int32_t cooldown; // ticks after any run
    int32_t retry;    // ticks after a run that achieved nothing; doubles with repeats
    int32_t expiry;   // ticks that an order may wait; 0 for ever
    bool interrupted_by_combat, interrupted_by_low_needs;
    // As written.
    const json *selectors_json, *steps, *initial_json, *relationships, *own_actions;
} goal_def;

typedef struct schedule_def {
    int32_t hours[HOURS_PER_DAY]; // a bit per category
} schedule_def;

// What the mind adds to kinds, and to life stages, which override them.
typedef struct temper_def {
    int32_t schedule;
    int32_t fallback_goal;             // when nothing else starts
    int32_t load_goal;                 // when it has something in its hands
    int32_t downed_goal, drafted_goal; // of kinds alone
    int32_t category;
    // The kind's goals that have selectors, and those among them that can interrupt.
    name_list goals, urgent_goals;
} temper_def;

// What the mind adds to job types.
typedef struct job_goal_def {
    int32_t goal; // that takes over from the one that found the job
} job_goal_def;

extern const section goal_section, schedule_section, kind_temper_section, stage_temper_section,
    job_goal_section;

extern const key goal_selectors_key;
extern const mechanism schedule_mechanism;

static inline const goal_def *goal_def_of(const world *w, int32_t goal)
{
    return rules_def(w->rules, &goal_section, goal);
}

static inline const action *first_action(const world *w, int32_t goal)
{
    const goal_def *def = goal_def_of(w, goal);
    return &def->actions.items[def->initial.items[0]];
}

static inline const char *goal_name(const world *w, int32_t goal)
{
    return rules_name(w->rules, &goal_section, goal);
}

static inline const char *priority_name(int32_t level)
{
    return level < 0 ? "FALLBACK" : priority_words[level];
}

bool goal_is_for_kind(const rules *r, const goal_def *goal, int32_t kind);
temper_def temper_of(const world *w, const creature *c);
// A bit for each category that its schedule allows, `hours_ahead` of its present hour.
int32_t schedule_categories(const world *w, const creature *c, int32_t hours_ahead);

static inline bool schedule_allows(const world *w, const creature *c, int32_t category,
                                   int32_t hours_ahead)
{
    return (schedule_categories(w, c, hours_ahead) >> category & 1) != 0;
}

// Warns of actions that nothing reaches, cycles of failures, and goals that can never or will
// always start.
void goal_lint_actions(reader *r, const goal_def *goal, const json *object, const json *places);
void goal_lint_selectors(reader *r, const goal_def *goal);

#endif
