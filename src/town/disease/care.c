// The doctor's standing job: treating those who lie ill in the workplace.
#include "town/disease/disease.h"

#include "world/board.h"

// Skips as many as are being seen to already.
static creature *next_patient(const world *w, const job *j, int32_t skipped)
{
    FOR_EACH_LINKED(w, &occupants_relation, j->target, id) {
        creature *c = creature_get(w, id);
        if (disease_wants_treatment(w, c) && skipped-- == 0) {
            return c;
        }
    }
    return NULL;
}

// Nothing relists the job when a patient arrives, so this is no `open`.
static bool has_patient(const seeker *s, const job *j)
{
    return next_patient(s->w, j, j->takers) || REFUSE(s->why, WHY_NO_PATIENT);
}

static bool treat_patient(world *w, creature *c, job *j)
{
    (void)c;
    creature *patient = next_patient(w, j, 0);
    if (patient) {
        disease_treat(w, patient);
    }
    return patient != NULL;
}

static const job_kind treat_kind = {
    .name = "treat", .targets = ON(BUILDING), .suits = has_patient, .finish = treat_patient};

const mechanism care_mechanism = {.jobs = LIST(job_kind, &treat_kind)};
