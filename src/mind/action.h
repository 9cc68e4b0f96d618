// Actions: the steps that goals are made of. A few primitives take parameters, and content names
// presets of them.
#ifndef THORP_MIND_ACTION_H
#define THORP_MIND_ACTION_H

#include "world/search.h"

typedef enum outcome {
    ACTION_PASS,
    ACTION_FAIL,
    ACTION_RUNNING, // until action_wait's time is up or its walk ends
    ACTION_REPLAN,  // plan and start again
} outcome;

typedef struct action action;

// All members but the name are optional; an action with none of them passes.
typedef struct action_kind {
    const char *name;
    const shape *shape;         // NULL accepts any keys
    bool instant;               // never takes time; for the lint
    bool survives_displacement; // plans again when the creature is put elsewhere, and does not fail
    // If not, it is left out when a pass or fail list would add it.
    bool (*applies)(const world *w, const creature *c, const action *a);
    // Only reads, perhaps on another thread. If it fails it says why to s->why. Otherwise the mind
    // takes the plan's claims. A goal whose first action cannot plan is passed over.
    bool (*plan)(const seeker *s, const action *a, plan *out);
    // `p` is NULL for an action without `plan`. It may remove any entity, even the creature.
    outcome (*start)(world *w, creature *c, const action *a, const plan *p);
    // Both or neither. Tries to start it as a solo, and to leave it running. False, with nothing
    // changed, if that takes `start`.
    bool (*start_solo)(const world *w, creature *c, const plan *p, solo *out);
    void (*finish_solo)(world *w, const solo *done);
    // Without this the action passes. A loaded save may call it at any time, so it checks again
    // all that it relies on.
    outcome (*wake)(world *w, creature *c, const action *a);
    // After `start`, however it ends. `cut_short` if it was not by its own outcome.
    void (*stop)(world *w, creature *c, const action *a, bool cut_short);
    // The goal that takes over, with the claims, when it passes; 0 for none.
    int32_t (*successor)(const world *w, const creature *c, const action *a);
} action_kind;

struct action {
    const char *name; // as the goal spells it
    const action_kind *kind;
    const void *parameters;
    const json *source;
    int32_t animation, tool; // shown while it runs
    // The rest is its place in one goal.
    name_list pass, fail; // indexes into the goal's actions
    bool is_step;         // from "steps": if it does not apply, the next one follows
};

// The presets. Each definition is an `action`.
extern const section action_section;

// The keys that every action takes.
extern const shape *const action_common_shape;

// Reads {"do": primitive, ...} into `out`; `kind` stays NULL after an error.
void action_read(reader *r, const json *object, action *out);
// Finds a preset, or a primitive that needs no parameters, by the name at `where`.
void action_find(reader *r, const char *name, const json *where, action *out);

// For `start` and `wake`: sleep for `ticks`, at least one.
outcome action_wait(world *w, const creature *c, int64_t ticks);
// The goal has consumed, moved, worked or rested something, so it has not failed.
void action_note_progress(world *w, const creature *c);
// The job that the goal took on has been served, so whatever happens next is not its fault.
void action_note_job_served(world *w, const creature *c);
// Saved with the creature, and zero when an action begins.
int32_t *action_counter(const world *w, const creature *c);

// The claim in `slot` if it is of `type` and its target is in reach.
const claim *action_claim_in_reach(const world *w, const creature *c, int32_t slot, int32_t type);
// Goes inside if `id` is a building with a door, or a walkable one.
void action_enter(world *w, creature *c, entity_id id);
void action_face(creature *c, cell toward);
// The slot that content named, or else `usual`.
static inline int32_t slot_or(int32_t slot, int32_t usual)
{
    return slot ? slot : usual;
}

// Its parameters are a job_wish.
extern const action_kind find_job_action;

extern const mechanism find_actions, walk_actions, goods_actions, job_actions, still_actions,
    stroll_actions, job_checks;

#endif
