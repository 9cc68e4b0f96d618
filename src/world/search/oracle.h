// The oracle: while a world is watched for follies, it weighs every candidate of a search by exact
// shortest paths. It is slow, runs on one thread, and changes no choice.
#ifndef THORP_WORLD_SEARCH_ORACLE_H
#define THORP_WORLD_SEARCH_ORACLE_H

#include "world/search.h"

terms search_terms(const seeker *s, const search *query, entity_id id);
int32_t search_cost(terms t, int64_t walk);

extern const mechanism oracle_mechanism;
// `subject` chose `other` at the cost `name`, where the one at `area` would have cost `amount`.
extern const topic topic_judged;

// Whether it looks over this creature's choices.
bool oracle_watches(const world *w, const creature *c);
// The exact walk, or WALK_NEVER.
int32_t oracle_walk(const seeker *s, cell from, entity_id to);
// The pick has changed to one of this search's.
void oracle_judge_pick(const seeker *s, const search *query, pick *best);
void oracle_judge_search(const seeker *s, const search *query, bool pick_changed, pick *best);
// Announces it, or keeps it in the seeker's notes for when the plan is followed.
void oracle_pronounce(const seeker *s, judgement v);
void oracle_announce(world *w, const creature *c, judgement v);

#endif
