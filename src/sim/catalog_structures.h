// The mechanisms of building cell by cell, and rooms: a part of catalog.c.
// Each list is of `&name_mechanism,` entries.
#include "town/interiors/interiors.h"
#include "town/structures/structures.h"

#define STRUCTURES_WORLD_MECHANISMS &room_mechanism,
#define STRUCTURES_TOWN_MECHANISMS                                                                 \
    &structure_mechanism, &structure_work_mechanism, &structure_command_mechanism,                 \
        &room_report_mechanism,
