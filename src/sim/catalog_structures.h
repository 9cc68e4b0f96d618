// The mechanisms of building cell by cell, and rooms: a part of catalog.c.
// Each list is of `&name_mechanism,` entries.
#define STRUCTURES_WORLD_MECHANISMS
#define STRUCTURES_TOWN_MECHANISMS
