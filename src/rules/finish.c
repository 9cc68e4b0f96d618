// Turns the draft into definitions: numbers every entry, reads each section, then links them.
#include "rules/draft.h"

#include <string.h>

enum {
    DEFAULT_MOST_DEFINITIONS = 1000,
    // No input grows more than this when it is written canonically and its mod lists its names.
    MOST_GROWTH = 16,
};

typedef struct common_def {
    const char *description;
} common_def;

static const key common_keys[] = {
    {.name = "name", .type = KEY_IGNORED},
    KEY(common_def, description, KEY_TEXT),
    {0},
};

static const shape common_shape = {.size = sizeof(common_def), .keys = common_keys};

// Puts what was written into the form that the merged text has.
static void settle(rules *r, section_index *index)
{
    for (int32_t i = 0; i < index->entries.count; i++) {
        json *value = index->entries.items[i].value;
        const json *schema = thorp_json_get(value, "$schema");
        if (schema) {
            json_remove_item(value, schema);
        }
        if (value) {
            json_normalize(&r->arena, value);
            draft_mark_mentioned_mods(r, value);
        }
    }
    json renames = {
        .type = THORP_JSON_OBJECT,
        .count = index->renames.count,
        .items = index->renames.items,
    };
    json_normalize(&r->arena, &renames);
    draft_mark_mentioned_mods(r, &renames);
    for (int32_t i = 0; i < renames.count; i++) {
        int32_t *number = name_table_slot(&index->by_old_name, &r->arena, renames.items[i].key);
        if (number) {
            *number = i + 1;
        }
    }
}

// Adds {"name": name}, placed where the name was listed.
static void imply(rules *r, section_index *index, const json *name)
{
    if (name->type != THORP_JSON_STRING || draft_find(index, name->text) ||
        !draft_check_name(r, name)) {
        return;
    }
    json *values = arena_alloc(&r->arena, 2, sizeof *values);
    entry *added = values ? draft_add_entry(r, index, name->text) : NULL;
    if (added) {
        values[0] = (json){.type = THORP_JSON_OBJECT, .count = 1, .items = &values[1]};
        values[0].file = name->file;
        values[0].line = name->line;
        values[0].column = name->column;
        values[1] = *name;
        values[1].key = "name";
        added->value = values;
    }
}

static void add_implied(rules *r, section_index *index)
{
    if (index->section->single) {
        draft_single(r, index, NULL);
        return;
    }
    int32_t written = index->entries.count;
    for (int32_t i = 0; i < written; i++) {
        json names =
            json_as_list(thorp_json_get(index->entries.items[i].value, index->section->implied_by));
        for (int32_t n = 0; n < names.count; n++) {
            imply(r, index, &names.items[n]);
        }
    }
}

static void number_entries(rules *r, section_data *data)
{
    section_index *index = data->index;
    int32_t most = data->section->most ? data->section->most : DEFAULT_MOST_DEFINITIONS;
    int32_t written_entries = index->entries.count;
    add_implied(r, index);
    data->names = arena_alloc(&r->arena, (size_t)index->entries.count + 1, sizeof(const char *));
    data->sources = arena_alloc(&r->arena, (size_t)index->entries.count + 1, sizeof(const json *));
    for (int32_t i = 0; data->names && data->sources && i < index->entries.count; i++) {
        entry *e = &index->entries.items[i];
        if (e->value && data->count == most) {
            diagnostics_error(&r->report, e->value, "too-large",
                              "\"%s\" is one %s too many; there can be at most %d", e->name,
                              data->section->noun, most);
            return;
        }
        if (e->value) {
            e->index = ++data->count;
            data->written += i < written_entries;
            data->names[e->index] = e->name;
            data->sources[e->index] = e->value;
        }
    }
}

static void name_sections(rules *r)
{
    section_data *first = r->draft->sections;
    section_data *end = first + r->draft->section_count;
    for (section_data *data = first; data < end; data++) {
        if (owns_entries(data)) {
            settle(r, data->index);
        }
    }
    draft_check_conflicts(r);
    draft_forget_unnamed_mods(r);
    for (section_data *data = first; data < end; data++) {
        if (owns_entries(data)) {
            number_entries(r, data);
        }
    }
    for (section_data *data = first; data < end; data++) {
        const section *own = data->section;
        *data = *rules_data(r, data->index->section);
        data->section = own;
        data->definitions = arena_alloc(&r->arena, (size_t)data->count + 1, own->shape->size);
    }
}

