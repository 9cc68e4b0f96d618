// A need's remedies are the goals that its running low selects, so any content has them. Grace
// hours are hardly counted on: they are the margin for a colder night or an emptied barn.
#include "mind/foresight.h"

#include "mind/mind.h"
#include "world/building.h"
#include "world/goods/areas.h"
#include "world/items.h"
#include "world/needs.h"

enum {
    LONGEST_ROUTE = 4096,
    NEARLY_FULL = NEED_FULL / 10 * 9,
    MEAN_STEP = (STRAIGHT_STEP + DIAGONAL_STEP) / 2,
};

void foresight_grant(seeker *s, int32_t priority)
{
    bool is_free = priority < PRIORITY_NEED_NORMAL && creature_is_townsfolk(s->w, s->c);
    s->lasts = is_free ? foresight_lasts : NULL;
}

// The value below which the need alone selects the goal, or -1.
static int32_t lack_that_selects(const goal_def *def, int32_t need, bool interrupting)
{
    int32_t value = -1;
    for (int32_t i = 0; i < def->selectors.count; i++) {
        const selector *s = &def->selectors.items[i];
        const condition *only = s->conditions.count == 1 ? s->conditions.items : NULL;
        const need_question *q = only && only->kind == &need_condition ? only->parameters : NULL;
        if (q && q->need == need && (q->how == LESS_THAN || q->how == LESS_THAN_OR_EQUAL_TO) &&
            (s->interrupts || !interrupting)) {
            value = max_i32(value, q->value);
        }
    }
    return value;
}

// The value at which it breaks off an errand, or -1.
static int32_t breaking_point(const seeker *s, int32_t need)
{
    name_list goals = temper_of(s->w, s->c).urgent_goals;
    int32_t value = -1;
    for (int32_t i = 0; i < goals.count; i++) {
        value = max_i32(value, lack_that_selects(goal_def_of(s->w, goals.items[i]), need, true));
    }
    return value;
}

static int32_t walk_to_remedy(const seeker *s, const action *first)
{
    seeker trial = *s;
    trial.why = NULL;
    trial.lasts = NULL;
    trial.is_judged = false;
    trial.choosing = true;
    plan p;
    plan_clear(&p);
    p.stalled_count = 0;
    return !first->kind->plan ? 0 : first->kind->plan(&trial, first, &p) ? p.there : WALK_NEVER;
}

remedy foresight_remedy(const seeker *s, int32_t need)
{
    name_list goals = temper_of(s->w, s->c).goals;
    remedy best = {0, WALK_NEVER};
    for (int32_t i = 0; i < goals.count; i++) {
        const goal_def *def = goal_def_of(s->w, goals.items[i]);
        if (lack_that_selects(def, need, false) >= 0 &&
            (!def->stages.count || name_list_has(def->stages, s->c->stage))) {
            int32_t walk = walk_to_remedy(s, first_action(s->w, goals.items[i]));
            best = walk < best.walk ? (remedy){goals.items[i], walk} : best;
        }
    }
    return best;
}

typedef struct errand {
    cell first, last;
    int32_t walk; // to the last stop
} errand;

// One need over one errand, in cell_distance units of walking.
typedef struct reserve {
    int32_t need;
    int64_t left, full;
    int64_t breaks_off; // when only this is left
} reserve;

static int64_t walk_in(const seeker *s, int64_t ticks)
{
    enum {
        SAMPLE = 1000
    };
    int64_t taken = walk_ticks(s->w, s->c, (int64_t)SAMPLE * search_plain_cost(s->w));
    return ticks * SAMPLE / (taken > 0 ? taken : 1);
}

static int32_t remedy_from(const seeker *s, cell at, int32_t need)
{
    seeker there = *s;
    there.at = at;
    return foresight_remedy(&there, need).walk;
}

// Follows one leg, with the stops that the need will force. One that is too far aside, or that
// leaves it no better off, is the end: `left` is then negative.
static void travel(const seeker *s, cell from, cell to, reserve *r)
{
    cell cells[LONGEST_ROUTE];
    int32_t count = search_route(s, from, &to, 1, cells, LONGEST_ROUTE);
    r->left = count > LONGEST_ROUTE ? -1 : r->left;
    for (int32_t i = 1; i < count && r->left >= 0; i++) {
        r->left -=
            map_step_cost(&s->w->map, cells[i - 1], cell_step_between(cells[i - 1], cells[i])) /
            search_plain_cost(s->w);
        if (r->left <= r->breaks_off) {
            int64_t aside = remedy_from(s, cells[i], r->need);
            bool helps =
                aside <= r->left + r->full / 8 && r->full - aside > r->breaks_off + r->full / 8;
            r->left = helps ? r->full - aside : -1;
        }
    }
}

