// What the player gives one colonist: a profession, a workplace, a home, or a job to do now.
#include "town/staffing/staffing.h"

#include "mind/mind.h"
#include "world/items.h"
#include "world/sheet.h"

typedef struct assignment {
    target target, place;
    int32_t profession;
} assignment;

static bool check_worker(const world *w, const void *args, reasons *why)
{
    const assignment *given = args;
    if (!target_check(w, given->target, ON(CREATURE), why)) {
        return false;
    }
    return creature_get(w, given->target.id)->profession || REFUSE(why, WHY_DOES_NOT_WORK);
}

static entity_id run_set_profession(world *w, const void *args)
{
    const assignment *given = args;
    creature *c = creature_get(w, given->target.id);
    sheet *page = sheet_for(w, c);
    if (page) {
        page->profession = given->profession;
    }
    if (page && given->profession) {
        staffing_transfer(w, c, given->profession);
    }
    return 0;
}

static const command_kind set_profession_command = {
    .name = "set_profession",
    .shape = SHAPE(assignment, KEY_TARGET(assignment, target, true),
                   KEY(assignment, profession, KEY_NAME, .section = &profession_section)),
    .check = check_worker,
    .run = run_set_profession,
};

// The first there whom the player did not put there, or NULL.
static creature *first_movable(const world *w, const relation *r, entity_id place,
                               bool (*keeps)(const world *w, const creature *c))
{
    FOR_EACH_LINKED(w, r, place, id) {
        if (!keeps(w, creature_get(w, id))) {
            return creature_get(w, id);
        }
    }
    return NULL;
}

static bool check_set_workplace(const world *w, const void *args, reasons *why)
{
    const assignment *given = args;
    if (!check_worker(w, args, why) ||
        (given->place.spelling && !target_check(w, given->place, ON(BUILDING), why))) {
        return false;
    }
    const building *b = building_get(w, given->place.id);
    if (!b || creature_get(w, given->target.id)->workplace == b->id) {
        return true;
    }
    if (!workplace_def_of(w, b->type)) {
        return REFUSE(why, WHY_NOT_A_WORKPLACE, building_name(w, b));
    }
    if (!building_works(b)) {
        return REFUSE(why, b->paused ? WHY_BUILDING_PAUSED : WHY_UNDER_WORKS, building_name(w, b));
    }
    return link_count(w, &workers_relation, b->id) < workplace_staff(w, b) ||
           first_movable(w, &workers_relation, b->id, creature_keeps_workplace) ||
           REFUSE(why, WHY_TOO_MANY_WORKERS, building_name(w, b), workplace_staff(w, b));
}

static entity_id run_set_workplace(world *w, const void *args)
{
    const assignment *given = args;
    creature *c = creature_get(w, given->target.id);
    const building *b = building_get(w, given->place.id);
    sheet *page = sheet_for(w, c);
    if (page) {
        page->workplace = given->place.id;
    }
    if (!page || !b || c->workplace == b->id) {
        return 0;
    }
    creature *ousted = link_count(w, &workers_relation, b->id) < workplace_staff(w, b)
                           ? NULL
                           : first_movable(w, &workers_relation, b->id, creature_keeps_workplace);
    if (ousted) {
        creature_set_workplace(w, ousted, 0);
        if (staffing_pool(w) && !creature_keeps_profession(w, ousted)) {
            staffing_transfer(w, ousted, staffing_pool(w));
        }
    }
    staffing_transfer(w, c, workplace_def_of(w, b->type)->profession);
    creature_set_workplace(w, c, b->id);
    return 0;
}

#define PLACE_SHAPE(spelling, is_required)                                                         \
    SHAPE(assignment, KEY_TARGET(assignment, target, true),                                        \
          KEY_AS(spelling, assignment, place, KEY_CUSTOM, .read = read_target,                     \
                 .required = (is_required)))

static const command_kind set_workplace_command = {
    .name = "set_workplace",
    .shape = PLACE_SHAPE("workplace", false),
    .check = check_set_workplace,
    .run = run_set_workplace,
};

static bool check_set_home(const world *w, const void *args, reasons *why)
{
    const assignment *given = args;
    if (!target_check(w, given->target, ON(CREATURE), why) ||
        (given->place.spelling && !target_check(w, given->place, ON(BUILDING), why))) {
        return false;
    }
    const building *b = building_get(w, given->place.id);
    if (!b || creature_get(w, given->target.id)->home == b->id) {
        return true;
    }
    int32_t room = building_def_of(w, b->type)->residents;
    if (room == 0) {
        return REFUSE(why, WHY_NOT_A_HOME, building_name(w, b));
    }
    if (b->state != THORP_BUILT) {
        return REFUSE(why, WHY_UNDER_WORKS);
    }
    return link_count(w, &residents_relation, b->id) < room ||
           REFUSE(why, WHY_HOME_IS_FULL, building_name(w, b), room);
}

static entity_id run_set_home(world *w, const void *args)
{
    const assignment *given = args;
    creature *c = creature_get(w, given->target.id);
    sheet *page = sheet_for(w, c);
    if (page) {
        page->home = given->place.id;
        creature_set_home(w, c, page->home ? page->home : c->home);
    }
    return 0;
}

static const command_kind set_home_command = {
    .name = "set_home",
    .shape = PLACE_SHAPE("home", false),
    .check = check_set_home,
    .run = run_set_home,
};

// The first of its goals that begins by looking for such a job, or 0.
static int32_t goal_that_finds(const world *w, const creature *c, const job *j)
{
    name_list goals = temper_of(w, c).goals;
    for (int32_t i = 0; i < goals.count; i++) {
        const action *first = first_action(w, goals.items[i]);
        const job_wish *wish = first->kind == &find_job_action ? first->parameters : NULL;
        name_list stages = goal_def_of(w, goals.items[i])->stages;
        if (wish && (!wish->types.count || name_list_has(wish->types, j->type)) &&
            (!stages.count || name_list_has(stages, c->stage))) {
            return goals.items[i];
        }
    }
    return 0;
}

static bool check_do_job(const world *w, const void *args, reasons *why)
{
    const assignment *given = args;
    if (!target_check(w, given->target, ON(CREATURE), why) ||
        !target_check(w, given->place, ON(JOB), why)) {
        return false;
    }
    const creature *c = creature_get(w, given->target.id);
    job rested = *job_get(w, given->place.id);
    rested.rests_until = 0;
    if (creature_is_downed(w, c) || !goal_that_finds(w, c, &rested)) {
        return REFUSE(why, creature_is_downed(w, c) ? WHY_DOWNED : WHY_DOES_NOT_WORK);
    }
    seeker s = seeker_for(w, c, NULL);
    s.why = why;
    return job_is_open(w, &rested, why) && job_suits(&s, &(job_wish){0}, &rested, false) &&
           (place_connected(&s, rested.id) || REFUSE(why, WHY_NO_PATH));
}

static entity_id run_do_job(world *w, const void *args)
{
    const assignment *given = args;
    creature *c = creature_get(w, given->target.id);
    job *j = job_get(w, given->place.id);
    job_end_rest(w, j);
    order_renew(w, c,
                (order){goal_that_finds(w, c, j), PRIORITY_NEED_NORMAL, .interrupts = true,
                        .target = j->id});
    return 0;
}

static const command_kind do_job_command = {
    .name = "do_job",
    .shape = PLACE_SHAPE("job", true),
    .check = check_do_job,
    .run = run_do_job,
};

const mechanism assignment_mechanism = {
    .commands = LIST(command_kind, &set_profession_command, &set_workplace_command,
                     &set_home_command, &do_job_command),
};
