// Head counts: who is hired into which profession, and placed at which workplace.
#include "town/staffing/staffing.h"

#include "base/json_writer.h"
#include "mind/mind.h"
#include "world/clock.h"

enum {
    CHANGES_PER_TICK = 16, // more wait for the next, so that one command cannot stall a city
    MOST_INTERVIEWS = 16,
    NOTICES = 4,        // vacancies that look for someone themselves when no interview succeeds
    NOTICE_RADIUS = 96, // in cells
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
static const timer office_timer = {.wake = balance};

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

int32_t staffing_pool(const world *w)
{
    return ((const staffing_def *)rules_def(w->rules, &staffing_section, 1))->pool;
}

static void balance_soon(world *w)
{
    if (!w->restoring) {
        timer_start(w, &office_timer, TOWN_ID, 1);
    }
}

static void enrol(world *w, const creature *c)
{
    enrolment *was = part_of(w, &enrolment_table, c->id);
    enrolment now = {!c->leaving && creature_is_townsfolk(w, c) ? c->profession : 0,
                     c->workplace != 0};
    bool moves = was->profession != now.profession || was->placed != now.placed;
    if (moves && was->profession) {
        link_remove(w, was->placed ? &placed_relation : &unplaced_relation,
                    (uint64_t)was->profession, c->id);
    }
    if (moves && now.profession) {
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

// Those who are asked first may all be cut off, while others stand beside the vacancy.
static creature *recruit_near_vacancies(const seeker *asked, int32_t from, int32_t profession)
{
    listing vacancies[NOTICES];
    nearest_query around = {.channel = &vacancy_channel, .key = profession, .from = asked->at};
    int32_t count = index_nearest(asked->w, &around, vacancies, NOTICES);
    creature *found = NULL;
    seeker anywhere = *asked;
    anywhere.region = 0;
    for (int32_t i = 0; !found && i < count; i++) {
        seeker s = seeker_beside(&anywhere, vacancies[i].id);
        s.faction = building_get(s.w, vacancies[i].id)->faction;
        search query = {&creature_channel, asked->c->kind, NOTICE_RADIUS, .accept = is_in_pool,
                        .context = &from};
        found = s.region ? creature_get(s.w, search_nearest(&s, &query)) : NULL;
    }
    return found;
}

// Of the members of `from` without a workplace, the nearest to a vacancy that it can reach.
static creature *recruit_for_vacancy(world *w, int32_t from, int32_t profession)
{
    int32_t asked = 0;
    FOR_EACH_LINKED(w, &unplaced_relation, (uint64_t)from, id) {
        creature *c = creature_get(w, id);
        seeker s;
        if (!planner_seeker(w, c, &s)) {
            break;
        }
        s.is_judged = false;
        entity_id vacancy = workplace_find_vacancy(&s, profession);
        if (vacancy) {
            s = seeker_beside(&s, vacancy);
            search query = {&creature_channel, c->kind, .accept = is_in_pool, .context = &from};
            creature *nearest = creature_get(w, search_nearest(&s, &query));
            return nearest ? nearest : c;
        }
        if (++asked == MOST_INTERVIEWS) {
            return recruit_near_vacancies(&s, from, profession);
        }
    }
    return NULL;
}

static creature *first_unplaced(const world *w, int32_t profession)
{
    return creature_get(w, link_next(w, &unplaced_relation, (uint64_t)profession, 0));
}

static bool needs_workplace(const world *w, int32_t profession)
{
    for (int32_t type = rules_count(w->rules, &building_section); type > 0; type--) {
        const workplace_def *def = workplace_def_of(w, type);
        if (def && def->profession == profession) {
            return true;
        }
    }
    return false;
}

// Work that is waiting comes before another head count whose members have nowhere to work.
static creature *pick_idle_specialist(world *w, int32_t profession)
{
    const head_count *counts = part_of(w, &head_count_table, TOWN_ID);
    creature *c = NULL;
    for (int32_t from = rules_count(w->rules, &profession_section); !c && from > 0; from--) {
        if (from != profession && counts[from].fixed && first_unplaced(w, from) &&
            index_count(w, &vacancy_channel, from) == 0 && needs_workplace(w, from)) {
            c = needs_workplace(w, profession) ? recruit_for_vacancy(w, from, profession)
                                               : first_unplaced(w, from);
        }
    }
    return c;
}

static creature *pick_recruit(world *w, int32_t profession)
{
    creature *c = recruit_for_vacancy(w, staffing_pool(w), profession);
    c = c ? c : first_unplaced(w, staffing_pool(w));
    return c ? c : pick_idle_specialist(w, profession);
}

static bool find_workplace(world *w, creature *c)
{
    seeker s;
    if (!planner_seeker(w, c, &s)) {
        return false;
    }
    s = c->home ? seeker_beside(&s, c->home) : s;
    creature_set_workplace(w, c, workplace_find_vacancy(&s, c->profession));
    return c->workplace != 0;
}

static void hire(world *w, creature *c, int32_t profession)
{
    creature_set_profession(w, c, profession);
    find_workplace(w, c);
}

static bool meet_head_count(world *w, int32_t profession, int32_t wanted)
{
    int32_t members = profession_members(w, profession);
    creature *c = NULL;
    if (members < wanted && (c = pick_recruit(w, profession)) != NULL) {
        hire(w, c, profession);
    } else if (members > wanted) {
        c = first_unplaced(w, profession);
        c = c ? c : creature_get(w, link_next(w, &placed_relation, (uint64_t)profession, 0));
        if (c) {
            creature_set_workplace(w, c, 0);
            creature_set_profession(w, c, staffing_pool(w));
        }
    }
    return c != NULL;
}

// One who is cut off from every vacancy gives up its place in the head count to one who is not.
static bool replace_cut_off(world *w, creature *c)
{
    creature *other = recruit_for_vacancy(w, staffing_pool(w), c->profession);
    if (other) {
        hire(w, other, c->profession);
        creature_set_profession(w, c, staffing_pool(w));
    }
    return other != NULL;
}

// Every change asks for another turn, so what does not fit into this one is not lost.
static void balance(world *w, entity_id town)
{
    const head_count *counts = part_of(w, &head_count_table, town);
    int32_t budget = CHANGES_PER_TICK;
    for (int32_t profession = 1; profession <= rules_count(w->rules, &profession_section);
         profession++) {
        bool counted = counts[profession].fixed && profession != staffing_pool(w);
        while (budget > 0 && counted && meet_head_count(w, profession, counts[profession].wanted)) {
            budget--;
        }
        trade_set_short_handed(w, profession,
                               counted && budget > 0 &&
                                   profession_members(w, profession) < counts[profession].wanted);
        FOR_EACH_LINKED(w, &unplaced_relation, (uint64_t)profession, id) {
            if (budget == 0 || index_count(w, &vacancy_channel, profession) == 0) {
                break;
            }
            creature *c = creature_get(w, id);
            budget -= find_workplace(w, c) || (counted && replace_cut_off(w, c));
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

// The profession of the creature's workplace, or 0.
static int32_t trade_of_workplace(const world *w, const creature *c)
{
    const building *b = building_get(w, c->workplace);
    const workplace_def *def = b ? workplace_def_of(w, b->type) : NULL;
    return def ? def->profession : 0;
}

// A creature without a profession, such as a child, is never given one.
static void hear_workplace_changed(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    int32_t trade = trade_of_workplace(w, c);
    if (trade && c->profession && c->profession != trade) {
        creature_set_profession(w, c, trade);
    }
    enrol(w, c);
}

static void hear_profession_changed(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    int32_t trade = trade_of_workplace(w, c);
    if (trade && c->profession != trade) {
        creature_set_workplace(w, c, 0);
    }
    enrol(w, c);
}

static void hear_building(world *w, const notice *n)
{
    if (workplace_def_of(w, building_get(w, n->subject)->type)) {
        balance_soon(w);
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

static bool check_head_count(const world *w, const void *args, reasons *why)
{
    int32_t pool = staffing_pool(w);
    if (!pool) {
        SAY(why, WHY_CONTENT_LACKS_KEY, "staffing", "pool");
    } else if (((const head_count_args *)args)->profession == pool) {
        return REFUSE(why, WHY_IS_THE_POOL, rules_name(w->rules, &profession_section, pool));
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
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        enrol(w, creature_get(w, id));
    }
    return true;
}

const mechanism staffing_mechanism = {
    .sections = LIST(section, &staffing_section),
    .tables = LIST(table, &head_count_table, &office_table, &enrolment_table),
    .commands = LIST(command_kind, &head_count_command),
    .listeners = LISTENERS({&topic_created, hear_creature}, {&topic_removing, hear_creature},
                           {&topic_profession_changed, hear_profession_changed},
                           {&topic_workplace_changed, hear_workplace_changed},
                           {&topic_building_changed, hear_building},
                           {&topic_staff_changed, hear_building}, {&topic_hour, hear_hour}),
    .restore = restore_staffing,
    .summarise = summarise_head_counts,
};
