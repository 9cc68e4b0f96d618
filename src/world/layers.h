// Layers: the floors, walls, doors and furniture of single cells, and those that are ordered. They
// are kept sparsely, by squares of the map. Building them is up to town/structures.
#ifndef THORP_WORLD_LAYERS_H
#define THORP_WORLD_LAYERS_H

#include "world/map.h"

enum {
    SQUARE_SIDE = 16,
    SQUARE_CELLS = SQUARE_SIDE * SQUARE_SIDE,
};

typedef enum layer {
    LAYER_FLOOR,
    LAYER_WALL,
    LAYER_DOOR,
    LAYER_FURNITURE,
} layer;

// A cell has room for a floor, for one thing upon it, and for an order about each. Saved.
typedef enum tier {
    TIER_FLOOR,
    TIER_UPRIGHT,
    TIERS_BUILT,
    TIER_FLOOR_ORDER = TIERS_BUILT,
    TIER_UPRIGHT_ORDER,
    TIERS,
} tier;

typedef struct structure_def {
    int32_t layer;
    int32_t walk_cost; // 0 keeps that of what lies under it
    name_list admits;  // of a door: if any, the movement classes that may pass
} structure_def;

typedef struct structure {
    entity_id job;    // of an order
    int32_t type;     // 0 for none, and in an order to demolish
    int32_t item;     // that it is made of
    int32_t material; // of that, and its quality
    uint8_t quality;
    uint8_t faction;
    bool worked; // an order whose work is done, and which waits for the way to clear
} structure;

extern const section structure_section;
extern const mechanism layer_mechanism;
extern const char *const layer_words[];
// The jobs of the orders.
extern const channel layer_order_channel;
// `area`: what is built there has changed. Heard after the map's own topics.
extern const topic topic_structures_changed;

static inline const structure_def *structure_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &structure_section, type);
}

static inline const char *structure_name(const world *w, int32_t type)
{
    return rules_name(w->rules, &structure_section, type);
}

static inline tier tier_of_layer(int32_t which)
{
    return which == LAYER_FLOOR ? TIER_FLOOR : TIER_UPRIGHT;
}

static inline tier tier_of_orders(tier built)
{
    return (tier)(built + TIERS_BUILT);
}

// Squares are numbered as cells are: floor by floor, and row by row.
static inline size_t square_count(const map *m)
{
    return (size_t)((m->width + SQUARE_SIDE - 1) / SQUARE_SIDE) *
           (size_t)((m->height + SQUARE_SIDE - 1) / SQUARE_SIDE) * (size_t)m->floors;
}

static inline size_t square_offset(const map *m, cell at)
{
    size_t across = (size_t)(m->width + SQUARE_SIDE - 1) / SQUARE_SIDE;
    size_t down = (size_t)(m->height + SQUARE_SIDE - 1) / SQUARE_SIDE;
    return ((size_t)cell_floor(at) * down + (size_t)cell_row(at) / SQUARE_SIDE) * across +
           (size_t)at.x / SQUARE_SIDE;
}

static inline int32_t offset_in_square(cell at)
{
    return at.y % SQUARE_SIDE * SQUARE_SIDE + at.x % SQUARE_SIDE;
}

// Whether anything is built or ordered anywhere.
static inline bool layers_in_use(const world *w)
{
    return w->pools[ENTITY_SQUARE].live > 0;
}

// The entity that keeps the cell's square, or 0 if nothing is built or ordered on that.
entity_id layers_square_at(const world *w, cell at);
// All zero where there is none, or off the map.
structure structure_at(const world *w, cell at, tier which);
// All zero takes it away. After changing what is built, call layers_refresh.
void structure_set(world *w, cell at, tier which, structure value);
void layers_refresh(world *w, rect area);
// Visits all that is built or ordered, for loading, checking and reporting. False if `visit` was.
bool layers_visit(const world *w, bool (*visit)(void *context, cell at, tier which, structure s),
                  void *context);

// What walking costs on the cell, if its terrain costs `cost`.
int32_t layers_cost_at(const world *w, cell at, int32_t cost);
// A bit for each movement class that a door keeps off the cell.
uint8_t layers_bars_at(const world *w, cell at);

#endif
