#include "mind/prefetch.h"

#include "world/board.h"
#include "world/stock.h"

// How many answers ahead of the one in hand each thing is asked for.
enum {
    CLAIMS_AHEAD = CLAIM_PREFETCH_ROUNDS,
    CREATURE_AHEAD = CLAIMS_AHEAD + 1,
    ANSWER_AHEAD = CREATURE_AHEAD + 2,
    THINKER_AHEAD = 3,
};

static void prefetch_bytes(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        PREFETCH((const char *)start + offset);
    }
}

void prefetch_action(const world *w, entity_id id, int32_t round)
{
    if (round == 0) {
        entity_prefetch(w, id);
        return;
    }
    const creature *c = creature_get(w, id);
    if (round == 1) {
        map_prefetch(&w->map, c->at);
    }
    FOR_EACH_CLAIM(w, c, held) {
        if (held->target) {
            claim_prefetch(w, held, round - 1);
        }
    }
}

static void prefetch_surroundings(const world *w, const creature *c, const answer *a)
{
    if (a->afterthought) {
        return;
    }
    map_prefetch(&w->map, c->at);
    if (a->question == ASKING_PLAN) {
        FOR_EACH_CLAIM(w, c, held) {
            place_prefetch(w, held->target, 0);
        }
    }
    if (c->home) {
        entity_prefetch(w, c->home);
    }
    if (c->workplace && a->question == ASKING_CHOICE) {
        entity_prefetch(w, c->workplace);
        link_prefetch(w, &workplace_jobs_relation, c->workplace, 0);
    }
}

static void prefetch_belongings(const world *w, const creature *c, const answer *a)
{
    if (a->afterthought) {
        return;
    }
    if (a->question == ASKING_PLAN) {
        FOR_EACH_CLAIM(w, c, held) {
            place_prefetch(w, held->target, 1);
        }
        return;
    }
    if (c->home) {
        stock_prefetch(w, c->home);
    }
    if (c->workplace) {
        place_prefetch(w, link_next(w, &workplace_jobs_relation, c->workplace, 0), 0);
    }
}

static void prefetch_heads(const world *w, const answer *now, int32_t left)
{
    int32_t end = left % PAGES_AT_ONCE ? 0 : min_i32(left, 2 * PAGES_AT_ONCE);
    for (int32_t i = PAGES_AT_ONCE; i < end; i++) {
        if (!now[i].started) {
            entity_prefetch_head(w, now[i].who);
        }
    }
}

void prefetch_planning(const world *w, const answer *now, int32_t left)
{
    prefetch_heads(w, now, left);
    if (left > THINKER_AHEAD + 1) {
        prefetch_bytes(&now[THINKER_AHEAD + 1], offsetof(answer, plan.way) + CACHE_LINE);
    }
    if (left > THINKER_AHEAD) {
        entity_prefetch(w, now[THINKER_AHEAD].who);
    }
    for (int32_t ahead = 1; ahead < THINKER_AHEAD && ahead < left; ahead++) {
        const creature *c = creature_get(w, now[ahead].who);
        if (c) {
            (ahead == 1 ? prefetch_belongings : prefetch_surroundings)(w, c, &now[ahead]);
        }
    }
}

static void prefetch_plan(const world *w, entity_id who, const plan *p, int32_t round)
{
    for (int32_t i = 0; i < p->claim_count; i++) {
        claim_prefetch(w, &p->claims[i], round);
    }
    if (round == 0 && p->job) {
        entity_prefetch(w, p->job);
    }
    const creature *c = round == 1 && p->way.length ? creature_get(w, who) : NULL;
    if (c) {
        cell at = c->at;
        for (int32_t step = 0; step < min_i32(p->way.length, WALK_LEG); step++) {
            at = cell_toward(at, p->way.steps[step]);
            map_prefetch(&w->map, at);
        }
    }
}

void prefetch_applying(const world *w, const answer *now, int32_t left)
{
    prefetch_heads(w, now, left);
    if (left > ANSWER_AHEAD) {
        prefetch_bytes(&now[ANSWER_AHEAD], offsetof(answer, plan.way) + CACHE_LINE);
    }
    if (left > CREATURE_AHEAD && !answer_is_spent(&now[CREATURE_AHEAD])) {
        entity_prefetch(w, now[CREATURE_AHEAD].who);
    }
    for (int32_t ahead = 1; ahead <= CLAIMS_AHEAD && ahead < left; ahead++) {
        const answer *a = &now[ahead];
        if (a->planned && !a->afterthought && !a->started) {
            prefetch_plan(w, a->who, &a->plan, CLAIMS_AHEAD - ahead);
        }
    }
}
