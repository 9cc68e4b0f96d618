// The mechanisms of combat, moods, skills and priorities: a part of catalog.c.
// Each list is of `&name_mechanism,` entries.
#define BODIES_WORLD_MECHANISMS
#define BODIES_TOWN_MECHANISMS
