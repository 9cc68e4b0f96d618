// Persons as scenarios, conditions and summaries see them.
#include "base/json_writer.h"
#include "kernel/labels.h"
#include "town/lives/lives.h"

#include <string.h>

enum {
    UNSTATED = -1,
    JOINS_AS_PARTNER = 0,
    JOINS_AS_CHILD = 1,
};

// In the order of SEX_FEMALE and SEX_MALE.
static const char *const sex_words[] = {"female", "male", NULL};

typedef struct person_keys {
    int32_t age, sex, joins;
    const char *name;
    target partner, parents[PARENT_COUNT];
    bool any; // of these was written
} person_keys;

// Lets a list of any length give whole families without an id for everyone.
typedef struct roll {
    entity_id head; // the latest to be listed without "joins"
} roll;

static const table roll_table = {
    .name = "roll",
    .on = ON(TOWN),
    .size = sizeof(roll),
    .fields = FIELDS(FIELD(roll, head, FIELD_ID)),
};

static roll *roll_of(const world *w)
{
    return part_of(w, &roll_table, TOWN_ID);
}

static void read_parents(reader *r, const json *value, void *out)
{
    json written = json_as_list(value);
    if (written.count > PARENT_COUNT) {
        diagnostics_error(r->report, value, "too-many", "nobody has more than two parents");
        return;
    }
    for (int32_t i = 0; i < written.count; i++) {
        read_target(r, &written.items[i], (target *)out + i);
    }
}

static void finish_keys(reader *r, const json *object, void *out)
{
    person_keys *keys = out;
    bool names_kin = keys->partner.spelling || keys->parents[0].spelling;
    keys->any = names_kin || keys->name || keys->age != UNSTATED || keys->sex != UNSTATED ||
                keys->joins != UNSTATED;
    const char *kind = thorp_json_text(thorp_json_get(object, "kind"));
    int32_t index = kind ? rules_find(r->rules, &kind_section, kind)
                         : min_i32(1, rules_count(r->rules, &kind_section));
    if (keys->any && index && !life_def_of(r->rules, index)) {
        diagnostics_error(r->report, object, "bad-value",
                          "the kind \"%s\" has no \"life\", so it has no age, sex, name or kin",
                          rules_name(r->rules, &kind_section, index));
    } else if (keys->name && (!*keys->name || strlen(keys->name) > NAME_LONGEST)) {
        diagnostics_error(r->report, thorp_json_get(object, "name"), "bad-value",
                          "a name must have from 1 to %d bytes", NAME_LONGEST);
    } else if (names_kin && keys->joins != UNSTATED) {
        diagnostics_error(r->report, thorp_json_get(object, "joins"), "bad-value",
                          "give either \"joins\", or \"partner\" and \"parents\", not both");
    }
}

static bool check_kin(const world *w, target kin, reasons *why)
{
    if (!kin.spelling) {
        return true;
    }
    if (!target_check(w, kin, ON(CREATURE), why)) {
        return REFUSE(why, kin.id ? WHY_NONE : WHY_KIN_LISTED_LATER);
    }
    if (!person_get(w, kin.id) || person_is_minor(w, person_get(w, kin.id))) {
        return REFUSE(why, WHY_NOT_AN_ADULT, kin.spelling);
    }
    return true;
}

static creature *partner_named(const world *w, const person_keys *keys)
{
    return person_get(w, keys->joins == JOINS_AS_PARTNER ? roll_of(w)->head : keys->partner.id);
}

static bool check_keys(const world *w, const void *written, reasons *why)
{
    const person_keys *keys = written;
    if (!check_kin(w, keys->partner, why) || !check_kin(w, keys->parents[0], why) ||
        !check_kin(w, keys->parents[1], why)) {
        return false;
    }
    if (keys->joins != UNSTATED && !person_get(w, roll_of(w)->head)) {
        return REFUSE(why, WHY_NOBODY_TO_JOIN);
    }
    const creature *partner = partner_named(w, keys);
    if (partner && person_partner(w, partner)) {
        return REFUSE(why, WHY_PARTNER_TAKEN);
    }
    if (partner && keys->age != UNSTATED &&
        keys->age < life_def_of(w->rules, partner->kind)->adult_age) {
        return REFUSE(why, WHY_CHILD_WITH_PARTNER);
    }
    return true;
}

// A stated stage stands; without an age it gets one that suits it.
static void apply_age(world *w, creature *c, const person_keys *keys)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    person *p = person_of(w, c);
    int32_t stage = c->stage;
    int32_t settles_at = p->settles_at;
    if (keys->age != UNSTATED) {
        person_set_age(w, c, keys->age);
        // Nobody dies on arrival, however frail.
        int32_t left = life->lifespan.high - life->lifespan.low;
        p->lifespan =
            clamp_i32(max_i32(p->lifespan, keys->age + left / 2), 0, OLDEST_YEARS * YEAR_OF_AGE);
    } else if (person_is_minor(w, c) || keys->joins == JOINS_AS_CHILD) {
        bool pupil = stage == life->student_stage;
        person_set_age(w, c, life->adult_age * (pupil ? 3 : 1) / 4);
        p->settles_at = settles_at;
    }
    if (stage != life->adult_stage && stage != kind_def_of(w, c->kind)->stage) {
        person_set_stage(w, c, stage);
    }
}

