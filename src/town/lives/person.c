// Persons: creatures that have a name, a sex and kin, and that grow up, grow old and die.
#include "town/lives/lives.h"

#include "mind/mind.h"
#include "world/clock.h"
#include "world/items.h"
#include "world/needs.h"
#include "world/walk.h"

const topic topic_day_lived = {"day lived"};
const topic topic_standing_changed = {"standing changed"};
const relation wards_relation = {.name = "wards", .parents = ON(CREATURE)};

const shape life_effects_shape = {
    .size = sizeof(life_effects),
    .keys = (const key[]){KEY_NEED_CHANGES(life_effects, needs),
                          KEYS_MARK_EFFECTS(life_effects, marks),
                          {0}},
};

typedef struct life_keys {
    const life_def *life;
} life_keys;

static void check_life(reader *r, const json *object, void *out)
{
    const life_def *def = out;
    if (def->child_stage == def->adult_stage || def->student_stage == def->child_stage ||
        def->student_stage == def->adult_stage) {
        diagnostics_error(r->report, object, "bad-value",
                          "the stages of child, student and adult must differ");
    }
}

#define KEY_STAGE(member)                                                                          \
    KEY(life_def, member, KEY_NAME, .section = &stage_section, .required = true)
#define KEY_NAME_LIST(member) KEY(life_def, member, KEY_NAME, .section = &name_list_section)

static const section life_section = {
    .extends = &kind_section,
    .shape = SHAPE(
        life_keys,
        KEY(life_keys, life, KEY_OBJECT,
            .shape = SHAPE_FINISHED(
                life_def, check_life,
                KEY(life_def, pace, KEY_NUMBER, .min = 1, .max = 100, .scale = YEAR_OF_AGE,
                    .fallback = YEAR_OF_AGE),
                KEY_STAGE(child_stage),
                KEY(life_def, student_stage, KEY_NAME, .section = &stage_section),
                KEY_STAGE(adult_stage), KEY_AGE(life_def, adult_age, 12),
                KEY_AGE(life_def, listed_age, 20), KEY_AGES(life_def, lifespan),
                KEY(life_def, dies_of, KEY_NAME, .section = &cause_section, .required = true),
                KEY(life_def, settling_hours, KEY_HOURS, .max = 10000), KEY_NAME_LIST(female_names),
                KEY_NAME_LIST(male_names), KEY_NAME_LIST(family_names)))),
};

static const timer day_timer;

static const table person_table = {
    .name = "person",
    .on = ON(CREATURE),
    .size = sizeof(person),
    .fields = FIELDS(
        FIELD(person, born, FIELD_NUMBER, .min = -(INT64_C(1) << 40), .max = TICK_LIMIT),
        FIELD(person, name, FIELD_BLOB), FIELD(person, partner, FIELD_ID),
        FIELD(person, guardian, FIELD_ID, .relation = &wards_relation),
        FIELD_ARRAY(person, ancestors, FIELD_ID),
        FIELD(person, lifespan, FIELD_NUMBER, .max = OLDEST_YEARS * YEAR_OF_AGE),
        FIELD(person, settles_at, FIELD_TICK),
        FIELD(person, next_day, FIELD_TIMER, .timer = &day_timer),
        FIELD(person, sex, FIELD_NUMBER, .max = SEX_MALE), FIELD(person, born_here, FIELD_BOOL)),
};

const life_def *life_def_of(const rules *r, int32_t kind)
{
    return ((const life_keys *)rules_def(r, &life_section, kind))->life;
}

creature *person_get(const world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    return c && life_def_of(w->rules, c->kind) ? c : NULL;
}

person *person_of(const world *w, const creature *c)
{
    return creature_part(w, &person_table, c);
}

int32_t person_age(const world *w, const creature *c)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    int64_t lived = w->tick - person_of(w, c)->born;
    return life ? clamp_i32(lived * life->pace / ticks_per_year(w), 0, NUMBER_LIMIT) : 0;
}

bool person_is_aged(const world *w, const creature *c, span ages)
{
    int32_t age = person_age(w, c);
    return age >= ages.low && age < ages.high;
}

int64_t person_ticks(const world *w, const creature *c, int32_t age)
{
    return divide_up((int64_t)age * ticks_per_year(w), life_def_of(w->rules, c->kind)->pace);
}

bool person_is_minor(const world *w, const creature *c)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    return life && c->stage && (c->stage == life->child_stage || c->stage == life->student_stage);
}

bool person_is_settled(const world *w, const creature *c)
{
    return life_def_of(w->rules, c->kind) && person_of(w, c)->settles_at <= w->tick;
}

creature *person_partner(const world *w, const creature *c)
{
    creature *other = person_get(w, person_of(w, c)->partner);
    return other && other != c && !other->leaving && person_of(w, other)->partner == c->id ? other
                                                                                           : NULL;
}

static bool is_in_line(const world *w, const creature *c, int32_t ancestors, entity_id id)
{
    for (int32_t i = 0; id && i < ancestors; i++) {
        if (person_of(w, c)->ancestors[i] == id) {
            return true;
        }
    }
    return id == c->id;
}

bool persons_are_kin(const world *w, const creature *a, const creature *b, int32_t generations)
{
    int32_t ancestors = generations > 1 ? ANCESTOR_COUNT : PARENT_COUNT;
    for (int32_t i = 0; i < ancestors; i++) {
        if (is_in_line(w, b, ancestors, person_of(w, a)->ancestors[i])) {
            return true;
        }
    }
    return is_in_line(w, b, ancestors, a->id);
}

