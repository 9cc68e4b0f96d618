// Bodies and combat: wounds, blows, who fights whom, drafting, and the care of the fallen.
#ifndef THORP_TOWN_COMBAT_H
#define THORP_TOWN_COMBAT_H

#include "mind/mind.h"
#include "world/marks.h"
#include "world/sheet.h"

enum {
    HARM_POINT = 1000, // health and harm are kept in thousandths
    MOST_HEALTH = 10000,
    FARTHEST_SIGHT = 64,
};

typedef struct weapon_def {
    span damage;
    int32_t wound;
    int32_t range; // in cells; 1 is hand to hand
    int32_t hours; // between blows
    int32_t hit_percent;
    int32_t skill;
    mark_effects marks; // on whoever is hit
} weapon_def;

typedef struct care_def {
    int32_t rescue_job, tend_job;
    name_list beds; // facilities, the best first
} care_def;

typedef struct burning_def {
    int32_t status, wound, damage; // an hour
    int32_t catch_percent, hours;
    int32_t goal, water_goal;
    name_list waters; // types of building
    int32_t radius;
} burning_def;

typedef struct body_def {
    int32_t health, downed_percent, rises_percent;
    int32_t armour; // percent of harm that its hide stops
    name_list parts;
    amount_list corpse;
    const weapon_def *unarmed;
    int32_t fight_goal, flee_goal;
    condition_list fights_when;
    bool aggressive;
    int32_t rally;      // cells from which its like come to help
    mark_effects marks; // on being attacked
    const care_def *care;
    const burning_def *burning;
} body_def;

typedef struct body_part_def {
    int32_t share, harm_percent;
    name_list covered_by; // equipment
    int32_t status;
} body_part_def;

extern const mechanism body_mechanism, wound_mechanism, blow_mechanism, engagement_mechanism,
    fight_actions, draft_mechanism, rescue_mechanism, burning_mechanism;

// Bodies as content defines them (bodies.c).
extern const section body_part_section, wound_section;
extern const shape weapon_shape;
// NULL for a kind without one, which can neither fight nor be wounded.
const body_def *body_def_of(const rules *r, int32_t kind);
// A command's check of a creature that must have one.
bool body_check_target(const world *w, target t, reasons *why);
void body_emit(world *w, const creature *c, const char *type, entity_id other);

// Wounds (wounds.c).

// `subject`: its wounds have changed, or it has been downed or got up.
extern const topic topic_body_changed;
// The creature may die of it. `part` may be 0.
void wound_inflict(world *w, creature *c, int32_t kind, int32_t part, int32_t harm);
bool wounds_bleed(const world *w, const creature *c);
bool wounds_are_untended(const world *w, const creature *c);
void wounds_tend(world *w, creature *c, int32_t percent);

// Blows (blows.c).

// Symmetric, and false between floors.
bool sight_is_clear(const world *w, cell from, cell to);
// The one that it wields, or else its body's own. NULL if it has neither.
const weapon_def *weapon_of(const world *w, const creature *c);
// It has a body, and is neither indoors nor being carried.
bool creature_is_exposed(const world *w, const creature *c, reasons *why);
bool blow_can_reach(const world *w, const creature *c, const creature *foe);
// The ticks until it can strike again.
int32_t blow_ready_in(const world *w, const creature *c);
// The foe must be within its reach, and may die.
void blow_strike(world *w, creature *c, creature *foe);

// Who fights whom (engagement.c).

// `subject` is about to be struck at by `other`.
extern const topic topic_attacked;
// Whether it could fight at present.
bool creature_can_fight(const world *w, const creature *c, reasons *why);
bool creatures_are_foes(const world *w, const creature *a, const creature *b);
// Whether it was ordered to attack this one, and so fights to the kill however far it must go.
bool foe_is_quarry(const world *w, const creature *c, entity_id foe);
// Has it turn on `foe`, unless it cannot, or has a better fight in hand.
void engage(world *w, creature *c, const creature *foe);
// Forgets the attacks that it has in mind.
void disengage(world *w, creature *c);

// Whom it is closing in on or attacking, or NULL (fight_actions.c).
creature *opponent_of(const world *w, const creature *c);
// It is on its way to where it was sent, and stops for no fight (drafting.c).
bool creature_is_marching(const world *w, const creature *c);

// The fallen (rescue.c).
bool patient_is_in_bed(const world *w, const creature *c);
// 0 unless it is being carried.
entity_id patient_carrier(const world *w, const creature *c);

#endif
