// Zoning: the commands and reports of zones, and the work in those that grow plants.
#ifndef THORP_TOWN_ZONING_H
#define THORP_TOWN_ZONING_H

#include "world/goods/zones.h"
#include "world/search.h"

extern const mechanism zoning_mechanism, growing_mechanism;

bool growing_is_possible(const world *w, int32_t plant_type, reasons *why);
// 0 for a zone that grows nothing.
int32_t growing_plant(const world *w, const zone *z);
void growing_set_plant(world *w, const zone *z, int32_t plant_type);
// How the work in a growing zone stands, as job_judge has it.
const char *growing_judge(const seeker *s, const zone *z, reasons *why);

#endif
