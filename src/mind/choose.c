// Choosing a goal. Explanations run this same code with a text to write into.
#include "mind/foresight.h"
#include "mind/mind.h"
#include "world/items.h"
#include "world/needs.h"
#include "world/sheet.h"
#include "world/stock.h"

// A load in hand is put away before work and wants, but after needs.
enum {
    LOAD_PRIORITY = PRIORITY_JOB_URGENT,
    DRAFTED_PRIORITY = PRIORITY_NEED_NORMAL, // and whatever is not above it is left undone
};

static bool selector_holds(const world *w, const creature *c, const selector *s, reasons *why)
{
    if (!conditions_hold(w, &c->head, s->conditions, why)) {
        return false;
    }
    return schedule_allows(w, c, s->category, 0) ||
           REFUSE(why, WHY_NOT_SCHEDULED, category_words[s->category]);
}

static bool is_meant_for(const world *w, const creature *c, const goal_def *def, reasons *why)
{
    if (why && !goal_is_for_kind(w->rules, def, c->kind)) {
        return REFUSE(why, WHY_NOT_FOR_KIND, rules_name(w->rules, &kind_section, c->kind));
    }
    if (def->stages.count && !name_list_has(def->stages, c->stage)) {
        return REFUSE(why, WHY_NOT_FOR_STAGE, rules_name(w->rules, &stage_section, c->stage));
    }
    return true;
}

// What is the same for all of one creature's goals at one time.
typedef struct chooser {
    const world *w;
    const creature *c;
    const goal_def *goals;
    int32_t categories; // a bit for each that its schedule allows
    bool shuns_combat;
    bool downed, drafted;
    int32_t needs[NEED_MOST + 1]; // by need_values
} chooser;

static void begin_choosing(chooser *by, const world *w, const creature *c)
{
    const sheet *page = sheet_of(w, c->id);
    by->w = w;
    by->c = c;
    by->goals = goal_def_of(w, 0);
    by->categories = schedule_categories(w, c, 0);
    by->shuns_combat = !by->goals[mind_of(w, c)->goal].interrupted_by_combat;
    by->downed = page && page->downed;
    by->drafted = page && page->drafted;
    need_values(w, c, by->needs);
}

// Most selectors fall at a first question about a need, which is answered here at little cost.
static inline bool hold_for(const chooser *by, condition_list all)
{
    for (; all.count > 0 && all.items->kind == &need_condition && all.items->of == RELATIVE_SELF;
         all.items++, all.count--) {
        const need_question *q = all.items->parameters;
        if (!need_answers(q, by->needs[q->need])) {
            return false;
        }
    }
    return all.count == 0 || conditions_hold(by->w, &by->c->head, all, NULL);
}

// The goal that being downed or drafted puts in the place of the load's and the fallback.
static offer imposed_offer(const chooser *by, const temper_def *temper)
{
    return by->downed ? (offer){.goal = temper->downed_goal, .priority = PRIORITY_HIGHEST}
                      : (offer){.goal = temper->drafted_goal, .priority = DRAFTED_PRIORITY};
}

// The highest selector that holds.
static inline bool select_goal(const chooser *by, int32_t goal, bool urgent_only, offer *out)
{
    const goal_def *def = &by->goals[goal];
    *out = (offer){.priority = PRIORITY_FALLBACK};
    int32_t count = is_meant_for(by->w, by->c, def, NULL) ? def->selectors.count : 0;
    for (int32_t i = 0; i < count; i++) {
        const selector *s = &def->selectors.items[i];
        if (!(by->categories >> s->category & 1) || (urgent_only && !s->interrupts)) {
            continue;
        }
        bool interrupts = s->interrupts && !(s->combat && by->shuns_combat);
        bool better = s->priority > out->priority || (s->priority == out->priority && interrupts);
        if (better && (interrupts || !urgent_only) && hold_for(by, s->conditions)) {
            *out = (offer){.goal = goal, .priority = s->priority, .interrupts = interrupts};
        }
    }
    return out->goal != 0;
}

static bool outranks_the_draft(const offer *o)
{
    return o->ordered || o->priority > DRAFTED_PRIORITY;
}

