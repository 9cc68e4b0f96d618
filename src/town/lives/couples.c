// Couples: singles with a house find a partner, and couples with room in it have children.
#include "base/json_writer.h"
#include "reasons/telling.h"
#include "town/lives/homes.h"
#include "town/lives/lives.h"
#include "world/clock.h"
#include "world/search.h"

enum {
    // Each girl or boy born in excess makes the other sex this many percent likelier.
    LEAN_PERCENT = 15,
    MOST_LEAN = 3,
};

const topic topic_born = {"born"};

typedef struct family_def {
    span marriage_ages;
    int32_t age_gap, kin_generations, radius;
    span fertile_ages;
    int32_t pregnancy_years;
    span pause_years;
    condition_list conceives_when;
    const life_effects *wedding, *birth;
} family_def;

typedef struct family_keys {
    const family_def *family;
} family_keys;

static const section family_section = {
    .extends = &kind_section,
    .shape = SHAPE(
        family_keys,
        KEY(family_keys, family, KEY_OBJECT,
            .shape = SHAPE(
                family_def, KEY_AGES(family_def, marriage_ages), KEY_AGE(family_def, age_gap, 15),
                KEY(family_def, kin_generations, KEY_NUMBER, .min = 1, .max = 2, .fallback = 2),
                KEY(family_def, radius, KEY_NUMBER, .min = 1, .max = 8192, .fallback = 250),
                KEY_AGES(family_def, fertile_ages), KEY_AGE(family_def, pregnancy_years, 1),
                KEY_AGES(family_def, pause_years), KEY_CONDITIONS(family_def, conceives_when),
                KEY_EFFECTS(family_def, wedding), KEY_EFFECTS(family_def, birth)))),
};

// Single adults, by sex, at their door.
static const channel single_channel = {.name = "singles", .per_key = SEX_MALE + 1};

typedef struct courtship {
    int32_t due;         // the tick from which a child is born, or 0
    int32_t rests_until; // after a birth
    int32_t listed_sex;
    cell listed_at;
} courtship;

typedef struct birth_register {
    int32_t more_girls;
} birth_register;

static const table courtship_table = {
    .name = "courtship",
    .on = ON(CREATURE),
    .size = sizeof(courtship),
    .fields = FIELDS(FIELD(courtship, due, FIELD_TICK), FIELD(courtship, rests_until, FIELD_TICK),
                     FIELD(courtship, listed_sex, FIELD_NUMBER, .derived = true),
                     FIELD(courtship, listed_at, FIELD_CELL, .derived = true)),
};

static const table register_table = {
    .name = "birth_register",
    .on = ON(TOWN),
    .size = sizeof(birth_register),
    .fields = FIELDS(
        FIELD(birth_register, more_girls, FIELD_NUMBER, .min = -MOST_LEAN, .max = MOST_LEAN)),
};

static const family_def *family_def_of(const world *w, const creature *c)
{
    const family_keys *keys = rules_def(w->rules, &family_section, c->kind);
    return life_def_of(w->rules, c->kind) ? keys->family : NULL;
}

static courtship *courtship_of(const world *w, const creature *c)
{
    return creature_part(w, &courtship_table, c);
}

bool couple_is_expecting(const world *w, const creature *c)
{
    return courtship_of(w, c)->due != 0;
}

bool couple_is_of_age(const world *w, const creature *c)
{
    const family_def *def = family_def_of(w, c);
    return !person_is_minor(w, c) && (!def || person_age(w, c) >= def->marriage_ages.low);
}

static void list_single(world *w, const creature *c)
{
    courtship *own = courtship_of(w, c);
    if (own->listed_sex) {
        index_put(w, &single_channel, own->listed_sex, c->id, own->listed_at, false);
    }
    bool single =
        !c->leaving && family_def_of(w, c) && !person_is_minor(w, c) && !person_partner(w, c);
    const building *home = building_get(w, c->home);
    own->listed_sex = single ? person_of(w, c)->sex : SEX_NONE;
    own->listed_at = !own->listed_sex ? (cell){0, 0} : home ? home->entrance : c->origin;
    if (own->listed_sex) {
        index_put(w, &single_channel, own->listed_sex, c->id, own->listed_at, true);
    }
}

static bool may_marry(const world *w, const creature *c, const family_def *def)
{
    return person_is_settled(w, c) && person_is_aged(w, c, def->marriage_ages) &&
           !couple_is_expecting(w, c);
}

static bool is_match(const seeker *s, entity_id id, const void *context)
{
    const family_def *def = context;
    const world *w = s->w;
    const creature *other = creature_get(w, id);
    return other->kind == s->c->kind && other->faction == s->faction && may_marry(w, other, def) &&
           abs_i32(person_age(w, other) - person_age(w, s->c)) <= def->age_gap &&
           !persons_are_kin(w, s->c, other, def->kin_generations) &&
           (other->home == s->c->home || home_has_room(w, s->c->home, family_size(w, other)));
}

static creature *find_match(const seeker *s, const family_def *def, reasons *why)
{
    if (!may_marry(s->w, s->c, def)) {
        SAY(why, WHY_CANNOT_MARRY);
        return NULL;
    }
    int32_t other_sex = person_of(s->w, s->c)->sex == SEX_MALE ? SEX_FEMALE : SEX_MALE;
    search query = {&single_channel, other_sex, def->radius, .accept = is_match, .context = def};
    creature *match = creature_get(s->w, search_nearest(s, &query));
    SAY(why, match ? WHY_ABOUT_TO_MARRY : WHY_NO_MATCH);
    return match;
}

