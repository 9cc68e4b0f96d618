#include "mind/relief.h"

#include "mind/mind.h"
#include "world/stock.h"
#include "world/work_priorities.h"

enum {
    RELIEF_RADIUS = 24, // cells round the job at a farness of 1; each step more is four times that
    DRIFT = 4 * STRAIGHT_STEP, // before an idler is listed anew
    USUALLY_FAR = 24, // cells; with no handing over, such takers are still listed for the oracle
};

const channel far_taker_channel = {.name = "far takers", .per_key = FARTHEST + 1};

static int32_t radius_at(int32_t farness)
{
    return RELIEF_RADIUS << 2 * (farness - 1);
}

// Creatures, near where they idle.
static const channel idler_channel = {.name = "idlers"};

void relief_await_work(world *w, const creature *c, bool waits)
{
    mind *m = mind_of(w, c);
    if (m->awaits_work && (!waits || cell_distance(c->at, m->listed_at) > DRIFT)) {
        index_put(w, &idler_channel, 0, c->id, m->listed_at, false);
        m->awaits_work = false;
        m->listed_at = (cell){0};
    }
    if (waits && !m->awaits_work) {
        m->awaits_work = true;
        m->listed_at = c->at;
        index_put(w, &idler_channel, 0, c->id, c->at, true);
    }
}

static int32_t priority_of(const world *w, const creature *c, const job *j)
{
    return work_priority(w, c, job_def_of(w, j->type)->work_type);
}

static bool is_a_hand(const seeker *s, entity_id id, const void *context)
{
    const job *j = context;
    const creature *c = creature_get(s->w, id);
    return c->faction == j->faction && job_is_in_line(s->w, c, j) &&
           priority_of(s->w, c, j) != WORK_NEVER;
}

static bool is_idle_hand(const seeker *s, entity_id id, const void *context)
{
    const mind *m = mind_of(s->w, creature_get(s->w, id));
    return mind_is_idle(m) && !m->asking && is_a_hand(s, id, context);
}

// A worker with a post has its own work first.
static bool is_a_local(const seeker *s, entity_id id, const void *context)
{
    const creature *c = creature_get(s->w, id);
    return c->profession && !c->workplace && is_a_hand(s, id, context);
}

static bool has_locals(const world *w, const job *j)
{
    seeker s = seeker_beside(&(seeker){w, .at = j->at, .faction = j->faction}, j->id);
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        search query = {&creature_channel, kind, 2 * sense_of(w)->far_taker, .accept = is_a_local,
                        .context = j};
        if (kind_def_of(w, kind)->townsfolk && search_finds_any(&s, &query)) {
            return true;
        }
    }
    return false;
}

static entity_id nearest_idler(const world *w, thorp_nav_search *paths, const job *j, cell from,
                               int32_t radius)
{
    seeker s = {w, .at = from, .faction = j->faction, .paths = paths};
    s.region = seeker_region_at(&s, from);
    s = s.region ? s : seeker_beside(&s, j->id);
    return search_nearest(
        &s, &(search){&idler_channel, 0, radius, .accept = is_idle_hand, .context = j});
}

// Whether it takes the job is its own choice.
static entity_id rouse_nearest_idler(world *w, const job *j, cell from, int32_t radius)
{
    thorp_nav_search *paths =
        radius > 0 && index_count(w, &idler_channel, 0) ? planner_paths(w) : NULL;
    entity_id idler = paths ? nearest_idler(w, paths, j, from, radius) : 0;
    if (idler) {
        mind_interrupt(w, creature_get(w, idler));
    }
    return idler;
}

// A job that has just come on the board, and the idler who is near it.
typedef struct call {
    entity_id job, idler;
} call;

// Empty between ticks.
typedef VECTOR(call) call_list;

static int32_t near_radius(const world *w, const job *j)
{
    return min_i32(job_reach(w, j), VERY_FAR * sense_of(w)->far_taker);
}

static void find_near_idler(const world *w, thorp_nav_search *paths, void *calls, int32_t index)
{
    call *own = (call *)calls + index;
    const job *j = job_get(w, own->job);
    own->idler =
        j && near_radius(w, j) > 0 ? nearest_idler(w, paths, j, j->at, near_radius(w, j)) : 0;
}

