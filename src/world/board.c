// Posting, listing, ageing and resting of jobs.
#include "world/board.h"

#include "world/building.h"
#include "world/clock.h"
#include "world/equipment.h"
#include "world/stock.h"
#include "world/usable.h"

enum {
    FIRST_RESTS_PER_HOUR = 8, // the first rest is this fraction of an hour
    MOST_REST_DOUBLINGS = 4,
    TICKS_TO_ANSWER = 3,
};

const topic topic_worked = {"worked"};
const topic topic_job_fresh = {"job fresh"};
const channel board_channel = {
    .name = "job board", .keyed_by = &profession_section, .per_key = URGENCY_LEVELS};

const channel vacancy_channel = {.name = "vacancies", .keyed_by = &profession_section};

static const job_kind plain_job = {.name = "work"};

static void read_job_kind(reader *r, const json *value, void *out)
{
    suggestion nearest = {0};
    if (!key_read(r, &(key){.name = value->key, .type = KEY_TEXT}, value, &nearest.wrong) ||
        !nearest.wrong) {
        return;
    }
    const job_kind *kind = CATALOG_FIND(r->rules->context, jobs, &nearest);
    *(const job_kind **)out = kind;
    if (!kind) {
        diagnostics_unknown(r->report, value, "unknown-name", "kind of job", &nearest);
    }
}

static void default_to_plain(reader *r, const json *object, void *out)
{
    (void)r;
    (void)object;
    job_def *def = out;
    def->does = def->does ? def->does : &plain_job;
}

const section job_section = {
    .name = "jobs",
    .noun = "job",
    .shape = SHAPE_FINISHED(
        job_def, default_to_plain, KEY(job_def, does, KEY_CUSTOM, .read = read_job_kind),
        KEY(job_def, profession, KEY_NAME, .section = &profession_section),
        KEY(job_def, urgency, KEY_NUMBER, .max = URGENCY_LEVELS - 1),
        KEY(job_def, spots, KEY_NUMBER, .min = 1, .max = JOB_MOST_SPOTS, .fallback = 1),
        KEY(job_def, hours, KEY_HOURS, .max = 1000, .fallback = 250),
        KEY(job_def, animation, KEY_NAME, .section = &animation_section),
        KEY(job_def, uses, KEY_NAME, .section = &equipment_section),
        KEY(job_def, unequipped_percent, KEY_NUMBER, .min = 1, .max = 100, .fallback = 25),
        KEY(job_def, indoors, KEY_BOOL), KEY_CONDITIONS(job_def, when)),
};

const section board_section = {
    .name = "job_board",
    .noun = "job board",
    .single = true,
    .shape =
        SHAPE(board_def, KEY(board_def, reach, KEY_NUMBER, .min = 1, .max = 8192, .fallback = 96),
              KEY(board_def, urgency_worth, KEY_NUMBER, .max = 8192, .fallback = 16),
              KEY(board_def, patience_hours, KEY_HOURS, .max = 1000, .fallback = 1000)),
};

void job_type_require(reader *r, const json *where, int32_t type, const job_kind *kind)
{
    const job_def *def = rules_def(r->rules, &job_section, type);
    if (type && def->does != kind) {
        diagnostics_error(r->report, where, "bad-value",
                          "the job \"%s\" is used here, so its \"does\" must be \"%s\"",
                          rules_name(r->rules, &job_section, type), kind->name);
    }
}

void job_types_group(reader *r, const section *s, int32_t group, name_list jobs, size_t offset)
{
    for (int32_t i = 0; i < jobs.count; i++) {
        int32_t *listed_in =
            (void *)((char *)rules_edit(r->rules, &job_section, jobs.items[i]) + offset);
        if (*listed_in && *listed_in != group) {
            diagnostics_error(r->report, rules_data(r->rules, s)->sources[group], "bad-value",
                              "the job \"%s\" belongs to the %s \"%s\" already",
                              rules_name(r->rules, &job_section, jobs.items[i]), s->noun,
                              rules_name(r->rules, s, *listed_in));
        }
        *listed_in = group;
    }
}

const relation target_jobs_relation = {
    "jobs by target", ON(CREATURE) | ON(BUILDING) | ON(PILE) | ON(PLANT), entity_remove, SEAT_JOB};
const relation workplace_jobs_relation = {"jobs by workplace", ON(BUILDING), entity_remove,
                                          SEAT_NONE};
const relation item_jobs_relation = {.name = "jobs by goods"};

static void grow_urgent(world *w, entity_id id)
{
    job *j = job_get(w, id);
    j->has_locals &= j->failures > 0;
    j->waited = min_i32(j->waited + (j->listed || j->rests_until), URGENCY_BY_WAITING);
    job_relist(w, j);
}

static void end_rest(world *w, entity_id id)
{
    job_relist(w, job_get(w, id));
}

// If the one who was called has taken it and there is more to do, the next is called.
static void call_someone(world *w, entity_id id)
{
    job *j = job_get(w, id);
    bool was_refused = j->called != 0;
    j->called = 0;
    if (j->listed && !was_refused) {
        world_announce(w, &topic_job_fresh, (notice){.subject = id});
    }
}

