// Facilities: places in buildings that one creature at a time can use, such as beds and seats.
#ifndef THORP_WORLD_FACILITIES_H
#define THORP_WORLD_FACILITIES_H

#include "world/building.h"
#include "world/conditions.h"

typedef struct facility_def {
    condition_list when; // asked of the building
} facility_def;

extern const section facility_section;
extern const mechanism facility_mechanism;
// Buildings with a place free, under facility_key.
extern const channel facility_channel;

static inline int32_t facility_key(int32_t facility, bool in_homes)
{
    return facility * 2 + in_homes;
}

// Whether the building has such a place free and in working order.
bool facility_is_free(const world *w, const building *b, int32_t facility, reasons *why);
int32_t facility_places_left(const world *w, const building *b, int32_t facility);
// For claims alone.
void facility_promise(world *w, const building *b, int32_t facility, int32_t change);

#endif
