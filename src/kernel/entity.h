// Entities and their records. Each kind has a pool of blocks; a block holds one record of every
// table that attaches to the kind. Blocks never move, so a pointer is good until its entity goes.
#ifndef THORP_KERNEL_ENTITY_H
#define THORP_KERNEL_ENTITY_H

#include "base/sparse.h"
#include "kernel/mechanism.h"

// Saved inside every id, so a number never changes. Work due on one tick runs in this order.
typedef enum entity_kind {
    ENTITY_SCRIPT = 1, // a command that waits for its tick
    ENTITY_TOWN = 2,   // exactly one; it holds the state that belongs to nobody
    ENTITY_CREATURE = THORP_CREATURE,
    ENTITY_BUILDING = THORP_BUILDING,
    ENTITY_PILE = THORP_PILE,
    ENTITY_JOB = THORP_JOB,
    ENTITY_PLANT = THORP_PLANT,
    ENTITY_LABEL = 8,
    ENTITY_CHUNK = 9,
    ENTITY_DEATH = 10,
    ENTITY_ORDER = 11,
    ENTITY_SQUARE = 12,
    ENTITY_ZONE = 13,
    ENTITY_ANNEX = 14,
    ENTITY_SHEET = 15,
    ENTITY_KINDS_IN_USE,
    ENTITY_KINDS = 16,
} entity_kind;

_Static_assert(ENTITY_KINDS_IN_USE <= ENTITY_KINDS, "an id has four bits for its kind");

#define ON(kind) (1U << ENTITY_##kind)

// An id is generation << 32 | slot << 4 | kind.
enum {
    TOWN_ID = ENTITY_TOWN,
    SLOT_LIMIT = 1 << 24,
    GENERATION_LIMIT = 1 << 21,
    LINK_SEATS = 2,
    POOL_PAGE = 64, // blocks per allocation, and bits per word of `used`
};

static inline entity_kind id_kind(entity_id id)
{
    return (entity_kind)(id & 15U);
}

static inline int32_t kind_slot_limit(entity_kind kind)
{
    return kind == ENTITY_TOWN ? 1 : SLOT_LIMIT;
}

// "creature", "building" and so on.
const char *entity_noun(entity_kind kind);

static inline int32_t id_slot(entity_id id)
{
    return (int32_t)((uint32_t)id >> 4);
}

#define ENTITY_MEMBERS                                                                             \
    entity_id id;                                                                                  \
    int64_t host_value;                                                                            \
    entity_id seats[LINK_SEATS]; /* for links.c alone */                                           \
    cell at;                                                                                       \
    int32_t faction;                                                                               \
    bool leaving; /* only while entity_remove runs */

typedef struct entity {
    ENTITY_MEMBERS
} entity;

// The first member of a kind's main record, which thereby starts its block.
#define ENTITY_HEAD                                                                                \
    union {                                                                                        \
        entity head;                                                                               \
        struct {                                                                                   \
            ENTITY_MEMBERS                                                                         \
        };                                                                                         \
    }

typedef struct table {
    const char *name;
    const char *formerly; // its name in older saves
    uint32_t on; // the kinds that it attaches to: ON(CREATURE) | ...; none once it is retired
    // The kind's main record: it begins with ENTITY_HEAD, whose fields `entity_table` lists.
    bool main;
    // One row per definition of this section, saved by name. Row 0 exists and stays zero.
    const section *keyed_by;
    int32_t sparse; // if not 0, the rows are a `sparse` with room for so many
    size_t size;    // of one row
    size_t hot;     // how many of its first bytes most work on the entity touches
    const field *fields;
} table;

// Where a table lies in the blocks of one world.
typedef struct table_layout {
    const table *table;
    int32_t rows;
    uint32_t offset[ENTITY_KINDS];
} table_layout;

typedef struct pool {
    size_t block_size;
    VECTOR(char *) pages;
    // One per slot ever used: the generation of its entity, or if it is free of its next one.
    // Saved, since it decides future ids.
    VECTOR(int32_t) generations;
    VECTOR(uint64_t) used;
    int32_t first_free; // no slot below it can be taken
    int32_t live;
    VECTOR(uint32_t) owned; // where a block has pointers to memory of its own
    int32_t hot_size;       // the first bytes of a block, which most work on the entity touches
} pool;

extern const table entity_table;
// `subject`. Created: its creator has filled it in. Removing: it is still whole.
extern const topic topic_created, topic_removing;

// Lays out the tables of all mechanisms.
bool entities_init(world *w);
void entities_free(world *w);

// A zeroed block in the lowest free slot, or NULL when memory ran out. Fill it in, then announce.
void *entity_create(world *w, entity_kind kind, cell at);
void entity_announce(world *w, entity_id id);
// For loading: adds the next slot to a pool, and returns its block if `live`, else NULL.
entity *entity_restore_slot(world *w, entity_kind kind, int32_t generation, bool live);
// Tells the mechanisms, then drops its relations, timers and blobs. Does nothing if it is gone.
void entity_remove(world *w, entity_id id);

// The live entity of `kind` in the lowest slot after that of `after` (0 for the first), or 0.
entity_id entity_next(const world *w, entity_kind kind, entity_id after);

// For loading, checking and reporting; never for the work of a tick.
// NOLINTBEGIN(bugprone-macro-parentheses): `id` is declared here
#define FOR_EACH_ENTITY(w, kind, id)                                                               \
    for (entity_id id = entity_next((w), (kind), 0); id; id = entity_next((w), (kind), id))
// NOLINTEND(bugprone-macro-parentheses)

// Replaces a blob's bytes; NULL `bytes` gives zeroes, and a size of 0 frees it.
bool blob_set(world *w, blob *b, const void *bytes, size_t size);

// Its public form, as all mechanisms fill it in.
thorp_entity entity_present(const world *w, const entity *e);

#endif
