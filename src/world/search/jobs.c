// Choosing a job for a creature.
#include "world/board_score.h"
#include "world/goods/areas.h"
#include "world/stock.h"
#include "world/work_priorities.h"

enum {
    MOST_DECLINED = 6,
    DECLINED_SPREAD = 8, // a job's neighbours, within this fraction of its distance, go with it
};

typedef struct hunt {
    const job_wish *wish;
    const plan *so_far;
    entity_id stalled; // the last whose plan failed, or that was declined
    // Jobs that the seeker would not live through. They stay on the board for others.
    cell declined[MOST_DECLINED];
    int32_t declined_count;
    int32_t radius; // if not 0, it has declined so many that it looks no farther
} hunt;

static bool suits(const seeker *s, const job *j, bool asks_kind)
{
    const job_def *def = job_def_of(s->w, j->type);
    if (def->work_type && work_priority(s->w, s->c, def->work_type) == WORK_NEVER) {
        return REFUSE(s->why, WHY_WORK_FORBIDDEN,
                      rules_name(s->w->rules, &work_type_section, def->work_type));
    }
    return conditions_hold(s->w, &s->c->head, def->when, s->why) &&
           !(def->scored && score_forbids(s, j)) &&
           (!asks_kind || !def->does->suits || def->does->suits(s, j));
}

// Leaves the plan clear if the job cannot be done. Its kind may turn to another job.
static bool plan_job(const seeker *s, const job *j, int32_t walk, plan *out)
{
    const job_kind *kind = job_def_of(s->w, j->type)->does;
    out->job = j->id;
    out->there = walk;
    if (!kind->spotless) {
        plan_claim(out, (claim){.type = CLAIM_JOB, .slot = SLOT_JOB, .target = j->id});
    }
    if (kind->plan && !kind->plan(s, j, out)) {
        plan_clear(out);
        return false;
    }
    return true;
}

static bool survives(const seeker *s, plan *out)
{
    cell first;
    bool is_shunned = s->lasts && s->c->scare.reach && plan_stops(s, out, &first, &(cell){0}) &&
                      cell_is_shunned(s, first);
    SAY(s->why, is_shunned ? WHY_SAW_A_THREAT : WHY_NONE, s->c->scare.at);
    if (is_shunned || (s->lasts && !s->lasts(s, out))) {
        plan_clear(out);
        return false;
    }
    return true;
}

static bool is_connected(const seeker *s, const job *j)
{
    return place_connected(s, j->id) || REFUSE(s->why, WHY_NO_PATH);
}

bool job_try(const seeker *s, const job *j, plan *out)
{
    return suits(s, j, true) && is_connected(s, j) && (j->workplace || area_allows(s, j->id)) &&
           plan_job(s, j, 0, out) && survives(s, out);
}

static bool is_wished(const seeker *s, const job_wish *wish, const job *j)
{
    int32_t work_type = wish->priority ? job_def_of(s->w, j->type)->work_type : 0;
    return (wish->types.count == 0 || name_list_has(wish->types, j->type)) &&
           j->id != wish->unwanted && (!wish->work_type || wish->work_type == work_type) &&
           (!wish->priority || wish->priority == work_priority(s->w, s->c, work_type));
}

bool job_is_in_line(const world *w, const creature *c, const job *j)
{
    const profession_def *trade = rules_def(w->rules, &profession_section, c->profession);
    int32_t work_type = job_def_of(w, j->type)->work_type;
    return work_is_assigned(w, c, work_type) ||
           (j->profession ? c->profession == j->profession : trade->labours);
}

bool job_suits(const seeker *s, const job_wish *wish, const job *j, bool asks_kind)
{
    return is_wished(s, wish, j) && suits(s, j, asks_kind);
}

static bool is_kept_from(const seeker *s, const job *j)
{
    int32_t far = sense_of(s->w)->far_taker * STRAIGHT_STEP;
    int32_t line = cell_distance(s->at, j->at);
    return j->called != s->c->id && far &&
           ((j->fresh_until && line > far) || (j->has_locals && line > VERY_FAR * far));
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
    if (is_kept_from(s, j)) {
        return false;
    }
    for (int32_t i = 0; i < h->declined_count; i++) {
        if (cell_distance(j->at, h->declined[i]) <=
            cell_distance(s->at, h->declined[i]) / DECLINED_SPREAD) {
            return false;
        }
    }
    return job_suits(s, h->wish, j, true);
}

static void begin_saying_job(const seeker *s, const job *j)
{
    SAY(s->why, WHY_JOB_AT, rules_name(s->w->rules, &job_section, j->type), j->at);
}

