#include "town/staffing/staffing.h"

#include "base/json_writer.h"
#include "world/board.h"
#include "world/clock.h"

// More wait for the next tick, so that one command cannot stall a city.
enum {
    CHANGES_PER_TICK = 16
};

typedef struct workplace_keys {
    const workplace_def *workplace;
} workplace_keys;

static const section workplace_section = {
    .extends = &building_section,
    .shape =
        SHAPE(workplace_keys,
              KEY(workplace_keys, workplace, KEY_OBJECT,
                  .shape = SHAPE(
                      workplace_def,
                      KEY(workplace_def, profession, KEY_NAME, .section = &profession_section,
                          .required = true),
                      KEY(workplace_def, workers, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 1),
                      KEY(workplace_def, jobs, KEY_NAMES, .section = &job_section)))),
};

typedef struct staffing_def {
    int32_t pool; // the profession that head counts draw on and give back to
} staffing_def;

static const section staffing_section = {
    .name = "staffing",
    .noun = "staffing",
    .single = true,
    .shape = SHAPE(staffing_def, KEY(staffing_def, pool, KEY_NAME, .section = &profession_section)),
};

static const channel vacancy_channel = {.name = "vacancies", .keyed_by = &profession_section};
// By profession: its townsfolk with a workplace, and those without.
static const relation placed_relation = {.name = "placed workers"};
static const relation unplaced_relation = {.name = "unplaced workers"};

typedef struct head_count {
    bool fixed; // otherwise the profession keeps whoever is in it
    int32_t wanted;
} head_count;

typedef struct office {
    int32_t opens_at;
} office;

// How a creature is linked at present.
typedef struct enrolment {
    int32_t profession;
    bool placed;
} enrolment;

static void balance(world *w, entity_id town);
static const timer office_timer = {balance};