static bool may_conceive(const world *w, const creature *c, const family_def *def, reasons *why)
{
    const creature *partner = person_partner(w, c);
    reason_code obstacle = WHY_NONE;
    if (person_of(w, c)->sex != SEX_FEMALE || person_of(w, partner)->sex != SEX_MALE) {
        obstacle = WHY_BEARS_NO_CHILDREN;
    } else if (!person_is_aged(w, c, def->fertile_ages)) {
        obstacle = WHY_NOT_OF_FERTILE_AGE;
    } else if (couple_is_expecting(w, c) || courtship_of(w, c)->rests_until > w->tick) {
        obstacle = WHY_EXPECTING;
    } else if (partner->home != c->home || !home_has_room(w, c->home, 1)) {
        obstacle = WHY_NO_ROOM_FOR_A_CHILD;
    }
    SAY(why, obstacle);
    return !obstacle && conditions_hold(w, &c->head, def->conceives_when, why);
}

static int32_t draw_sex(const world *w, dice *d)
{
    birth_register *born = part_of(w, &register_table, TOWN_ID);
    bool girl = dice_below(d, 100) < 50 - LEAN_PERCENT * born->more_girls;
    born->more_girls = clamp_i32(born->more_girls + (girl ? 1 : -1), -MOST_LEAN, MOST_LEAN);
    return girl ? SEX_FEMALE : SEX_MALE;
}

static void give_birth(world *w, creature *mother, const family_def *def)
{
    creature *father = person_partner(w, mother);
    dice d = world_dice(w, mother->id, "birth");
    int32_t pause = dice_between(&d, def->pause_years.low, def->pause_years.high);
    courtship_of(w, mother)->due = 0;
    courtship_of(w, mother)->rests_until = tick_after(w, person_ticks(w, mother, pause));
    creature *baby =
        creature_create(w, mother->kind, entity_position(w, mother->id), mother->faction);
    if (!baby) {
        return;
    }
    person_set_age(w, baby, 0);
    person_set_sex(w, baby, draw_sex(w, &d), father ? father : mother);
    person_add_parent(w, baby, mother);
    person_add_parent(w, baby, father);
    // A father who has died since is still the father.
    person_set_parent(w, baby, ANCESTOR_FATHER, person_of(w, mother)->partner);
    person_of(w, baby)->born_here = true;
    traits_draw(w, baby);
    creature_set_home(w, baby, mother->home);
    tally_of(w)->births += creature_is_townsfolk(w, baby);
    person_affect(w, mother, def->birth);
    if (father) {
        person_affect(w, father, def->birth);
    }
    person_emit(w, baby, "born", mother->id);
    world_announce(w, &topic_born, (notice){.subject = baby->id, .other = mother->id});
}

static void marry(world *w, creature *c, creature *match, const family_def *def)
{
    persons_pair(w, c, match);
    family_move(w, c, c->home);
    person_affect(w, c, def->wedding);
    person_affect(w, match, def->wedding);
    person_emit(w, c, "married", match->id);
}

static void hear_day(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    const family_def *def = family_def_of(w, c);
    courtship *own = courtship_of(w, c);
    if (def && own->due && own->due <= w->tick) {
        give_birth(w, c, def);
    }
    if (!def || !person_is_settled(w, c) || !home_is_kept_by(w, c)) {
        return;
    }
    if (!person_partner(w, c)) {
        seeker s;
        creature *match = seeker_from(w, c, c->home, &s) ? find_match(&s, def, NULL) : NULL;
        if (match) {
            marry(w, c, match, def);
        }
    } else if (may_conceive(w, c, def, NULL)) {
        own->due = max_i32(1, tick_after(w, person_ticks(w, c, def->pregnancy_years)));
    }
}

static void hear_change(world *w, const notice *n)
{
    const creature *c = person_get(w, n->subject);
    if (c) {
        list_single(w, c);
    }
}

static void explain_prospects(seeker *s, entity_id id, text *out)
{
    const creature *c = person_get(s->w, id);
    const family_def *def = c ? family_def_of(s->w, c) : NULL;
    if (!def || person_is_minor(s->w, c)) {
        return;
    }
    reasons why = reasons_begin(out->heap);
    seeker own = seeker_for(s->w, c, NULL);
    if (!person_is_settled(s->w, c)) {
        SAY(&why, WHY_NOT_SETTLED);
    } else if (!home_is_kept_by(s->w, c)) {
        SAY(&why, WHY_NO_HOUSE);
    } else if (!person_partner(s->w, c)) {
        find_match(&own, def, &why);
    } else if (may_conceive(s->w, c, def, &why)) {
        SAY(&why, WHY_ABOUT_TO_CONCEIVE);
    }
    reasons_write(s->w->rules, &why, "family_prospects", out);
}

static bool restore_singles(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        list_single(w, creature_get(w, id));
    }
    return true;
}

const mechanism couple_mechanism = {
    .sections = LIST(section, &family_section),
    .tables = LIST(table, &courtship_table, &register_table),
    .channels = LIST(channel, &single_channel),
    .listeners = LISTENERS({&topic_day_lived, hear_day}, {&topic_standing_changed, hear_change},
                           {&topic_home_changed, hear_change}, {&topic_removing, hear_change}),
    .restore = restore_singles,
    .explain = explain_prospects,
};
