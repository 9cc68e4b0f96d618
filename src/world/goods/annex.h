// Annexes: a second block for the few creatures, buildings and piles that need one. A table that is
// ON(ANNEX) costs the others nothing. An annex goes with its owner.
#ifndef THORP_WORLD_GOODS_ANNEX_H
#define THORP_WORLD_GOODS_ANNEX_H

#include "kernel/world.h"

extern const mechanism annex_mechanism;
extern const relation annex_relation;

// 0 if it has none.
static inline entity_id annex_of(const world *w, entity_id owner)
{
    return w->pools[ENTITY_ANNEX].live && owner ? link_next(w, &annex_relation, owner, 0) : 0;
}

// NULL if it has no annex.
static inline void *annex_part(const world *w, const table *t, entity_id owner)
{
    entity_id id = annex_of(w, owner);
    return id ? part_of(w, t, id) : NULL;
}

// Adds an annex if need be. NULL if the owner is gone or leaving, or memory ran out.
void *annex_edit(world *w, const table *t, entity_id owner);
entity_id annex_owner(const world *w, entity_id id);

#endif
