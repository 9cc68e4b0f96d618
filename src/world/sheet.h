// A creature's sheet holds what only some games keep about it, such as wounds, skills and thoughts.
// It is an entity, made at the first write, so that other creatures pay no bytes.
#ifndef THORP_WORLD_SHEET_H
#define THORP_WORLD_SHEET_H

#include "world/creature.h"

typedef struct sheet {
    ENTITY_HEAD;
    entity_id creature;
    bool downed;  // it chooses nothing, and its needs stand still
    bool drafted; // it follows orders and its most urgent needs alone
    // What the player gave it. While it still has one of these, the town does not change that.
    int32_t profession;
    entity_id workplace, home;
} sheet;

extern const mechanism sheet_mechanism;
extern const relation sheet_relation;

// NULL if it has none.
static inline sheet *sheet_of(const world *w, entity_id id)
{
    return w->pools[ENTITY_SHEET].live
               ? entity_as(w, ENTITY_SHEET, link_next(w, &sheet_relation, id, 0))
               : NULL;
}

// The record, or row 0, of a table that is ON(SHEET). NULL without a sheet.
static inline void *sheet_part(const world *w, const table *t, entity_id id)
{
    const sheet *page = sheet_of(w, id);
    return page ? part_of(w, t, page->id) : NULL;
}

// These two make the sheet if need be. NULL if the creature is leaving, or memory ran out.
sheet *sheet_for(world *w, const creature *c);
void *sheet_edit(world *w, const table *t, const creature *c);
creature *sheet_creature(const world *w, entity_id sheet_id);

static inline bool creature_is_downed(const world *w, const creature *c)
{
    const sheet *page = sheet_of(w, c->id);
    return page && page->downed;
}

static inline bool creature_is_drafted(const world *w, const creature *c)
{
    const sheet *page = sheet_of(w, c->id);
    return page && page->drafted;
}

// Whether the player gave it the one that it has. A given workplace fixes the profession too.
bool creature_keeps_workplace(const world *w, const creature *c);
bool creature_keeps_profession(const world *w, const creature *c);
bool creature_keeps_home(const world *w, const creature *c);

#endif
