// The instances of plugins in a world: when they are called, and how their state is saved.
#include "base/json_writer.h"
#include "base/script_mark.h"
#include "reasons/telling.h"
#include "sim/host/plugin_state.h"
#include "thorp/host.h"
#include "world/clock.h"

#include <string.h>

const table plugin_table = {
    .name = "plugin",
    .on = ON(TOWN),
    .keyed_by = &plugin_section,
    .size = sizeof(plugin_row),
    .fields = FIELDS(FIELD(plugin_row, code, FIELD_NUMBER), FIELD(plugin_row, started, FIELD_BOOL),
                     FIELD(plugin_row, spent, FIELD_NUMBER, .max = THORP_PLUGIN_FUEL_RESERVE),
                     FIELD(plugin_row, disabled_at, FIELD_TICK),
                     FIELD(plugin_row, disabled_because, FIELD_BLOB),
                     FIELD(plugin_row, memory, FIELD_BLOB), FIELD(plugin_row, globals, FIELD_BLOB)),
};

// Tells the host "The plugin ... `news`."
static void report(world *w, int32_t place, const char *type, const char *news)
{
    const char *name = plugins_of(w)->items[place].name;
    text sentence = {.heap = &w->heap};
    text_add(&sentence, "The ");
    plugin_say(&sentence, name);
    text_format(&sentence, " %s.", news);
    world_emit(w, (thorp_event){.type = type,
                                .name = name,
                                .detail = world_event_text(w, text_string(&sentence))});
    text_free(&sentence);
}

static void disable(world *w, int32_t place, const char *fault)
{
    plugin_row *row = plugin_row_of(w, place);
    instances_of(w)->running[place] = false;
    row->disabled_at = w->tick;
    arena scratch = {.heap = &w->heap};
    reasons why = reasons_begin(&w->heap);
    reason_add_spelt(&why, fault);
    blob_set(w, &row->disabled_because, why.json.data, why.json.length);
    text news = {.heap = &w->heap};
    text_format(&news, "was disabled at tick %d: %s", w->tick,
                reason_in_english(w->rules, reasons_finish(&why, &scratch), &scratch));
    report(w, place, "plugin_disabled", text_string(&news));
    text_free(&news);
    arena_free(&scratch);
}

static thorp_result instantiate(world *w, int32_t place, const thorp_plugin_state *saved,
                                thorp_error *error)
{
    const plugin_set *all = plugins_of(w);
    instances *made = instances_of(w);
    void *instance = NULL;
    thorp_result result =
        all->runtime.create(all->items[place].plugin, w->seed, saved, &instance, error);
    w->try_threads = plugins_try_threads;
    made->running[place] = result == THORP_OK;
    made->items[place] = result == THORP_OK ? instance : NULL;
    w->heap.failed |= result == THORP_ERROR_MEMORY;
    return result;
}

static int64_t code_of(const world *w, int32_t place)
{
    return (int64_t)(plugins_of(w)->items[place].checksum >> 1 | 1U);
}

static void begin_afresh(world *w, int32_t place)
{
    plugin_row *row = plugin_row_of(w, place);
    blob_set(w, &row->disabled_because, NULL, 0);
    *row = (plugin_row){.code = code_of(w, place)};
    thorp_error error = {0};
    if (instantiate(w, place, NULL, &error) != THORP_OK && !w->heap.failed) {
        disable(w, place, *error.message ? error.message : PLUGIN_FAULT("plugin-stopped"));
    }
}

static void begin_plugins(world *w)
{
    for (int32_t i = 0; i < plugins_of(w)->count && !w->heap.failed; i++) {
        begin_afresh(w, i);
    }
}

// A script's state is plain data, which outlasts a fault and a change of code.
static bool keeps_data(const world *w, int32_t place)
{
    const plugin_code *code =
        rules_def(w->rules, &plugin_section, plugins_of(w)->items[place].index);
    return is_script(code->bytes, code->size);
}

static bool restore_plugin(world *w, int32_t place, text *problem)
{
    plugin_row *row = plugin_row_of(w, place);
    thorp_plugin_state saved = {row->memory.bytes, row->globals.bytes, (size_t)row->memory.size,
                                (size_t)row->globals.size};
    thorp_error error = {.message = "it belongs to other code"};
    bool same_code = row->code == code_of(w, place);
    bool disabled = row->disabled_because.size > 0;
    bool has_data = keeps_data(w, place) && saved.globals_size > 0;
    bool sound = same_code || w->content_changed;
    if (same_code && (has_data || !disabled)) {
        sound = instantiate(w, place, &saved, &error) == THORP_OK;
        instances_of(w)->running[place] &= !disabled;
    } else if (sound && has_data && instantiate(w, place, &saved, &error) == THORP_OK) {
        blob_set(w, &row->disabled_because, NULL, 0);
        row->code = code_of(w, place);
        row->spent = row->disabled_at = 0;
    }
    blob_set(w, &row->memory, NULL, 0);
    blob_set(w, &row->globals, NULL, 0);
    if (!sound) {
        text_add(problem, "the state of the ");
        plugin_say(problem, plugins_of(w)->items[place].name);
        text_format(problem, " cannot be used: %s", error.message);
    }
    return sound;
}

static bool restore_plugins(world *w, text *problem)
{
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        if (!restore_plugin(w, i, problem)) {
            return false;
        }
    }
    return true;
}