static const table head_count_table = {
    .name = "head_counts",
    .on = ON(TOWN),
    .keyed_by = &profession_section,
    .size = sizeof(head_count),
    .fields = FIELDS(FIELD(head_count, fixed, FIELD_BOOL),
                     FIELD(head_count, wanted, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static const table office_table = {
    .name = "staffing",
    .on = ON(TOWN),
    .size = sizeof(office),
    .fields = FIELDS(FIELD(office, opens_at, FIELD_TIMER, .timer = &office_timer)),
};

static const table enrolment_table = {
    .name = "enrolment",
    .on = ON(CREATURE),
    .size = sizeof(enrolment),
    .fields = FIELDS(
        FIELD(enrolment, profession, FIELD_NAME, .section = &profession_section, .derived = true),
        FIELD(enrolment, placed, FIELD_BOOL, .derived = true)),
};

const workplace_def *workplace_def_of(const world *w, int32_t building_type)
{
    return ((const workplace_keys *)rules_def(w->rules, &workplace_section, building_type))
        ->workplace;
}

static int32_t pool_profession(const world *w)
{
    return ((const staffing_def *)rules_def(w->rules, &staffing_section, 1))->pool;
}

static void balance_soon(world *w)
{
    if (!w->restoring) {
        timer_start(w, &office_timer, TOWN_ID, 1);
    }
}

static void list_workplace(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const workplace_def *def = b ? workplace_def_of(w, b->type) : NULL;
    if (def) {
        index_put(w, &vacancy_channel, def->profession, id, b->entrance,
                  building_works(b) && link_count(w, &workers_relation, id) < def->workers);
    }
}

static void enrol(world *w, const creature *c)
{
    enrolment *was = part_of(w, &enrolment_table, c->id);
    enrolment now = {!c->leaving && creature_is_townsfolk(w, c) ? c->profession : 0,
                     c->workplace != 0};
    if (was->profession) {
        link_remove(w, was->placed ? &placed_relation : &unplaced_relation,
                    (uint64_t)was->profession, c->id);
    }
    if (now.profession) {
        link_add(w, now.placed ? &placed_relation : &unplaced_relation, (uint64_t)now.profession,
                 c->id);
    }
    if (was->profession || now.profession) {
        balance_soon(w);
    }
    *was = now;
}

static bool is_in_pool(const seeker *s, entity_id id, const void *context)
{
    const creature *c = creature_get(s->w, id);
    return c->profession == *(const int32_t *)context && c->faction == s->faction && !c->workplace;
}

// The one nearest to a vacancy of the profession, or without a vacancy the first.
static creature *pick_recruit(const world *w, int32_t profession)
{
    int32_t pool = pool_profession(w);
    creature *first = creature_get(w, link_next(w, &unplaced_relation, (uint64_t)pool, 0));
    if (!first) {
        return NULL;
    }
    seeker s = seeker_for(w, first, NULL);
    entity_id vacancy =
        search_nearest(&s, &(search){.channel = &vacancy_channel, .key = profession});
    if (!vacancy) {
        return first;
    }
    s = seeker_beside(&s, vacancy);
    search query = {&creature_channel, first->kind, .accept = is_in_pool, .context = &pool};
    creature *nearest = creature_get(w, search_nearest(&s, &query));
    return nearest ? nearest : first;
}

static bool find_workplace(world *w, creature *c)
{
    seeker s = seeker_for(w, c, NULL);
    s = c->home ? seeker_beside(&s, c->home) : s;
    creature_set_workplace(
        w, c, search_nearest(&s, &(search){.channel = &vacancy_channel, .key = c->profession}));
    return c->workplace != 0;
}

static bool meet_head_count(world *w, int32_t profession, int32_t wanted)
{
    int32_t members = profession_members(w, profession);
    creature *c = NULL;
    if (members < wanted && (c = pick_recruit(w, profession)) != NULL) {
        creature_set_profession(w, c, profession);
        find_workplace(w, c);
    } else if (members > wanted) {
        entity_id spare = link_next(w, &unplaced_relation, (uint64_t)profession, 0);
        c = creature_get(w,
                         spare ? spare : link_next(w, &placed_relation, (uint64_t)profession, 0));
        if (c) {
            creature_set_workplace(w, c, 0);
            creature_set_profession(w, c, pool_profession(w));
        }
    }
    return c != NULL;
}

// Every change asks for another turn, so what does not fit into this one is not lost.
static void balance(world *w, entity_id town)
{
    const head_count *counts = part_of(w, &head_count_table, town);
    int32_t budget = CHANGES_PER_TICK;
    for (int32_t profession = 1; profession <= rules_count(w->rules, &profession_section);
         profession++) {
        while (budget > 0 && counts[profession].fixed && profession != pool_profession(w) &&
               meet_head_count(w, profession, counts[profession].wanted)) {
            budget--;
        }
        FOR_EACH_LINKED(w, &unplaced_relation, (uint64_t)profession, id) {
            if (budget == 0 || index_count(w, &vacancy_channel, profession) == 0) {
                break;
            }
            budget -= find_workplace(w, creature_get(w, id));
        }
    }
}

static void hear_creature(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    if (c) {
        enrol(w, c);
    }
}

static void hear_workplace_changed(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    const building *b = building_get(w, c->workplace);
    const workplace_def *def = b ? workplace_def_of(w, b->type) : NULL;
    list_workplace(w, n->other);
    list_workplace(w, c->workplace);
    if (def && c->profession != def->profession) {
        creature_set_profession(w, c, def->profession);
    }
    enrol(w, c);
}

static void keep_standing_jobs(world *w, const building *b, const workplace_def *def)
{
    for (int32_t i = 0; i < def->jobs.count; i++) {
        job_keep(w,
                 (job_order){.type = def->jobs.items[i],
                             .target = b->id,
                             .workplace = b->id,
                             .spots = def->workers},
                 b->state == THORP_BUILT);
    }
}

static void open_or_close(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const workplace_def *def = b ? workplace_def_of(w, b->type) : NULL;
    if (!def) {
        return;
    }
    list_workplace(w, id);
    keep_standing_jobs(w, b, def);
    balance_soon(w);
    if (!building_works(b)) {
        FOR_EACH_LINKED(w, &workers_relation, id, worker) {
            creature_set_workplace(w, creature_get(w, worker), 0);
        }
    }
}

static void hear_building(world *w, const notice *n)
{
    open_or_close(w, n->subject);
}

static void hear_removing(world *w, const notice *n)
{
    hear_creature(w, n);
    open_or_close(w, n->subject);
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        open_or_close(w, id);
    }
}

// A workplace that was cut off may have become reachable.
static void hear_hour(world *w, const notice *n)
{
    (void)n;
    balance_soon(w);
}

typedef struct head_count_args {
    int32_t profession, count;
} head_count_args;

static bool check_head_count(const world *w, const void *args, text *why)
{
    int32_t pool = pool_profession(w);
    if (!pool) {
        text_format(why, "the content's \"staffing\" names no pool to draw on");
    } else if (((const head_count_args *)args)->profession == pool) {
        text_format(why, "%s is what everyone does who has no other profession",
                    rules_name(w->rules, &profession_section, pool));
        return false;
    }
    return pool != 0;
}

static entity_id run_head_count(world *w, const void *args)
{
    const head_count_args *set = args;
    head_count *counts = part_of(w, &head_count_table, TOWN_ID);
    counts[set->profession] = (head_count){true, set->count};
    balance_soon(w);
    return 0;
}

static const command_kind head_count_command = {
    .name = "set_head_count",
    .shape = SHAPE(head_count_args,
                   KEY(head_count_args, profession, KEY_NAME, .section = &profession_section,
                       .required = true),
                   KEY(head_count_args, count, KEY_NUMBER, .required = true)),
    .check = check_head_count,
    .run = run_head_count,
};

static void summarise_head_counts(const world *w, text *out)
{
    const head_count *counts = part_of(w, &head_count_table, TOWN_ID);
    json_open_object(out, "head_counts");
    for (int32_t i = 1; i <= rules_count(w->rules, &profession_section); i++) {
        if (counts[i].fixed) {
            json_write_integer(out, rules_name(w->rules, &profession_section, i), counts[i].wanted);
        }
    }
    json_close_object(out);
}

static bool restore_staffing(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_workplace(w, id);
    }
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        enrol(w, creature_get(w, id));
    }
    return true;
}

const mechanism staffing_mechanism = {
    .sections = LIST(section, &workplace_section, &staffing_section),
    .tables = LIST(table, &head_count_table, &office_table, &enrolment_table),
    .channels = LIST(channel, &vacancy_channel),
    .commands = LIST(command_kind, &head_count_command),
    .listeners =
        LISTENERS({&topic_created, hear_creature}, {&topic_profession_changed, hear_creature},
                  {&topic_workplace_changed, hear_workplace_changed},
                  {&topic_building_changed, hear_building}, {&topic_removing, hear_removing},
                  {&topic_hour, hear_hour}, {&topic_content_changed, hear_content_changed}),
    .restore = restore_staffing,
    .summarise = summarise_head_counts,
};
