// The mechanisms of a life, from birth to the grave, and what they share.
#ifndef THORP_TOWN_LIVES_H
#define THORP_TOWN_LIVES_H

#include "world/building.h"
#include "world/creature.h"
#include "world/marks.h"
#include "world/search.h"

// Ages are in thousandths of a year of life.
enum {
    YEAR_OF_AGE = 1000,
    OLDEST_YEARS = 1000,
    NAME_LONGEST = 200,
};

// Saved, so the numbers never change.
enum {
    SEX_NONE,
    SEX_FEMALE,
    SEX_MALE,
};

// Mother and father, then the mother's parents, then the father's.
enum {
    ANCESTOR_MOTHER,
    ANCESTOR_FATHER,
    PARENT_COUNT,
    ANCESTOR_COUNT = 3 * PARENT_COUNT,
};

// What an event does to the one whom it befalls.
typedef struct life_effects {
    amount_list needs;
    mark_effects marks;
} life_effects;

typedef struct life_def {
    int32_t pace;                       // years of life per calendar year, in thousandths
    int32_t child_stage, student_stage; // the minors'; any other stage counts as grown up
    int32_t adult_stage;
    int32_t adult_age, listed_age;
    span lifespan;
    int32_t dies_of;
    int32_t settling_hours; // for which one who was listed without an age is left as listed
    int32_t female_names, male_names, family_names;
} life_def;

typedef struct person {
    int64_t born; // a tick, which may lie before the first
    blob name;
    entity_id partner; // may be gone
    entity_id guardian;
    entity_id ancestors[ANCESTOR_COUNT]; // may be gone
    int32_t lifespan;
    int32_t settles_at;
    int32_t next_day;
    uint8_t sex;
    bool born_here;
} person;

extern const mechanism person_mechanism, census_mechanism, offspring_mechanism, trait_mechanism,
    couple_mechanism, schooling_mechanism, wellbeing_mechanism, grave_mechanism, company_mechanism,
    nomad_mechanism, accident_mechanism;

// Ageing and kinship (person.c).

// From a guardian to the minors in their care.
extern const relation wards_relation;
// `subject`, once a day, at a time of its own. Listeners must not remove it.
extern const topic topic_day_lived;
// `subject` came of age, or its sex, stage or partner changed.
extern const topic topic_standing_changed;
extern const shape life_effects_shape;

#define KEY_AGE(record, member, usual_years)                                                       \
    KEY(record, member, KEY_NUMBER, .max = OLDEST_YEARS, .scale = YEAR_OF_AGE,                     \
        .fallback = (usual_years)*YEAR_OF_AGE)
#define KEY_AGES(record, member)                                                                   \
    KEY(record, member, KEY_SPAN, .max = OLDEST_YEARS, .scale = YEAR_OF_AGE, .required = true)
#define KEY_EFFECTS(record, member) KEY(record, member, KEY_OBJECT, .shape = &life_effects_shape)

// NULL for a kind that does not age.
const life_def *life_def_of(const rules *r, int32_t kind);
// NULL unless it is a live creature of a kind that ages.
creature *person_get(const world *w, entity_id id);
person *person_of(const world *w, const creature *c);
int32_t person_age(const world *w, const creature *c);
// From the low age up to, but not including, the high one.
bool person_is_aged(const world *w, const creature *c, span ages);
// The ticks in which someone of a kind that ages grows older by `age`.
int64_t person_ticks(const world *w, const creature *c, int32_t age);
// A creature that does not age is never a minor, and never settled.
bool person_is_minor(const world *w, const creature *c);
bool person_is_settled(const world *w, const creature *c);
// NULL if single or widowed.
creature *person_partner(const world *w, const creature *c);
// Whether one descends from the other, or they share an ancestor, within one or two generations.
bool persons_are_kin(const world *w, const creature *a, const creature *b, int32_t generations);

// Gives it the age, and the stage that goes with it.
void person_set_age(world *w, creature *c, int32_t age);
// Minors lose their trade; those who come of age lose their guardian.
void person_set_stage(world *w, creature *c, int32_t stage);
// Also draws a new name, with the family name of `namesake` unless that is NULL.
void person_set_sex(world *w, creature *c, int32_t sex, const creature *namesake);
// `parent` may be NULL. The first parent of a minor becomes its guardian.
void person_add_parent(world *w, creature *c, const creature *parent);
// Only that one of its ancestors: ANCESTOR_MOTHER or ANCESTOR_FATHER.
void person_set_parent(world *w, const creature *c, int32_t side, entity_id parent);
void persons_pair(world *w, const creature *a, const creature *b);
// `effects` may be NULL.
void person_affect(world *w, creature *c, const life_effects *effects);
// For a search in a timer or listener: looks from `place`, or if that is 0 from the creature. False
// when memory ran out.
bool seeker_from(world *w, const creature *c, entity_id place, seeker *out);
// An event with its name as the detail. `other` may be 0.
void person_emit(world *w, const creature *c, const char *type, entity_id other);

// Names (names.c).

extern const section name_list_section;
void name_draw(world *w, const creature *c, const creature *namesake);

// Traits (traits.c).

void traits_draw(world *w, const creature *c);
// What its traits make of a lifespan, and of the weight of its commute.
int32_t traits_lifespan_percent(const world *w, const creature *c);
int32_t traits_commute_percent(const world *w, const creature *c);
// Asks for what those read of a live creature.
void traits_prefetch(const world *w, entity_id id);

// Couples (couples.c).

// `subject` was born to `other`.
extern const topic topic_born;
bool couple_is_expecting(const world *w, const creature *c);
// Whether it is of an age to marry, and so to set up a house.
bool couple_is_of_age(const world *w, const creature *c);

#endif
