// Shapes: tables that say how a JSON object becomes a struct. Content, commands and scenarios are
// all read through them, so they share one set of checks and messages.
#ifndef THORP_RULES_SHAPE_H
#define THORP_RULES_SHAPE_H

#include "rules/diagnostics.h"

typedef struct rules rules;
typedef struct section section;
typedef struct shape shape;

typedef struct reader {
    const rules *rules;
    arena *arena; // holds what was read
    diagnostics *report;
    const void *context;    // the caller's, for KEY_CUSTOM
    int32_t ticks_per_hour; // the unit of KEY_HOURS and KEY_PER_HOUR
    bool strict;            // every unknown key is an error, not only one that looks like a slip
    bool respells; // rewrites each word in the tree as `words` spells it; for the tree's owner
    // Takes unknown keys out of the tree, so that they are not stored, where a later version that
    // gives them a meaning would stumble on them. For the tree's owner too.
    bool drops_unknown;
} reader;

typedef struct name_list {
    const int32_t *items;
    int32_t count;
} name_list;

typedef struct amount {
    int32_t name;
    int32_t value;
} amount;

// Sorted by name index, so the order of keys in a file changes nothing.
typedef struct amount_list {
    const amount *items;
    int32_t count;
} amount_list;

// Any struct laid out like this one can receive a KEY_LIST.
typedef struct any_list {
    const void *items;
    int32_t count;
} any_list;

#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        const type *items;                                                                         \
        int32_t count;                                                                             \
    }

typedef struct span {
    int32_t low, high;
} span;

// Numbers are multiplied by `scale`; with none they must be whole (5.0 is). `min` and `max` bound
// the number as written. Names become indexes into their section, from 1; 0 is none.
// Wherever a list is expected, a single value stands for a list of one. null stands for absent.
typedef enum key_type {
    KEY_NUMBER,   // int32_t; `fallback` is the stored value when absent
    KEY_HOURS,    // int32_t ticks, written as hours; at least 1 tick unless 0 was written
    KEY_PER_HOUR, // int32_t scaled change per tick, written per hour
    KEY_SPAN,     // span, written as n or [low, high]; in hours if `in_hours`
    KEY_BOOL,     // bool; `fallback` when absent
    KEY_TEXT,     // const char *; NULL when absent
    KEY_WORD,     // int32_t index into `words`, in any letter case; `fallback` when absent
    KEY_WORDS,    // int32_t with a bit for each listed word; `fallback` when absent
    KEY_NAME,     // int32_t index into `section`
    KEY_NAMES,    // name_list
    KEY_AMOUNTS,  // amount_list, written as {"name": number}; hours if `in_hours`
    KEY_CELL,     // thorp_cell, written as [x, y]
    KEY_RECT,     // thorp_rect, written as [x, y, width, height] with both sides at least 1
    KEY_OBJECT,   // const pointer to a struct of `shape`; NULL when absent
    KEY_LIST,     // any_list of structs of `shape`
    KEY_JSON,     // const json *, unread; NULL when absent
    KEY_CUSTOM,   // `read` fills it; not called when absent
    KEY_IGNORED,  // accepted and not stored
} key_type;

typedef struct key {
    const char *name; // NULL ends the table
    key_type type;
    size_t offset;
    bool required;
    bool in_hours;
    int32_t min, max; // both 0 means 0 to 1,000,000
    int32_t scale;
    int32_t fallback; // for KEY_HOURS, in thousandths of an hour
    const section *section;
    const char *const *words; // ends with NULL
    const shape *shape;
    void (*read)(reader *r, const json *value, void *out);
} key;

// KEY(item_def, weight, KEY_NUMBER, .max = 1000) reads "weight" into item_def.weight.
#define KEY(record, member, ...) KEY_AS(#member, record, member, __VA_ARGS__)
#define KEY_AS(spelling, record, member, ...)                                                      \
    {                                                                                              \
        .name = (spelling), .offset = offsetof(record, member), .type = __VA_ARGS__                \
    }

struct shape {
    size_t size;
    const key *keys;
    // Optional: checks across keys, and derived members. Runs only if the keys had no error.
    void (*finish)(reader *r, const json *object, void *out);
    bool open; // which other keys it takes depends on these, so `finish` checks them
};

// Fills zeroed `out` from `object`. Keys that start with "x-" are the user's and are skipped.
// Returns false if it reported an error or memory ran out.
bool shape_read(reader *r, const shape *s, const json *object, void *out);
// The same for an object whose keys are shared out among several shapes; a key is unknown only if
// none has it.
bool shape_read_parts(reader *r, const shape *const *shapes, void *const *outs, int32_t count,
                      const json *object);
// Reads one value as `k` describes into `out` (k->offset is not added).
bool key_read(reader *r, const key *k, const json *value, void *out);
// The index of `name` in `s`, or 0 after a diagnostic at `where` with the nearest valid name.
int32_t reader_name(reader *r, const section *s, const char *name, const json *where);

// The steps of shape_read, for callers that take them at different times.
void shape_set_fallbacks(const reader *r, const shape *s, void *out);
void shape_check_keys(reader *r, const shape *const *shapes, int32_t count, const json *object);
// The same, down through its KEY_OBJECT members. It passes over whatever is no object.
void shape_check_keys_within(reader *r, const shape *const *shapes, int32_t count,
                             const json *object);
// Sets the fallbacks and reads the keys that are present, without `finish`.
bool shape_read_keys(reader *r, const shape *s, const json *object, void *out);

// A key that nothing reads. Start as (stray_key){.nearest.wrong = key}, and offer the valid ones.
typedef struct stray_key {
    suggestion nearest;
    const char *namesake; // a valid key that has a word more or less at its end
} stray_key;

void stray_key_offer(stray_key *stray, const char *valid);
void stray_key_report(reader *r, const json *member, stray_key stray);
// Whether `name`, which `object` lacks, is no known key and is close to one that it has.
bool stray_key_is_misspelt(const rules *r, const json *object, const char *name,
                           suggestion *nearest);
// Reports that `member` has no effect `when`, such as "without X", unless it is out of a save.
void reader_refuse_idle(reader *r, const json *member, const char *when);
// Whether `s`, which may be NULL, or any shape within it has the key.
bool shape_mentions(const shape *s, const char *name);

int32_t key_maximum(const key *k);
// Stores what `k` holds when it is absent.
void key_set_fallback(const reader *r, const key *k, void *out);
// Whether a key is the user's ("x-...") or an editor's ("$schema").
bool key_is_foreign(const char *name);
// Whether `value` has the JSON type `type`; if not, reports that `what` must be `expected`.
bool reader_expect(reader *r, const json *value, int32_t type, const char *what,
                   const char *expected);

// Whether nothing has failed since r->report->errors was `errors_before`.
static inline bool reader_clean(const reader *r, int32_t errors_before)
{
    return r->report->errors == errors_before && !r->arena->heap->failed;
}

#endif
