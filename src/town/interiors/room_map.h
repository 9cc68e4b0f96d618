// Which cells form which room. A room is a space, joined by straight steps, that walls, doors and
// rock enclose. All of it is derived, and an edit looks only at the rooms that it touches.
#ifndef THORP_TOWN_ROOM_MAP_H
#define THORP_TOWN_ROOM_MAP_H

#include "world/building.h"
#include "world/layers.h"

// A piece of furniture, a building, or both.
typedef struct furnishing {
    cell at;
    int32_t structure;
    entity_id building;
} furnishing;

// Nothing in it hangs on the order in which its cells were found, but the order of `furnishings`.
typedef struct room {
    int32_t cells; // 0 for a free slot
    cell first;    // in reading order
    rect bounds;
    int32_t role;
    int64_t beauty; // in hundredths
    int32_t sides;  // of its cells, that face what encloses it
    int32_t leaks;  // the percent of warmth that those let through, summed
    VECTOR(furnishing) furnishings;
} room;

typedef struct room_map {
    int32_t **squares; // by square_offset, NULL or each cell's room + 1; NULL until it is surveyed
    VECTOR(room) rooms;
    VECTOR(int32_t) free_slots;
    // For searching.
    uint8_t *marks; // one floor of them, all zero between searches
    VECTOR(cell) reached;
} room_map;

void room_map_survey(room_map *m, const world *w, heap *h);
void room_map_free(room_map *m, const world *w, heap *h);
// Call when anything in `area` may have changed.
void room_map_review(room_map *m, const world *w, heap *h, rect area);
// The same when only the terrain of one cell has, which is mostly done without a search.
void room_map_review_ground(room_map *m, const world *w, heap *h, cell at);

// NULL if the cell is in none. Good until the next change.
const room *room_map_at(const room_map *m, const world *w, cell at);

static inline bool cell_is_before(cell a, cell b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

#endif