static void call_to_job(world *w, job *j, entity_id idler)
{
    if (idler && is_idle_hand(&(seeker){w, .faction = j->faction}, idler, j)) {
        mind_interrupt(w, creature_get(w, idler));
    } else if (idler) {
        idler = rouse_nearest_idler(w, j, j->at, near_radius(w, j));
    }
    // What has just failed would fail from afar too.
    bool is_new = !j->waited && job_level(j) < URGENCY_BY_WAITING;
    j->has_locals =
        idler ? j->failures > 0 : (is_new || j->failures) && planner_paths(w) && has_locals(w, j);
    if (!idler && !j->has_locals) {
        idler = rouse_nearest_idler(w, j, j->at, job_reach(w, j));
    }
    if (idler) {
        job_call(w, j, idler);
    }
}

static void hear_job_fresh(world *w, const notice *n)
{
    call_list *calls = world_cache(w, &relief_mechanism);
    (void)VECTOR_PUSH(&w->heap, calls, (call){.job = n->subject});
}

static void make_calls(world *w, const notice *n)
{
    (void)n;
    call_list *calls = world_cache(w, &relief_mechanism);
    if (calls->count > 0 && index_count(w, &idler_channel, 0)) {
        planner_share(w, calls->count, calls->items, find_near_idler);
    }
    for (int32_t i = 0; i < calls->count && !w->heap.failed; i++) {
        job *j = job_get(w, calls->items[i].job);
        if (j && j->listed) {
            call_to_job(w, j, calls->items[i].idler);
        }
    }
    calls->count = 0;
}

static void release_calls(world *w, void *cache)
{
    heap_free(&w->heap, ((call_list *)cache)->items);
}

void relief_offer(world *w, const creature *c, const plan *p)
{
    mind *m = mind_of(w, c);
    const job *j = job_get(w, p->job);
    int32_t far = (sense_of(w)->far_taker ? sense_of(w)->far_taker : USUALLY_FAR) * STRAIGHT_STEP;
    relief_await_work(w, c, false);
    relief_withdraw(w, c);
    if (p->there <= far || j->workplace || m->is_ordered) {
        return;
    }
    seeker s = seeker_for(w, c, NULL);
    cell stop;
    if (plan_stops(&s, p, &stop, &(cell){0})) {
        m->farness = 1;
        while (m->farness < FARTHEST && p->there > 3 * radius_at(m->farness) * STRAIGHT_STEP) {
            m->farness++;
        }
        m->listed_at = stop;
        index_put(w, &far_taker_channel, m->farness, c->id, stop, true);
        int32_t radius = (p->there / STRAIGHT_STEP - sense_of(w)->far_taker / 2) / 2;
        rouse_nearest_idler(w, j, stop, sense_of(w)->far_taker ? radius : 0);
    }
}

void relief_withdraw(world *w, const creature *c)
{
    mind *m = mind_of(w, c);
    if (m->farness) {
        index_put(w, &far_taker_channel, m->farness, c->id, m->listed_at, false);
        m->farness = 0;
        m->listed_at = (cell){0};
    }
}

// Each handing over at least halves the walk, so none is ever undone.
bool relief_is_due(const seeker *s, const creature *taker, cell stop, int32_t least_cells)
{
    seeker other = seeker_for(s->w, taker, s->paths);
    int32_t steps = walk_cells_ahead(s->w, taker, NULL, 0);
    int32_t left = walk_is_under_way(s->w, taker) && steps > 0
                       ? max_i32(steps * STRAIGHT_STEP, cell_distance(other.at, stop))
                       : search_walk(&other, &stop, 1, NULL);
    int32_t most = (left - least_cells * STRAIGHT_STEP / 2) / 2;
    return left > least_cells * STRAIGHT_STEP && cell_distance(s->at, stop) < most &&
           search_walk(s, &stop, 1, NULL) < most;
}

static bool could_take_claims(const seeker *s, const creature *taker)
{
    int32_t count = 0;
    FOR_EACH_CLAIM(s->w, taker, held) {
        count += held->type != CLAIM_NONE;
        if (held->target == taker->id || (held->target && !place_connected(s, held->target)) ||
            (held->target && place_is_shunned(s, held->target)) ||
            (held->type == CLAIM_GOODS && stock_room(s->w, s->c->id, held->item) < held->amount)) {
            return false;
        }
    }
    return count > 0 && count <= PLAN_MOST_CLAIMS;
}

