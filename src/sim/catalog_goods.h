// The mechanisms of zones, lots, liquids and bills: a part of catalog.c.
// Each list is of `&name_mechanism,` entries.
#define GOODS_WORLD_MECHANISMS
#define GOODS_TOWN_MECHANISMS
