// Follies of work: light loads, goods that go back and forth, and idling beside a job.
#include "mind/foresight.h"
#include "mind/gathering.h"
#include "mind/mind.h"
#include "mind/relief.h"
#include "town/folly/folly.h"
#include "world/building.h"
#include "world/goods/storage.h"
#include "world/search/oracle.h"
#include "world/stock.h"

enum {
    MOVES_KEPT = 256,
    SAME_PLACE = 2 * STRAIGHT_STEP,
    FAR = 4, // times `near`
};

typedef struct move {
    cell from, to;
    int32_t item, tick;
    entity_id site; // that it was for, or 0
    bool is_full;   // a vessel that comes back filled has not gone in vain
} move;

typedef struct moves {
    move latest[MOVES_KEPT];
    int32_t next;
} moves;

static bool is_a_site(const world *w, entity_id id)
{
    const building *b = building_get(w, id);
    return b && b->state == THORP_SITE;
}

// There and back again, or away from the site to which it had been brought.
static bool undoes(const world *w, const move *now, const move *before, entity_id source)
{
    // The player has called that one off.
    const building *site = building_get(w, before->site);
    if (before->site && (!site || site->paused)) {
        return false;
    }
    return before->item == now->item && before->is_full == now->is_full &&
           cell_distance(before->to, now->from) <= SAME_PLACE &&
           (cell_distance(before->from, now->to) <= SAME_PLACE ||
            (before->site && now->site && id_kind(source) == ENTITY_PILE));
}

static void check_move(world *w, const creature *c, move now, entity_id source)
{
    moves *all = world_cache(w, &errand_folly_mechanism);
    for (move *before = all->latest; before < all->latest + MOVES_KEPT; before++) {
        if (now.tick - before->tick <= folly_def_of(w)->memory_hours &&
            undoes(w, &now, before, source)) {
            reasons why = reasons_begin(&w->heap);
            SAY(&why, WHY_FOLLY_BACK_AND_FORTH, item_name(w, now.item), before->from,
                now.tick - before->tick);
            folly_report(w, FOLLY_BACK_AND_FORTH, c, source, &why);
            before->item = 0;
            break;
        }
    }
    all->latest[all->next] = now;
    all->next = (all->next + 1) % MOVES_KEPT;
}

typedef struct leavings {
    const seeker *s;
    int32_t item;
    entity_id to;
    entity_id first;
    int64_t units;
} leavings;

// Goods at rest, and those that the destination would turn down, do not count.
static void count_leavings(void *context, entity_id id)
{
    leavings *left = context;
    const world *w = left->s->w;
    if (storage_lets_move(w, id, left->to, left->item) && search_may_use(left->s, id) &&
        oracle_walk(left->s, left->s->at, id) <= folly_def_of(w)->near * STRAIGHT_STEP) {
        left->units += lots_to_spare(w, id, left->item, lots_intake(w, left->to));
        left->first = left->first && left->first < id ? left->first : id;
    }
}

static void check_load(world *w, const seeker *s, entity_id to, int32_t item)
{
    const folly_def *def = folly_def_of(w);
    int64_t carried = stock_of(w, s->c->id, item)->count;
    int64_t spare = gathering_spare(w, s->c, item);
    leavings left = {s, item, .to = to};
    if (carried * 100 >= (carried + spare) * def->light_percent) {
        return;
    }
    index_visit(w, &supply_channel, item, rect_grown(rect_of(s->at), def->near), count_leavings,
                &left);
    if (carried * 100 < (carried + left.units) * def->light_percent) {
        reasons why = reasons_begin(&w->heap);
        SAY(&why, WHY_FOLLY_LIGHT_LOAD, carried, item_name(w, item), left.units);
        folly_report(w, FOLLY_LIGHT_LOAD, s->c, left.first, &why);
    }
}

static void hear_loaded(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    const entity *to = room && room->item == n->name ? entity_get(w, room->target) : NULL;
    seeker s;
    if (!to || !folly_seeker(w, c, &s)) {
        return;
    }
    bool is_full = lots_passing(w, c->id, n->name, &(lot_filter){.empty = true}) == 0;
    cell door = building_get(w, to->id) ? building_get(w, to->id)->entrance : to->at;
    if (cell_distance(s.at, door) > SAME_PLACE) {
        check_move(w, c,
                   (move){s.at, door, n->name, w->tick, is_a_site(w, to->id) ? to->id : 0, is_full},
                   n->other);
    }
    if (cell_distance(s.at, door) > folly_def_of(w)->near * STRAIGHT_STEP) {
        check_load(w, &s, to->id, n->name);
    }
}

