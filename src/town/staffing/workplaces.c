// Workplaces: their standing jobs, the player's choice among them, and how many work at each.
#include "base/json_writer.h"
#include "mind/mind.h"
#include "town/chronicle/chronicle.h"
#include "town/staffing/staffing.h"
#include "world/clock.h"
#include "world/items.h"
#include "world/sheet.h"

enum {
    MOST_WORKERS = 1000,
    EXTRA_WALK = 16,    // cells that a new worker goes out of its way for a smaller crew
    NEIGHBOURHOOD = 96, // cells within which the workplaces of a trade share its workers
    HOURS_BETWEEN_CALLS = 12,
};

typedef struct workplace_keys {
    const workplace_def *workplace;
} workplace_keys;

static void check_first_choice(reader *r, const json *object, void *out)
{
    const workplace_def *def = out;
    if (def->choice && !name_list_has(def->choices, def->choice)) {
        diagnostics_error(r->report, thorp_json_get(object, "choice"), "bad-value",
                          "\"choice\" must be one of \"choices\"");
    }
}

static const section workplace_section = {
    .extends = &building_section,
    .shape = SHAPE(workplace_keys,
                   KEY(workplace_keys, workplace, KEY_OBJECT,
                       .shape = SHAPE_FINISHED(
                           workplace_def, check_first_choice,
                           KEY(workplace_def, profession, KEY_NAME, .section = &profession_section,
                               .required = true),
                           KEY(workplace_def, workers, KEY_NUMBER, .min = 1, .max = MOST_WORKERS,
                               .fallback = 1),
                           KEY(workplace_def, jobs, KEY_NAMES, .section = &job_section),
                           KEY(workplace_def, choices, KEY_NAMES, .section = &job_section),
                           KEY(workplace_def, choice, KEY_NAME, .section = &job_section)))),
};

// Those with two workers or more, of whom one might be spared.
static const channel crew_channel = {.name = "crews", .keyed_by = &profession_section};

typedef struct workplace {
    int32_t closed_posts; // of the type's `workers`
    int32_t choice;       // 0 for the type's own
    int32_t calls_at;
} workplace;

static void call_for_workers(world *w, entity_id id);
static const timer call_timer = {.wake = call_for_workers};

static const table workplace_table = {
    .name = "workplace",
    .on = ON(BUILDING),
    .size = sizeof(workplace),
    .fields = FIELDS(FIELD(workplace, closed_posts, FIELD_NUMBER, .max = MOST_WORKERS),
                     FIELD(workplace, choice, FIELD_NAME, .section = &job_section),
                     FIELD(workplace, calls_at, FIELD_TIMER, .timer = &call_timer)),
};

const workplace_def *workplace_def_of(const world *w, int32_t building_type)
{
    return ((const workplace_keys *)rules_def(w->rules, &workplace_section, building_type))
        ->workplace;
}

static const workplace_def *def_of(const world *w, const building *b)
{
    return b ? workplace_def_of(w, b->type) : NULL;
}

static workplace *workplace_of(const world *w, const building *b)
{
    return part_of(w, &workplace_table, b->id);
}

static int32_t crew_of(const world *w, entity_id id)
{
    return link_count(w, &workers_relation, id);
}

int32_t workplace_staff(const world *w, const building *b)
{
    return max_i32(def_of(w, b)->workers - workplace_of(w, b)->closed_posts, 0);
}

// One that is locked gives way to the first that is not.
static int32_t choice_of(const world *w, const building *b)
{
    name_list choices = def_of(w, b)->choices;
    int32_t picked = workplace_of(w, b)->choice;
    picked = name_list_has(choices, picked) ? picked : def_of(w, b)->choice;
    for (int32_t i = 0; i < choices.count && !is_unlocked(w, &job_section, picked, NULL); i++) {
        picked = choices.items[i];
    }
    return picked;
}

