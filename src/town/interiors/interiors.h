// Rooms as the town sees them: their roles, owners, quality and warmth.
#ifndef THORP_TOWN_INTERIORS_H
#define THORP_TOWN_INTERIORS_H

#include "town/interiors/room_map.h"

typedef struct room_rules {
    int32_t most_cells;  // a larger space is no room
    int32_t roomy_cells; // up to which size adds to quality, and beyond which beauty spreads thin
    int32_t temperature; // the town's attribute
    int32_t steady_warmth, most_warmth;
    int32_t roof_leak; // in percent
} room_rules;

// What a structure does for a room.
typedef struct comfort_def {
    int32_t beauty, leak, heat;
    int32_t heats_while; // a status of its building
} comfort_def;

extern const section room_rules_section, role_section, comfort_section;
extern const mechanism room_mechanism, room_report_mechanism;

static inline const room_rules *room_rules_of(const world *w)
{
    return rules_def(w->rules, &room_rules_section, 1);
}

static inline const comfort_def *comfort_def_of(const world *w, int32_t structure_type)
{
    return rules_def(w->rules, &comfort_section, structure_type);
}

// Whether the content has roles or structures. If not, there are no rooms.
bool rooms_are_on(const world *w);
bool terrain_encloses(const world *w, int32_t terrain);
bool building_encloses(const world *w, const building *b);
// In hundredths, by its type, material and quality.
int32_t structure_beauty(const world *w, structure s);
// The first role that its furnishings meet, or 0.
int32_t room_find_role(const world *w, const room *r);

const room_map *rooms_of(const world *w);
// NULL if the cell is in none.
const room *room_at(const world *w, cell at);
// In a room whose role is owned: the first who lives in its first home. Otherwise 0.
entity_id room_owner(const world *w, const room *r);
bool room_is_owned_by(const world *w, const room *r, entity_id creature);
// From 0 to 100.
int32_t room_quality(const world *w, const room *r);
// In the unit of the town's temperature. It also answers outside rooms.
int32_t warmth_at(const world *w, cell at);

#endif
