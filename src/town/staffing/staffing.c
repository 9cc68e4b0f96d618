// Head counts: who is hired into which profession, and placed at which workplace.
#include "town/staffing/staffing.h"

#include "base/json_writer.h"
#include "mind/mind.h"
#include "world/clock.h"
#include "world/sheet.h"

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

// Those of factions other than 0, under member_key.
static const relation members_relation = {.name = "members by faction"};

typedef struct head_count {
    bool fixed; // otherwise the profession keeps whoever is in it
    int32_t wanted;
} head_count;

// The head counts of single factions, which take the place of the profession's own.
typedef struct faction_counts {
    sparse counts;
    char room[SPARSE_BYTES(sizeof(head_count), 1)];
} faction_counts;

static const sparse_form faction_form = {sizeof(head_count), 1};

// A profession, in one faction or in EVERY_FACTION.
typedef struct guild {
    int32_t profession, faction;
} guild;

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

#define HEAD_COUNT_FIELDS                                                                          \
    FIELDS(FIELD(head_count, fixed, FIELD_BOOL),                                                   \
           FIELD(head_count, wanted, FIELD_NUMBER, .max = NUMBER_LIMIT))

static const table faction_count_table = {
    .name = "faction_head_counts",
    .on = ON(TOWN),
    .keyed_by = &profession_section,
    .size = sizeof(faction_counts),
    .fields = FIELDS({"factions", FIELD_RECORD, .size = sizeof(head_count), .count = FACTION_COUNT,
                      .sparse = 1, .fields = HEAD_COUNT_FIELDS}),
};