static void apply_keys(world *w, entity_id id, const void *written)
{
    const person_keys *keys = written;
    creature *c = person_get(w, id);
    if (!c) {
        return;
    }
    const creature *partner = partner_named(w, keys);
    const creature *parent =
        person_get(w, keys->joins == JOINS_AS_CHILD ? roll_of(w)->head : keys->parents[0].id);
    const creature *kin = partner ? partner : parent;
    apply_age(w, c, keys);
    int32_t sex = partner ? SEX_FEMALE + SEX_MALE - max_i32(person_of(w, partner)->sex, SEX_FEMALE)
                          : person_of(w, c)->sex;
    person_set_sex(w, c, keys->sex == UNSTATED ? sex : SEX_FEMALE + keys->sex, kin);
    if (keys->name) {
        blob_set(w, &person_of(w, c)->name, keys->name, strlen(keys->name));
    }
    person_add_parent(w, c, parent);
    person_add_parent(w, c,
                      parent && keys->joins == JOINS_AS_CHILD ? person_partner(w, parent)
                                                              : person_get(w, keys->parents[1].id));
    if (partner) {
        persons_pair(w, c, partner);
    }
    if (kin && !c->home) {
        creature_set_home(w, c, kin->home);
    }
    if (keys->joins == UNSTATED && !person_is_minor(w, c)) {
        roll_of(w)->head = id;
    }
}

typedef struct person_question {
    int32_t how, value;
} person_question;

static bool age_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const person_question *q = c->parameters;
    const creature *who = person_get(w, subject->id);
    if (!who) {
        return REFUSE(why, WHY_HAS_NO_AGE);
    }
    return compare_and_say(WHY_AGE, NULL, person_age(w, who) / YEAR_OF_AGE, q->how, q->value, 1,
                           why);
}

static const char *sex_of(const world *w, const creature *c)
{
    return c && person_of(w, c)->sex ? sex_words[person_of(w, c)->sex - SEX_FEMALE] : "none";
}

static bool is_of_sex(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const char *sex = sex_of(w, person_get(w, subject->id));
    SAY(why, WHY_SEX_IS, sex);
    return sex == sex_words[((const person_question *)c->parameters)->value];
}

static bool has_partner(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)c;
    const creature *who = person_get(w, subject->id);
    bool has = who && person_partner(w, who);
    SAY(why, has ? WHY_HAS_PARTNER : WHY_HAS_NO_PARTNER);
    return has;
}

static const condition_kind age_condition = {
    .name = "AGE",
    .shape = SHAPE(person_question, KEY_OPERATOR(person_question, how),
                   KEY(person_question, value, KEY_NUMBER, .max = OLDEST_YEARS, .required = true)),
    .holds = age_compares,
};

static const condition_kind sex_condition = {
    .name = "SEX",
    .shape = SHAPE(person_question, KEY_AS("sex", person_question, value, KEY_WORD,
                                           .words = sex_words, .required = true)),
    .holds = is_of_sex,
};

static const condition_kind partner_condition = {
    .name = "PARTNERED", .shape = &empty_shape, .holds = has_partner};

static void describe_person(const world *w, entity_id id, text *out)
{
    const creature *c = person_get(w, id);
    if (!c) {
        return;
    }
    const person *p = person_of(w, c);
    json_write_string(out, "name", p->name.bytes);
    json_write_decimal(out, "age", person_age(w, c) / (YEAR_OF_AGE / 10), 10);
    json_write_string(out, "sex", sex_of(w, c));
    json_write_bool(out, "born_here", p->born_here);
    json_open_object(out, "family");
    label_write(w, out, "partner", person_partner(w, c) ? p->partner : 0);
    label_write(w, out, "mother", p->ancestors[ANCESTOR_MOTHER]);
    label_write(w, out, "father", p->ancestors[ANCESTOR_FATHER]);
    label_write(w, out, "guardian", p->guardian);
    json_open_array(out, "wards");
    FOR_EACH_LINKED(w, &wards_relation, id, ward) {
        label_write(w, out, NULL, ward);
    }
    json_close_array(out);
    json_write_bool(out, "expecting", couple_is_expecting(w, c));
    json_close_object(out);
}

static void present_person(const world *w, thorp_entity *out)
{
    const creature *c = person_get(w, out->id);
    if (c) {
        out->age = person_age(w, c) / YEAR_OF_AGE;
        out->female = person_of(w, c)->sex == SEX_FEMALE;
        out->name = person_of(w, c)->name.bytes;
    }
}

static void summarise_persons(const world *w, text *out)
{
    int32_t children = 0;
    int32_t minors = 0;
    int32_t born_here = 0;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const creature *c = person_get(w, id);
        if (c && creature_is_townsfolk(w, c)) {
            children += c->stage == life_def_of(w->rules, c->kind)->child_stage;
            minors += person_is_minor(w, c);
            born_here += person_of(w, c)->born_here;
        }
    }
    json_write_integer(out, "children", children);
    json_write_integer(out, "students", minors - children);
    json_write_integer(out, "adults", population_of(w) - minors);
    json_write_integer(out, "born_here", born_here);
}

const mechanism census_mechanism = {
    .tables = LIST(table, &roll_table),
    .conditions = LIST(condition_kind, &age_condition, &sex_condition, &partner_condition),
    .creature_keys = {SHAPE_FINISHED(
                          person_keys, finish_keys,
                          KEY(person_keys, age, KEY_NUMBER, .max = OLDEST_YEARS,
                              .scale = YEAR_OF_AGE, .fallback = UNSTATED),
                          KEY(person_keys, sex, KEY_WORD, .words = sex_words, .fallback = UNSTATED),
                          KEY(person_keys, joins, KEY_WORD, .words = WORDS("partner", "child"),
                              .fallback = UNSTATED),
                          KEY(person_keys, name, KEY_TEXT), KEY_TARGET(person_keys, partner, false),
                          KEY(person_keys, parents, KEY_CUSTOM, .read = read_parents)),
                      apply_keys, check_keys},
    .describe = describe_person,
    .present = present_person,
    .count = summarise_persons,
};
