// Staffing: head counts per profession, workplaces with their standing jobs, and who works where.
#ifndef THORP_TOWN_STAFFING_H
#define THORP_TOWN_STAFFING_H

#include "world/board.h"
#include "world/building.h"

typedef struct workplace_def {
    int32_t profession;
    int32_t workers;
    name_list jobs;    // that stand open at it for its workers alone
    name_list choices; // more of them, of which the player may pick one
    int32_t choice;    // the pick that it starts with; without one, all of them stand
} workplace_def;

extern const mechanism workplace_mechanism, staffing_mechanism, fitness_mechanism,
    assignment_mechanism, allow_mechanism, faction_total_mechanism;
// `subject` employs more or fewer than it did.
extern const topic topic_staff_changed;

// NULL if the type is no workplace.
const workplace_def *workplace_def_of(const world *w, int32_t building_type);
int32_t workplace_staff(const world *w, const building *b);
// How many it employs at most. Any more than that leave.
void workplace_set_staff(world *w, const building *b, int32_t staff);
// A reachable vacancy: of those within a day's commute the emptiest, and otherwise the nearest.
entity_id workplace_find_vacancy(const seeker *s, int32_t profession);
// The profession that head counts draw on, or 0.
int32_t staffing_pool(const world *w);
// Changes its profession, and the head counts of both with it, so that nobody else has to move.
void staffing_transfer(world *w, creature *c, int32_t profession);
// Writes the member "head_counts".
void staffing_write_head_counts(const world *w, int32_t faction, text *out);

// Whether it meets the "when" of any job there; true for no workplace. Not for planning.
bool workplace_suits(const world *w, entity_id workplace, creature *c);
// Exchanges their workplaces and professions.
void workers_swap(world *w, creature *a, creature *b);

#endif