// Checks each definition's keys against those of the section and of all that extend it.
static void check_keys(reader *in, const section_data *data)
{
    const rules_draft *draft = in->rules->draft;
    const shape *shapes[REGISTRY_CAPACITY + 1] = {&common_shape};
    int32_t count = 1;
    for (int32_t i = 0; i < draft->section_count; i++) {
        if (draft->sections[i].index == data->index) {
            shapes[count++] = draft->sections[i].section->shape;
        }
    }
    for (int32_t i = 1; i <= data->written; i++) {
        common_def common = {0};
        shape_check_keys(in, shapes, count, data->sources[i]);
        shape_read_keys(in, &common_shape, data->sources[i], &common);
    }
}

static void read_definition(reader *in, const section_data *data, int32_t index)
{
    const shape *s = data->section->shape;
    void *definition = rules_edit(in->rules, data->section, index);
    bool valid = index > 0;
    if (valid && index <= data->written) {
        valid = shape_read_keys(in, s, data->sources[index], definition) ||
                (data->section->finishes_anyway && !in->arena->heap->failed);
    } else {
        shape_set_fallbacks(in, s, definition);
    }
    if (valid && s->finish) {
        s->finish(in, data->sources[index], definition);
    }
}

static void read_section(reader *in, const section_data *data)
{
    int32_t errors_before = in->report->errors;
    if (owns_entries(data)) {
        check_keys(in, data);
    }
    for (int32_t i = 0; i <= data->count && !in->arena->heap->failed; i++) {
        read_definition(in, data, i);
    }
    if (data->section->loaded && reader_clean(in, errors_before)) {
        data->section->loaded(in);
    }
}

static void read_forgivingly(const reader *in, const section_data *data)
{
    diagnostics found = {.arena = in->arena};
    reader aside = *in;
    aside.report = &found;
    aside.drops_unknown = false;
    read_section(&aside, data);
    for (const diagnostic *d = found.items; found.items && d < found.items + found.count; d++) {
        json place = {.file = d->file, .line = d->line, .column = d->column};
        bool forgiven = strcmp(d->code, "unknown-name") == 0;
        if (!rules_is_stored(in->rules, &place)) {
            (d->is_error && !forgiven ? diagnostics_error : diagnostics_warning)(
                in->report, &place, forgiven ? data->section->forgiving_code : d->code, "%s",
                d->message);
        }
    }
}

static void check_renames(rules *r, const section_data *data)
{
    for (int32_t i = 0; owns_entries(data) && i < data->index->renames.count; i++) {
        const json *rename = &data->index->renames.items[i];
        if (!rules_find_renamed(r, data->section, rename->text)) {
            diagnostics_warning(&r->report, rename, "unknown-name",
                                "\"%s\" is renamed to \"%s\", but there is no such %s", rename->key,
                                rename->text, data->section->noun);
        }
    }
}

// A save carries the merged text, so content that could not be read back is refused now.
static void check_merged_size(rules *r)
{
    if (r->draft->bytes_added < JSON_MOST_BYTES / MOST_GROWTH) {
        return;
    }
    text merged = {.heap = &r->heap};
    rules_write_merged(r, &merged);
    if (merged.length > JSON_MOST_BYTES) {
        diagnostics_error(&r->report, NULL, "too-large",
                          "The mods together are larger than %d MiB.", JSON_MOST_BYTES >> 20);
    }
    text_free(&merged);
}

static void read_all(rules *r)
{
    const section_data *first = r->draft->sections;
    const section_data *end = first + r->draft->section_count;
    reader in = rules_reader(r);
    in.respells = in.drops_unknown = true;
    name_sections(r);
    for (const section_data *data = first; data < end && !r->heap.failed; data++) {
        if (data->section->forgiving_code) {
            read_forgivingly(&in, data);
        } else {
            read_section(&in, data);
        }
        check_renames(r, data);
        r->ticks_per_hour = in.ticks_per_hour;
    }
    for (const section_data *data = first; data < end && !r->heap.failed; data++) {
        if (data->section->lint) {
            data->section->lint(&in);
        }
    }
    draft_read_translations(r);
    if (!reader_clean(&in, 0)) {
        return;
    }
    for (const section_data *data = first; data < end && !r->heap.failed; data++) {
        if (data->section->link) {
            data->section->link(&in);
        }
    }
    check_merged_size(r);
}

thorp_result rules_finish(rules *r, thorp_error *error)
{
    if (!r->draft->closed && !r->heap.failed) {
        read_all(r);
    }
    r->draft->closed = true;
    if (r->draft->refusal.code && !r->heap.failed) {
        return thorp_error_set(error, r->draft->refusal.code, "%s", r->draft->refusal.message);
    }
    thorp_result result = diagnostics_result(&r->report, THORP_ERROR_CONTENT, error);
    r->finished = result == THORP_OK;
    return result;
}
