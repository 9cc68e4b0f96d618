// Reads a save by its own description, with no rules and no world. Loading, dumping and diffing all
// go through here, so every byte is checked in one place.
#ifndef THORP_SAVE_READING_H
#define THORP_SAVE_READING_H

#include "save/format.h"

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

typedef struct saved_name {
    const char *text;
    // Set by a load: the index under its rules, or 0; and how many values it could not keep.
    int32_t index;
    bool merged; // another name of the save has that index too, and keeps the rows
    int64_t losses;
} saved_name;

typedef struct saved_section {
    const char *name;
    int32_t count;
    saved_name *names;    // count + 1
    const section *match; // set by a load
} saved_section;

typedef struct saved_field {
    const char *name;
    wire_type type;
    int32_t count;          // of elements
    saved_section *section; // names a WIRE_NAME's values, or a WIRE_RECORD's elements
    struct saved_field *members;
    int32_t member_count;
    const struct saved_field *parent;
    // Set by a load: what it is in this build, and how many values it could not keep.
    const field *match;
    const table_layout *layout;
    bool retired;
    int64_t losses;
} saved_field;

// It stays where save_open put it.
typedef struct save_reader {
    heap heap;
    arena arena;
    size_t size;
    const uint8_t *at, *end;
    char fault[400]; // the first thing found wrong; from then on everything reads as zero

    int32_t format, simulation;
    byte_span content, schema;
    saved_section *sections; // the first is the terrain's
    int32_t section_count;
    saved_field tables; // the record that every entity is
    const char **unnamed_mods;
    int32_t unnamed_mod_count;
    uint64_t identity, fingerprint, seed;
    int32_t tick, width, height, floors;
    const uint8_t *terrain;
    int32_t slots[ENTITY_KINDS];

    entity_kind kind; // of the next slot
    int32_t slot;
} save_reader;

typedef struct saved_slot {
    entity_id id; // for a free slot, that of its next entity
    bool live;    // the entity's record follows, and must be read or skipped
} saved_slot;

typedef struct saved_value {
    saved_field *field;
    int32_t index; // of the element
    int64_t number;
    cell at;
    byte_span bytes;
} saved_value;

// Reads up to the first slot. Call save_close afterwards, whatever the result.
thorp_result save_open(save_reader *r, const thorp_allocator *allocator, const void *save,
                       size_t size, thorp_error *error);
void save_close(save_reader *r);
// THORP_OK unless there was a fault or memory ran out.
thorp_result save_result(const save_reader *r, thorp_error *error);
void save_fault(save_reader *r, const char *format, ...) THORP_FORMAT(2);

// False after the last one.
bool save_next_slot(save_reader *r, saved_slot *out);
// The next value of a record, or false at its end. Start with `value` zeroed and leave it alone
// between calls. After a WIRE_RECORD, read or skip that record.
bool save_next_value(save_reader *r, const saved_field *record, saved_value *value);
void save_skip_record(save_reader *r, const saved_field *record);
// Reads on through the slots to a host's chunk. Empty if there is none.
byte_span save_find_chunk(save_reader *r, const char *name);

// Writes text from a save in quotes, with control characters escaped, cut to a readable length.
void save_quote(text *out, const char *string);
// Such as "stock.amount".
void save_field_path(text *out, const saved_field *f);

#endif
