// Schooling: children enrol at a staffed school, take lessons, and come of age educated. Also the
// job by which a teacher or cleric keeps a building in service.
#include "base/json_writer.h"
#include "kernel/labels.h"
#include "mind/action.h"
#include "town/lives/lives.h"
#include "world/board.h"

typedef struct schooling_def {
    span ages; // of enrolling, and of leaving
    int32_t lessons, radius;
    int32_t status; // for life, of whoever has had the lessons
    const life_effects *graduation;
} schooling_def;

typedef struct schooling_keys {
    const schooling_def *schooling;
} schooling_keys;

static const section schooling_section;

static void require_students(reader *r)
{
    for (int32_t kind = rules_count(r->rules, &kind_section); kind > 0; kind--) {
        const schooling_keys *keys = rules_def(r->rules, &schooling_section, kind);
        const life_def *life = life_def_of(r->rules, kind);
        if (keys->schooling && !(life && life->student_stage)) {
            diagnostics_error(r->report, rules_data(r->rules, &kind_section)->sources[kind],
                              "missing-key",
                              "\"schooling\" needs a \"life\" with a \"student_stage\"");
        }
    }
}

static const section schooling_section = {
    .link = require_students,
    .extends = &kind_section,
    .shape =
        SHAPE(schooling_keys,
              KEY(schooling_keys, schooling, KEY_OBJECT,
                  .shape = SHAPE(
                      schooling_def, KEY_AGES(schooling_def, ages),
                      KEY(schooling_def, lessons, KEY_NUMBER),
                      KEY(schooling_def, radius, KEY_NUMBER, .min = 1, .max = 8192, .fallback = 80),
                      KEY(schooling_def, status, KEY_NAME, .section = &status_section),
                      KEY_EFFECTS(schooling_def, graduation)))),
};

typedef struct school_def {
    int32_t pupils;
} school_def;

static const section school_section = {
    .extends = &building_section,
    .shape = SHAPE(school_def, KEY(school_def, pupils, KEY_NUMBER, .max = 1000)),
};

static const relation pupils_relation = {.name = "pupils", .parents = ON(BUILDING)};
static const channel school_channel = {.name = "schools"};

typedef struct pupil {
    entity_id school;
    int32_t lessons;
} pupil;

