// Choosing a job for a creature.
#include "base/sort.h"
#include "world/board_score.h"
#include "world/items.h"

typedef struct hunt {
    const job_wish *wish;
    const plan *so_far;
    entity_id stalled; // the last whose plan failed
} hunt;

static bool suits(const seeker *s, const job *j)
{
    const job_def *def = job_def_of(s->w, j->type);
    return conditions_hold(s->w, &s->c->head, def->when, s->why) &&
           !(def->scored && score_forbids(s, j)) && (!def->does->suits || def->does->suits(s, j));
}

// Leaves the plan as it was if the job cannot be done.
static bool plan_job(const seeker *s, const job *j, plan *out)
{
    const job_kind *kind = job_def_of(s->w, j->type)->does;
    int32_t claims_before = out->claim_count;
    if (!kind->spotless) {
        plan_claim(out, (claim){.type = CLAIM_JOB, .slot = SLOT_JOB, .target = j->id});
    }
    if (kind->plan && !kind->plan(s, j, out)) {
        out->claim_count = claims_before;
        return false;
    }
    out->job = j->id;
    return true;
}

static bool is_connected(const seeker *s, const job *j)
{
    return place_connected(s, j->id) || REFUSE(s->why, WHY_NO_PATH);
}

bool job_try(const seeker *s, const job *j, plan *out)
{
    return suits(s, j) && is_connected(s, j) && plan_job(s, j, out);
}

static bool is_wished(const job_wish *wish, const job *j)
{
    return wish->types.count == 0 || name_list_has(wish->types, j->type);
}

static bool accept_job(const seeker *s, entity_id id, const void *context)
{
    const hunt *h = context;
    for (int32_t i = 0; i < h->so_far->stalled_count; i++) {
        if (h->so_far->stalled[i] == id) {
            return false;
        }
    }
    const job *j = job_get(s->w, id);
    return is_wished(h->wish, j) && suits(s, j);
}

static void begin_saying_job(const seeker *s, const job *j)
{
    SAY(s->why, WHY_JOB_AT, rules_name(s->w->rules, &job_section, j->type), j->at);
}

static bool find_at_workplace(const seeker *s, const job_wish *wish, plan *out)
{
    if (!s->c->workplace) {
        return false;
    }
    for (int32_t level = URGENCY_LEVELS, next = -1; level >= 0; level = next, next = -1) {
        FOR_EACH_LINKED(s->w, &workplace_jobs_relation, s->c->workplace, id) {
            const job *j = job_get(s->w, id);
            next = j->urgency < level ? max_i32(next, j->urgency) : next;
            if (j->urgency != level || !is_wished(wish, j)) {
                continue;
            }
            begin_saying_job(s, j);
            bool taken = job_is_open(s->w, j, s->why) && job_try(s, j, out);
            SAY_END(s->why);
            if (taken) {
                return true;
            }
        }
    }
    return false;
}

static search search_at_level(int32_t profession, int32_t level, int32_t reach, const hunt *h)
{
    return (search){&board_channel, board_key(profession, level), reach << level,
                    .accept = accept_job, .context = h};
}

static int32_t reach_of(const seeker *s)
{
    const board_def *board = rules_def(s->w->rules, &board_section, 1);
    int64_t percent =
        modifiers_percent(s->w, &s->c->head, kind_def_of(s->w, s->c->kind)->reach_modifiers);
    return clamp_i32(board->reach * percent / 100, 1, THORP_NAV_MAX_SIDE * 2);
}

static entity_id best_on_board(const seeker *s, int32_t profession, const hunt *h)
{
    const board_def *board = rules_def(s->w->rules, &board_section, 1);
    listing found[URGENCY_LEVELS * SEARCH_CANDIDATES];
    int32_t count = 0;
    int32_t best = INT32_MAX;
    int32_t reach = reach_of(s);
    for (int32_t level = URGENCY_LEVELS - 1; level >= 0; level--) {
        // The top level is the player's, and outweighs any walk.
        int32_t bonus = level == URGENCY_LEVELS - 1 ? NUMBER_LIMIT / 2
                                                    : level * board->urgency_worth * STRAIGHT_STEP;
        search query = search_at_level(profession, level, reach, h);
        if (count > 0 && !board->scored) {
            query.radius = min_i32(query.radius, (best + bonus) * 3 / 2 / STRAIGHT_STEP + 1);
        }
        int32_t gathered =
            query.radius > 0 && index_count(s->w, &board_channel, query.key)
                ? (board->scored ? score_gather : search_gather)(s, &query, found + count)
                : 0;
        for (; gathered > 0; gathered--, count++) {
            found[count].distance -= bonus;
            best = min_i32(best, found[count].distance);
        }
    }
    sort_items(found, count, sizeof *found, listing_is_nearer);
    return search_rank(s, found, min_i32(count, SEARCH_CANDIDATES));
}

static void say_none_found(const seeker *s, int32_t profession, const hunt *h)
{
    const char *trade = rules_name(s->w->rules, &profession_section, profession);
    const job *unsuited = job_get(s->w, h->stalled);
    int32_t open = 0;
    bool cut_off = false;
    for (int32_t level = 0; level < URGENCY_LEVELS; level++) {
        search query = search_at_level(profession, level, reach_of(s), h);
        open += index_count(s->w, &board_channel, query.key);
        cut_off |= !h->stalled && search_is_cut_off(s, &query);
        unsuited = unsuited ? unsuited : job_get(s->w, search_unsuited(s, &query));
    }
    if (cut_off) {
        SAY(s->why, trade ? WHY_NO_PATH_TO_JOBS : WHY_NO_PATH_TO_LABOUR, trade);
    } else if (unsuited && is_wished(h->wish, unsuited)) {
        begin_saying_job(s, unsuited);
        job_try(s, unsuited, &(plan){0});
        SAY_END(s->why);
    } else if (trade) {
        SAY(s->why, open ? WHY_NO_JOB_NEAR : WHY_NO_JOB_OPEN, trade);
    } else {
        SAY(s->why, open ? WHY_NO_LABOUR_NEAR : WHY_NO_LABOUR_OPEN);
    }
}

static bool find_on_board(const seeker *s, int32_t profession, const job_wish *wish, plan *out)
{
    seeker quiet = *s;
    quiet.why = NULL;
    hunt h = {wish, out, 0};
    while (out->stalled_count < PLAN_MOST_STALLED) {
        const job *j = job_get(s->w, best_on_board(&quiet, profession, &h));
        if (!j) {
            break;
        }
        if (plan_job(&quiet, j, out)) {
            return true;
        }
        h.stalled = out->stalled[out->stalled_count++] = j->id;
    }
    if (s->why) {
        say_none_found(s, profession, &h);
    }
    return false;
}

bool job_find(const seeker *s, const job_wish *wish, plan *out)
{
    const profession_def *trade = rules_def(s->w->rules, &profession_section, s->c->profession);
    if (find_at_workplace(s, wish, out) ||
        (s->c->profession && find_on_board(s, s->c->profession, wish, out))) {
        return true;
    }
    return !wish->own_only && trade->labours && find_on_board(s, 0, wish, out);
}