static const timer fresh_timer = {.wake = call_someone};
static const timer patience_timer = {.wake = grow_urgent};
static const timer rest_timer = {.wake = end_rest};

static const table job_table = {
    .name = "job",
    .on = ON(JOB),
    .main = true,
    .size = sizeof(job),
    .fields = FIELDS(
        FIELD(job, type, FIELD_NAME, .section = &job_section, .required = true),
        FIELD(job, target, FIELD_ID, .relation = &target_jobs_relation),
        FIELD(job, workplace, FIELD_ID, .relation = &workplace_jobs_relation),
        FIELD(job, item, FIELD_NAME, .section = &item_section, .relation = &item_jobs_relation),
        FIELD(job, profession, FIELD_NAME, .section = &profession_section),
        FIELD(job, spots, FIELD_NUMBER, .min = 1, .max = JOB_MOST_SPOTS),
        FIELD(job, urgency, FIELD_NUMBER, .max = URGENCY_LEVELS - 1),
        FIELD(job, waited, FIELD_NUMBER, .max = URGENCY_BY_WAITING),
        FIELD(job, failures, FIELD_NUMBER, .max = MOST_REST_DOUBLINGS),
        FIELD(job, grows_at, FIELD_TIMER, .timer = &patience_timer),
        FIELD(job, rests_until, FIELD_TIMER, .timer = &rest_timer),
        FIELD(job, fresh_until, FIELD_TIMER, .timer = &fresh_timer), FIELD(job, called, FIELD_ID),
        FIELD(job, has_locals, FIELD_BOOL), FIELD(job, takers, FIELD_NUMBER, .derived = true),
        FIELD(job, listed, FIELD_NUMBER, .derived = true)),
};

typedef struct shortage {
    bool of_hands;
} shortage;

static const table shortage_table = {
    .name = "shortages",
    .on = ON(TOWN),
    .keyed_by = &profession_section,
    .size = sizeof(shortage),
    .fields = FIELDS(FIELD(shortage, of_hands, FIELD_BOOL)),
};

bool trade_is_short_handed(const world *w, int32_t profession)
{
    return ((const shortage *)part_of(w, &shortage_table, TOWN_ID))[profession].of_hands;
}

void trade_set_short_handed(world *w, int32_t profession, bool is)
{
    ((shortage *)part_of(w, &shortage_table, TOWN_ID))[profession].of_hands = is;
}

int32_t job_bonus(const world *w, int32_t level)
{
    const board_def *board = rules_def(w->rules, &board_section, 1);
    // The player's level outweighs any walk.
    return level == URGENCY_PRIORITISED ? NUMBER_LIMIT / 2
                                        : level * board->urgency_worth * STRAIGHT_STEP;
}

int32_t job_level(const job *j)
{
    return max_i32(j->urgency, min_i32(j->urgency + j->waited, URGENCY_BY_WAITING));
}

int32_t job_reach(const world *w, const job *j)
{
    const board_def *board = rules_def(w->rules, &board_section, 1);
    return j->workplace ? 0 : board->reach << job_level(j);
}

bool job_has_fit_target(const world *w, const job *j)
{
    uint32_t kinds = job_def_of(w, j->type)->does->targets;
    return kinds == 0 || (j->target && (kinds >> id_kind(j->target) & 1U));
}

bool job_is_open(const world *w, const job *j, reasons *why)
{
    const job_kind *kind = job_def_of(w, j->type)->does;
    const building *b = building_get(w, j->target);
    if (j->leaving || !job_has_fit_target(w, j) ||
        (j->target && entity_get(w, j->target)->leaving)) {
        return REFUSE(why, WHY_TARGET_GONE);
    }
    if (b && b->paused) {
        return REFUSE(why, WHY_BUILDING_PAUSED, building_name(w, b));
    }
    if (b && b->unsafe && !kind->braves_fire) {
        return REFUSE(why, WHY_BUILDING_UNSAFE, building_name(w, b));
    }
    if (j->takers >= j->spots) {
        return REFUSE(why, WHY_FULLY_MANNED);
    }
    if (kind->open && !kind->open(w, j, why)) {
        return false;
    }
    return !j->rests_until || REFUSE(why, WHY_JOB_RESTS, j->rests_until - w->tick);
}

static void await_patience(world *w, const job *j)
{
    const board_def *board = rules_def(w->rules, &board_section, 1);
    if ((j->listed || j->rests_until) && !j->grows_at && job_level(j) < URGENCY_BY_WAITING) {
        timer_start(w, &patience_timer, j->id, (int64_t)board->patience_hours << j->waited);
    }
}

