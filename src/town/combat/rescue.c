// The care of the wounded. One who lies has jobs on the board: to stop its bleeding first, then to
// carry it to a bed if it is downed, and to tend the rest.
#include "town/combat/combat.h"

#include "base/json_writer.h"
#include "kernel/labels.h"
#include "mind/relief.h"
#include "world/facilities.h"
#include "world/skills.h"

enum {
    FOLLOW_TICKS = 12, // between two moves of one who is carried
    MOST_ROUSED = 4,
};

typedef struct patient {
    bool lying; // at the action `convalesce`
    entity_id carrier;
    int32_t follows;
} patient;

static const timer follow_timer;
static const job_kind rescue_kind, tend_kind;
// The jobs below.
static const channel casualty_channel = {.name = "casualties"};

static const table patient_table = {
    .name = "patient",
    .on = ON(SHEET),
    .size = sizeof(patient),
    .fields = FIELDS(FIELD(patient, lying, FIELD_BOOL), FIELD(patient, carrier, FIELD_ID),
                     FIELD(patient, follows, FIELD_TIMER, .timer = &follow_timer)),
};

static void check_care_jobs(reader *r)
{
    for (int32_t kind = rules_count(r->rules, &kind_section); kind > 0; kind--) {
        const body_def *body = body_def_of(r->rules, kind);
        if (body && body->care) {
            const json *where = rules_data(r->rules, &kind_section)->sources[kind];
            job_type_require(r, where, body->care->rescue_job, &rescue_kind);
            job_type_require(r, where, body->care->tend_job, &tend_kind);
        }
    }
}

static const section care_check_section = {
    .extends = &kind_section, .shape = &empty_shape, .link = check_care_jobs};

static patient *patient_of(const world *w, const creature *c)
{
    return c ? sheet_part(w, &patient_table, c->id) : NULL;
}

entity_id patient_carrier(const world *w, const creature *c)
{
    const patient *p = patient_of(w, c);
    return p ? p->carrier : 0;
}

bool patient_is_in_bed(const world *w, const creature *c)
{
    const patient *p = patient_of(w, c);
    const claim *bed = claim_in(w, c, SLOT_PLACE);
    return p && p->lying && bed && bed->type == CLAIM_PLACE;
}

static const care_def *care_of(const world *w, const creature *c)
{
    const body_def *body = body_def_of(w->rules, c->kind);
    return body ? body->care : NULL;
}

static bool is_care(const world *w, const job *j)
{
    const job_kind *kind = j ? job_def_of(w, j->type)->does : NULL;
    return kind == &rescue_kind || kind == &tend_kind;
}

static bool could_come(void *context, entity_id id)
{
    const seeker *s = context;
    const creature *c = creature_get(s->w, id);
    return c->faction == s->faction && c->profession && !patient_carrier(s->w, c) &&
           mind_of(s->w, c)->priority < PRIORITY_NEED_NORMAL && place_connected(s, id);
}

// Those at work or asleep would not look at the board for hours.
static void rouse_neighbours(world *w, const creature *c)
{
    if (!planner_paths(w)) {
        return;
    }
    seeker s = seeker_for(w, c, NULL);
    listing near[MOST_ROUSED];
    nearest_query query = {&creature_channel,
                           c->kind,
                           s.at,
                           .accept = could_come,
                           .context = &s,
                           .radius =
                               ((const board_def *)rules_def(w->rules, &board_section, 1))->reach};
    for (int32_t i = index_nearest(w, &query, near, MOST_ROUSED) - 1; i >= 0; i--) {
        mind_reconsider(w, creature_get(w, near[i].id));
    }
}

static void keep_care_jobs(world *w, const creature *c)
{
    const care_def *care = care_of(w, c);
    const patient *p = patient_of(w, c);
    if (!care || !p) {
        return;
    }
    bool bleeds = care->tend_job && wounds_bleed(w, c);
    bool needs_bed =
        p->lying && creature_is_downed(w, c) && !patient_is_in_bed(w, c) && (p->carrier || !bleeds);
    bool needs_tending = p->lying && !p->carrier && wounds_are_untended(w, c);
    const job *rescue =
        job_keep(w, (job_order){.type = care->rescue_job, .target = c->id}, needs_bed);
    const job *tending =
        job_keep(w, (job_order){.type = care->tend_job, .target = c->id}, needs_tending);
    if ((rescue && rescue->listed) || (tending && tending->listed)) {
        rouse_neighbours(w, c);
    }
}

static void catch_up_with_carrier(world *w, creature *c)
{
    const creature *carrier = creature_get(w, patient_carrier(w, c));
    if (carrier && !cell_equal(entity_position(w, carrier->id), c->at)) {
        walk_teleport(w, c, entity_position(w, carrier->id));
    }
}

static void follow(world *w, entity_id id)
{
    creature *c = sheet_creature(w, id);
    if (patient_carrier(w, c)) {
        catch_up_with_carrier(w, c);
        timer_start(w, &follow_timer, id, FOLLOW_TICKS);
    }
}

static const timer follow_timer = {.wake = follow};

// From a carrier to the one whom it carries.
static const relation burden_relation = {.name = "burdens"};