static const table head_count_table = {
    .name = "head_counts",
    .on = ON(TOWN),
    .keyed_by = &profession_section,
    .size = sizeof(head_count),
    .fields = HEAD_COUNT_FIELDS,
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

static sparse *counts_by_faction(const world *w, int32_t profession)
{
    return &((faction_counts *)part_of(w, &faction_count_table, TOWN_ID))[profession].counts;
}

static head_count count_of(const world *w, guild g)
{
    return g.faction == EVERY_FACTION
               ? ((const head_count *)part_of(w, &head_count_table, TOWN_ID))[g.profession]
               : *(const head_count *)sparse_get(counts_by_faction(w, g.profession), faction_form,
                                                 g.faction);
}

// A profession is counted either in all factions together or in each apart.
static void set_count(world *w, guild g, int32_t wanted)
{
    head_count *count = (head_count *)part_of(w, &head_count_table, TOWN_ID) + g.profession;
    if (g.faction == EVERY_FACTION) {
        sparse_clear(&w->heap, counts_by_faction(w, g.profession));
    } else {
        *count = (head_count){0};
        count = sparse_edit(&w->heap, counts_by_faction(w, g.profession), faction_form, g.faction);
    }
    if (count) {
        *count = (head_count){true, wanted};
    }
    balance_soon(w);
}

// The one whose head count covers a member of that faction.
static guild guild_for(const world *w, int32_t profession, int32_t faction)
{
    return (guild){profession, counts_by_faction(w, profession)->count ? faction : EVERY_FACTION};
}

// Faction 0 is the rest, so its key lists the members of all the others.
static uint64_t member_key(int32_t profession, int32_t faction)
{
    return (uint64_t)profession * FACTION_COUNT + (uint64_t)faction;
}

static int32_t members_of(const world *w, guild g)
{
    int32_t all = profession_members(w, g.profession);
    if (g.faction == EVERY_FACTION) {
        return all;
    }
    int32_t listed = link_count(w, &members_relation, member_key(g.profession, g.faction));
    return g.faction ? listed : all - listed;
}

static void list_member(world *w, const creature *c, int32_t profession,
                        void (*change)(world *w, const relation *r, uint64_t parent,
                                       entity_id child))
{
    if (c->faction) {
        change(w, &members_relation, member_key(profession, c->faction), c->id);
        change(w, &members_relation, member_key(profession, 0), c->id);
    }
}

static bool can_be_moved(const world *w, const creature *c, int32_t faction)
{
    return (faction == EVERY_FACTION || c->faction == faction) && !creature_keeps_profession(w, c);
}

static void enrol(world *w, const creature *c)
{
    enrolment *was = creature_part(w, &enrolment_table, c);
    enrolment now = {!c->leaving && creature_is_townsfolk(w, c) ? c->profession : 0,
                     c->workplace != 0};
    bool moves = was->profession != now.profession || was->placed != now.placed;
    if (moves && was->profession) {
        list_member(w, c, was->profession, link_remove);
        link_remove(w, was->placed ? &placed_relation : &unplaced_relation,
                    (uint64_t)was->profession, c->id);
    }
    if (moves && now.profession) {
        list_member(w, c, now.profession, link_add);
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
    return c->profession == *(const int32_t *)context && can_be_moved(s->w, c, s->faction) &&
           !c->workplace;
}

// Those who are asked first may all be cut off, while others stand beside the vacancy.
static creature *recruit_near_vacancies(const seeker *asked, int32_t from, guild g)
{
    listing vacancies[NOTICES];
    nearest_query around = {.channel = &vacancy_channel, .key = g.profession, .from = asked->at};
    int32_t count = index_nearest(asked->w, &around, vacancies, NOTICES);
    creature *found = NULL;
    seeker anywhere = *asked;
    anywhere.region = 0;
    for (int32_t i = 0; !found && i < count; i++) {
        seeker s = seeker_beside(&anywhere, vacancies[i].id);
        s.faction = building_get(s.w, vacancies[i].id)->faction;
        search query = {&creature_channel, asked->c->kind, NOTICE_RADIUS, .accept = is_in_pool,
                        .context = &from};
        found = s.region && (g.faction == EVERY_FACTION || g.faction == s.faction)
                    ? creature_get(s.w, search_nearest(&s, &query))
                    : NULL;
    }
    return found;
}

// Of the members of `from` without a workplace, the nearest to a vacancy that it can reach.
static creature *recruit_for_vacancy(world *w, int32_t from, guild g)
{
    int32_t asked = 0;
    FOR_EACH_LINKED(w, &unplaced_relation, (uint64_t)from, id) {
        creature *c = creature_get(w, id);
        seeker s;
        if (!can_be_moved(w, c, g.faction)) {
            continue;
        }
        if (!planner_seeker(w, c, &s)) {
            break;
        }
        s.is_judged = false;
        entity_id vacancy = workplace_find_vacancy(&s, g.profession);
        if (vacancy) {
            s = seeker_beside(&s, vacancy);
            search query = {&creature_channel, c->kind, .accept = is_in_pool, .context = &from};
            creature *nearest = creature_get(w, search_nearest(&s, &query));
            return nearest ? nearest : c;
        }
        if (++asked == MOST_INTERVIEWS) {
            return recruit_near_vacancies(&s, from, g);
        }
    }
    return NULL;
}

static creature *first_movable(const world *w, const relation *among, int32_t profession,
                               int32_t faction)
{
    FOR_EACH_LINKED(w, among, (uint64_t)profession, id) {
        if (can_be_moved(w, creature_get(w, id), faction)) {
            return creature_get(w, id);
        }
    }
    return NULL;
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
static creature *pick_idle_specialist(world *w, guild g)
{
    creature *c = NULL;
    for (int32_t from = rules_count(w->rules, &profession_section); !c && from > 0; from--) {
        if (from != g.profession && count_of(w, guild_for(w, from, g.faction)).fixed &&
            first_movable(w, &unplaced_relation, from, g.faction) &&
            index_count(w, &vacancy_channel, from) == 0 && needs_workplace(w, from)) {
            c = needs_workplace(w, g.profession)
                    ? recruit_for_vacancy(w, from, g)
                    : first_movable(w, &unplaced_relation, from, g.faction);
        }
    }
    return c;
}

static creature *pick_recruit(world *w, guild g)
{
    creature *c = recruit_for_vacancy(w, staffing_pool(w), g);
    c = c ? c : first_movable(w, &unplaced_relation, staffing_pool(w), g.faction);
    return c ? c : pick_idle_specialist(w, g);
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

static bool meet_head_count(world *w, guild g, int32_t wanted)
{
    int32_t members = members_of(w, g);
    creature *c = NULL;
    if (members < wanted && (c = pick_recruit(w, g)) != NULL) {
        hire(w, c, g.profession);
    } else if (members > wanted) {
        c = first_movable(w, &unplaced_relation, g.profession, g.faction);
        c = c ? c : first_movable(w, &placed_relation, g.profession, g.faction);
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
    guild g = guild_for(w, c->profession, c->faction);
    bool is_counted = count_of(w, g).fixed && g.profession != staffing_pool(w) &&
                      !creature_keeps_profession(w, c);
    creature *other = is_counted ? recruit_for_vacancy(w, staffing_pool(w), g) : NULL;
    if (other) {
        hire(w, other, c->profession);
        creature_set_profession(w, c, staffing_pool(w));
    }
    return other != NULL;
}

// Whether it is left short of hands.
static bool balance_guild(world *w, guild g, int32_t *budget)
{
    head_count count = count_of(w, g);
    bool counted = count.fixed && g.profession != staffing_pool(w);
    while (*budget > 0 && counted && meet_head_count(w, g, count.wanted)) {
        --*budget;
    }
    return counted && *budget > 0 && members_of(w, g) < count.wanted;
}

// Every change asks for another turn, so what does not fit into this one is not lost.
static void balance(world *w, entity_id town)
{
    (void)town;
    int32_t budget = CHANGES_PER_TICK;
    for (int32_t profession = 1; profession <= rules_count(w->rules, &profession_section);
         profession++) {
        bool is_short = balance_guild(w, (guild){profession, EVERY_FACTION}, &budget);
        for (int32_t faction = -1;
             (faction = sparse_next(counts_by_faction(w, profession), faction)) >= 0;) {
            is_short |= balance_guild(w, (guild){profession, faction}, &budget);
        }
        trade_set_short_handed(w, profession, is_short);
        FOR_EACH_LINKED(w, &unplaced_relation, (uint64_t)profession, id) {
            if (budget == 0 || index_count(w, &vacancy_channel, profession) == 0) {
                break;
            }
            creature *c = creature_get(w, id);
            budget -= find_workplace(w, c) || replace_cut_off(w, c);
        }
    }
}

static void shift_count(world *w, guild g, int32_t change)
{
    if (count_of(w, g).fixed) {
        set_count(w, g, clamp_i32((int64_t)count_of(w, g).wanted + change, 0, NUMBER_LIMIT));
    }
}

void staffing_transfer(world *w, creature *c, int32_t profession)
{
    if (c->profession != profession) {
        guild joined = guild_for(w, profession, c->faction);
        shift_count(w, guild_for(w, c->profession, c->faction), -1);
        shift_count(w, joined, members_of(w, joined) >= count_of(w, joined).wanted);
        creature_set_profession(w, c, profession);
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
    int32_t profession, count, faction;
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
    set_count(w, (guild){set->profession, set->faction}, set->count);
    return 0;
}

static const command_kind head_count_command = {
    .name = "set_head_count",
    .shape = SHAPE(head_count_args,
                   KEY(head_count_args, profession, KEY_NAME, .section = &profession_section,
                       .required = true),
                   KEY(head_count_args, count, KEY_NUMBER, .required = true),
                   KEY(head_count_args, faction, KEY_NUMBER, .max = FACTION_COUNT - 1,
                       .fallback = EVERY_FACTION)),
    .check = check_head_count,
    .run = run_head_count,
};

void staffing_write_head_counts(const world *w, int32_t faction, text *out)
{
    json_open_object(out, "head_counts");
    for (int32_t i = 1; i <= rules_count(w->rules, &profession_section); i++) {
        head_count count = count_of(w, (guild){i, faction});
        if (count.fixed) {
            json_write_integer(out, rules_name(w->rules, &profession_section, i), count.wanted);
        }
    }
    json_close_object(out);
}

static void summarise_head_counts(const world *w, text *out)
{
    staffing_write_head_counts(w, EVERY_FACTION, out);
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
    .tables = LIST(table, &head_count_table, &faction_count_table, &office_table, &enrolment_table),
    .commands = LIST(command_kind, &head_count_command),
    .listeners = LISTENERS({&topic_created, hear_creature}, {&topic_removing, hear_creature},
                           {&topic_profession_changed, hear_profession_changed},
                           {&topic_workplace_changed, hear_workplace_changed},
                           {&topic_building_changed, hear_building},
                           {&topic_staff_changed, hear_building}, {&topic_hour, hear_hour}),
    .restore = restore_staffing,
    .summarise = summarise_head_counts,
};
