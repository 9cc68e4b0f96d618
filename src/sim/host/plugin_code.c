// Plugins as content. A plugin's file becomes a definition with its code in hexadecimal, so that
// saves, recordings and fingerprints carry it as they do any other.
#include "base/bytes.h"
#include "base/json_writer.h"
#include "base/script_mark.h"
#include "reasons/telling.h"
#include "rules/draft.h"
#include "rules/encoding.h"
#include "sim/host/host.h"
#include "sim/host/plugins.h"
#include "sim/host/script_text.h"
#include "sim/host/wasm_strip.h"

#include <string.h>

void plugin_say(text *out, const char *name)
{
    const char *slash = strrchr(name, '/');
    text_format(out, "plugin \"%s\"", slash ? slash + 1 : name);
    if (slash && slash > name) {
        text_format(out, " of the mod \"%.*s\"", (int)(slash - name), name);
    }
}

void thorp_rules_skip_plugins(thorp_rules *set)
{
    if (rules_unfinished(set, NULL) == THORP_OK) {
        set->plugins.skipped = true;
    }
}

thorp_result thorp_rules_set_runtime(thorp_rules *set, const thorp_runtime_def *given,
                                     thorp_error *error)
{
    thorp_result result = rules_unfinished(set, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_runtime_def def;
    def_read(&def, sizeof def, given);
    if (!def.load || !def.unload || !def.create || !def.destroy || !def.state || !def.call) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A runtime def needs its size and all of its callbacks.");
    }
    set->plugins.runtime = def;
    return THORP_OK;
}

static bool ends_in(const char *path, const char *ending)
{
    size_t length = strlen(path);
    size_t size = strlen(ending);
    return length >= size && ascii_same_word(path + length - size, size, ending);
}

bool plugins_take_file(thorp_rules *set, const char *path, const void *bytes, size_t size)
{
    bool script = ends_in(path, ".lua");
    if (!script && !ends_in(path, ".wasm")) {
        return false;
    }
    if (set->plugins.skipped) {
        return true;
    }
    text source = {.heap = &set->rules.heap};
    if (script) {
        script_text(&source, bytes, size);
        bytes = text_string(&source);
        size = source.length;
    }
    uint8_t *stripped =
        !script && size > THORP_PLUGIN_MAX_CODE ? heap_alloc(&set->rules.heap, size, 1) : NULL;
    if (stripped) {
        size = wasm_strip(bytes, size, stripped);
        bytes = stripped;
    }
    // One byte too many is enough to have it refused.
    size = size > THORP_PLUGIN_MAX_CODE ? THORP_PLUGIN_MAX_CODE + 1 : size;
    char *digits = arena_alloc(&set->rules.arena, 2 * size + 1, 1);
    json code = {THORP_JSON_STRING, .key = "code", .text = digits, .line = 1, .column = 1};
    code.file = arena_copy(&set->rules.arena, path, strlen(path));
    if (digits && code.file) {
        host_write_hex(bytes, size, digits);
        set->rules.draft->bytes_added += (int64_t)size;
        (void)VECTOR_PUSH(&set->rules.heap, &set->plugins.files, code);
    }
    heap_free(&set->rules.heap, stripped);
    text_free(&source);
    return true;
}

static const char *name_for(rules *r, const char *path)
{
    const char *start = path + strlen(path);
    while (start > path && start[-1] != '/' && start[-1] != '\\') {
        start--;
    }
    text name = {.heap = &r->heap};
    text_format(&name, "%s/%.*s", r->draft->current->name, (int)(strrchr(start, '.') - start),
                start);
    // Merged content is JSON, which could not give other bytes back.
    for (size_t at = 0, step; at < name.length; at += step ? step : 1) {
        step = utf8_length(name.data + at, name.length - at);
        if (!step) {
            name.data[at] = '?';
        }
    }
    const char *copy = arena_copy(&r->arena, text_string(&name), name.length);
    text_free(&name);
    return copy;
}

void plugins_end_mod(thorp_rules *set)
{
    rules *r = &set->rules;
    for (int32_t i = 0; i < set->plugins.files.count && !r->draft->current->refused; i++) {
        json *values = arena_alloc(&r->arena, 3, sizeof *values);
        const char *name = name_for(r, set->plugins.files.items[i].file);
        if (!values || !name) {
            break;
        }
        values[1] = values[2] = set->plugins.files.items[i];
        values[2].key = "name";
        values[2].text = name;
        values[0] = (json){THORP_JSON_OBJECT, 2, &values[1], .file = values[1].file, 1, 1};
        draft_define(r, rules_data(r, &plugin_section)->index, values, r->draft->current);
    }
    set->plugins.files.count = 0;
}