// Memory means nothing to other code, and the content's numbers that it holds may have changed.
static void hear_new_content(world *w, const notice *n)
{
    (void)n;
    for (int32_t i = 0; i < plugins_of(w)->count && !w->heap.failed; i++) {
        plugin_row *row = plugin_row_of(w, i);
        row->started = instances_of(w)->all_started = false;
        if (row->code && row->code != code_of(w, i)) {
            report(w, i, PLUGIN_LOG_EVENT, "has changed since the save, so it starts afresh");
        }
        if (row->code != code_of(w, i)) {
            begin_afresh(w, i);
        }
    }
}

static void release_plugins(world *w, void *cache)
{
    const instances *made = cache;
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        if (made->items[i]) {
            plugins_of(w)->runtime.destroy(made->items[i]);
        }
    }
}

// It lends the instances' memory to the table, without copying it.
static void show_state(const world *w, bool shown)
{
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        thorp_plugin_state state = {0};
        if (shown && instances_of(w)->items[i] &&
            (instances_of(w)->running[i] || keeps_data(w, i))) {
            plugins_of(w)->runtime.state(instances_of(w)->items[i], &state);
        }
        plugin_row_of(w, i)->memory = (blob){(char *)state.memory, (int32_t)state.memory_size};
        plugin_row_of(w, i)->globals = (blob){(char *)state.globals, (int32_t)state.globals_size};
    }
}

static void call(world *w, int32_t place, int32_t hook, const thorp_event *event)
{
    const instances *made = instances_of(w);
    if (made->running[place] && !*made->faults[place] && !w->heap.failed &&
        plugins_of(w)->runtime.call(made->items[place], w, hook, event) != THORP_OK) {
        w->heap.failed = true;
    }
}

static void call_all(world *w, int32_t hook, const thorp_event *event)
{
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        call(w, i, hook, event);
    }
}

void plugins_start(world *w)
{
    for (int32_t i = 0; !instances_of(w)->all_started && i < plugins_of(w)->count; i++) {
        if (!plugin_row_of(w, i)->started) {
            plugin_row_of(w, i)->started = true;
            call(w, i, THORP_HOOK_START, NULL);
        }
    }
    instances_of(w)->all_started = true;
}

static void disable_stopped(world *w)
{
    instances *made = instances_of(w);
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        if (*made->faults[i]) {
            disable(w, i, made->faults[i]);
            *made->faults[i] = '\0';
        }
    }
}

// Returns the end of the list, which grows by what the plugins post and by their ends.
static int32_t tell_events(world *w, int32_t next)
{
    for (disable_stopped(w); next < w->events.count && !w->heap.failed; next++) {
        thorp_event event = w->events.items[next];
        if (!event_depends_on_host(event.type)) {
            plugins_start(w);
            call_all(w, THORP_HOOK_EVENT, &event);
            disable_stopped(w);
        }
    }
    return next;
}

void plugins_end_tick(world *w, int32_t first_event)
{
    int32_t next_event = tell_events(w, first_event);
    if (clock_time(w) % ticks_per_hour(w) == 0) {
        call_all(w, THORP_HOOK_HOUR, NULL);
    }
    call_all(w, THORP_HOOK_TICK, NULL);
    tell_events(w, next_event);
    plugins_refuel(w);
}

void plugins_end_command(world *w, int32_t first_event)
{
    w->stepping = true;
    tell_events(w, first_event);
    w->stepping = false;
}

thorp_result thorp_world_post_event(thorp_world *w, const thorp_event *given, size_t size,
                                    thorp_error *error)
{
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (!w->stepping) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "Only a callback may post an event, since no recording would hold it.");
    }
    thorp_event event = {0};
    if (given) {
        hand_out(&event, sizeof event, given, size);
    }
    if (!event.type || (!strchr(event.type, ':') && strcmp(event.type, PLUGIN_LOG_EVENT) != 0)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "An event needs a type with a colon, such as \"my_mod:feast\".");
    }
    const char **strings[] = {&event.type, &event.name, &event.action, &event.detail,
                              &event.because};
    for (int32_t i = 0; i < COUNT_OF(strings); i++) {
        *strings[i] = *strings[i] ? world_event_text(w, *strings[i]) : NULL;
    }
    if (!w->heap.failed) {
        world_emit(w, event);
    }
    return world_usable(w, error);
}

static void summarise_plugins(const world *w, text *out)
{
    if (!has_plugins(w)) {
        return;
    }
    json_open_object(out, "plugins");
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        const plugin_row *row = plugin_row_of(w, i);
        json_open_object(out, plugins_of(w)->items[i].name);
        json_write_string(out, "state", instances_of(w)->running[i] ? "running" : "disabled");
        if (!instances_of(w)->running[i]) {
            json_write_integer(out, "tick", row->disabled_at);
            reason_write_kept(w->rules, row->disabled_because.bytes, out);
        }
        json_close_object(out);
    }
    json_close_object(out);
}

const mechanism plugin_mechanism = {
    .sections = LIST(section, &plugin_section),
    .listeners = LISTENERS({&topic_content_changed, hear_new_content}),
    .show_state = show_state,
    .cache_size = sizeof(instances),
    .release = release_plugins,
    .begin = begin_plugins,
    .restore = restore_plugins,
};

const mechanism plugin_state_mechanism = {.tables = LIST(table, &plugin_table),
                                          .summarise = summarise_plugins};