static bool gets_through(const seeker *s, const errand *e, reserve r, int32_t back)
{
    travel(s, s->at, e->first, &r);
    travel(s, e->first, e->last, &r);
    return r.left >= back;
}

static bool need_lasts(const seeker *s, const errand *e, reserve r, plan *out)
{
    int32_t back = remedy_from(s, e->last, r.need);
    // With no remedy anywhere, staying is no better.
    if (back == WALK_NEVER || (int64_t)e->walk + back <= r.left) {
        return true;
    }
    bool is_hopeless = 2 * (int64_t)back > r.full;
    remedy first = is_hopeless ? (remedy){0} : foresight_remedy(s, r.need);
    if (first.goal && need_value(s->w, s->c, r.need) < NEARLY_FULL &&
        cooldown_of(s->w, s->c, first.goal)->until <= s->w->tick &&
        gets_through(s, e, (reserve){r.need, r.full - first.walk, r.full, r.breaks_off}, back)) {
        out->provision = first.goal;
        return true;
    }
    if (!is_hopeless && gets_through(s, e, r, back)) {
        return true;
    }
    return REFUSE(s->why, WHY_WOULD_NOT_LAST, rules_name(s->w->rules, &need_section, r.need),
                  (int32_t)(((int64_t)e->walk + back) / STRAIGHT_STEP),
                  (int32_t)(r.left / STRAIGHT_STEP));
}

// `round_trip` is a generous guess, which spares nearly every errand the search for remedies.
static bool lasts(const seeker *s, const errand *e, int64_t round_trip, plan *out)
{
    name_list needs = kind_def_of(s->w, s->c->kind)->needs;
    int64_t ticks = walk_ticks(s->w, s->c, round_trip * search_plain_cost(s->w));
    if (!sense_of(s->w)->looks_ahead || !s->paths || ticks <= sense_of(s->w)->short_errand_hours) {
        return true;
    }
    for (int32_t i = 0; i < needs.count; i++) {
        int32_t need = needs.items[i];
        int32_t value = need_value(s->w, s->c, need);
        int32_t drain = ticks * need_deadly_drain(s->w, s->c, need, true) > value
                            ? need_deadly_drain(s->w, s->c, need, false)
                            : 0;
        if (drain > 0 && ticks * drain > value &&
            !need_lasts(s, e,
                        (reserve){need, walk_in(s, value / drain), walk_in(s, NEED_FULL / drain),
                                  walk_in(s, breaking_point(s, need) / drain)},
                        out)) {
            return false;
        }
    }
    return true;
}

bool foresight_lasts(const seeker *s, plan *p)
{
    errand e;
    if (!plan_stops(s, p, &e.first, &e.last)) {
        return true;
    }
    if (!area_allows_cell(s, e.first) || !area_allows_cell(s, e.last)) {
        return false;
    }
    p->there = max_i32(p->there, cell_distance(s->at, e.first));
    e.walk = clamp_i32((int64_t)p->there + p->onward, 0, WALK_NEVER);
    // Short errands, one after another, can lead far from home.
    const building *home = building_get(s->w, s->c->home);
    int32_t back = max_i32(e.walk, home ? cell_distance(e.last, home->entrance) : 0);
    return lasts(s, &e, e.walk + (int64_t)back * 5 / 4, p);
}

bool foresight_lasts_walk(const seeker *s, cell to, int32_t cells, plan *out)
{
    errand e = {to, to, clamp_i32((int64_t)cells * MEAN_STEP, 0, WALK_NEVER)};
    return lasts(s, &e, 2 * (int64_t)e.walk, out);
}

void foresight_provision(world *w, creature *c, int32_t goal)
{
    mind_interrupt(w, c);
    order_renew(w, c,
                (order){goal, PRIORITY_NEED_NORMAL, .expires = tick_after(w, ticks_per_hour(w))});
}