typedef struct bid {
    const seeker *s;
    const job_wish *wish;
    const job *instead; // what it would do otherwise, or NULL
    int32_t walk;       // to that
} bid;

static bool is_in_its_line(const bid *b, const job *j)
{
    const creature *c = b->s->c;
    if (j->profession) {
        return j->profession == c->profession;
    }
    const profession_def *trade = rules_def(b->s->w->rules, &profession_section, c->profession);
    return trade->labours && !b->wish->own_only && !(b->instead && b->instead->profession);
}

static bool is_preferred(const bid *b, const job *j, cell stop)
{
    const world *w = b->s->w;
    if (b->instead && priority_of(w, b->s->c, j) > priority_of(w, b->s->c, b->instead)) {
        return false;
    }
    return !b->instead || (j->profession && !b->instead->profession) ||
           cell_distance(b->s->at, stop) - job_bonus(w, job_level(j)) <
               b->walk - job_bonus(w, b->instead->urgency);
}

static bool would_relieve(void *context, entity_id id)
{
    const bid *b = context;
    const seeker *s = b->s;
    const creature *taker = creature_get(s->w, id);
    const mind *m = mind_of(s->w, taker);
    const job *j = job_get(s->w, m->job);
    if (taker == s->c || !j || j == b->instead || j->faction != s->faction || m->lost ||
        !is_in_its_line(b, j) || !is_preferred(b, j, m->listed_at)) {
        return false;
    }
    // Its kind's own test would see the taker's claims, and leave the job to it.
    const job_kind *kind = job_def_of(s->w, j->type)->does;
    return relief_is_due(s, taker, m->listed_at, sense_of(s->w)->far_taker) &&
           could_take_claims(s, taker) && job_suits(s, b->wish, j, !kind->spotless);
}

bool relief_find(const seeker *s, const job_wish *wish, bool found, plan *out)
{
    const job *instead = found ? job_get(s->w, out->job) : NULL;
    if ((instead && instead->workplace) || !sense_of(s->w)->far_taker) {
        return found;
    }
    seeker quiet = *s;
    quiet.why = NULL;
    bid b = {&quiet, wish, instead, out->there};
    listing nearest = {0};
    for (int32_t farness = FARTHEST; !nearest.id && farness > 0; farness--) {
        nearest_query query = {&far_taker_channel,      farness,       s->at,
                               radius_at(farness),      would_relieve, .context = &b,
                               .expects_refusals = true};
        if (instead) {
            query.radius =
                min_i32(query.radius, (out->there + job_bonus(s->w, 1)) / STRAIGHT_STEP + 1);
        }
        index_nearest(s->w, &query, &nearest, 1);
    }
    if (!nearest.id) {
        return found;
    }
    const creature *taker = creature_get(s->w, nearest.id);
    plan_clear(out);
    FOR_EACH_CLAIM(s->w, taker, held) {
        if (held->type != CLAIM_NONE) {
            plan_claim(out, *held);
        }
    }
    out->job = mind_of(s->w, taker)->job;
    out->relieves = taker->id;
    out->there = search_walk(s, &mind_of(s->w, taker)->listed_at, 1, NULL);
    if (s->notes) {
        s->notes->judgement.chosen = 0;
    }
    return true;
}

bool relief_still_stands(const world *w, const plan *p)
{
    const creature *taker = creature_get(w, p->relieves);
    const mind *m = taker ? mind_of(w, taker) : NULL;
    return m && m->farness && m->job == p->job && !m->lost;
}

static bool restore_listings(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const mind *m = mind_of(w, creature_get(w, id));
        if (m->farness && m->awaits_work) {
            text_format(problem, "creature %lld both has a job and waits for one", (long long)id);
            return false;
        }
        if (m->farness || m->awaits_work) {
            index_put(w, m->farness ? &far_taker_channel : &idler_channel, m->farness, id,
                      m->listed_at, true);
        }
    }
    return true;
}

const mechanism relief_mechanism = {
    .channels = LIST(channel, &far_taker_channel, &idler_channel),
    .listeners = LISTENERS({&topic_job_fresh, hear_job_fresh}, {&topic_woken, make_calls}),
    .cache_size = sizeof(call_list),
    .release = release_calls,
    .restore = restore_listings,
};