// Moves that the player has since overruled prove nothing.
static void hear_zoning_changed(world *w, const notice *n)
{
    moves *all = world_cache(w, &errand_folly_mechanism);
    for (move *m = all->latest; w->watching && m < all->latest + MOVES_KEPT; m++) {
        m->item = rect_contains(n->area, m->from) || rect_contains(n->area, m->to) ? 0 : m->item;
    }
}

// What it would look for, if this is a time at which it looks for work.
static const job_wish *wish_of(const world *w, const creature *c)
{
    name_list goals = temper_of(w, c).goals;
    for (int32_t i = 0; i < goals.count; i++) {
        const action *first = first_action(w, goals.items[i]);
        if (first->kind == &find_job_action &&
            choose_offer(w, c, goals.items[i], &(offer){0}, NULL)) {
            return first->parameters;
        }
    }
    return NULL;
}

static bool is_for(const world *w, const creature *c, const job_wish *wish, const job *j)
{
    const profession_def *trade = rules_def(w->rules, &profession_section, c->profession);
    bool labours = trade->labours && !wish->own_only;
    return j->faction == c->faction &&
           (j->workplace    ? j->workplace == c->workplace
            : j->profession ? j->profession == c->profession ||
                                  (labours && trade_is_short_handed(w, j->profession))
                            : labours);
}

typedef struct idler {
    seeker s;
    const job_wish *wish;
    int32_t reach;
    entity_id missed; // the job with the lowest id that it could be doing
} idler;

static bool is_missed(const idler *idle, const job *j)
{
    const seeker *s = &idle->s;
    return j && (!idle->missed || j->id < idle->missed) && is_for(s->w, s->c, idle->wish, j) &&
           job_suits(s, idle->wish, j, false) && !place_is_shunned(s, j->id);
}

static void try_open_job(void *context, entity_id id)
{
    idler *idle = context;
    const seeker *s = &idle->s;
    const job *j = job_get(s->w, id);
    if (cell_distance(s->at, j->at) <= idle->reach && is_missed(idle, j) &&
        job_is_open(s->w, j, NULL) && job_try(s, j, &(plan){0}) &&
        oracle_walk(s, s->at, id) <= idle->reach) {
        idle->missed = id;
    }
}

static void try_far_taker(void *context, entity_id id)
{
    idler *idle = context;
    const seeker *s = &idle->s;
    const creature *taker = creature_get(s->w, id);
    const mind *m = mind_of(s->w, taker);
    if (is_missed(idle, job_get(s->w, m->job)) &&
        relief_is_due(s, taker, m->listed_at, FAR * folly_def_of(s->w)->near)) {
        idle->missed = m->job;
    }
}

static void hear_fell_idle(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    idler idle = {.reach = 2 * folly_def_of(w)->near * STRAIGHT_STEP};
    if (!folly_seeker(w, c, &idle.s) || (idle.wish = wish_of(w, c)) == NULL) {
        return;
    }
    foresight_grant(&idle.s, PRIORITY_JOB_NORMAL);
    rect around = rect_grown(rect_of(idle.s.at), idle.reach / STRAIGHT_STEP);
    for (int32_t key = board_key(rules_count(w->rules, &profession_section) + 1, 0); key > 0;
         key--) {
        index_visit(w, &board_channel, key - 1, around, try_open_job, &idle);
    }
    FOR_EACH_LINKED(w, &workplace_jobs_relation, c->workplace, id) {
        try_open_job(&idle, id);
    }
    for (int32_t farness = 1; farness <= FARTHEST; farness++) {
        index_visit(w, &far_taker_channel, farness, around, try_far_taker, &idle);
    }
    const job *j = job_get(w, idle.missed);
    if (j) {
        reasons why = reasons_begin(&w->heap);
        SAY(&why, WHY_FOLLY_IDLING, rules_name(w->rules, &job_section, j->type), j->at);
        folly_report(w, FOLLY_IDLING, c, j->id, &why);
    }
}

const mechanism errand_folly_mechanism = {
    .listeners = LISTENERS({&topic_loaded, hear_loaded}, {&topic_fell_idle, hear_fell_idle},
                           {&topic_zoning_changed, hear_zoning_changed}),
    .cache_size = sizeof(moves),
};