static creature *burden_of(const world *w, entity_id carrier)
{
    return w->pools[ENTITY_SHEET].live ? creature_get(w, link_next(w, &burden_relation, carrier, 0))
                                       : NULL;
}

// The rescue ends with it, since the job lies where the patient did.
static void set_down(world *w, creature *c)
{
    patient *p = patient_of(w, c);
    if (!p || !p->carrier) {
        return;
    }
    if (!c->leaving) {
        catch_up_with_carrier(w, c);
    }
    link_remove(w, &burden_relation, p->carrier, c->id);
    p->carrier = 0;
    FOR_EACH_LINKED(w, &target_jobs_relation, c->id, id) {
        entity_remove(w, is_care(w, job_get(w, id)) ? id : 0);
    }
}

static outcome start_lying(world *w, creature *c, const action *a, const plan *unused)
{
    (void)unused;
    const claim *bed = action_claim_in_reach(w, c, SLOT_PLACE, CLAIM_PLACE);
    patient *p = sheet_edit(w, &patient_table, c);
    if (!p || (!bed && claim_in(w, c, SLOT_PLACE))) {
        return ACTION_FAIL;
    }
    if (bed) {
        action_enter(w, c, bed->target);
    }
    p->lying = true;
    action_note_progress(w, c);
    keep_care_jobs(w, c);
    return action_wait(w, c, *(const int32_t *)a->parameters);
}

static outcome lie_on(world *w, creature *c, const action *a)
{
    return creature_is_downed(w, c) ? action_wait(w, c, *(const int32_t *)a->parameters)
                                    : ACTION_PASS;
}

static void stop_lying(world *w, creature *c, const action *a, bool cut_short)
{
    (void)a;
    (void)cut_short;
    patient *p = patient_of(w, c);
    if (p) {
        set_down(w, c);
        p->lying = false;
        keep_care_jobs(w, c);
    }
}

static const action_kind convalesce_action = {
    .name = "convalesce",
    .survives_displacement = true,
    .shape = SHAPE(int32_t, {.name = "hours", .type = KEY_HOURS, .max = 1000, .fallback = 2000}),
    .start = start_lying,
    .wake = lie_on,
    .stop = stop_lying,
};

static bool is_for_another(const seeker *s, const job *j)
{
    return j->target != s->c->id || REFUSE(s->why, WHY_IS_THE_PATIENT);
}

static bool has_free_bed(const seeker *s, entity_id id, const void *facility)
{
    const building *b = building_get(s->w, id);
    return b && facility_is_free(s->w, b, *(const int32_t *)facility, NULL);
}

static bool plan_rescue(const seeker *s, const job *j, plan *out)
{
    const care_def *care = care_of(s->w, creature_get(s->w, j->target));
    seeker there = seeker_beside(s, j->target);
    there.is_judged = false;
    for (int32_t i = 0; care && i < care->beds.count; i++) {
        const int32_t *bed = &care->beds.items[i];
        pick best = {0};
        for (int32_t in_homes = 0; in_homes < 2; in_homes++) {
            search_improve(&there,
                           &(search){&facility_channel, facility_key(*bed, in_homes),
                                     .accept = has_free_bed, .context = bed},
                           &best);
        }
        if (best.id) {
            plan_claim(out, (claim){best.id, CLAIM_PLACE, SLOT_PLACE, .facility = *bed});
            out->onward = best.walk;
            return true;
        }
    }
    return REFUSE(s->why, WHY_NO_BED_FOR_PATIENT);
}

// A bout of work is no rescue: that takes `lift` and `lay_down`.
static bool come_to_nothing(world *w, creature *c, job *j)
{
    (void)w;
    (void)c;
    (void)j;
    return false;
}

static const job_kind rescue_kind = {.name = "rescue",
                                     .targets = ON(CREATURE),
                                     .suits = is_for_another,
                                     .plan = plan_rescue,
                                     .finish = come_to_nothing};

static bool tend(world *w, creature *c, job *j)
{
    creature *wounded = creature_get(w, j->target);
    body_emit(w, wounded, "tended", c->id);
    wounds_tend(w, wounded, skill_speed(w, c, job_def_of(w, j->type)->skill));
    return true;
}

static const job_kind tend_kind = {
    .name = "tend", .targets = ON(CREATURE), .suits = is_for_another, .finish = tend};

static outcome lift(world *w, creature *c, const action *a, const plan *unused)
{
    (void)a;
    (void)unused;
    const job *j = job_held(w, c);
    creature *fallen =
        j && job_def_of(w, j->type)->does == &rescue_kind ? creature_get(w, j->target) : NULL;
    patient *p = patient_of(w, fallen);
    if (!p || fallen == c || !p->lying || p->carrier || burden_of(w, c->id) ||
        !place_in_reach(w, c, fallen->id)) {
        return ACTION_FAIL;
    }
    relief_withdraw(w, c);
    p->carrier = c->id;
    link_add(w, &burden_relation, c->id, fallen->id);
    creature_set_inside(w, fallen, 0);
    follow(w, sheet_of(w, fallen->id)->id);
    keep_care_jobs(w, fallen);
    return ACTION_PASS;
}