static bool find_at_workplace(const seeker *s, entity_id workplace, const job_wish *wish, plan *out)
{
    if (!workplace) {
        return false;
    }
    for (int32_t level = URGENCY_LEVELS, next = -1; level >= 0; level = next, next = -1) {
        FOR_EACH_LINKED(s->w, &workplace_jobs_relation, workplace, id) {
            const job *j = job_get(s->w, id);
            next = j->urgency < level ? max_i32(next, j->urgency) : next;
            if (j->urgency != level || !is_wished(s, wish, j)) {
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
    return (search){&board_channel, board_key(profession, level),
                    h->radius ? min_i32(h->radius, reach << level) : reach << level,
                    .accept = accept_job, .context = h};
}

static int32_t reach_of(const seeker *s)
{
    const board_def *board = rules_def(s->w->rules, &board_section, 1);
    int64_t percent =
        modifiers_percent(s->w, &s->c->head, kind_def_of(s->w, s->c->kind)->reach_modifiers);
    return clamp_i32(board->reach * percent / 100, 1, THORP_NAV_MAX_SIDE * 2);
}

static pick best_on_board(const seeker *s, int32_t profession, const hunt *h)
{
    bool scored = ((const board_def *)rules_def(s->w->rules, &board_section, 1))->scored;
    int32_t reach = reach_of(s);
    pick best = {0};
    for (int32_t level = URGENCY_LEVELS - 1; level >= 0; level--) {
        if (index_count(s->w, &board_channel, board_key(profession, level))) {
            search query = search_at_level(profession, level, reach, h);
            query.bonus = job_bonus(s->w, level) + (scored ? SCORE_BONUS : 0);
            query.forfeit = scored ? score_forfeit : NULL;
            search_improve(s, &query, &best);
        }
    }
    search_settle(s, &best);
    return best;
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
        cut_off |= !h->stalled && search_is_cut_off(s, &query) && !search_finds_any(s, &query);
        unsuited = unsuited ? unsuited : job_get(s->w, search_unsuited(s, &query));
    }
    if (cut_off) {
        SAY(s->why, trade ? WHY_NO_PATH_TO_JOBS : WHY_NO_PATH_TO_LABOUR, trade);
    } else if (unsuited && is_wished(s, h->wish, unsuited)) {
        begin_saying_job(s, unsuited);
        job_try(s, unsuited, &(plan){0});
        SAY_END(s->why);
    } else if (trade) {
        SAY(s->why, open ? WHY_NO_JOB_NEAR : WHY_NO_JOB_OPEN, trade);
    } else {
        SAY(s->why, open ? WHY_NO_LABOUR_NEAR : WHY_NO_LABOUR_OPEN);
    }
}

// False when it can narrow its search no further.
static bool decline(const seeker *s, const job *j, hunt *h)
{
    h->stalled = j->id;
    if (h->declined_count < MOST_DECLINED) {
        h->declined[h->declined_count++] = j->at;
        return true;
    }
    h->radius = cell_distance(s->at, j->at) / STRAIGHT_STEP / 2;
    return h->radius > 0;
}

static bool find_on_board(const seeker *s, int32_t profession, const job_wish *wish, plan *out)
{
    seeker quiet = *s;
    quiet.why = NULL;
    hunt h = {.wish = wish, .so_far = out};
    while (out->stalled_count < PLAN_MOST_STALLED) {
        pick best = best_on_board(&quiet, profession, &h);
        const job *j = job_get(s->w, best.id);
        if (!j) {
            break;
        }
        bool is_planned = plan_job(&quiet, j, best.walk, out);
        // One that is long even for someone beside it rests, or every idler would weigh it anew.
        bool is_long_for_all = out->onward > out->there / 2;
        if (is_planned && survives(&quiet, out)) {
            return true;
        }
        if (!is_planned || is_long_for_all) {
            h.stalled = out->stalled[out->stalled_count++] = j->id;
        } else if (!decline(s, j, &h)) {
            break;
        }
    }
    if (s->why) {
        say_none_found(s, profession, &h);
    }
    return false;
}

static bool has_open_job(const seeker *s, entity_id workplace, const void *wish)
{
    FOR_EACH_LINKED(s->w, &workplace_jobs_relation, workplace, id) {
        const job *j = job_get(s->w, id);
        if (job_is_open(s->w, j, NULL) && job_suits(s, wish, j, true)) {
            return true;
        }
    }
    return false;
}

// It keeps its own trade and post, and so goes back as soon as there is work there.
static bool stand_in(const seeker *s, const job_wish *wish, plan *out)
{
    seeker quiet = *s;
    quiet.why = NULL;
    for (int32_t trade = 1; trade <= rules_count(s->w->rules, &profession_section); trade++) {
        if (trade == s->c->profession || !trade_is_short_handed(s->w, trade)) {
            continue;
        }
        search posts = {&vacancy_channel, trade, reach_of(s), .accept = has_open_job,
                        .context = wish};
        if (find_on_board(&quiet, trade, wish, out) ||
            find_at_workplace(&quiet, search_nearest(&quiet, &posts), wish, out)) {
            return true;
        }
    }
    return false;
}

typedef struct way_ahead {
    const job_wish *wish;
    entity_id planned;
} way_ahead;

static bool is_a_load(const seeker *s, entity_id id, const void *context)
{
    const way_ahead *way = context;
    const job *j = job_get(s->w, id);
    return id != way->planned && id_kind(j->target) == ENTITY_PILE &&
           job_def_of(s->w, j->type)->does->spotless && job_suits(s, way->wish, j, true);
}

static const job *load_nearby(const seeker *s, const way_ahead *way)
{
    pick best = {0};
    for (int32_t level = 0; level < URGENCY_LEVELS; level++) {
        search query = {&board_channel, board_key(0, level), sense_of(s->w)->gather_radius,
                        .accept = is_a_load, .context = way};
        if (index_count(s->w, &board_channel, query.key)) {
            search_improve(s, &query, &best);
        }
    }
    return job_get(s->w, best.id);
}

// One who is about to walk far with empty hands first takes a load that has to go the same way. The
// job that it had in mind is then near, and is chosen again.
static void take_a_load_along(const seeker *s, const job_wish *wish, plan *out)
{
    const sense_def *sense = sense_of(s->w);
    const job *planned = job_get(s->w, out->job);
    cell stop;
    cell pile;
    cell store;
    if (!sense->along_percent || !sense->gather_radius || out->provision ||
        out->there <= 2 * sense->gather_radius * STRAIGHT_STEP || stock_units(s->w, s->c->id) ||
        job_is_prioritised(planned) || !plan_stops(s, out, &stop, &store)) {
        return;
    }
    seeker trial = *s;
    trial.why = NULL;
    trial.is_judged = false;
    const job *load = load_nearby(&trial, &(way_ahead){wish, out->job});
    plan along;
    plan_clear(&along);
    if (!load || !plan_job(&trial, load, search_walk_to(&trial, load->id), &along) ||
        !plan_stops(s, &along, &pile, &store)) {
        return;
    }
    trial.at = store;
    int64_t walk = (int64_t)along.there + along.onward + search_walk(&trial, &stop, 1, NULL);
    if (walk * 100 <= (int64_t)out->there * (100 + sense->along_percent)) {
        plan_clear(out);
        trial.at = s->at;
        plan_job(&trial, load, along.there, out);
    }
}

static bool find_by_profession(const seeker *s, const job_wish *wish, plan *out)
{
    const profession_def *trade = rules_def(s->w->rules, &profession_section, s->c->profession);
    bool labours = !wish->own_only && trade->labours;
    bool found =
        find_at_workplace(s, s->c->workplace, wish, out) ||
        (s->c->profession && find_on_board(s, s->c->profession, wish, out)) ||
        (labours && find_on_board(s, 0, wish, out)) ||
        (labours && s->c->profession && sense_of(s->w)->stands_in && stand_in(s, wish, out));
    if (found && labours && !wish->another && !job_get(s->w, out->job)->workplace) {
        take_a_load_along(s, wish, out);
    }
    return found;
}

// The work that it was given at this priority, on the boards of other professions.
static bool find_assigned(const seeker *s, job_wish wish, plan *out)
{
    for (wish.work_type = 1; wish.work_type <= rules_count(s->w->rules, &work_type_section);
         wish.work_type++) {
        const work_type_def *def = rules_def(s->w->rules, &work_type_section, wish.work_type);
        bool is_due = work_is_assigned(s->w, s->c, wish.work_type) &&
                      work_priority(s->w, s->c, wish.work_type) == wish.priority;
        for (int32_t i = 0, last = -1; is_due && i < def->jobs.count; i++) {
            int32_t profession = job_def_of(s->w, def->jobs.items[i])->profession;
            if (profession != last && find_on_board(s, profession, &wish, out)) {
                return true;
            }
            last = profession;
        }
    }
    return false;
}

// A bit for each priority that it has. 0 if its table changes nothing about the order.
static uint32_t priorities_in_use(const seeker *s)
{
    uint32_t used = 0;
    for (int32_t type = rules_count(s->w->rules, &work_type_section); type > 0; type--) {
        int32_t priority = work_priority(s->w, s->c, type);
        if (work_is_assigned(s->w, s->c, type) ||
            (priority != WORK_USUAL && priority != WORK_NEVER)) {
            used |= 1U << priority | 1U << WORK_USUAL;
        }
    }
    return used;
}

bool job_find(const seeker *s, const job_wish *wish, plan *out)
{
    uint32_t used = priorities_in_use(s);
    for (int32_t priority = WORK_FIRST; used && priority <= WORK_LAST; priority++) {
        seeker quiet = *s;
        quiet.why = NULL;
        job_wish narrowed = *wish;
        narrowed.priority = priority;
        if ((used >> priority & 1U) &&
            (find_by_profession(&quiet, &narrowed, out) ||
             (!wish->own_only && find_assigned(&quiet, narrowed, out)))) {
            return true;
        }
    }
    // One search over all priorities says best why there is nothing.
    return (!used || s->why) && find_by_profession(s, wish, out);
}