// Returns how many are left.
static int32_t drop_for_the_draft(offer *offers, int32_t count)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        offers[kept] = offers[i];
        kept += outranks_the_draft(&offers[i]);
    }
    return kept;
}

static bool is_cooling(const world *w, const creature *c, int32_t goal)
{
    return cooldown_of(w, c, goal)->until > w->tick;
}

static bool order_offer(const order *given, offer *out)
{
    *out = given ? (offer){given->goal, given->priority, 0, given->interrupts, true, given->number}
                 : (offer){0};
    return given != NULL;
}

static bool load_offer(const world *w, const creature *c, const temper_def *temper, offer *out)
{
    *out = (offer){.goal = temper->load_goal, .priority = LOAD_PRIORITY};
    return temper->load_goal && stock_load(w, c->id) > 0;
}

static void say_why_not_selected(const world *w, const creature *c, int32_t goal, reasons *why)
{
    const goal_def *def = goal_def_of(w, goal);
    if (goal == temper_of(w, c).load_goal) {
        SAY(why, WHY_CARRIES_NOTHING);
    } else if (def->selectors.count == 0) {
        SAY(why, WHY_NO_SELECTORS);
    } else if (is_meant_for(w, c, def, why)) {
        for (int32_t i = 0; i < def->selectors.count; i++) {
            const selector *s = &def->selectors.items[i];
            reasons *framed = def->selectors.count > 1 ? why : NULL;
            SAY(framed, WHY_AT_PRIORITY, priority_words[s->priority]);
            selector_holds(w, c, s, why);
            SAY_END(framed);
        }
    }
}

static void say_cooldown(const world *w, const creature *c, int32_t goal, reasons *why)
{
    const cooldown *rest = cooldown_of(w, c, goal);
    SAY(why, rest->repeats ? WHY_COOLDOWN_IN_VAIN : WHY_COOLDOWN, rest->until - w->tick,
        rest->repeats);
}

bool choose_offer(const world *w, const creature *c, int32_t goal, offer *out, reasons *why)
{
    temper_def temper = temper_of(w, c);
    chooser by;
    begin_choosing(&by, w, c);
    if (!by.downed && order_offer(order_first(w, c, goal, false), out)) {
        return true;
    }
    if (by.downed ||
        (by.drafted && !(select_goal(&by, goal, false, out) && outranks_the_draft(out)))) {
        bool is_imposed = goal == imposed_offer(&by, &temper).goal;
        *out = is_imposed ? imposed_offer(&by, &temper) : (offer){0};
        return is_imposed || REFUSE(why, by.downed ? WHY_DOWNED : WHY_DRAFTED);
    }
    bool offered = (name_list_has(temper.goals, goal) && select_goal(&by, goal, false, out)) ||
                   (goal == temper.load_goal && load_offer(w, c, &temper, out));
    if (offered && !is_cooling(w, c, goal)) {
        return true;
    }
    if (goal == temper.fallback_goal) {
        *out = (offer){.goal = goal, .priority = PRIORITY_FALLBACK};
        return true;
    }
    *out = offered ? *out : (offer){0};
    if (why) {
        (offered ? say_cooldown : say_why_not_selected)(w, c, goal, why);
    }
    return false;
}

bool choose_can_start(const seeker *s, const offer *o, plan *out, bool *planned)
{
    const goal_def *def = goal_def_of(s->w, o->goal);
    const action *first = first_action(s->w, o->goal);
    plan_clear(out);
    if (s->notes) {
        s->notes->judgement.chosen = 0;
    }
    // An order brings claims that its first action may need, so it is planned once it has them.
    if (o->ordered || !first->kind->plan) {
        *planned = false;
        return true;
    }
    seeker afresh = *s;
    afresh.choosing = true;
    foresight_grant(&afresh, o->priority);
    *planned = first->kind->plan(&afresh, first, out);
    return *planned || first->fail.count > 0 || def->initial.count > 1;
}

