// A rule set: the files of all mods merged by name, then read into one array of definitions per
// section. Sections are described by the layers above; this one knows no mechanism.
#ifndef THORP_RULES_RULES_H
#define THORP_RULES_RULES_H

#include "base/registry.h"
#include "rules/shape.h"
#include "thorp/rules.h"

#include <assert.h>

// A top-level key of content files: a list of named definitions, such as "items".
struct section {
    const char *name;
    const char *noun; // for messages: "item"
    const shape *shape;
    int32_t most; // definitions allowed; 0 means 1,000
    // One unnamed object, merged key by key, such as "calendar". It always has definition 1, which
    // holds the fallbacks if no mod mentions it.
    bool single;
    // Adds the keys of `shape` to another section's definitions, under the same indexes. This is
    // how a mechanism gives buildings a cost. It has no name of its own.
    const section *extends;
    // A file that is one bare definition, or an array of them, belongs to this section if it has
    // one of these keys (the list ends with NULL), or else lies in a folder of the section's name.
    const char *const *telltales;
    // Names listed under this key of any definition become entries of the section too, after the
    // written ones, read as if from {}. This is how item tags share the items' indexes.
    const char *implied_by;
    // The diagnostic code for an unknown name; NULL means "unknown-name".
    const char *unknown_code;
    // Optional: runs right after the section is read, in section order, if it had no error.
    void (*loaded)(reader *r);
    // Optional: runs when all sections are read without error. For checks and tables that span
    // definitions; it may write to them through rules_edit.
    void (*link)(reader *r);
    // Optional: warnings, once all sections are read. It runs even after errors, when names may be
    // 0 and lists short.
    void (*lint)(reader *r);
    // The shape's `finish` copes with keys that had errors, and runs to report the rest.
    bool finishes_anyway;
    // For a section that only programs read: an unknown name is a warning with this code, since a
    // mod that deletes a definition leaves its name here. Out of a save, it may hold anything.
    const char *forgiving_code;
};

typedef struct section_data {
    const section *section;
    int32_t count;        // valid indexes are 1 to count
    int32_t written;      // indexes above this are implied; 0 for a `single` that no mod mentions
    char *definitions;    // count + 1 structs; index 0 is read as if from {} without `finish`
    const char **names;   // names[0] is NULL
    const json **sources; // with members sorted by key; sources[0] is NULL
    const json *resolved; // an array, from definition 1 on; set by the layers above
    struct section_index *index;
} section_data;

struct rules {
    heap heap;
    arena arena;
    diagnostics report;
    registry sections; // section -> section_data
    int32_t ticks_per_hour;
    const void *context;  // the creator's; readers of content get it as theirs
    bool finished;        // without errors
    bool conditions_cost; // plugins pay for theirs, so which are asked is part of the state
    bool asks_host;       // the content names a condition of the host's or a plugin's
    // Optional: the file name of content out of a save. Nobody can mend that, so its keys pass.
    const char *stored_file;
    // Optional: whether a key means something in some other place.
    bool (*knows_key)(const rules *r, const char *name);
    struct rules_draft *draft;
};

// `r` stays where it is afterwards. Sections are read in the order given, after all are named.
bool rules_init(rules *r, const thorp_allocator *allocator, const section *const *sections,
                int32_t count, const void *context);
void rules_free(rules *r);

// The newest format of mods and scenarios. A file that names none has format 1.
enum {
    CONTENT_FORMAT = 1
};

#define KEY_FORMAT(record)                                                                         \
    KEY(record, format, KEY_NUMBER, .min = 1, .max = CONTENT_FORMAT, .fallback = 1)

// The "format" of a file's root if it is newer than that, or NULL. It is asked before any other
// check, since a newer format may give every key another meaning.
const json *rules_newer_format(const json *root);

// Files added from now on belong to this mod, whose manifest is its "mod.json" if it has one.
void rules_begin_mod(rules *r, const char *name);
// Merges one file. Problems go to r->report.
void rules_add_file(rules *r, const char *path, const void *bytes, size_t size);
// Reads every section. Reports all errors, not only the first.
thorp_result rules_finish(rules *r, thorp_error *error);
// The merged content as one file, which gives the same rules with the same indexes, and the same
// text when written again. For finished rules.
void rules_write_merged(const rules *r, text *out);

// See thorp_rules_mod. For finished rules.
bool rules_mod(const rules *r, int32_t index, thorp_mod *out);

bool rules_is_stored(const rules *r, const json *value);
// Whether a patch, or a later file's keys for a section that is one object, changed a definition.
bool rules_was_patched(const section_data *data, int32_t index);

// 0 if there is none.
int32_t rules_find(const rules *r, const section *s, const char *name);
// Like rules_find, and follows mods' rename tables. For names that a save holds.
int32_t rules_find_renamed(const rules *r, const section *s, const char *name);
// See thorp_rules_text. `s` is NULL for a free key.
const char *rules_text(const rules *r, const char *language, const section *s, const char *name);
// The text of a free key in that very language, without falling back on English; or NULL.
const char *rules_own_text(const rules *r, const char *language, const char *name);
// The "translations" of each file that has any, as written. NULL past the last.
const json *rules_translations_at(const rules *r, int32_t index);
const section *rules_section_named(const rules *r, const char *name);

static inline const section_data *rules_data(const rules *r, const section *s)
{
    return registry_get(&r->sections, s);
}

static inline int32_t rules_count(const rules *r, const section *s)
{
    return rules_data(r, s)->count;
}

// NULL for index 0.
static inline const char *rules_name(const rules *r, const section *s, int32_t index)
{
    return rules_data(r, s)->names[index];
}

static inline void *rules_edit(const rules *r, const section *s, int32_t index)
{
    assert(index >= 0 && index <= rules_count(r, s));
    return rules_data(r, s)->definitions + (size_t)index * s->shape->size;
}

static inline const void *rules_def(const rules *r, const section *s, int32_t index)
{
    return rules_edit(r, s, index);
}

#endif
