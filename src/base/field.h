// Field tables: the one description of a record, which drives save, load, digest, diff and dump.
#ifndef THORP_BASE_FIELD_H
#define THORP_BASE_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    // Leaves room to add a duration to a tick, and two numbers to each other, within 32 bits.
    TICK_LIMIT = 2000000000,
    NUMBER_LIMIT = 1000000000,
};

// Bytes on the heap that a record owns. A zero byte follows them.
typedef struct blob {
    char *bytes;
    int32_t size;
} blob;

typedef enum field_type {
    // An integer from `min` to `max`; signed unless it is one byte. With both 0: any byte, any
    // 16- or 64-bit value, or a 32-bit one within NUMBER_LIMIT of zero.
    FIELD_NUMBER,
    FIELD_BOOL,
    FIELD_TICK,   // int32_t from 0 to TICK_LIMIT
    FIELD_TIMER,  // a future tick at which `timer` wakes, or 0
    FIELD_ID,     // an entity, which may be gone unless the field has a `relation`
    FIELD_NAME,   // int32_t index into `section`, saved by name; 0 is none unless `required`
    FIELD_CELL,   // a cell of the map
    FIELD_BLOB,   // blob
    FIELD_RECORD, // a struct with `fields` of its own
} field_type;

// A field that a save lacks loads as zero, so a new field must mean "as before" by zero.
typedef struct field {
    const char *name; // NULL ends the table
    field_type type;
    size_t offset, size; // `size` is that of one element
    int32_t count;       // of elements
    int32_t sparse;      // if not 0, the records are a `sparse` with room for so many
    // Rebuilt on load, so neither saved nor digested. The audit compares it with the rebuilt one.
    bool derived;
    // No longer saved, but still read from older saves, for a mechanism's `upgrade` to use and
    // clear. It is `derived` too.
    bool retired;
    const char *formerly; // its name in older saves
    bool required;
    int64_t min, max;
    // The layers above define these.
    const struct section *section;
    const struct relation *relation;
    const struct timer *timer;
    const struct field *fields;
} field;

#define FIELD(record, member, ...)                                                                 \
    {                                                                                              \
        .name = #member, .offset = offsetof(record, member),                                       \
        .size = sizeof(((record *)0)->member), .count = 1, .type = __VA_ARGS__                     \
    }

// What older saves have under this name is no longer needed, and dropping it is no loss.
#define FIELD_RETIRED(old_name)                                                                    \
    {                                                                                              \
        .name = (old_name), .derived = true, .retired = true                                       \
    }

#define FIELD_ARRAY(record, member, ...)                                                           \
    {                                                                                              \
        .name = #member, .offset = offsetof(record, member),                                       \
        .size = sizeof(((record *)0)->member[0]),                                                  \
        .count = (int32_t)(sizeof(((record *)0)->member) / sizeof(((record *)0)->member[0])),      \
        .type = __VA_ARGS__                                                                        \
    }

#endif
