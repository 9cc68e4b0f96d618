// A tick's thinking. Wake-ups leave questions; these are answered read-only, on any number of
// threads; the answers are applied in order, and may leave further questions.
#include "kernel/sharing.h"
#include "mind/foresight.h"
#include "mind/mind.h"
#include "mind/prefetch.h"
#include "mind/relief.h"
#include "world/building.h"
#include "world/outlook.h"
#include "world/search/oracle.h"

enum {
    // Questions answered before any answer is applied. So few are still in the cache by then.
    SITTING = 512,
    PREFETCH_AHEAD = 3,
};

typedef struct worker {
    thorp_nav_search *paths;
    planning_notes notes;
    char apart[64]; // keeps two workers' counts out of one cache line
} worker;

typedef struct request {
    entity_id who;
    const afterthought *afterthought;
    int32_t ticket;
} request;

typedef VECTOR(request) request_list;

typedef struct planner {
    request_list asked, backlog;
    int32_t taken;          // of the backlog
    int32_t sittings;       // of this tick
    VECTOR(answer *) plans; // among the answers, those of running actions
    VECTOR(answer) answering;
    worker *workers;
    int32_t worker_count;
} planner;

static void release_planner(world *w, void *cache)
{
    planner *p = cache;
    for (int32_t i = 0; i < p->worker_count; i++) {
        thorp_nav_search_destroy(p->workers[i].paths);
    }
    heap_free(&w->heap, p->workers);
    heap_free(&w->heap, p->asked.items);
    heap_free(&w->heap, p->backlog.items);
    heap_free(&w->heap, p->plans.items);
    heap_free(&w->heap, p->answering.items);
}

thorp_nav_search *planner_paths(world *w)
{
    planner *p = world_cache(w, &planner_mechanism);
    map_commit(w);
    if (!p->workers && !w->heap.failed) {
        int32_t wanted = world_threads(w);
        p->workers = heap_alloc(&w->heap, (size_t)wanted, sizeof *p->workers);
        for (; !w->heap.failed && p->worker_count < wanted; p->worker_count++) {
            w->heap.failed |= thorp_nav_search_create(
                                  w->map.nav, &p->workers[p->worker_count].paths, NULL) != THORP_OK;
        }
    }
    return w->heap.failed ? NULL : p->workers[0].paths;
}

bool planner_seeker(world *w, const creature *c, seeker *out)
{
    thorp_nav_search *paths = planner_paths(w);
    if (paths) {
        *out = seeker_for(w, c, paths);
        out->is_judged = oracle_watches(w, c);
    }
    return paths != NULL;
}

bool planner_seeker_at(world *w, entity_id id, seeker *out)
{
    const building *b = building_get(w, id);
    seeker nowhere = {w, .at = b->entrance, .faction = b->faction, .paths = planner_paths(w)};
    if (nowhere.paths) {
        *out = seeker_beside(&nowhere, id);
    }
    return nowhere.paths != NULL;
}

void planner_ask(world *w, const creature *c, question q)
{
    planner *p = world_cache(w, &planner_mechanism);
    // One who is interrupted may ask anew while its old request is still in the backlog.
    int32_t ticket = p->sittings * QUESTION_KINDS + (int32_t)q;
    if (VECTOR_PUSH(&w->heap, &p->asked, (request){c->id, .ticket = ticket})) {
        mind_of(w, c)->asking = ticket;
    }
}

void planner_ask_after(world *w, const creature *c, const afterthought *t)
{
    planner *p = world_cache(w, &planner_mechanism);
    int32_t last = p->asked.count - 1;
    bool repeated =
        last >= 0 && p->asked.items[last].who == c->id && p->asked.items[last].afterthought == t;
    if (!repeated) {
        (void)VECTOR_PUSH(&w->heap, &p->asked, (request){c->id, .afterthought = t});
    }
}

// NULL if the creature has died or been interrupted since it asked.
static creature *still_asking(const world *w, const answer *a)
{
    creature *c = creature_get(w, a->who);
    return c && (a->afterthought || mind_of(w, c)->asking == a->ticket) ? c : NULL;
}

