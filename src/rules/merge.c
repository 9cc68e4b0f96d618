// Merges definitions and rename tables by name.
#include "rules/draft.h"

#include <string.h>

entry *draft_add_entry(rules *r, section_index *index, const char *name)
{
    int32_t *number = name_table_slot(&index->by_name, &r->arena, name);
    if (!number) {
        return NULL;
    }
    if (!*number || !index->entries.items[*number - 1].value) {
        if (!VECTOR_PUSH(&r->heap, &index->entries, (entry){.name = name})) {
            return NULL;
        }
        *number = index->entries.count;
    }
    return &index->entries.items[*number - 1];
}

entry *draft_single(rules *r, section_index *index, const json *where)
{
    entry *only = draft_add_entry(r, index, index->section->name);
    if (!only || only->value) {
        return only;
    }
    only->value = arena_alloc(&r->arena, 1, sizeof *only->value);
    if (!only->value) {
        return NULL;
    }
    only->value->type = THORP_JSON_OBJECT;
    only->value->file = where ? where->file : "";
    only->value->line = thorp_json_line(where);
    only->value->column = thorp_json_column(where);
    return only;
}

bool draft_check_name(rules *r, const json *name)
{
    reader in = rules_reader(r);
    if (!reader_expect(&in, name, THORP_JSON_STRING, name->key, "a name in double quotes")) {
        return false;
    }
    size_t length = 0;
    while ((uint8_t)name->text[length] >= ' ' && name->text[length] != '\x7f') {
        length++;
    }
    if (name->text[length]) {
        diagnostics_error(&r->report, name, "bad-name", "the name \"%s\" has a control character",
                          name->text);
        return false;
    }
    if (length == 0 || length > LONGEST_NAME) {
        diagnostics_error(&r->report, name, "bad-name", "a name must be 1 to %d bytes long",
                          LONGEST_NAME);
        return false;
    }
    return true;
}

bool draft_check_depth(rules *r, const json *value, int32_t depth)
{
    // The merged file puts a definition inside its root and its section.
    int32_t most = JSON_MOST_DEPTH - 2;
    if (depth + json_depth(value) > most) {
        diagnostics_error(&r->report, value, "too-large",
                          "a definition cannot nest more than %d deep", most);
        return false;
    }
    return true;
}

void draft_add_origin(rules *r, entry *defined, const mod *author)
{
    if (!author || (defined->origins && defined->origins->mod == author)) {
        return;
    }
    origin *added = arena_alloc(&r->arena, 1, sizeof *added);
    if (added) {
        *added = (origin){defined->origins, author};
        defined->origins = added;
    }
}

static void define_named(rules *r, section_index *index, const json *definition, const mod *author)
{
    const json *name = thorp_json_get(definition, "name");
    if (json_absent(name)) {
        diagnostics_error(
            &r->report, definition, "missing-key",
            "the key \"name\" is missing; \"%s\" is a list of objects with a name each",
            index->section->name);
        return;
    }
    entry *defined = draft_check_name(r, name) ? draft_add_entry(r, index, name->text) : NULL;
    if (!defined) {
        return;
    }
    if (defined->value && defined->origins && defined->origins->mod == author) {
        diagnostics_warning(&r->report, name, "duplicate-name",
                            "this mod defines the %s \"%s\" twice; this replaces the one at %s:%d",
                            index->section->noun, name->text, defined->value->file,
                            defined->value->line);
    }
    defined->value = json_edit(definition);
    defined->patched = false;
    draft_add_origin(r, defined, author);
}

void draft_define(rules *r, section_index *index, const json *definition, const mod *author)
{
    const section *s = index->section;
    draft_credit_mod(r, s->name, definition);
    reader in = rules_reader(r);
    if (!reader_expect(&in, definition, THORP_JSON_OBJECT, s->name,
                       s->single ? "an object" : "a list of objects") ||
        !draft_check_depth(r, definition, 0)) {
        return;
    }
    if (!s->single) {
        define_named(r, index, definition, author);
        return;
    }
    entry *only = draft_single(r, index, definition);
    if (only) {
        only->patched = only->value->count > 0;
        draft_set_members(r, only->value, definition);
    }
}

static void add_rename(rules *r, section_index *index, const json *member)
{
    int32_t *number = name_table_slot(&index->by_old_name, &r->arena, member->key);
    if (number && *number) {
        index->renames.items[*number - 1] = *member;
    } else if (number && VECTOR_PUSH(&r->heap, &index->renames, *member)) {
        *number = index->renames.count;
    }
}

void draft_add_renames(rules *r, const json *renames)
{
    reader in = rules_reader(r);
    if (!reader_expect(&in, renames, THORP_JSON_OBJECT, "renames", "an object of sections")) {
        return;
    }
    for (int32_t t = 0; t < renames->count; t++) {
        const json *table = &renames->items[t];
        json place = json_key_place(table);
        section_index *index =
            key_is_foreign(table->key) ? NULL : draft_section(r, table->key, &place);
        if (!index || !reader_expect(&in, table, THORP_JSON_OBJECT, table->key,
                                     "an object of old and new names")) {
            continue;
        }
        for (int32_t i = 0; i < table->count; i++) {
            if (draft_check_name(r, &table->items[i])) {
                add_rename(r, index, &table->items[i]);
            }
        }
    }
}
