// A rule set's life, its look-ups by name, and its merged text.
#include "base/integer.h"
#include "base/json_writer.h"
#include "rules/draft.h"

#include <string.h>

enum {
    LONGEST_RENAME_CHAIN = 64,
    MOST_SUGGESTED = 2000, // a longer section is an error itself, and slow to search for near names
};

static bool share_indexes(rules *r)
{
    for (int32_t i = 0; i < r->draft->section_count; i++) {
        section_data *data = &r->draft->sections[i];
        const section *owner = data->section;
        while (owner->extends) {
            owner = owner->extends;
        }
        const section_data *shared = rules_data(r, owner);
        if (!shared) {
            return false;
        }
        data->index = shared->index;
    }
    return true;
}

bool rules_init(rules *r, const thorp_allocator *allocator, const section *const *sections,
                int32_t count, const void *context)
{
    memset(r, 0, sizeof *r);
    r->heap = heap_make(allocator);
    r->arena.heap = &r->heap;
    r->report.arena = &r->arena;
    r->ticks_per_hour = DEFAULT_TICKS_PER_HOUR;
    r->context = context;
    rules_draft *draft = arena_alloc(&r->arena, 1, sizeof *draft);
    section_data *data = arena_alloc(&r->arena, (size_t)count, sizeof *data);
    section_index *indexes = arena_alloc(&r->arena, (size_t)count, sizeof *indexes);
    if (draft && data && indexes && count <= REGISTRY_CAPACITY) {
        r->draft = draft;
        draft->sections = data;
        draft->section_count = count;
        for (int32_t i = 0; i < count; i++) {
            indexes[i].section = sections[i];
            data[i] = (section_data){.section = sections[i], .index = &indexes[i]};
            registry_put(&r->sections, sections[i], &data[i]);
        }
        draft->current = draft_add_mod(r, "");
    }
    if (!r->draft || !r->draft->current || !share_indexes(r)) {
        rules_free(r);
        return false;
    }
    return true;
}

void rules_free(rules *r)
{
    for (int32_t i = 0; r->draft && i < r->draft->section_count; i++) {
        const section_data *data = &r->draft->sections[i];
        if (owns_entries(data)) {
            heap_free(&r->heap, data->index->entries.items);
            heap_free(&r->heap, data->index->renames.items);
        }
    }
    if (r->draft) {
        heap_free(&r->heap, r->draft->translations.items);
        heap_free(&r->heap, r->draft->texts.items);
    }
    arena_free(&r->arena);
    memset(r, 0, sizeof *r);
}

reader rules_reader(rules *r)
{
    return (reader){
        .rules = r,
        .arena = &r->arena,
        .report = &r->report,
        .context = r->context,
        .ticks_per_hour = r->ticks_per_hour,
    };
}

static entry *find_exactly(const section_index *index, const char *name)
{
    int32_t number = name_table_get(&index->by_name, name);
    entry *found = number ? &index->entries.items[number - 1] : NULL;
    return found && found->value ? found : NULL;
}

entry *draft_find(const section_index *index, const char *name)
{
    entry *found = find_exactly(index, name);
    const char *colon = strchr(name, ':');
    if (found || !colon) {
        return found;
    }
    found = find_exactly(index, colon + 1);
    size_t length = (size_t)(colon - name);
    for (const origin *o = found ? found->origins : NULL; o; o = o->next) {
        if (mod_is_called(o->mod, name, length)) {
            return found;
        }
    }
    return NULL;
}

static const section_index *index_of(const rules *r, const section *s)
{
    const section_data *data = r && s ? rules_data(r, s) : NULL;
    return data ? data->index : NULL;
}

int32_t rules_find(const rules *r, const section *s, const char *name)
{
    const section_index *index = index_of(r, s);
    const entry *found = index && name ? draft_find(index, name) : NULL;
    return found ? found->index : 0;
}