// A goal that has become more pressing while it ran defends itself at that level. Sleep and the
// like give way to anything urgent once death is near, or a sleeper could die beside its remedy.
static int32_t running_priority(const world *w, const creature *c)
{
    const mind *m = mind_of(w, c);
    offer now;
    if (!m->goal) {
        return PRIORITY_FALLBACK;
    }
    if (creature_rests_in_peril(w, c)) {
        return min_i32(m->priority, PRIORITY_NEED_NORMAL);
    }
    chooser by;
    begin_choosing(&by, w, c);
    return select_goal(&by, m->chosen, true, &now) ? max_i32(now.priority, m->priority)
                                                   : m->priority;
}

bool choose_would_interrupt(const world *w, const creature *c, const offer *o)
{
    return o->interrupts &&
           (o->ordered ? o->priority >= running_priority(w, c)
                       : o->goal != mind_of(w, c)->chosen && o->priority > running_priority(w, c));
}

static int32_t gather_urgent_offers(const world *w, const creature *c, offer *offers)
{
    name_list goals = temper_of(w, c).urgent_goals;
    chooser by;
    begin_choosing(&by, w, c);
    if (by.downed) {
        return 0;
    }
    int32_t count = order_offer(order_first(w, c, 0, true), &offers[0]) &&
                    choose_would_interrupt(w, c, &offers[0]);
    for (int32_t i = 0; i < goals.count; i++) {
        count += select_goal(&by, goals.items[i], true, &offers[count]) &&
                 !is_cooling(w, c, goals.items[i]) && choose_would_interrupt(w, c, &offers[count]);
    }
    return by.drafted ? drop_for_the_draft(offers, count) : count;
}

static int32_t gather_offers(const world *w, const creature *c, offer *offers)
{
    temper_def temper = temper_of(w, c);
    chooser by;
    begin_choosing(&by, w, c);
    int32_t count = !by.downed && order_offer(order_first(w, c, 0, false), &offers[0]);
    for (int32_t i = 0; !by.downed && i < temper.goals.count; i++) {
        count += select_goal(&by, temper.goals.items[i], false, &offers[count]) &&
                 !is_cooling(w, c, temper.goals.items[i]);
    }
    if (by.downed || by.drafted) {
        count = drop_for_the_draft(offers, count);
        offers[count] = imposed_offer(&by, &temper);
        return count + (offers[count].goal != 0);
    }
    count += load_offer(w, c, &temper, &offers[count]) && !is_cooling(w, c, temper.load_goal);
    offers[count] = (offer){.goal = temper.fallback_goal, .priority = PRIORITY_FALLBACK};
    return count + (temper.fallback_goal != 0);
}

// Besides one per goal: an order, the load and the fallback.
enum {
    MOST_OFFERS = GOAL_MOST + 3
};

bool choose_has_urgent_offer(const world *w, const creature *c)
{
    offer offers[MOST_OFFERS];
    return gather_urgent_offers(w, c, offers) > 0;
}

static bool ranks_above(const offer *a, const offer *b)
{
    return a->priority != b->priority ? a->priority > b->priority : a->shuffle < b->shuffle;
}

void choose_goal(const seeker *s, bool interrupt_only, answer *out)
{
    offer offers[MOST_OFFERS];
    int32_t count = (interrupt_only ? gather_urgent_offers : gather_offers)(s->w, s->c, offers);
    dice d = world_dice(s->w, s->c->id, "ties");
    for (int32_t i = 0; i < count; i++) {
        offers[i].shuffle = offers[i].ordered ? 0 : 1 + (uint32_t)dice_below(&d, INT32_MAX);
    }
    out->found_no_job = false;
    // The first or second usually starts, so picking the best each time beats sorting.
    while (count > 0) {
        int32_t best = 0;
        for (int32_t i = 1; i < count; i++) {
            best = ranks_above(&offers[i], &offers[best]) ? i : best;
        }
        if (choose_can_start(s, &offers[best], &out->plan, &out->planned)) {
            out->offer = offers[best];
            return;
        }
        out->found_no_job |= first_action(s->w, offers[best].goal)->kind == &find_job_action;
        offers[best] = offers[--count];
    }
    out->offer = (offer){0};
    out->planned = false;
}
