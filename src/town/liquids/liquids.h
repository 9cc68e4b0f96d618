// Liquids: items that last only in vessels, or loose in a building. Terrain and springs have them
// without end, and what is drawn from those counts as made.
#ifndef THORP_TOWN_LIQUIDS_H
#define THORP_TOWN_LIQUIDS_H

#include "world/lots.h"
#include "world/search.h"

extern const mechanism shore_mechanism, liquid_source_mechanism, liquid_actions, liquid_jobs;

// Where a creature can draw from.
typedef struct tap {
    entity_id holder; // 0 for open water or a spring
    int32_t liquid;   // 0 if there is none
} tap;

typedef struct liquid_wish {
    int32_t liquids; // goods; 0 for any
    int32_t need;    // if not 0, the liquid must raise it
    int32_t radius;
    int32_t units;    // that would be enough; 0 if any will do
    bool spares_kept; // it leaves alone the buildings that are kept stocked with it
} liquid_wish;

// For KEY_CUSTOM, in a section that is read after the items.
void read_liquid(reader *r, const json *value, void *out);

bool liquid_is_wished(const world *w, const liquid_wish *wish, int32_t item);
// Loose and in vessels.
int32_t liquid_in(const world *w, entity_id holder, int32_t liquid);
// The first wished liquid that it holds, or 0.
int32_t liquid_held(const world *w, entity_id holder, const liquid_wish *wish);
// What a building is kept stocked with, or still lacks, of it or of a tag that it has.
int32_t liquid_level(const world *w, entity_id holder, int32_t liquid, bool lacking);
// How much more its `vessels`, which are goods or 0 for any, can take.
int32_t liquid_room(const world *w, entity_id holder, int32_t vessels, int32_t liquid);

// These return how many units were moved or lost. Into a building, what it is kept stocked with
// goes loose, and the rest into its vessels.
int32_t liquid_pour(world *w, tap from, entity_id to, int32_t vessels, int32_t most);
int32_t liquid_spend(world *w, tap from, int32_t most);
int32_t liquid_dump(world *w, entity_id holder);

// The nearest source on foot, as a claim without a slot. Says why if there is none.
bool liquid_find(const seeker *s, const liquid_wish *wish, claim *out, int32_t *walk);
// The source in that slot if it has one, else its job's target, else open water beside it.
tap liquid_in_reach(const world *w, const creature *c, int32_t slot, const liquid_wish *wish);
// Uses up to `units` of any liquid from there, and returns how many.
int32_t liquid_draw(world *w, creature *c, int32_t slot, int32_t units);
// A vessel that passes the filter, carried or in a store or pile, as a claim without a slot.
bool vessel_find(const seeker *s, int32_t vessels, lot_filter filter, int32_t radius, claim *out,
                 int32_t *walk);

// Open water (shores.c). The first wished liquid that touches the cell, or 0.
int32_t shore_liquid_at(const world *w, cell at, const liquid_wish *wish);
// The walk to the nearest bank, if it is under `bound`; else WALK_NEVER.
int32_t shore_find(const seeker *s, const liquid_wish *wish, int32_t bound, cell *out);

#endif