bool rules_was_patched(const section_data *data, int32_t index)
{
    return find_exactly(data->index, data->names[index])->patched;
}

int32_t rules_find_renamed(const rules *r, const section *s, const char *name)
{
    const section_index *index = index_of(r, s);
    for (int32_t step = 0; index && name && step <= LONGEST_RENAME_CHAIN; step++) {
        int32_t found = rules_find(r, s, name);
        if (found) {
            return found;
        }
        int32_t number = name_table_get(&index->by_old_name, name);
        name = number ? index->renames.items[number - 1].text : NULL;
    }
    return 0;
}

const section *rules_section_named(const rules *r, const char *name)
{
    for (int32_t i = 0; name && i < r->draft->section_count; i++) {
        const section_data *data = &r->draft->sections[i];
        // Games ask by name many times a frame, and the first letter rules out most.
        if (owns_entries(data) && *data->section->name == *name &&
            strcmp(data->section->name, name) == 0) {
            return data->section;
        }
    }
    return NULL;
}

void draft_offer_sections(const rules *r, suggestion *nearest)
{
    for (int32_t i = 0; i < r->draft->section_count && !diagnostics_full(&r->report, true); i++) {
        suggestion_offer(nearest, r->draft->sections[i].index->section->name);
    }
}

section_index *draft_section(rules *r, const char *name, const json *where)
{
    const section *found = rules_section_named(r, name);
    if (found) {
        return rules_data(r, found)->index;
    }
    suggestion nearest = {.wrong = name};
    draft_offer_sections(r, &nearest);
    diagnostics_unknown(&r->report, where, "unknown-name", "section", &nearest);
    return NULL;
}

void draft_report_unknown(diagnostics *report, const section_index *index, const char *name,
                          const json *where)
{
    suggestion nearest = {.wrong = name};
    const char *colon = strchr(name, ':');
    const entry *unqualified = colon ? find_exactly(index, colon + 1) : NULL;
    if (unqualified) {
        nearest.best = unqualified->name;
    }
    int32_t offered = min_i32(index->entries.count, MOST_SUGGESTED);
    for (int32_t i = 0; i < offered && !diagnostics_full(report, true); i++) {
        const entry *e = &index->entries.items[i];
        suggestion_offer(&nearest, e->value ? e->name : NULL);
    }
    const section *s = index->section;
    diagnostics_unknown(report, where, s->unknown_code ? s->unknown_code : "unknown-name",
                        s->noun ? s->noun : "name", &nearest);
}

int32_t reader_name(reader *r, const section *s, const char *name, const json *where)
{
    int32_t found = rules_find(r->rules, s, name);
    if (!found) {
        const section_index *index = index_of(r->rules, s);
        section_index empty = {.section = s};
        draft_report_unknown(r->report, index ? index : &empty, name ? name : "", where);
    }
    return found;
}

static void write_section(const section_data *data, text *out)
{
    if (data->section->single) {
        json_write_value(out, data->section->name, data->sources[1]);
        return;
    }
    json_open_array(out, data->section->name);
    for (int32_t i = 1; i <= data->written; i++) {
        json_write_value(out, NULL, data->sources[i]);
    }
    json_close_array(out);
}

void rules_write_merged(const rules *r, text *out)
{
    const section_data *first = r->draft->sections;
    const section_data *end = first + r->draft->section_count;
    json_open_object(out, NULL);
    draft_write_merged_mods(r, out);
    for (const section_data *data = first; data < end; data++) {
        if (owns_entries(data) && data->written > 0) {
            write_section(data, out);
        }
    }
    json_open_object(out, "renames");
    for (const section_data *data = first; data < end; data++) {
        json renames = {
            .type = THORP_JSON_OBJECT,
            .count = data->index->renames.count,
            .items = data->index->renames.items,
        };
        if (owns_entries(data) && renames.count > 0) {
            json_write_value(out, data->section->name, &renames);
        }
    }
    json_close_object(out);
    json_close_object(out);
}