static void work_out(const world *w, worker *by, answer *a)
{
    const creature *c = still_asking(w, a);
    if (!c) {
        a->planned = false;
        return;
    }
    if (a->afterthought) {
        a->planned = a->afterthought->think(w, c, by->paths, &a->found);
        return;
    }
    seeker s = seeker_for(w, c, by->paths);
    s.notes = &by->notes;
    by->notes.counts.plans++;
    s.is_judged = oracle_watches(w, c);
    by->notes.judgement.chosen = 0;
    a->plan.stalled_count = a->plan.way_length = a->plan.way.length = 0;
    plan_clear(&a->plan);
    if (a->question == ASKING_PLAN) {
        const mind *m = mind_of(w, c);
        const action *running = mind_action(w, m);
        foresight_grant(&s, m->is_ordered ? PRIORITY_HIGHEST : m->priority);
        a->planned = running->kind->plan(&s, running, &a->plan);
    } else {
        choose_goal(&s, a->question == ASKING_INTERRUPT, a);
    }
    a->judgement = by->notes.judgement;
}

static void work_out_share(void *context, int32_t first, int32_t end, int32_t thread)
{
    const world *w = context;
    planner *p = world_cache(w, &planner_mechanism);
    answer *all = p->answering.items;
    for (int32_t i = first; i < min_i32(end, first + PREFETCH_AHEAD); i++) {
        entity_prefetch(w, all[i].who);
    }
    for (int32_t i = first; i < end; i++) {
        prefetch_planning(w, &all[i], end - i);
        work_out(w, &p->workers[thread], &all[i]);
    }
}

static void share_out(world *w)
{
    const planner *p = world_cache(w, &planner_mechanism);
    world_share(w, p->answering.count, 1, work_out_share, w);
}

typedef struct chore {
    const world *w;
    void *items;
    void (*think)(const world *w, thorp_nav_search *paths, void *items, int32_t index);
} chore;

static void do_chore_share(void *context, int32_t first, int32_t end, int32_t thread)
{
    const chore *c = context;
    const planner *p = world_cache(c->w, &planner_mechanism);
    for (int32_t i = first; i < end; i++) {
        c->think(c->w, p->workers[thread].paths, c->items, i);
    }
}

void planner_share(world *w, int32_t count, void *items,
                   void (*think)(const world *w, thorp_nav_search *paths, void *items,
                                 int32_t index))
{
    if (planner_paths(w)) {
        world_share(w, count, 1, do_chore_share, &(chore){w, items, think});
    }
}

static void work_out_all(world *w, const planner *p)
{
    bool shared = p->worker_count > 1 && !w->watching;
    if (shared && !w->try_threads) {
        share_out(w);
    } else if (!shared || !w->try_threads(w, share_out)) {
        work_out_share(w, 0, p->answering.count, 0);
    }
}

static bool is_stale(const world *w, const creature *c, const answer *a)
{
    if (!a->planned) {
        return false;
    }
    if (a->plan.relieves) {
        return !relief_still_stands(w, &a->plan);
    }
    for (int32_t i = 0; i < a->plan.claim_count; i++) {
        if (!claim_is_available(w, &a->plan.claims[i])) {
            return true;
        }
    }
    const job *j = job_get(w, a->plan.job);
    const job_kind *kind = j ? job_def_of(w, j->type)->does : NULL;
    return kind && kind->is_contested && kind->is_contested(w, c, j);
}

static void apply_answer(world *w, planner *p, answer *a)
{
    creature *c = answer_is_spent(a) ? NULL : still_asking(w, a);
    if (!c) {
        return;
    }
    if (a->afterthought) {
        a->afterthought->act(w, c, &a->found);
        return;
    }
    // An earlier answer has taken what it wanted, so it looks again.
    if (is_stale(w, c, a) && planner_paths(w)) {
        work_out(w, &p->workers[0], a);
    }
    if (a->planned && a->judgement.chosen) {
        oracle_announce(w, c, a->judgement);
    }
    if (!w->heap.failed) {
        mind_of(w, c)->asking = ASKING_NOTHING;
        mind_apply(w, c, a);
    }
}