static void read_code(reader *r, const json *value, void *out)
{
    plugin_code *code = out;
    code->bytes = host_read_hex(r, value, &code->size);
}

static thorp_result load_plugin(thorp_rules *set, int32_t index, thorp_error *error)
{
    plugin_set *all = &set->plugins;
    const plugin_code *code = rules_def(&set->rules, &plugin_section, index);
    loaded_plugin added = {rules_name(&set->rules, &plugin_section, index), .index = index};
    if (!all->runtime.load) {
        return thorp_error_set(error, THORP_ERROR_CONTENT, "this program does not run plugins");
    }
    if (code->size > THORP_PLUGIN_MAX_CODE && is_script(code->bytes, code->size)) {
        return thorp_error_set(error, THORP_ERROR_CONTENT, "it is larger than %d bytes",
                               THORP_PLUGIN_MAX_CODE);
    }
    if (code->size > THORP_PLUGIN_MAX_CODE) {
        return thorp_error_set(
            error, THORP_ERROR_CONTENT,
            "it is larger than %d bytes, even without its debugging information; "
            "build it optimised for size",
            THORP_PLUGIN_MAX_CODE);
    }
    set->closed = false; // to actions and conditions
    thorp_result result = all->runtime.load(all->runtime.context, set, added.name, code->bytes,
                                            code->size, &added.plugin, error);
    set->closed = true;
    if (result == THORP_OK) {
        added.checksum = checksum_of(code->bytes, code->size);
        int32_t place = all->count++;
        for (; place > 0 && strcmp(all->items[place - 1].name, added.name) > 0; place--) {
            all->items[place] = all->items[place - 1];
        }
        all->items[place] = added;
    }
    return result;
}

// The section is read before any that can name an action or a condition.
static void load_plugins(reader *r)
{
    thorp_rules *set = (thorp_rules *)r->rules;
    const section_data *data = rules_data(r->rules, &plugin_section);
    set->rules.conditions_cost = data->count > 0;
    for (int32_t i = 1; i <= data->count && !set->rules.heap.failed; i++) {
        thorp_error error = {0};
        thorp_result result = load_plugin(set, i, &error);
        set->rules.heap.failed |= result == THORP_ERROR_MEMORY;
        if (result != THORP_OK) {
            char buffer[4 * LONGEST_NAME];
            text which = text_in(buffer, sizeof buffer);
            plugin_say(&which, data->names[i]);
            reasons why = reasons_begin(r->arena->heap);
            reason_add_spelt(&why, error.message);
            const json *because = reasons_finish(&why, r->arena);
            json place = *data->sources[i];
            if (ends_in(place.file, ".lua")) {
                place.line = (int32_t)thorp_json_scaled(thorp_json_get(because, "line"), 1, 1);
            }
            diagnostics_error(r->report, &place, "bad-plugin", "the %s cannot be used: %s", buffer,
                              reason_in_english(r->rules, because, r->arena));
        }
    }
}

const section plugin_section = {
    .name = "plugins",
    .noun = "plugin",
    .most = THORP_MAX_PLUGINS,
    .shape = SHAPE(plugin_code,
                   {.name = "code", .type = KEY_CUSTOM, .read = read_code, .required = true}),
    .loaded = load_plugins,
};

// They are probably the plugin's own, and advice on their spelling would mislead.
static void forget_unknown_names(diagnostics *report)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < report->count; i++) {
        const char *code = report->items[i].code;
        if (strcmp(code, "unknown-action") != 0 && strcmp(code, "unknown-condition") != 0) {
            report->items[kept++] = report->items[i];
        }
    }
    report->count = kept;
}

bool plugins_explain_failure(thorp_rules *set, thorp_error *error)
{
    diagnostics *report = &set->rules.report;
    for (int32_t i = 0; i < report->count; i++) {
        const diagnostic *d = &report->items[i];
        if (strcmp(d->code, "bad-plugin") != 0) {
            continue;
        }
        if (strcmp(d->file, SAVED_CONTENT_FILE) == 0) {
            thorp_error_set(error, THORP_ERROR_CONTENT, "The save needs a plugin, and %s.",
                            d->message);
        }
        forget_unknown_names(report);
        return true;
    }
    return false;
}

void plugins_unload(thorp_rules *set)
{
    for (int32_t i = 0; i < set->plugins.count; i++) {
        set->plugins.runtime.unload(set->plugins.items[i].plugin);
    }
    heap_free(&set->rules.heap, set->plugins.files.items);
}