static const table pupil_table = {
    .name = "pupil",
    .on = ON(CREATURE),
    .size = sizeof(pupil),
    .fields = FIELDS(FIELD(pupil, school, FIELD_ID, .relation = &pupils_relation),
                     FIELD(pupil, lessons, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static pupil *pupil_of(const world *w, const creature *c)
{
    return creature_part(w, &pupil_table, c);
}

static const schooling_def *schooling_of(const world *w, const creature *c)
{
    return ((const schooling_keys *)rules_def(w->rules, &schooling_section, c->kind))->schooling;
}

static int32_t desks_in(const world *w, const building *b)
{
    return b ? ((const school_def *)rules_def(w->rules, &school_section, b->type))->pupils : 0;
}

static bool is_staffed(const world *w, entity_id school)
{
    return building_works(building_get(w, school)) && link_count(w, &workers_relation, school) > 0;
}

static bool takes_pupils(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return is_staffed(s->w, id) &&
           link_count(s->w, &pupils_relation, id) < desks_in(s->w, building_get(s->w, id));
}

static entity_id find_school(world *w, const creature *c, const schooling_def *def)
{
    entity_id present = pupil_of(w, c)->school;
    if (is_staffed(w, present)) {
        return present;
    }
    seeker s;
    return seeker_from(w, c, c->home, &s)
               ? search_nearest(&s,
                                &(search){&school_channel, 0, def->radius, .accept = takes_pupils})
               : 0;
}

static void leave_school(world *w, creature *c)
{
    const life_def *life = life_def_of(w->rules, c->kind);
    if (person_age(w, c) < life->adult_age) {
        person_set_stage(w, c, life->child_stage);
    } else {
        person_set_stage(w, c, life->adult_stage);
        person_emit(w, c, "came_of_age", 0);
    }
}

static void hear_day(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    const schooling_def *def = schooling_of(w, c);
    int32_t student = life_def_of(w->rules, c->kind)->student_stage;
    pupil *own = pupil_of(w, c);
    bool of_school_age = def && person_is_minor(w, c) && person_is_aged(w, c, def->ages);
    entity_id school = of_school_age ? find_school(w, c, def) : 0;
    relation_set(w, &pupils_relation, c->id, school);
    if (school && c->stage != student) {
        person_set_stage(w, c, student);
    } else if (!school && student && c->stage == student) {
        leave_school(w, c);
    }
    // Lessons count even if the school closed before the end.
    if (own->lessons > 0 && !person_is_minor(w, c)) {
        if (def && own->lessons >= def->lessons) {
            status_set(w, c->id, def->status, STATUS_FOREVER);
            person_affect(w, c, def->graduation);
            person_emit(w, c, "graduated", 0);
        }
        own->lessons = 0;
    }
}

typedef struct lesson_def {
    int32_t hours;
    condition_list when; // asked of the school
} lesson_def;

// A status's own reason would read as if it were about the pupil.
static bool school_is_open(const seeker *s, const building *b, condition_list when)
{
    const condition *only = s->why && when.count == 1 ? when.items : NULL;
    if (only && only->of == RELATIVE_SELF && same_word(only->kind->name, "STATUS")) {
        return conditions_hold(s->w, &b->head, when, NULL) ||
               REFUSE(s->why, WHY_SCHOOL_LACKS_STATUS,
                      thorp_json_text(thorp_json_get(only->source, "status")));
    }
    SAY(s->why, WHY_AT_SCHOOL);
    bool open = conditions_hold(s->w, &b->head, when, s->why);
    SAY_END(s->why);
    return open;
}

static bool plan_school(const seeker *s, const action *a, plan *out)
{
    const building *b = building_get(s->w, pupil_of(s->w, s->c)->school);
    reason_code obstacle = !b                           ? WHY_NOT_ENROLLED
                           : !is_staffed(s->w, b->id)   ? WHY_NO_TEACHER
                           : b->unsafe                  ? WHY_BUILDING_UNSAFE
                           : !place_connected(s, b->id) ? WHY_NO_PATH_TO_SCHOOL
                                                        : WHY_NONE;
    if (obstacle) {
        return REFUSE(s->why, obstacle, b ? building_name(s->w, b) : NULL);
    }
    if (!school_is_open(s, b, ((const lesson_def *)a->parameters)->when)) {
        return false;
    }
    plan_claim(out, (claim){b->id, .type = CLAIM_TARGET, .slot = SLOT_TARGET});
    return true;
}

static bool is_at_school(const world *w, const creature *c)
{
    entity_id school = pupil_of(w, c)->school;
    return is_staffed(w, school) && place_in_reach(w, c, school);
}

static outcome start_lesson(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    if (!is_at_school(w, c)) {
        return ACTION_FAIL;
    }
    action_enter(w, c, pupil_of(w, c)->school);
    return action_wait(w, c, ((const lesson_def *)a->parameters)->hours);
}

static outcome finish_lesson(world *w, creature *c, const action *a)
{
    (void)a;
    if (!is_at_school(w, c)) {
        return ACTION_FAIL;
    }
    pupil_of(w, c)->lessons = min_i32(pupil_of(w, c)->lessons + 1, NUMBER_LIMIT);
    action_note_progress(w, c);
    return ACTION_PASS;
}

static const action_kind find_school_action = {
    .name = "find_school",
    .instant = true,
    .shape = SHAPE(lesson_def, KEY_CONDITIONS(lesson_def, when)),
    .plan = plan_school,
};

static const action_kind study_action = {
    .name = "study",
    .shape = SHAPE(lesson_def, KEY(lesson_def, hours, KEY_HOURS, .max = 1000, .fallback = 1000)),
    .start = start_lesson,
    .wake = finish_lesson,
};

typedef struct service_def {
    amount_list grants; // statuses, for a time
} service_def;

static const section service_section = {
    .extends = &job_section,
    .shape = SHAPE(service_def, KEY(service_def, grants, KEY_AMOUNTS, .section = &status_section,
                                    .in_hours = true)),
};

static bool service_is_wanted(const world *w, const job *j, reasons *why)
{
    // Only a standing job is asked afresh each time, so only it may depend on the pupils.
    bool is_empty = j->workplace && desks_in(w, building_get(w, j->target)) > 0 &&
                    link_count(w, &pupils_relation, j->target) == 0;
    return !is_empty || REFUSE(why, WHY_NO_PUPILS);
}

static bool finish_service(world *w, creature *c, job *j)
{
    (void)c;
    const service_def *def = rules_def(w->rules, &service_section, j->type);
    marks_apply(w, j->target, &(mark_effects){.statuses = def->grants});
    return true;
}

static const job_kind officiate_kind = {.name = "officiate",
                                        .targets = ON(BUILDING),
                                        .open = service_is_wanted,
                                        .finish = finish_service};

static void list_school(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    if (desks_in(w, b) > 0) {
        index_put(w, &school_channel, 0, id, b->entrance, building_works(b));
    }
}

static void hear_building(world *w, const notice *n)
{
    list_school(w, n->subject);
}

static bool restore_schools(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_school(w, id);
    }
    return true;
}

static void describe_schooling(const world *w, entity_id id, text *out)
{
    const creature *c = person_get(w, id);
    if (c && person_is_minor(w, c)) {
        label_write(w, out, "school", pupil_of(w, c)->school);
        json_write_integer(out, "lessons", pupil_of(w, c)->lessons);
    } else if (desks_in(w, building_get(w, id)) > 0) {
        json_write_integer(out, "pupils", link_count(w, &pupils_relation, id));
    }
}

const mechanism schooling_mechanism = {
    .sections = LIST(section, &schooling_section, &school_section, &service_section),
    .tables = LIST(table, &pupil_table),
    .channels = LIST(channel, &school_channel),
    .actions = LIST(action_kind, &find_school_action, &study_action),
    .jobs = LIST(job_kind, &officiate_kind),
    .listeners = LISTENERS({&topic_day_lived, hear_day}, {&topic_building_changed, hear_building},
                           {&topic_removing, hear_building}),
    .restore = restore_schools,
    .describe = describe_schooling,
};
