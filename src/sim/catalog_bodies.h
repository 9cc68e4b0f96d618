// The mechanisms of combat, moods, skills and priorities: a part of catalog.c.
// Each list is of `&name_mechanism,` entries.
#include "town/combat/combat.h"
#include "town/fire/extinguish.h"
#include "town/moods/moods.h"
#include "town/raids/raids.h"
#include "town/staffing/staffing.h"
#include "world/skills.h"
#include "world/work_priorities.h"

#define BODIES_WORLD_MECHANISMS &sheet_mechanism, &skill_mechanism, &work_priority_mechanism,
#define BODIES_TOWN_MECHANISMS                                                                     \
    &assignment_mechanism, &faction_total_mechanism, &body_mechanism, &wound_mechanism,            \
        &blow_mechanism, &engagement_mechanism, &fight_actions, &draft_mechanism,                  \
        &rescue_mechanism, &burning_mechanism, &raid_mechanism, &thought_mechanism,                \
        &mood_mechanism, &extinguish_mechanism, &job_checks,
