// Claims: goods, room, places and jobs promised to a running goal, each in a named slot.
// A claim never outlives its goal, so no action has to clean up after itself.
#ifndef THORP_WORLD_CLAIMS_H
#define THORP_WORLD_CLAIMS_H

#include "world/creature.h"

enum {
    CLAIM_SLOTS = 8,
    CLAIM_PREFETCH_ROUNDS = 3,
    LARGEST_CLAIM = 1000000, // keeps the sum of all promises on one holder within 32 bits
};

// Saved, so the numbers never change.
typedef enum claim_type {
    CLAIM_NONE,
    CLAIM_GOODS,  // `amount` of `item` in `target`
    CLAIM_ROOM,   // for `amount` of `item` in `target`
    CLAIM_PLACE,  // one `facility` in `target`
    CLAIM_JOB,    // one spot of the job `target`; with an `item`, its vessel must hold that
    CLAIM_SOLE,   // `target`, which nobody else may claim so
    CLAIM_TARGET, // `target`, shared with anyone
    CLAIM_POINT,  // the cell `at`
} claim_type;

// The slots that actions and jobs use unless told otherwise, in the order in which a walk without
// a slot looks for its end. Content may name others, which are hashed to larger numbers.
enum {
    SLOT_POINT = 1,
    SLOT_SOURCE,
    SLOT_DESTINATION,
    SLOT_TARGET,
    SLOT_JOB,
    SLOT_PLACE,
    SLOT_FIRST_NAMED,
};

typedef struct claim {
    entity_id target;
    int32_t type, slot;
    int32_t item, facility, amount;
    cell at;
} claim;

extern const mechanism claim_mechanism;
// From a target to the creatures that claim it.
extern const relation claimants_relation;
// `subject` lost a claim on `other`, which has gone or changed.
extern const topic topic_claim_lost;

int32_t slot_named(const char *name);
// For KEY_CUSTOM: a slot's name into an int32_t.
void read_slot(reader *r, const json *value, void *out);
#define KEY_SLOT(record, member) KEY(record, member, KEY_CUSTOM, .read = read_slot)

typedef LIST_OF(claim) claim_list;

// Some may be CLAIM_NONE. These two are good until it takes a claim, or its goal ends.
claim_list claims_of(const world *w, const creature *c);
// NULL if the slot is empty.
const claim *claim_in(const world *w, const creature *c, int32_t slot);

// NOLINTBEGIN(bugprone-macro-parentheses): `held` is declared here
#define FOR_EACH_CLAIM(w, c, held)                                                                 \
    for (const claim *held = claims_of((w), (c)).items,                                            \
                     *held##_end = held + claims_of((w), (c)).count;                               \
         held < held##_end; held++)
// NOLINTEND(bugprone-macro-parentheses)

// Asks for what taking or releasing it touches. Each round reads what the last asked for.
void claim_prefetch(const world *w, const claim *held, int32_t round);

// Whether the promise can still be made.
bool claim_is_available(const world *w, const claim *wanted);
bool claim_is_sole(const world *w, entity_id target);
// Replaces what the slot held. False if it is not available or every slot is in use.
bool claim_take(world *w, creature *c, claim wanted);
// Adds to the amount of goods or room in a slot. They must be available.
void claim_grow(world *w, creature *c, int32_t slot, int32_t units);
void claim_release(world *w, creature *c, int32_t slot);
void claims_release(world *w, creature *c);
// Ends everyone's claims on an entity.
void claims_cut(world *w, entity_id target);

#endif