static outcome lay_down(world *w, creature *c, const action *a, const plan *unused)
{
    (void)a;
    (void)unused;
    creature *fallen = burden_of(w, c->id);
    const claim *held = action_claim_in_reach(w, c, SLOT_PLACE, CLAIM_PLACE);
    if (!fallen || !held || !mind_of(w, fallen)->goal) {
        return ACTION_FAIL;
    }
    claim bed = *held;
    action_note_job_served(w, c);
    claim_release(w, c, SLOT_JOB);
    claim_release(w, c, SLOT_PLACE);
    set_down(w, fallen);
    if (claim_take(w, fallen, bed)) {
        action_enter(w, fallen, bed.target);
        body_emit(w, fallen, "rescued", c->id);
    }
    keep_care_jobs(w, fallen);
    return ACTION_PASS;
}

static const action_kind lift_action = {
    .name = "lift", .instant = true, .shape = &empty_shape, .start = lift};
static const action_kind lay_down_action = {
    .name = "lay_down", .instant = true, .shape = &empty_shape, .start = lay_down};

static bool has_casualties(const world *w, const entity *subject, const condition *c, reasons *why)
{
    nearest_query near = {&casualty_channel, 0, entity_position(w, subject->id),
                          .radius = *(const int32_t *)c->parameters};
    bool any =
        index_count(w, &casualty_channel, 0) > 0 && index_nearest(w, &near, &(listing){0}, 1);
    SAY(why, any ? WHY_CASUALTIES : WHY_NO_CASUALTIES);
    return any;
}

static const condition_kind casualties_condition = {
    .name = "CASUALTIES",
    .shape = SHAPE(int32_t, {.name = "radius", .type = KEY_NUMBER, .min = 1, .max = 8192}),
    .impersonal = true,
    .holds = has_casualties};

static void hear_body_changed(world *w, const notice *n)
{
    keep_care_jobs(w, creature_get(w, n->subject));
}

static void hear_goal_ended(world *w, const notice *n)
{
    creature *fallen = burden_of(w, n->subject);
    if (fallen) {
        set_down(w, fallen);
        keep_care_jobs(w, fallen);
    }
}

static void list_care(world *w, entity_id id)
{
    const job *j = job_get(w, id);
    if (is_care(w, j)) {
        index_put(w, &casualty_channel, 0, id, j->at, !j->leaving);
    }
}

static void hear_coming_or_going(world *w, const notice *n)
{
    list_care(w, n->subject);
}

// Every goal has ended, and no action has had its `stop`.
static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_SHEET, id) {
        stop_lying(w, sheet_creature(w, id), NULL, true);
    }
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        entity_remove(w, is_care(w, job_get(w, id)) ? id : 0);
    }
}

static bool restore_patients(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        list_care(w, id);
    }
    FOR_EACH_ENTITY(w, ENTITY_SHEET, id) {
        const creature *c = sheet_creature(w, id);
        const patient *p = part_of(w, &patient_table, id);
        const action *running = w->content_changed ? NULL : mind_action(w, mind_of(w, c));
        const creature *carrier = creature_get(w, p->carrier);
        bool lies = w->content_changed ||
                    (running && running->kind == &convalesce_action && mind_of(w, c)->started);
        if ((p->lying && !lies) ||
            (p->carrier && (!p->lying || !p->follows || !carrier || carrier == c ||
                            burden_of(w, p->carrier) || patient_carrier(w, carrier)))) {
            text_format(problem, "creature %lld is no patient, or has no carrier of its own",
                        (long long)c->id);
            return false;
        }
        if (p->carrier) {
            link_add(w, &burden_relation, p->carrier, c->id);
        }
    }
    return true;
}

static void describe_patient(const world *w, entity_id id, text *out)
{
    entity_id carrier = patient_carrier(w, creature_get(w, id));
    if (carrier) {
        label_write(w, out, "carried_by", carrier);
    }
}

static void present_patient(const world *w, thorp_entity *out)
{
    out->carried_by = patient_carrier(w, creature_get(w, out->id));
    if (out->carried_by) {
        gait carried = walk_gait(w, creature_get(w, out->carried_by));
        out->area = rect_of(carried.at);
        out->next = carried.next;
        out->stride = carried.stride;
    }
}

const mechanism rescue_mechanism = {
    .sections = LIST(section, &care_check_section),
    .tables = LIST(table, &patient_table),
    .channels = LIST(channel, &casualty_channel),
    .conditions = LIST(condition_kind, &casualties_condition),
    .actions = LIST(action_kind, &convalesce_action, &lift_action, &lay_down_action),
    .jobs = LIST(job_kind, &rescue_kind, &tend_kind),
    .listeners = LISTENERS(
        {&topic_body_changed, hear_body_changed}, {&topic_goal_ended, hear_goal_ended},
        {&topic_created, hear_coming_or_going}, {&topic_removing, hear_coming_or_going},
        {&topic_removing, hear_goal_ended}, {&topic_content_changed, hear_content_changed}),
    .restore = restore_patients,
    .describe = describe_patient,
    .present = present_patient,
};
