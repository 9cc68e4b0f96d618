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

enum {
    JSON_MOST_BYTES = 32 << 20,
    JSON_MOST_DEPTH = 64,
    JSON_MOST_VALUES = 3000000,
    JSON_MOST_ELEMENTS = 1000000, // of one list
    JSON_MOST_MEMBERS = 200000,   // of one object
};

// Allowances for json_parse_large.
enum {
    JSON_ANY_SIZE = 0, // for what the engine wrote: no limit on bytes, values or entries
    JSON_SCENARIO_ALLOWANCE = 8,
};

typedef struct diagnostics diagnostics;

// NULL after a `syntax` diagnostic, or when memory ran out. `file` is copied.
const json *json_parse(arena *a, const char *file, const void *bytes, size_t size,
                       diagnostics *report);
// The same with `allowance` times the limits on bytes and values.
const json *json_parse_large(arena *a, const char *file, const void *bytes, size_t size,
                             int32_t allowance, diagnostics *report);
// Writes a value back as compact JSON. `name` is its key, or NULL.
void json_write_value(text *out, const char *name, const json *value);

// Sorts the members of every object by key and gives every number its one canonical spelling.
void json_normalize(arena *a, json *value);
// A hash that is the same for values that are the same once normalized.
uint64_t json_fingerprint(const json *value);
// How many arrays and objects lie inside one another: 0 for a number, 1 for [].
int32_t json_depth(const json *value);
// For messages: "a list", "an object", "text" ...
const char *json_type_name(const json *value);

static inline bool json_is(const json *value, int32_t type)
{
    return value && value->type == type;
}

static inline bool json_absent(const json *value)
{
    return !value || value->type == THORP_JSON_NULL;
}

// `value` as an array: itself, a list of one, or an empty one if it is absent.
json json_as_list(const json *value);
// A copy of `member` placed at its key, for a diagnostic about the key.
json json_key_place(const json *member);

// Trees are const to their readers. Whoever owns the arena may change them.
static inline json *json_edit(const json *value)
{
    return (json *)value;
}

void json_remove_item(json *container, const json *item);

#endif