void job_relist(world *w, job *j)
{
    int32_t listed =
        !j->workplace && job_is_open(w, j, NULL) ? board_key(j->profession, job_level(j)) + 1 : 0;
    if (listed != j->listed) {
        if (j->listed) {
            index_put(w, &board_channel, j->listed - 1, j->id, j->at, false);
        }
        if (listed) {
            index_put(w, &board_channel, listed - 1, j->id, j->at, true);
        }
        if (listed && !w->restoring && sense_of(w)->far_taker) {
            timer_start(w, &fresh_timer, j->id, 1);
        }
        j->listed = listed;
    }
    if (!w->restoring) {
        await_patience(w, j);
    }
}

job *job_post(world *w, job_order order)
{
    const entity *target = entity_get(w, order.target);
    const building *b = building_get(w, order.target);
    if (!order.type || (order.target && (!target || target->leaving))) {
        return NULL;
    }
    job *j = entity_create(w, ENTITY_JOB,
                           b        ? b->entrance
                           : target ? entity_position(w, target->id)
                                    : order.at);
    if (!j) {
        return NULL;
    }
    const job_def *def = job_def_of(w, order.type);
    j->faction = target && id_kind(target->id) != ENTITY_PLANT ? target->faction : order.faction;
    j->type = order.type;
    j->profession = def->profession;
    j->urgency = def->urgency;
    j->spots = order.spots ? min_i32(order.spots, JOB_MOST_SPOTS) : def->spots;
    relation_set(w, &target_jobs_relation, j->id, order.target);
    relation_set(w, &workplace_jobs_relation, j->id, order.workplace);
    relation_set(w, &item_jobs_relation, j->id, (uint64_t)order.item);
    entity_announce(w, j->id);
    job_relist(w, j);
    return j;
}

job *job_held(const world *w, const creature *c)
{
    const claim *held = claim_in(w, c, SLOT_JOB);
    return held && held->type == CLAIM_JOB ? job_get(w, held->target) : NULL;
}

job *job_on(const world *w, entity_id target, int32_t type, int32_t item)
{
    FOR_EACH_LINKED(w, &target_jobs_relation, target, id) {
        job *j = job_get(w, id);
        if (j->type == type && j->item == item && !j->leaving) {
            return j;
        }
    }
    return NULL;
}

job *job_keep(world *w, job_order order, bool wanted)
{
    job *j = job_on(w, order.target, order.type, order.item);
    if (!wanted) {
        entity_remove(w, j ? j->id : 0);
        return NULL;
    }
    return j ? j : job_post(w, order);
}

bool job_was_ordered(const world *w, const job *j, reasons *why)
{
    uint32_t targets = job_def_of(w, j->type)->does->targets;
    // A plant under a site is cleared for that site.
    if (targets == ON(PLANT) ? !building_at(w, j->at) : !targets && !j->workplace) {
        return true;
    }
    return REFUSE(why, WHY_NOT_ORDERED);
}

void job_promise(world *w, job *j, int32_t change)
{
    j->takers += change;
    usable_expect(w, job_def_of(w, j->type)->makes, change);
    job_relist(w, j);
}

void job_call(world *w, job *j, entity_id who)
{
    j->called = who;
    timer_start(w, &fresh_timer, j->id, TICKS_TO_ANSWER);
}

void job_note_taken(world *w, job *j)
{
    j->called = 0;
    j->waited = 0;
    timer_stop(w, &patience_timer, j->id);
    job_relist(w, j);
}

void job_note_failure(world *w, job *j)
{
    if (!j->rests_until) {
        // Uneven, so that jobs which failed together do not come back together.
        int32_t rest = ticks_per_hour(w) / FIRST_RESTS_PER_HOUR << j->failures;
        dice d = world_dice(w, j->id, "rest");
        timer_start(w, &rest_timer, j->id, dice_between(&d, rest / 2, rest));
        j->failures = min_i32(j->failures + 1, MOST_REST_DOUBLINGS);
        job_relist(w, j);
    }
}

void job_end_rest(world *w, job *j)
{
    timer_stop(w, &rest_timer, j->id);
    job_relist(w, j);
}

static void relist_linked(world *w, const relation *r, uint64_t parent)
{
    FOR_EACH_LINKED(w, r, parent, id) {
        job_relist(w, job_get(w, id));
    }
}

static void relist_for_target(world *w, const notice *n)
{
    relist_linked(w, &target_jobs_relation, n->subject);
}

static void relist_for_goods(world *w, const notice *n)
{
    relist_linked(w, &item_jobs_relation, (uint64_t)n->name);
}

static void unlist_leaving(world *w, const notice *n)
{
    job *j = job_get(w, n->subject);
    if (j) {
        job_relist(w, j);
    }
}

static bool restore_board(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        job_relist(w, job_get(w, id));
    }
    return true;
}

const mechanism board_mechanism = {
    .sections = LIST(section, &job_section, &board_section),
    .tables = LIST(table, &job_table, &shortage_table),
    .channels = LIST(channel, &board_channel, &vacancy_channel),
    .jobs = LIST(job_kind, &plain_job),
    .listeners = LISTENERS(
        {&topic_stock_changed, relist_for_target}, {&topic_building_changed, relist_for_target},
        {&topic_market_changed, relist_for_goods}, {&topic_removing, unlist_leaving}),
    .restore = restore_board,
};
