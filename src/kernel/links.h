// Links: from a parent to its children, sorted by id. They are derived, and rebuilt on load.
#ifndef THORP_KERNEL_LINKS_H
#define THORP_KERNEL_LINKS_H

#include "kernel/entity.h"

// The busiest relations between entities each have a seat in the parent's own block. It holds an
// only child, so that most of their lookups stay out of the map.
typedef enum link_seat {
    SEAT_NONE,
    SEAT_CLAIMANT,
    SEAT_JOB,
} link_seat;

// Named by one FIELD_ID or FIELD_NAME of an unkeyed table, a relation is kept by relation_set,
// load and removal. Otherwise its mechanism keeps it with link_add and link_remove.
typedef struct relation {
    const char *name;
    uint32_t parents; // the kinds that a FIELD_ID may hold
    // Optional: the parent is being removed, and the child's field has been cleared.
    void (*orphaned)(world *w, entity_id child);
    link_seat seat;
} relation;

// Where a relation's or timer's field lies.
typedef struct field_place {
    const table *table;
    const field *field;
    uint8_t seats[ENTITY_KINDS]; // of a timer: its number among those of each kind
} field_place;

typedef VECTOR(field_place) field_places;

// Calls `visit` for each of the places in each entity that has it, until it returns false. It goes
// entity by entity, so that each is fetched from memory once.
bool each_field(const world *w, const field_places *places,
                bool (*visit)(void *context, const field_place *place, entity_id id),
                void *context);

// The context of a visitor that rebuilds something after a load.
typedef struct restoration {
    world *w;
    text *problem;
} restoration;

typedef struct link_shard {
    struct link_list *lists;
    uint32_t capacity, count;
} link_shard;

enum {
    LINK_SHARDS = 64
};

// In shards that grow apart, so that growing takes neither a long tick nor twice the memory.
typedef struct link_map {
    link_shard shards[LINK_SHARDS];
} link_map;

void links_free(world *w);

// A child added twice is listed until it has been removed twice.
void link_add(world *w, const relation *r, uint64_t parent, entity_id child);
void link_remove(world *w, const relation *r, uint64_t parent, entity_id child);
int32_t link_count(const world *w, const relation *r, uint64_t parent);
// Asks for a list that is not seated, in rounds 0 and 1. It reads the parent.
void link_prefetch(const world *w, const relation *r, uint64_t parent, int32_t round);
// The smallest child above `after`, or 0.
entity_id link_next(const world *w, const relation *r, uint64_t parent, entity_id after);

// The body may add and remove links and entities.
// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here
#define FOR_EACH_LINKED(w, r, parent, child)                                                       \
    for (entity_id child = link_next((w), (r), (parent), 0); child;                                \
         child = link_next((w), (r), (parent), child))
// NOLINTEND(bugprone-macro-parentheses)

// Writes the child's field and moves its link. A parent that is gone or leaving counts as none.
void relation_set(world *w, const relation *r, entity_id child, uint64_t parent);
// Cuts every relation that an entity has as parent or as child.
void relations_drop(world *w, entity_id id);
bool relations_restore(world *w, text *problem);
// The name of a relation whose links differ between two worlds, or NULL.
const char *links_compare(const world *a, const world *b);

#endif