static bool has_vacancy(const world *w, const building *b)
{
    return def_of(w, b) && building_works(b) && crew_of(w, b->id) < workplace_staff(w, b);
}

static void list_workplace(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const workplace_def *def = def_of(w, b);
    if (!def) {
        return;
    }
    index_put(w, &vacancy_channel, def->profession, id, b->entrance, has_vacancy(w, b));
    index_put(w, &crew_channel, def->profession, id, b->entrance,
              building_works(b) && crew_of(w, id) > 1);
    if (has_vacancy(w, b) && !w->restoring) {
        // Hiring goes first.
        timer_start(w, &call_timer, id, ticks_per_hour(w) / 8 + id_slot(id) % 64);
    }
}

static bool has_fewer(const seeker *s, entity_id id, const void *workers)
{
    return crew_of(s->w, id) < *(const int32_t *)workers;
}

static bool has_more(const seeker *s, entity_id id, const void *workers)
{
    return crew_of(s->w, id) > *(const int32_t *)workers;
}

entity_id workplace_find_vacancy(const seeker *s, int32_t profession)
{
    pick nearest = {0};
    search_improve(s, &(search){.channel = &vacancy_channel, .key = profession}, &nearest);
    entity_id best = search_settle(s, &nearest);
    int32_t workers = crew_of(s->w, best);
    // A wider look would push each newcomer's neighbours farther out, all across a city.
    int32_t longest = nearest.walk + EXTRA_WALK * STRAIGHT_STEP;
    search emptier = {&vacancy_channel, profession, longest / STRAIGHT_STEP, .accept = has_fewer,
                      .context = &workers};
    while (workers > 0) {
        pick other = {0};
        search_improve(s, &emptier, &other);
        if (!other.id || other.walk > longest) {
            break;
        }
        best = other.id;
        workers = crew_of(s->w, best);
    }
    return best;
}

// Takes a worker from a neighbour that has at least two more, so no move is ever undone.
static void call_for_workers(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    seeker s;
    if (!has_vacancy(w, b) || !planner_seeker_at(w, id, &s)) {
        return;
    }
    timer_start(w, &call_timer, id, (int64_t)HOURS_BETWEEN_CALLS * ticks_per_hour(w));
    int32_t enough = crew_of(w, id) + 1;
    search query = {&crew_channel, def_of(w, b)->profession, NEIGHBOURHOOD, .accept = has_more,
                    .context = &enough};
    entity_id neighbour = search_nearest(&s, &query);
    FOR_EACH_LINKED(w, &workers_relation, neighbour, spare) {
        if (!creature_keeps_workplace(w, creature_get(w, spare))) {
            creature_set_workplace(w, creature_get(w, spare), id);
            return;
        }
    }
}

static void keep_standing_job(world *w, const building *b, int32_t type, bool wanted)
{
    job_keep(w,
             (job_order){
                 .type = type, .target = b->id, .workplace = b->id, .spots = def_of(w, b)->workers},
             wanted && b->state == THORP_BUILT && is_unlocked(w, &job_section, type, NULL));
}

static void open_or_close(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const workplace_def *def = def_of(w, b);
    if (!def) {
        return;
    }
    list_workplace(w, id);
    for (int32_t i = 0; i < def->jobs.count; i++) {
        keep_standing_job(w, b, def->jobs.items[i], true);
    }
    for (int32_t i = 0; i < def->choices.count; i++) {
        keep_standing_job(w, b, def->choices.items[i],
                          !choice_of(w, b) || choice_of(w, b) == def->choices.items[i]);
    }
    FOR_EACH_LINKED(w, &workers_relation, id, worker) {
        if (!building_works(b) || crew_of(w, id) > workplace_staff(w, b)) {
            creature_set_workplace(w, creature_get(w, worker), 0);
        }
    }
}

void workplace_set_staff(world *w, const building *b, int32_t staff)
{
    if (def_of(w, b)) {
        workplace_of(w, b)->closed_posts = def_of(w, b)->workers - staff;
        world_announce(w, &topic_staff_changed, (notice){.subject = b->id});
    }
}

