// Fire fighting as a job on the board, done with real water from a real vessel.
#include "town/fire/extinguish.h"

#include "town/fire/fire.h"
#include "town/liquids/liquids.h"
#include "world/board.h"

static const job_kind extinguish_kind;
static const section extinguish_section;

static int32_t extinguish_job(const rules *r)
{
    return *(const int32_t *)rules_def(r, &extinguish_section, 1);
}

static void check_job_type(reader *r)
{
    job_type_require(r, rules_data(r->rules, &fire_section)->sources[1], extinguish_job(r->rules),
                     &extinguish_kind);
}

static const section extinguish_section = {
    .extends = &fire_section,
    .link = check_job_type,
    .shape = SHAPE(int32_t, {.name = "job", .type = KEY_NAME, .section = &job_section}),
};

static bool throw_water(world *w, creature *c, job *j)
{
    building *b = building_get(w, j->target);
    if (!liquid_dump(w, c->id)) {
        return false;
    }
    fire_douse(w, b, 1);
    return true;
}

static const job_kind extinguish_kind = {
    .name = "extinguish", .targets = ON(BUILDING), .braves_fire = true, .finish = throw_water};

// A fire sets and clears its status.
static void hear_marks_changed(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b && extinguish_job(w->rules)) {
        job_keep(w, (job_order){.type = extinguish_job(w->rules), .target = b->id},
                 fire_strength(w, b) > 0);
    }
}

const mechanism extinguish_mechanism = {
    .sections = LIST(section, &extinguish_section),
    .jobs = LIST(job_kind, &extinguish_kind),
    .listeners = LISTENERS({&topic_marks_changed, hear_marks_changed}),
};