static void announce_standing(world *w, entity_id id)
{
    world_announce(w, &topic_standing_changed, (notice){.subject = id});
}

void person_set_stage(world *w, creature *c, int32_t stage)
{
    bool was_minor = person_is_minor(w, c);
    creature_set_stage(w, c, stage);
    if (person_is_minor(w, c)) {
        creature_set_workplace(w, c, 0);
        creature_set_profession(w, c, 0);
    } else if (was_minor) {
        relation_set(w, &wards_relation, c->id, 0);
        creature_set_profession(w, c, kind_def_of(w, c->kind)->profession);
    }
    announce_standing(w, c->id);
}

void person_set_age(world *w, creature *c, int32_t age)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    person *p = person_of(w, c);
    p->born = w->tick - person_ticks(w, c, age);
    p->settles_at = 0;
    person_set_stage(w, c, age < life->adult_age ? life->child_stage : life->adult_stage);
}

void person_set_sex(world *w, creature *c, int32_t sex, const creature *namesake)
{
    person_of(w, c)->sex = (uint8_t)sex;
    name_draw(w, c, namesake);
    announce_standing(w, c->id);
}

void person_add_parent(world *w, creature *c, const creature *parent)
{
    if (!parent) {
        return;
    }
    person *p = person_of(w, c);
    const person *elder = person_of(w, parent);
    int32_t side = elder->sex == SEX_MALE ? ANCESTOR_FATHER : ANCESTOR_MOTHER;
    side = p->ancestors[side] ? 1 - side : side;
    person_set_parent(w, c, side, parent->id);
    for (int32_t i = 0; i < PARENT_COUNT; i++) {
        p->ancestors[(side + 1) * PARENT_COUNT + i] = elder->ancestors[i];
    }
    if (!p->guardian && person_is_minor(w, c)) {
        relation_set(w, &wards_relation, c->id, parent->id);
    }
}

void persons_pair(world *w, const creature *a, const creature *b)
{
    person_of(w, a)->partner = b->id;
    person_of(w, b)->partner = a->id;
    announce_standing(w, a->id);
    announce_standing(w, b->id);
}

void person_affect(world *w, creature *c, const life_effects *effects)
{
    if (effects) {
        needs_change(w, c, effects->needs, 1);
        marks_apply(w, c->id, &effects->marks);
    }
}

bool seeker_from(world *w, const creature *c, entity_id place, seeker *out)
{
    if (!planner_seeker(w, c, out)) {
        return false;
    }
    *out = place ? seeker_beside(out, place) : *out;
    return true;
}

void person_emit(world *w, const creature *c, const char *type, entity_id other)
{
    const char *name = person_of(w, c)->name.bytes;
    world_emit(w, (thorp_event){.type = type,
                                .detail = name ? world_event_text(w, name) : NULL,
                                .subject = c->id,
                                .other = other,
                                .at = entity_position(w, c->id)});
}

static void live_a_day(world *w, entity_id id)
{
    creature *c = person_get(w, id);
    if (!c) {
        return;
    }
    const life_def *life = life_def_of(w->rules, c->kind);
    int64_t lifespan = (int64_t)person_of(w, c)->lifespan * traits_lifespan_percent(w, c) / 100;
    if (person_age(w, c) >= lifespan) {
        creature_die(w, c, life->dies_of);
        return;
    }
    timer_start(w, &day_timer, id, ticks_per_day(w));
    if (c->stage == life->child_stage && person_age(w, c) >= life->adult_age) {
        person_set_stage(w, c, life->adult_stage);
        person_emit(w, c, "came_of_age", 0);
    }
    world_announce(w, &topic_day_lived, (notice){.subject = id});
}

static const timer day_timer = {.wake = live_a_day};

// Everyone begins as a listed young adult; births and scenario keys then say otherwise.
static void begin_life(world *w, creature *c)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    person *p = person_of(w, c);
    dice d = world_dice(w, c->id, "life");
    p->born = w->tick - person_ticks(w, c, life->listed_age);
    p->lifespan = dice_between(&d, life->lifespan.low, life->lifespan.high);
    p->settles_at = tick_after(w, life->settling_hours);
    timer_start(w, &day_timer, c->id, 1 + dice_below(&d, ticks_per_day(w)));
    if (!c->stage || person_is_minor(w, c)) {
        creature_set_stage(w, c, life->adult_stage);
    }
    person_set_sex(w, c, id_slot(c->id) % 2 ? SEX_MALE : SEX_FEMALE, NULL);
}

static void hear_created(world *w, const notice *n)
{
    creature *c = person_get(w, n->subject);
    if (c) {
        begin_life(w, c);
    }
}

static void hear_removing(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (c && person_get(w, person_of(w, c)->partner)) {
        announce_standing(w, person_of(w, c)->partner);
    }
}

// New content may have given a life to a kind that had none.
static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        creature *c = person_get(w, id);
        if (c && !person_of(w, c)->next_day) {
            begin_life(w, c);
        } else if (c && !c->stage) {
            // Its stage is gone; as a child it comes of age again if it is old enough.
            person_set_stage(w, c, life_def_of(w->rules, c->kind)->child_stage);
        }
    }
}

const mechanism person_mechanism = {
    .sections = LIST(section, &name_list_section, &life_section),
    .tables = LIST(table, &person_table),
    .listeners = LISTENERS({&topic_created, hear_created}, {&topic_removing, hear_removing},
                           {&topic_content_changed, hear_content_changed}),
};
