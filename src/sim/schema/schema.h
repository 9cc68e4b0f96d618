// Writes JSON Schemas (draft 7) from the shape tables that read the files themselves.
#ifndef THORP_SIM_SCHEMA_SCHEMA_H
#define THORP_SIM_SCHEMA_SCHEMA_H

#include "base/json_writer.h"
#include "kernel/border.h"

enum {
    SCHEMA_MOST_PARTS = 64
};

// The shapes that share out the keys of one object.
typedef struct schema_parts {
    const shape *shapes[SCHEMA_MOST_PARTS];
    int32_t count;
    bool all_optional;
} schema_parts;

// Does nothing for NULL.
void schema_add_part(schema_parts *parts, const shape *s);

// These write members into the schema object that is open.
void schema_put_reference(text *out, const char *prefix, const char *name);
void schema_put_key(text *out, const key *k);
void schema_put_object(text *out, const schema_parts *parts);
// Its two halves, for an object with more properties than its shapes have. The second closes them.
void schema_open_properties(text *out, const schema_parts *parts);
void schema_close_properties(text *out, const schema_parts *parts);
// One value of the definition `prefix` + `name`, or a list of them.
void schema_put_one_or_list(text *out, const char *prefix, const char *name);

#endif
