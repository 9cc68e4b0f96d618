// The constants of the save format, which docs/compatibility.md lays out. Saved numbers never
// change.
#ifndef THORP_SAVE_FORMAT_H
#define THORP_SAVE_FORMAT_H

#include "kernel/border.h"
#include "world/map.h"

#define SAVE_MAGIC "THORPSAV"

enum {
    SAVE_FORMAT = 2,
    SAVE_FORMAT_WITHOUT_IDENTITY = 1,

    // The header and the closing checksum keep this form in every format.
    SAVE_MAGIC_SIZE = 8,
    SAVE_FORMAT_AT = 8,
    SAVE_SIMULATION_AT = 12,
    SAVE_SIZE_AT = 16,
    SAVE_WRITER_AT = 24,
    SAVE_HEADER_SIZE = 40,
    SAVE_CHECKSUM_SIZE = 8,

    SAVE_MOST_MODS = 1024,
    SAVE_MOST_SECTIONS = 256,
    SAVE_MOST_NAMES = 1 << 20,
    SAVE_MOST_FIELDS = 8192,
    SAVE_MOST_ELEMENTS = 1 << 20,
    SAVE_MOST_DEPTH = 8,

    // A save may ask for this much room for entities, plus so much for each of its own bytes.
    SAVE_FREE_ROOM = 64 << 20,
    SAVE_ROOM_PER_BYTE = 128,
};

// How a value is written.
typedef enum wire_type {
    WIRE_NUMBER = 0,
    WIRE_BOOL = 1,
    WIRE_ID = 2,
    WIRE_NAME = 3,
    WIRE_CELL = 4,
    WIRE_BYTES = 5,
    WIRE_RECORD = 6,
} wire_type;

static inline wire_type wire_type_of(const field *f)
{
    static const wire_type types[] = {
        [FIELD_NUMBER] = WIRE_NUMBER, [FIELD_BOOL] = WIRE_BOOL,  [FIELD_TICK] = WIRE_NUMBER,
        [FIELD_TIMER] = WIRE_NUMBER,  [FIELD_ID] = WIRE_ID,      [FIELD_NAME] = WIRE_NAME,
        [FIELD_CELL] = WIRE_CELL,     [FIELD_BLOB] = WIRE_BYTES, [FIELD_RECORD] = WIRE_RECORD,
    };
    return types[f->type];
}

// A table, seen as a field of its entity's block: an array of records that its section indexes.
static inline field table_as_field(const table_layout *layout, entity_kind kind)
{
    const table *t = layout->table;
    return (field){.name = t->name,
                   .formerly = t->formerly,
                   .type = FIELD_RECORD,
                   .offset = layout->offset[kind],
                   .size = t->size,
                   .count = layout->rows,
                   .sparse = t->sparse,
                   .section = t->keyed_by,
                   .fields = t->fields};
}

// Indexes into world.layouts. Every table is in the world's registry, so they fit.
typedef struct kind_tables {
    uint16_t layouts[REGISTRY_CAPACITY];
    int32_t count;
} kind_tables;

static inline kind_tables tables_of_kind(const world *w, entity_kind kind)
{
    kind_tables found = {.count = 0};
    for (int32_t i = 0; i < w->layouts.count; i++) {
        if (table_attaches(w->layouts.items[i].table, kind)) {
            found.layouts[found.count++] = (uint16_t)i;
        }
    }
    return found;
}

// The section whose names a section's indexes stand for.
static inline const section *naming_section(const section *s)
{
    return s && s->extends ? s->extends : s;
}

// The fewest bytes that a save of a world with these slots may have.
static inline uint64_t save_least_size(const world *w, const int32_t slots[ENTITY_KINDS])
{
    uint64_t room = 0;
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        room += (uint64_t)slots[kind] * w->pools[kind].block_size;
    }
    return room > SAVE_FREE_ROOM ? (room - SAVE_FREE_ROOM) / SAVE_ROOM_PER_BYTE : 0;
}

#endif