static void apply_solos(void *context, int32_t first, int32_t end, int32_t thread)
{
    (void)thread;
    const world *w = context;
    const planner *p = world_cache(w, &planner_mechanism);
    for (int32_t i = first - PREFETCH_AHEAD; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) {
            entity_prefetch(w, p->plans.items[i + PREFETCH_AHEAD]->who);
        }
        answer *a = i >= first ? p->plans.items[i] : NULL;
        creature *c = a ? still_asking(w, a) : NULL;
        if (c) {
            a->solo = (solo){.id = a->who};
            a->started = mind_apply_solo(w, c, a);
        }
    }
}

// Most answers that only set someone walking are applied first, on any threads.
static void try_solos(world *w, planner *p)
{
    p->plans.count = 0;
    for (answer *a = p->answering.items; a < p->answering.items + p->answering.count; a++) {
        if (a->question == ASKING_PLAN && a->planned && a->plan.way.length > 0) {
            (void)VECTOR_PUSH(&w->heap, &p->plans, a);
        }
    }
    if (p->plans.count < FEWEST_FOR_SOLOS) {
        return;
    }
    world_share(w, p->plans.count, SOLOS_PER_SHARE, apply_solos, w);
    for (int32_t i = 0; i < p->plans.count; i++) {
        answer *a = p->plans.items[i];
        if (a->started) {
            timer_file_solo(w, &a->solo);
            a->started->finish_solo(w, &a->solo);
        }
    }
}

static void apply_answers(world *w, planner *p)
{
    try_solos(w, p);
    index_batch(w, true);
    for (int32_t i = 0; i < p->answering.count && !w->heap.failed; i++) {
        prefetch_applying(w, &p->answering.items[i], p->answering.count - i);
        apply_answer(w, p, &p->answering.items[i]);
    }
    index_batch(w, false);
}

static void learn_lessons(world *w, planner *p)
{
    for (worker *by = p->workers; by < p->workers + p->worker_count; by++) {
        if (by->notes.lesson.channel) {
            outlook_learn(w, &by->notes.lesson);
            by->notes.lesson.channel = NULL;
        }
    }
}

static void collect_counts(world *w, planner *p)
{
    w->counts.path_cells = 0;
    for (int32_t i = 0; i < p->worker_count; i++) {
        work_counts *counts = &p->workers[i].notes.counts;
        w->counts.plans += counts->plans;
        w->counts.routes += counts->routes;
        w->counts.rankings += counts->rankings;
        w->counts.listings += counts->listings;
        w->counts.path_cells += thorp_nav_search_work(p->workers[i].paths);
        *counts = (work_counts){0};
    }
}

static void seat(planner *p, const request *requests, int32_t count)
{
    for (const request *r = requests; r < requests + count; r++) {
        answer *a = &p->answering.items[p->answering.count++];
        a->who = r->who;
        a->afterthought = r->afterthought;
        a->ticket = r->ticket;
        a->question = r->ticket % QUESTION_KINDS;
        a->started = NULL;
    }
}

// Those whom the last answers have led to ask again go first. False if nobody is left.
static bool begin_sitting(world *w, planner *p)
{
    if (p->taken == p->backlog.count) {
        request_list spent = {p->backlog.items, 0, p->backlog.capacity};
        p->backlog = p->asked;
        p->asked = spent;
        p->taken = 0;
    }
    int32_t fresh = clamp_i32(SITTING - p->asked.count, 0, p->backlog.count - p->taken);
    if (p->asked.count + fresh == 0 ||
        !VECTOR_RESERVE(&w->heap, &p->answering, p->asked.count + fresh)) {
        return false;
    }
    p->answering.count = 0;
    if (p->asked.count > 0) {
        seat(p, p->asked.items, p->asked.count);
    }
    seat(p, p->backlog.items + p->taken, fresh);
    p->asked.count = 0;
    p->taken += fresh;
    p->sittings++;
    return true;
}

void planner_run(world *w)
{
    planner *p = world_cache(w, &planner_mechanism);
    while (begin_sitting(w, p) && planner_paths(w)) {
        work_out_all(w, p);
        learn_lessons(w, p);
        world_end_phase(w, PHASE_PLAN);
        apply_answers(w, p);
        collect_counts(w, p);
        world_end_phase(w, PHASE_APPLY);
    }
    p->sittings = 0;
}

const mechanism planner_mechanism = {.cache_size = sizeof(planner), .release = release_planner};
