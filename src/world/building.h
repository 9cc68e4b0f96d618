// Buildings as things on the map: footprint, entrance, state and storage. What they cost and do
// belongs to the mechanisms that extend their section.
#ifndef THORP_WORLD_BUILDING_H
#define THORP_WORLD_BUILDING_H

#include "kernel/command.h"
#include "world/map.h"

enum {
    BUILDING_LONGEST_SIDE = 32
};

typedef struct storage_def {
    int32_t capacity;       // in weight
    name_list accepts;      // goods; empty for all
    bool shared;            // anyone may take and bring
    name_list listed_under; // of a shared one: every `stored_like` there is
} storage_def;

bool storage_accepts(const rules *r, const storage_def *storage, int32_t item);

typedef struct building_def {
    cell size;
    cell largest; // if given, a builder may choose any size from `size` up to this
    bool walkable;
    int32_t walk_cost; // of a walkable one; 0 keeps the terrain's
    bool door;         // without one it is reached from any side, or entered if walkable
    name_list on;      // the terrain that it needs; empty for any buildable
    name_list beside;  // terrain that must touch it
    storage_def *storage;
    int32_t residents;
    bool shelters;     // those who flee can hide in it, if it has a door
    bool is_furniture; // it stands only on a structure, and comes and goes with that
} building_def;

typedef struct building {
    ENTITY_HEAD; // `at` is its top-left cell
    int32_t type;
    int32_t width, height;
    int32_t turns; // quarter turns clockwise; at 0 the door is on the south side
    int32_t state; // THORP_SITE, THORP_BUILT or THORP_DEMOLISHING
    bool paused;
    bool locked;    // see doors.h
    bool unsafe;    // nobody goes in, or uses what is there
    bool untouched; // its demolition is ordered, and has not begun
    cell entrance;  // the cell outside its door, or else its middle
} building;

typedef struct placement {
    int32_t type;
    cell at;
    int32_t rotation;
    cell size; // before rotation; zero for the type's own
    int32_t faction;
} placement;

extern const section building_section;
extern const mechanism building_mechanism;
// Every building, by type, at its entrance.
extern const channel building_channel;
// `subject`: it was created, or its state changed, or it was paused or resumed.
extern const topic topic_building_changed;
// Reads a placement.
extern const shape placement_shape;
// Puts a finished building on the map, as a scenario's list does.
extern const command_kind place_command;

static inline const building_def *building_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &building_section, type);
}

static inline building *building_get(const world *w, entity_id id)
{
    return entity_as(w, ENTITY_BUILDING, id);
}

static inline building *building_at(const world *w, cell at)
{
    int32_t slot = map_contains(&w->map, at) ? map_occupant(&w->map, at) : 0;
    return slot ? (building *)pool_block(&w->pools[ENTITY_BUILDING], slot - 1) : NULL;
}

static inline rect building_area(const building *b)
{
    return (rect){b->at.x, b->at.y, b->width, b->height};
}

static inline const char *building_name(const world *w, const building *b)
{
    return rules_name(w->rules, &building_section, b->type);
}

// Whether anyone may take from it and bring to it, once it is finished.
static inline bool building_is_a_store(const world *w, const building *b)
{
    const storage_def *storage = b ? building_def_of(w, b->type)->storage : NULL;
    return storage && storage->shared && b->state != THORP_SITE;
}

// Finished and not paused.
static inline bool building_works(const building *b)
{
    return b && b->state == THORP_BUILT && !b->paused && !b->leaving;
}

// Whether its goods, beds and hearth can be used. Pausing stops work, and so closes no home.
static inline bool building_is_in_use(const world *w, const building *b)
{
    return b && (b->state == THORP_BUILT || b->untouched) && !b->leaving && !b->unsafe &&
           (!b->paused || building_def_of(w, b->type)->residents > 0);
}

// Whether the ground allows it.
bool placement_fits(const world *w, const placement *p, reasons *why);
// Whether, besides, its own entrance is open and it covers nobody else's.
bool placement_keeps_doors_open(const world *w, const placement *p, reasons *why);

// A command_kind.check for arguments that begin with a target.
bool check_building_target(const world *w, const void *args, reasons *why);

// The placement must fit. NULL when memory ran out.
building *building_create(world *w, const placement *p, int32_t state);
// It has gone out of use: those inside are put out, and all claims on it end.
void building_turn_out(world *w, building *b);
// Cuts all claims on it.
void building_set_state(world *w, building *b, int32_t state);

#endif
