// A worker who meets the "when" of none of its workplace's jobs gives its place to one who does.
// Only what is asked of the worker itself counts, not the hour or the season.
#include "town/staffing/staffing.h"

#include "mind/mind.h"
#include "world/clock.h"
#include "world/sheet.h"

enum {
    REPLACEMENT_RADIUS = 256 // cells
};

typedef struct appraisal {
    int32_t due;
} appraisal;

static void appraise_crew(world *w, entity_id id);
static const timer appraisal_timer = {.wake = appraise_crew};

static const table appraisal_table = {
    .name = "appraisal",
    .on = ON(BUILDING),
    .size = sizeof(appraisal),
    .fields = FIELDS(FIELD(appraisal, due, FIELD_TIMER, .timer = &appraisal_timer)),
};

// With no creature, whether the job asks nothing of anyone.
static bool meets_job(const world *w, const creature *c, entity_id id)
{
    condition_list when = job_def_of(w, job_get(w, id)->type)->when;
    for (int32_t i = 0; i < when.count; i++) {
        if (condition_is_personal(&when.items[i]) &&
            !(c && conditions_hold(w, &c->head, (condition_list){&when.items[i], 1}, NULL))) {
            return false;
        }
    }
    return true;
}

static bool meets_a_job(const world *w, const creature *c, entity_id workplace)
{
    FOR_EACH_LINKED(w, &workplace_jobs_relation, workplace, id) {
        if (meets_job(w, c, id)) {
            return true;
        }
    }
    return link_count(w, &workplace_jobs_relation, workplace) == 0;
}

static bool takes_anyone(const world *w, entity_id workplace)
{
    return meets_a_job(w, NULL, workplace);
}

bool workplace_suits(const world *w, entity_id workplace, creature *c)
{
    const building *b = building_get(w, workplace);
    const workplace_def *def = b ? workplace_def_of(w, b->type) : NULL;
    if (!def || takes_anyone(w, workplace)) {
        return true;
    }
    // Conditions may ask about the trade or the workplace, so it is asked as if it had the post.
    creature before = *c;
    c->workplace = workplace;
    c->profession = def->profession;
    bool suits = meets_a_job(w, c, workplace);
    *c = before;
    return suits;
}

void workers_swap(world *w, creature *a, creature *b)
{
    creature was_a = *a;
    creature was_b = *b;
    creature_set_workplace(w, a, was_b.workplace);
    creature_set_profession(w, a, was_b.profession);
    creature_set_workplace(w, b, was_a.workplace);
    creature_set_profession(w, b, was_a.profession);
}

// One of the pool or of the same trade, whose own post, if any, the unfit worker can fill.
static bool could_replace(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    creature *other = creature_get(s->w, id);
    creature *unfit = creature_get(s->w, s->c->id);
    bool is_free = other->profession == staffing_pool(s->w) && !other->workplace;
    return other->profession && (is_free || other->profession == unfit->profession) &&
           other->faction == unfit->faction && !creature_keeps_profession(s->w, other) &&
           other->workplace != unfit->workplace && workplace_suits(s->w, unfit->workplace, other) &&
           workplace_suits(s->w, other->workplace, unfit);
}

static creature *find_replacement(world *w, const creature *unfit)
{
    seeker s;
    if (!planner_seeker(w, unfit, &s)) {
        return NULL;
    }
    s.is_judged = false;
    s = seeker_beside(&s, unfit->workplace);
    for (int32_t kind = 1; kind <= rules_count(w->rules, &kind_section); kind++) {
        search query = {&creature_channel, kind, REPLACEMENT_RADIUS, .accept = could_replace};
        entity_id found = kind_def_of(w, kind)->townsfolk ? search_nearest(&s, &query) : 0;
        if (found) {
            return creature_get(w, found);
        }
    }
    return NULL;
}

static void appraise_crew(world *w, entity_id id)
{
    if (takes_anyone(w, id) || link_count(w, &workers_relation, id) == 0) {
        return;
    }
    timer_start(w, &appraisal_timer, id, ticks_per_hour(w));
    FOR_EACH_LINKED(w, &workers_relation, id, worker) {
        creature *c = creature_get(w, worker);
        if (c->profession && !creature_keeps_profession(w, c) && !meets_a_job(w, c, id)) {
            creature *better = find_replacement(w, c);
            if (!better) {
                return;
            }
            workers_swap(w, c, better);
        }
    }
}

static void appraise_soon(world *w, entity_id workplace)
{
    if (building_get(w, workplace) && !takes_anyone(w, workplace)) {
        timer_start(w, &appraisal_timer, workplace, 1);
    }
}

static void hear_workplace_changed(world *w, const notice *n)
{
    appraise_soon(w, creature_get(w, n->subject)->workplace);
}

static void hear_building(world *w, const notice *n)
{
    appraise_soon(w, n->subject);
}

// `choose_work` may have taken away the only job that anyone could do.
static void hear_removing(world *w, const notice *n)
{
    const job *j = job_get(w, n->subject);
    if (j && building_get(w, j->workplace)) {
        timer_start(w, &appraisal_timer, j->workplace, 1);
    }
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        appraise_soon(w, id);
    }
}

// Format 1 appraised nobody.
static void appraise_old_crews(world *w, int32_t format)
{
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        if (format == 1 && workplace_def_of(w, building_get(w, id)->type)) {
            ((appraisal *)part_of(w, &appraisal_table, id))->due = w->tick + 1;
        }
    }
}

const mechanism fitness_mechanism = {
    .upgrade = appraise_old_crews,
    .tables = LIST(table, &appraisal_table),
    .listeners =
        LISTENERS({&topic_workplace_changed, hear_workplace_changed},
                  {&topic_building_changed, hear_building}, {&topic_removing, hear_removing},
                  {&topic_content_changed, hear_content_changed}),
};
