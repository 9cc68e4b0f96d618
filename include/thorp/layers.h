// Reading what is built cell by cell, and the rooms that it forms. Names and sizes work as in
// query.h. The event "structures_changed" tells where to read again.
#ifndef THORP_LAYERS_H
#define THORP_LAYERS_H

#include "thorp/query.h"

enum thorp_layer {
    THORP_LAYER_FLOOR = 0,
    THORP_LAYER_WALL = 1,
    THORP_LAYER_DOOR = 2,
    THORP_LAYER_FURNITURE = 3,
};

// A cell has at most a floor, and upon it a wall, a door or a piece of furniture.
typedef struct thorp_structure {
    thorp_id job;      // that builds or demolishes it, or 0
    thorp_id building; // through which furniture is used, or 0
    thorp_cell at;
    int32_t type;  // in "structures"
    int32_t layer; // a THORP_LAYER_
    int32_t state; // THORP_SITE while it is only ordered, THORP_BUILT or THORP_DEMOLISHING
    int32_t item;  // that it is made of
    int32_t material, quality; // of that item, if it has them
    int32_t faction;
} thorp_structure;

// What is built or ordered in `area`, row by row, with a cell's floor first. Returns how many there
// are and writes the first `capacity`.
THORP_API int32_t thorp_world_structures(const thorp_world *world, thorp_rect area,
                                         thorp_structure *out, int32_t capacity, size_t size);

// A room: a space that walls, doors and rock enclose.
typedef struct thorp_interior {
    thorp_id owner;    // a creature, or 0
    thorp_cell at;     // its first cell, row by row, which tells it from others
    thorp_rect bounds; // holds all its cells
    int32_t cells;
    int32_t role;    // in "room_roles"
    int32_t quality; // from 0 to 100
    int32_t warmth;  // in the unit of the town's temperature
} thorp_interior;

// False if the cell is in no room.
THORP_API bool thorp_world_room_at(const thorp_world *world, thorp_cell at, thorp_interior *out,
                                   size_t size);
// The rooms that have a cell in `area`, in the order in which its rows meet them. Returns how many
// there are and writes the first `capacity`; -1 if memory ran out.
THORP_API int32_t thorp_world_rooms(const thorp_world *world, thorp_rect area, thorp_interior *out,
                                    int32_t capacity, size_t size);

#endif
