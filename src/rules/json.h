// Parsed JSON: a tree in an arena, in which every value knows where it was written.
#ifndef THORP_RULES_JSON_H
#define THORP_RULES_JSON_H

#include "base/text.h"
#include "thorp/json.h"

typedef struct thorp_json json;

struct thorp_json {
    int32_t type;  // THORP_JSON_*
    int32_t count; // of `items`
    const json *items;
    const char *key;  // as a member of an object
    const char *text; // a string's text or a number's spelling
    const char *file;
    int32_t line, column;
    int32_t key_line, key_column;
};

typedef struct diagnostics diagnostics;

// NULL after a `syntax` diagnostic, or when memory ran out. `file` is copied.
const json *json_parse(arena *a, const char *file, const void *bytes, size_t size,
                       diagnostics *report);
// Writes a value back as compact JSON. `name` is its key, or NULL.
void json_write_value(text *out, const char *name, const json *value);

#endif
