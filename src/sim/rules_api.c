// The public face of rules.
#include "base/bytes.h"
#include "sim/catalog.h"
#include "sim/host/host.h"
#include "sim/host/plugins.h"
#include "sim/idle_keys.h"
#include "sim/resolved.h"

#include <string.h>

const char *thorp_version(void)
{
    return THORP_VERSION;
}

thorp_result thorp_rules_create(const thorp_allocator *allocator, thorp_rules **out,
                                thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the rules.");
    }
    heap h = heap_make(allocator);
    thorp_rules *set = *out = heap_alloc(&h, 1, sizeof *set);
    if (!set) {
        return error_memory(error);
    }
    set->catalog = catalog_of_engine();
    const section *sections[REGISTRY_CAPACITY];
    int32_t count = 0;
    for (int32_t i = 0; i < set->catalog.count; i++) {
        for (const section *const *s = set->catalog.mechanisms[i]->sections; s && *s; s++) {
            sections[count++ % REGISTRY_CAPACITY] = *s;
        }
    }
    if (count > REGISTRY_CAPACITY) {
        heap_free(&h, set);
        *out = NULL;
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The engine has %d sections, and room for %d; raise REGISTRY_BITS.",
                               count, REGISTRY_CAPACITY);
    }
    set->merged.heap = &set->rules.heap;
    if (!rules_init(&set->rules, allocator, sections, count, &set->catalog)) {
        heap_free(&h, set);
        *out = NULL;
        return error_memory(error);
    }
    set->rules.stored_file = SAVED_CONTENT_FILE;
    set->rules.knows_key = content_knows_key;
    return THORP_OK;
}

void thorp_rules_destroy(thorp_rules *set)
{
    if (set) {
        plugins_unload(set);
        heap h = set->rules.heap;
        text_free(&set->merged);
        heap_free(&h, set->catalog.host_actions.items);
        heap_free(&h, set->catalog.host_conditions.items);
        heap_free(&h, set->catalog.host_commands.items);
        heap_free(&h, set->catalog.host_scores.items);
        rules_free(&set->rules);
        heap_free(&h, set);
    }
}

thorp_result thorp_rules_begin_mod(thorp_rules *set, const char *name, thorp_error *error)
{
    if (rules_unfinished(set, NULL) == THORP_OK) {
        plugins_end_mod(set);
        rules_begin_mod(&set->rules, name ? name : "");
    }
    return rules_unfinished(set, error);
}

thorp_result thorp_rules_add_file(thorp_rules *set, const char *path, const void *bytes,
                                  size_t size, thorp_error *error)
{
    if (!path || (!bytes && size)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "A file needs a path and its bytes.");
    }
    if (rules_unfinished(set, NULL) == THORP_OK && !plugins_take_file(set, path, bytes, size)) {
        rules_add_file(&set->rules, path, bytes ? bytes : "", size);
    }
    return rules_unfinished(set, error);
}

thorp_result thorp_rules_finish(thorp_rules *set, thorp_error *error)
{
    thorp_result result = rules_unfinished(set, error);
    if (result != THORP_OK) {
        return result;
    }
    plugins_end_mod(set);
    set->own_actions = set->catalog.host_actions.count;
    set->own_conditions = set->catalog.host_conditions.count;
    set->closed = true;
    result = rules_finish(&set->rules, error);
    if (result == THORP_ERROR_CONTENT && !plugins_explain_failure(set, error)) {
        host_explain_missing(set, error);
    }
    if (result != THORP_OK) {
        return result;
    }
    resolve_definitions(set);
    rules_write_merged(&set->rules, &set->merged);
    set->fingerprint = checksum_of(text_string(&set->merged), set->merged.length);
    set->rules.finished = !set->rules.heap.failed;
    return set->rules.finished ? THORP_OK : error_memory(error);
}

bool thorp_rules_diagnostic(const thorp_rules *set, int32_t index, thorp_diagnostic *out,
                            size_t size)
{
    if (!set || index < 0 || index >= set->rules.report.count) {
        return false;
    }
    const diagnostic *d = &set->rules.report.items[index];
    thorp_diagnostic value = {d->file, d->code, d->message, d->line, d->column, d->is_error};
    hand_out(out, size, &value, sizeof value);
    return true;
}

uint64_t thorp_rules_fingerprint(const thorp_rules *set)
{
    return set && set->rules.finished ? set->fingerprint : 0;
}

bool thorp_rules_mod(const thorp_rules *set, int32_t index, thorp_mod *out, size_t size)
{
    thorp_mod value;
    if (!set || !set->rules.finished || index < 0 || !rules_mod(&set->rules, index, &value)) {
        return false;
    }
    hand_out(out, size, &value, sizeof value);
    return true;
}

static bool means_goods(const char *name)
{
    return name && strcmp(name, "goods") == 0;
}

static const section_data *data_named(const thorp_rules *set, const char *name)
{
    name = means_goods(name) ? "items" : name;
    const section *s =
        set && name && set->rules.finished ? rules_section_named(&set->rules, name) : NULL;
    return s ? rules_data(&set->rules, s) : NULL;
}

int32_t thorp_rules_count(const thorp_rules *set, const char *section_name)
{
    const section_data *data = data_named(set, section_name);
    bool without_tags = data && data->section->implied_by && !means_goods(section_name);
    return without_tags ? data->written : data ? data->count : 0;
}

int32_t thorp_rules_find(const thorp_rules *set, const char *section_name, const char *name)
{
    const section_data *data = data_named(set, section_name);
    return data && name ? rules_find(&set->rules, data->section, name) : 0;
}

const char *thorp_rules_name(const thorp_rules *set, const char *section_name, int32_t index)
{
    const section_data *data = data_named(set, section_name);
    return data && index > 0 && index <= data->count ? data->names[index] : NULL;
}

const thorp_json *thorp_rules_json(const thorp_rules *set, const char *section_name, int32_t index)
{
    const section_data *data = data_named(set, section_name);
    return data && index > 0 && index <= data->count ? data->sources[index] : NULL;
}

const thorp_json *thorp_rules_resolved(const thorp_rules *set, const char *section_name,
                                       int32_t index)
{
    const section_data *data = data_named(set, section_name);
    return data && index > 0 ? thorp_json_at(data->resolved, index - 1) : NULL;
}

const char *thorp_rules_text(const thorp_rules *set, const char *language, const char *section_name,
                             const char *name)
{
    const section_data *data = data_named(set, section_name);
    if (!set || !set->rules.finished || !name || (section_name && !data)) {
        return NULL;
    }
    return rules_text(&set->rules, language ? language : "", data ? data->section : NULL, name);
}
