// Loads a plugin: translates its file, finds what it exports, and compiles it.
#include "plugin.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXPORT_FUNCTION = 0,
    EXPORT_MEMORY = 2,
};

static bool take_prefix(cursor *name, const char *prefix)
{
    bool found = bytes_left(name) >= strlen(prefix) && !memcmp(name->at, prefix, strlen(prefix));
    name->at += found ? strlen(prefix) : 0;
    return found;
}

// Adds it unless it is there. NULL after a refusal.
static entry_point *entry_named(plugin *p, cursor name, bool is_condition)
{
    for (int32_t i = 0; i < p->program.entry_count; i++) {
        if (p->program.entries[i].is_condition == is_condition &&
            part_equals(name, p->program.entries[i].name)) {
            return &p->program.entries[i];
        }
    }
    if (!is_plain_name((const char *)name.at, bytes_left(&name))) {
        refuse(&name, "the name \"%.*s\" must be 1 to %d letters, digits, underscores or spaces",
               shown_length(name), name.at, LONGEST_PLUGIN_NAME);
    } else if (p->program.entry_count == MOST_ENTRY_POINTS) {
        refuse(&name, "it has more than %d actions and conditions", MOST_ENTRY_POINTS);
    }
    if (!is_sound(&name)) {
        return NULL;
    }
    entry_point *added = &p->program.entries[p->program.entry_count++];
    *added = (entry_point){&p->program, .is_condition = is_condition};
    memcpy(added->name, name.at, bytes_left(&name));
    return added;
}

// Where the function of that name belongs, or NULL if Thorp does not call it.
static uint32_t *place_for(plugin *p, cursor name, const char **wanted)
{
    *wanted = ":";
    for (int32_t i = 0; i < HOOK_COUNT; i++) {
        if (part_equals(name, plugin_hook_name(i))) {
            return &p->program.hooks[i];
        }
    }
    if (part_equals(name, "_initialize")) {
        return &p->initialize;
    }
    cursor rest = name;
    bool is_condition = take_prefix(&rest, "condition:");
    bool is_cancel = !is_condition && take_prefix(&rest, "cancel:");
    if (is_condition || is_cancel || take_prefix(&rest, "action:")) {
        entry_point *entry = entry_named(p, rest, is_condition);
        *wanted = is_condition ? "I:i" : is_cancel ? "I:" : "IIi:i";
        return !entry ? NULL : is_cancel ? &entry->cancel : &entry->function;
    }
    // Running without a hook that a later version would call could only go wrong silently.
    if (take_prefix(&rest, "on_") || memchr(name.at, ':', bytes_left(&name))) {
        refuse(&name,
               "it exports the unknown hook \"%.*s\"; there are on_start, on_event, on_hour, "
               "on_tick, action:NAME, cancel:NAME and condition:NAME",
               shown_length(name), name.at);
    }
    return NULL;
}

static void bind_function(plugin *p, const translation *t, cursor name, uint32_t function)
{
    const char *wanted;
    uint32_t *place = place_for(p, name, &wanted);
    if (!place) {
        return;
    }
    if (*place || function < p->module.own_imports) {
        refuse(&name, "it must export \"%.*s\" once, and as a function of its own",
               shown_length(name), name.at);
    }
    module_expect(t, name, "exports", function, wanted);
    *place = renumbered(&p->module, function);
}

static void check_exports(const plugin *p, cursor *in, bool has_memory)
{
    bool has_hook = p->program.entry_count > 0;
    for (int32_t i = 0; i < HOOK_COUNT; i++) {
        has_hook |= p->program.hooks[i] != 0;
    }
    if (!has_hook) {
        refuse(in, "it exports no hook, action or condition, such as on_tick");
    } else if (!has_memory) {
        refuse(in, "it does not export its memory as \"memory\"");
    }
    for (int32_t i = 0; i < p->program.entry_count; i++) {
        if (!p->program.entries[i].function) {
            refuse(in, "it exports \"cancel:%s\" without its action", p->program.entries[i].name);
        }
    }
}

static void read_exports(plugin *p, const translation *t, thorp_error *refusal)
{
    cursor in = t->sections[SECTION_EXPORTS];
    in.refusal = refusal;
    bool has_memory = false;
    for (uint32_t n = in.at ? read_count(&in, MOST_FUNCTIONS, "exports") : 0; n > 0; n--) {
        cursor name = read_part(&in);
        uint8_t kind = read_byte(&in);
        uint32_t index =
            read_index(&in, kind == EXPORT_FUNCTION ? t->function_count : UINT32_MAX, "function");
        has_memory |= kind == EXPORT_MEMORY && part_equals(name, "memory");
        if (kind == EXPORT_FUNCTION && is_sound(&in)) {
            bind_function(p, t, name, index);
        }
    }
    check_exports(p, &in, has_memory);
}

program *plugin_load(const char *name, const void *bytes, size_t size, thorp_error *refusal)
{
    plugin *p = calloc(1, sizeof *p);
    translation *t = calloc(1, sizeof *t);
    if (!p || !t) {
        free(p);
        free(t);
        refusal->code = THORP_ERROR_MEMORY;
        return NULL;
    }
    p->program.name = name;
    p->program.language = &wasm_language;
    t->module = &p->module;
    module_translate(t, bytes, size, refusal);
    if (refusal->code == THORP_OK) {
        read_exports(p, t, refusal);
    }
    p->code = refusal->code ? NULL : machine_compile(t->out.bytes, t->out.size, refusal);
    free(t->out.bytes);
    free(t);
    if (!p->code) {
        free(p);
        return NULL;
    }
    return &p->program;
}

void plugin_destroy(program *loaded)
{
    plugin *p = (plugin *)loaded;
    machine_code_destroy(p->code);
    free(p);
}
