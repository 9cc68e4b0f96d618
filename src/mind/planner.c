// A tick's thinking. Wake-ups leave questions; these are answered read-only, on any number of
// threads; the answers are applied in id order, and may leave further questions.
#include "mind/foresight.h"
#include "mind/mind.h"
#include "mind/prefetch.h"
#include "mind/relief.h"
#include "world/building.h"
#include "world/outlook.h"
#include "world/search/oracle.h"

enum {
    FEWEST_FOR_THREADS = 4, // fewer questions are not worth waking other threads for
    MOST_SHARES = 256,
    CROWD = 4096, // of questions, each with room for a whole route
    PREFETCH_AHEAD = 3,
};

typedef struct worker {
    thorp_nav_search *paths;
    planning_notes notes;
    char apart[64]; // keeps two workers' counts out of one cache line
} worker;

typedef VECTOR(answer) answer_list;

typedef struct planner {
    answer_list asked, answering;
    worker *workers;
    int32_t worker_count;
    int32_t share_ends[MOST_SHARES]; // one share to a task
} planner;

static void release_planner(world *w, void *cache)
{
    planner *p = cache;
    for (int32_t i = 0; i < p->worker_count; i++) {
        thorp_nav_search_destroy(p->workers[i].paths);
    }
    heap_free(&w->heap, p->workers);
    heap_free(&w->heap, p->asked.items);
    heap_free(&w->heap, p->answering.items);
}

thorp_nav_search *planner_paths(world *w)
{
    planner *p = world_cache(w, &planner_mechanism);
    map_commit(w);
    if (!p->workers && !w->heap.failed) {
        int32_t wanted = w->def.tasks.run ? max_i32(w->def.tasks.workers, 1) : 1;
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

// NULL if memory ran out.
static answer *add_question(world *w, const creature *c, const afterthought *t)
{
    planner *p = world_cache(w, &planner_mechanism);
    if (!VECTOR_RESERVE(&w->heap, &p->asked, p->asked.count + 1)) {
        return NULL;
    }
    answer *a = &p->asked.items[p->asked.count++];
    a->who = c->id;
    a->afterthought = t;
    return a;
}

void planner_ask(world *w, const creature *c, question q)
{
    answer *a = add_question(w, c, NULL);
    if (a) {
        a->question = mind_of(w, c)->asking = (int32_t)q;
    }
}

void planner_ask_after(world *w, const creature *c, const afterthought *t)
{
    const planner *p = world_cache(w, &planner_mechanism);
    int32_t last = p->asked.count - 1;
    bool repeated =
        last >= 0 && p->asked.items[last].who == c->id && p->asked.items[last].afterthought == t;
    if (!repeated) {
        add_question(w, c, t);
    }
}

bool planner_is_crowded(const world *w)
{
    const planner *p = world_cache(w, &planner_mechanism);
    return p->asked.count >= CROWD;
}

// NULL if the creature has died or been interrupted since it asked.
static creature *still_asking(const world *w, const answer *a)
{
    creature *c = creature_get(w, a->who);
    return c && (a->afterthought || mind_of(w, c)->asking == a->question) ? c : NULL;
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

static void work_out_range(const world *w, worker *by, answer *first, const answer *end)
{
    for (const answer *a = first; a < end && a < first + PREFETCH_AHEAD; a++) {
        entity_prefetch(w, a->who);
    }
    for (answer *a = first; a < end; a++) {
        prefetch_planning(w, a, (int32_t)(end - a));
        work_out(w, by, a);
    }
}

static void work_out_share(void *work, int32_t share, int32_t thread)
{
    const world *w = work;
    planner *p = world_cache(w, &planner_mechanism);
    answer *all = p->answering.items;
    work_out_range(w, &p->workers[thread], all + (share ? p->share_ends[share - 1] : 0),
                   all + p->share_ends[share]);
}

// Handing a task to another core costs about as much as a quick question. So the shares start
// large, and shrink so that the threads finish together. Returns how many there are.
static int32_t cut_shares(planner *p, int32_t count)
{
    int32_t shares = 0;
    for (int32_t end = 0; end < count; p->share_ends[shares++] = end) {
        int32_t left = count - end;
        end += (int32_t)divide_up(left, min_i32(2 * p->worker_count, MOST_SHARES - shares));
    }
    return shares;
}

static void run_shares(world *w, thorp_task task, void *work, int32_t count)
{
    w->shared_out = true;
    w->def.tasks.run(w->def.tasks.context, task, work,
                     cut_shares(world_cache(w, &planner_mechanism), count));
    w->shared_out = false;
}

static void share_out(world *w)
{
    const planner *p = world_cache(w, &planner_mechanism);
    run_shares(w, work_out_share, w, p->answering.count);
}

typedef struct chore {
    const world *w;
    void *items;
    void (*think)(const world *w, thorp_nav_search *paths, void *items, int32_t index);
} chore;

static void do_chore_share(void *work, int32_t share, int32_t thread)
{
    const chore *c = work;
    const planner *p = world_cache(c->w, &planner_mechanism);
    for (int32_t i = share ? p->share_ends[share - 1] : 0; i < p->share_ends[share]; i++) {
        c->think(c->w, p->workers[thread].paths, c->items, i);
    }
}

void planner_share(world *w, int32_t count, void *items,
                   void (*think)(const world *w, thorp_nav_search *paths, void *items,
                                 int32_t index))
{
    const planner *p = world_cache(w, &planner_mechanism);
    thorp_nav_search *paths = planner_paths(w);
    if (paths && p->worker_count > 1 && count >= FEWEST_FOR_THREADS) {
        bool was_batching = w->index_is_batching;
        index_batch(w, false);
        run_shares(w, do_chore_share, &(chore){w, items, think}, count);
        index_batch(w, was_batching);
        return;
    }
    for (int32_t i = 0; paths && i < count; i++) {
        think(w, paths, items, i);
    }
}

static void work_out_all(world *w, planner *p)
{
    bool shared = p->worker_count > 1 && p->answering.count >= FEWEST_FOR_THREADS && !w->watching;
    if (shared && !w->try_threads) {
        share_out(w);
    } else if (!shared || !w->try_threads(w, share_out)) {
        work_out_range(w, p->workers, p->answering.items, p->answering.items + p->answering.count);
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
    creature *c = a->afterthought && !a->planned ? NULL : still_asking(w, a);
    if (!c) {
        return;
    }
    if (a->afterthought) {
        a->afterthought->act(w, c, &a->found);
        return;
    }
    // Someone with a lower id has taken what it wanted, so it looks again.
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

static void apply_answers(world *w, planner *p)
{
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

void planner_run(world *w)
{
    planner *p = world_cache(w, &planner_mechanism);
    while (p->asked.count > 0 && planner_paths(w)) {
        answer_list spare = p->answering;
        p->answering = p->asked;
        p->asked = spare;
        p->asked.count = 0;
        work_out_all(w, p);
        learn_lessons(w, p);
        world_end_phase(w, PHASE_PLAN);
        apply_answers(w, p);
        collect_counts(w, p);
        world_end_phase(w, PHASE_APPLY);
    }
}

const mechanism planner_mechanism = {.cache_size = sizeof(planner), .release = release_planner};