static void hear_building(world *w, const notice *n)
{
    open_or_close(w, n->subject);
}

static void hear_workplace_changed(world *w, const notice *n)
{
    list_workplace(w, n->other);
    list_workplace(w, creature_get(w, n->subject)->workplace);
}

static void reopen_all(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        open_or_close(w, id);
    }
}

typedef struct workplace_args {
    target target;
    int32_t count, job;
} workplace_args;

static bool check_workplace(const world *w, const void *args, reasons *why)
{
    const workplace_args *set = args;
    if (!check_building_target(w, args, why)) {
        return false;
    }
    const building *b = building_get(w, set->target.id);
    const workplace_def *def = def_of(w, b);
    if (!def) {
        SAY(why, WHY_NOT_A_WORKPLACE, building_name(w, b));
    } else if (set->count > def->workers) {
        SAY(why, WHY_TOO_MANY_WORKERS, building_name(w, b), def->workers);
    } else if (set->job && !name_list_has(def->choices, set->job)) {
        SAY(why, def->choices.count ? WHY_OFFERS_ONLY : WHY_OFFERS_NO_CHOICE, building_name(w, b));
        for (int32_t i = 0; i < def->choices.count; i++) {
            SAY(why, WHY_JOB, rules_name(w->rules, &job_section, def->choices.items[i]));
        }
        SAY_END(def->choices.count ? why : NULL);
    } else {
        return is_unlocked(w, &job_section, set->job, why);
    }
    return false;
}

static entity_id run_set_staff(world *w, const void *args)
{
    const workplace_args *set = args;
    workplace_set_staff(w, building_get(w, set->target.id), set->count);
    return 0;
}

static entity_id run_choose_work(world *w, const void *args)
{
    const workplace_args *set = args;
    workplace_of(w, building_get(w, set->target.id))->choice = set->job;
    open_or_close(w, set->target.id);
    return 0;
}

static const command_kind set_staff_command = {
    .name = "set_staff",
    .shape = SHAPE(workplace_args, KEY_TARGET(workplace_args, target, true),
                   KEY(workplace_args, count, KEY_NUMBER, .required = true)),
    .check = check_workplace,
    .run = run_set_staff,
};

static const command_kind choose_work_command = {
    .name = "choose_work",
    .shape = SHAPE(workplace_args, KEY_TARGET(workplace_args, target, true),
                   KEY(workplace_args, job, KEY_NAME, .section = &job_section)),
    .check = check_workplace,
    .run = run_choose_work,
};

static void describe_workplace(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (def_of(w, b)) {
        json_write_integer(out, "staff", workplace_staff(w, b));
        json_write_string(out, "choice", rules_name(w->rules, &job_section, choice_of(w, b)));
    }
}

static void present_workplace(const world *w, thorp_entity *out)
{
    const building *b = building_get(w, out->id);
    if (def_of(w, b)) {
        out->staff = workplace_staff(w, b);
        out->choice = choice_of(w, b);
    }
}

static bool restore_workplaces(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_workplace(w, id);
    }
    return true;
}

const topic topic_staff_changed = {"staff changed"};

const mechanism workplace_mechanism = {
    .sections = LIST(section, &workplace_section),
    .tables = LIST(table, &workplace_table),
    .channels = LIST(channel, &crew_channel),
    .commands = LIST(command_kind, &set_staff_command, &choose_work_command),
    .listeners = LISTENERS({&topic_workplace_changed, hear_workplace_changed},
                           {&topic_building_changed, hear_building},
                           {&topic_staff_changed, hear_building}, {&topic_removing, hear_building},
                           {&topic_content_changed, reopen_all}, {&topic_unlocked, reopen_all}),
    .restore = restore_workplaces,
    .describe = describe_workplace,
    .present = present_workplace,
};
