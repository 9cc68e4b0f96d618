// What the mods have written so far, merged by name and not yet read. Private to this layer.
#ifndef THORP_RULES_DRAFT_H
#define THORP_RULES_DRAFT_H

#include "rules/name_table.h"
#include "rules/rules.h"

enum {
    DEFAULT_TICKS_PER_HOUR = 750,
    LONGEST_NAME = 120,
};

// The key under which merged content lists the mods that it came from.
#define MERGED_MODS_KEY "$mods"

typedef struct mod {
    struct mod *next;
    const char *name;
    const char *version;   // or NULL
    const json *conflicts; // the names of mods that cannot be loaded with it, or NULL
    bool has_manifest;
    // Whether `name` is part of the content. A name that is only a file's or folder's is not,
    // unless content refers to it, so that renaming a download changes no digest.
    bool named;
    bool merged;  // holds merged content, which lists the real mods
    bool refused; // needs a newer Thorp
    bool defines; // one that has only a manifest, translations or art is no part of the content
    const char *called;   // `name`, even once that is forgotten
    uint64_t fingerprint; // of its definitions, patches and renames; 0 for one out of a save
} mod;

typedef struct origin {
    const struct origin *next;
    const mod *mod;
} origin;

typedef struct entry {
    const char *name;
    json *value;           // NULL once deleted
    const origin *origins; // the mods that defined it, latest first
    int32_t index;         // set by rules_finish
    bool patched;          // since it was last defined
} entry;

// A section's entries. Sections that extend it share it.
typedef struct section_index {
    const section *section;
    VECTOR(entry) entries;
    name_table by_name; // position in `entries` plus 1
    VECTOR(json) renames;
    name_table by_old_name; // position in `renames` plus 1
} section_index;

typedef struct rules_draft {
    section_data *sections;
    int32_t section_count;
    mod *first_mod, *last_mod;
    mod *current;
    int32_t mod_count;
    VECTOR(const json *) translations; // each file's, in order
    VECTOR(const char *) texts;
    name_table text_numbers; // position in `texts` plus 1
    int64_t bytes_added;
    int64_t editing_work;
    thorp_error refusal; // of the first mod that needs a newer Thorp
    bool closed;         // rules_finish has run
} rules_draft;

static inline bool owns_entries(const section_data *data)
{
    return !data->section->extends;
}

// rules.c
reader rules_reader(rules *r);
// The live entry that a reference means, or NULL.
entry *draft_find(const section_index *index, const char *name);
void draft_report_unknown(diagnostics *report, const section_index *index, const char *name,
                          const json *where);
// The section called `name`, or NULL after a diagnostic.
section_index *draft_section(rules *r, const char *name, const json *where);
void draft_offer_sections(const rules *r, suggestion *nearest);

// merge.c
entry *draft_add_entry(rules *r, section_index *index, const char *name);
// A `single` section's entry, which is added if no mod has mentioned it.
entry *draft_single(rules *r, section_index *index, const json *where);
void draft_define(rules *r, section_index *index, const json *definition, const mod *author);
void draft_add_origin(rules *r, entry *defined, const mod *author);
bool draft_check_name(rules *r, const json *name);
// Whether the merged file can hold `value` at `depth` levels inside a definition.
bool draft_check_depth(rules *r, const json *value, int32_t depth);
void draft_add_renames(rules *r, const json *renames);

// patch.c
extern const shape patch_shape;
void draft_apply_patch(rules *r, const json *object);
// Gives `object` each member of `members`; a null one takes that key away.
void draft_set_members(rules *r, json *object, const json *members);

// translations.c
void draft_add_translations(rules *r, const json *languages);
// Once every definition has its name.
void draft_read_translations(rules *r);

// mod.c
mod *draft_add_mod(rules *r, const char *name);
// Notes that the current mod has this to say under `heading`.
void draft_credit_mod(rules *r, const char *heading, const json *value);
extern const shape manifest_shape;
// Checks a file's "format" and takes it out, as no part of the content. False if it is too new.
bool draft_take_format(rules *r, const json *root, bool is_manifest);
void draft_read_manifest(rules *r, const json *object);
// Once all mods are added, since either of two may come first.
void draft_check_conflicts(rules *r);
void draft_read_merged_mods(rules *r, const json *mods);
// Marks as `named` the mods that text in `value` refers to as "mod:name".
void draft_mark_mentioned_mods(rules *r, const json *value);
void draft_forget_unnamed_mods(rules *r);
bool mod_is_called(const mod *m, const char *name, size_t length);
void draft_write_merged_mods(const rules *r, text *out);

#endif
