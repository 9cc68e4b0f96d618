// The mind: one for every creature. It chooses a goal, runs its actions, and can say why.
#ifndef THORP_MIND_MIND_H
#define THORP_MIND_MIND_H

#include "mind/goal.h"
#include "mind/order_queue.h"

enum {
    MOST_RETRY_DOUBLINGS = 5,
    RECENT_DECISIONS = 6,
    COOLDOWNS_AT_HAND = 4,
    FARTHEST = 3,
};

// Saved, so the numbers never change.
typedef enum goal_result {
    GOAL_DONE,
    GOAL_FAILED,
    GOAL_INTERRUPTED,
    GOAL_HANDED_OVER, // to the goal of the job that it found, or by `hand_over`
} goal_result;

extern const char *const goal_result_words[];

typedef struct decision {
    int32_t goal, began, result;
    int32_t failed_action; // its index + 1, or 0
} decision;

extern const field decision_fields[];

typedef enum question {
    ASKING_NOTHING,
    ASKING_CHOICE,
    ASKING_INTERRUPT,
    ASKING_PLAN,
    QUESTION_KINDS,
} question;

typedef struct mind {
    int32_t wakes, glances; // timers: for the running action, and to consider an interrupt
    int32_t goal, chosen;   // `chosen` is the goal that was selected, before a job took over
    int32_t priority, began;
    int32_t action; // the running one's index + 1, or 0
    int32_t counter;
    int32_t queued;
    uint8_t queue[ACTION_QUEUE];
    int32_t failed_action; // the first that failed: its index + 1, or 0
    bool started;          // the running action's `start` has run
    bool achieved;
    bool is_ordered;
    bool lost, displaced; // since the running action began
    entity_id job;        // taken on and not yet served
    // See relief.h.
    bool awaits_work;
    uint8_t farness; // from that job; if not 0, someone nearer may take it over
    cell listed_at;  // where it waits, or else the job's first stop
    order order;     // one of those that wait
    bool more_orders;
    decision recent[RECENT_DECISIONS]; // the latest first
    // Actions begun within one tick, which are capped.
    int32_t busy_tick, busy_count;
    int32_t asking; // the ticket of its question; always ASKING_NOTHING between ticks
} mind;

typedef struct cooldown {
    int32_t until;
    uint8_t repeats, failed_action;
} cooldown;

// Over the townsfolk.
typedef struct goal_total {
    int64_t ticks;
} goal_total;

extern const mechanism mind_mechanism, planner_mechanism, mind_report_mechanism, death_mechanism;
extern const table mind_table, cooldown_table, goal_total_table;
// `subject` has ended the goal `name`, with the goal_result in `amount`.
extern const topic topic_goal_ended;

static inline mind *mind_of(const world *w, const creature *c)
{
    return creature_part(w, &mind_table, c);
}

static inline const cooldown *cooldown_of(const world *w, const creature *c, int32_t goal)
{
    return sparse_get(creature_part(w, &cooldown_table, c),
                      (sparse_form){sizeof(cooldown), COOLDOWNS_AT_HAND}, goal);
}

// Only while the world is watched: `subject` sets out on a plan whose first stop is `area`; begins
// its fallback goal; or has picked up its load of `amount` of the item `name` from `other`.
extern const topic topic_set_out, topic_fell_idle, topic_loaded;

// NULL between actions.
static inline const action *mind_action(const world *w, const mind *m)
{
    return m->action ? &goal_def_of(w, m->goal)->actions.items[m->action - 1] : NULL;
}

static inline bool mind_is_idle(const mind *m)
{
    return m->goal && m->priority == PRIORITY_FALLBACK;
}

// Ends the running goal now; the creature chooses again on the next tick.
void mind_interrupt(world *w, creature *c);
// Has it look at its interrupting selectors on the next tick, if one of them holds now.
void mind_reconsider(world *w, const creature *c);

// Choosing (choose.c). It only reads.

typedef struct offer {
    int32_t goal, priority;
    uint32_t shuffle;
    bool interrupts;
    bool ordered;
    int32_t order_number;
} offer;

// Whether the goal's selectors, the load in hand, an order or the fallback offer it now, and it
// is not cooling down. While it cools, `out` is still the offer.
bool choose_offer(const world *w, const creature *c, int32_t goal, offer *out, reasons *why);
// Plans its first action. `out` is valid if `planned`.
bool choose_can_start(const seeker *s, const offer *o, plan *out, bool *planned);
bool choose_would_interrupt(const world *w, const creature *c, const offer *o);
bool choose_has_urgent_offer(const world *w, const creature *c);

typedef struct finding {
    entity_id id;
    int64_t value;
} finding;

// Thinking that no goal waits for. It is done with the planning, and so on any thread.
typedef struct afterthought {
    // Only reads. False if there is nothing to do.
    bool (*think)(const world *w, const creature *c, thorp_nav_search *paths, finding *out);
    // Those before it in this tick may have changed what `think` read.
    void (*act)(world *w, creature *c, const finding *found);
} afterthought;

typedef struct answer {
    entity_id who;
    const afterthought *afterthought; // if set, only `planned` and `found` apply
    finding found;
    int32_t question, ticket;
    solo solo;
    const action_kind *started; // as that solo
    offer offer;                // goal 0 if nothing can start
    bool found_no_job;
    bool planned;
    judgement judgement;
    plan plan;
} answer;

// Whether a worked out answer leaves nothing to apply.
static inline bool answer_is_spent(const answer *a)
{
    return a->started || (a->afterthought && !a->planned);
}

void choose_goal(const seeker *s, bool interrupt_only, answer *out);

// Between running (mind.c) and planning (planner.c).

void planner_ask(world *w, const creature *c, question q);
// Only from a wake-up.
void planner_ask_after(world *w, const creature *c, const afterthought *t);
// Answers every question left by this tick's wake-ups, and those that the answers lead to.
void planner_run(world *w);
// Calls `think` for each index below `count`, on any threads. It may write only to its own item,
// and must ask no condition, since a plugin could answer it.
void planner_share(world *w, int32_t count, void *items,
                   void (*think)(const world *w, thorp_nav_search *paths, void *items,
                                 int32_t index));
// For planning on the calling thread, in a step. The map is committed. NULL if memory ran out.
thorp_nav_search *planner_paths(world *w);
// Likewise, a seeker that chooses on foot. False if memory ran out.
bool planner_seeker(world *w, const creature *c, seeker *out);
// The same for a building, looking from its door.
bool planner_seeker_at(world *w, entity_id building, seeker *out);
void mind_apply(world *w, creature *c, const answer *a);
// The same as a solo, if it can be. Returns the kind of action that it has then started, or NULL.
const action_kind *mind_apply_solo(const world *w, creature *c, answer *a);

// Says how the running goal and each pressing one stand.
void mind_say_urgent_goals(const seeker *s, reasons *why);
void mind_write_decisions(const world *w, const decision recent[RECENT_DECISIONS], text *out);

#endif
