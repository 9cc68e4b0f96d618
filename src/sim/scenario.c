#include "sim/scenario.h"

#include "kernel/border.h"
#include "kernel/labels.h"
#include "reasons/telling.h"
#include "sim/command.h"
#include "sim/idle_keys.h"
#include "sim/program_sections.h"
#include "town/landscape/landscape.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/floors.h"
#include "world/search.h"

#include <string.h>

enum {
    PLAIN_SIDE = 64, // of the map when none is given
    SMALLEST_LANDSCAPE = 48,
    LARGEST_LANDSCAPE = 8192, // a larger one would have more plants than there can be entities
};

// Buildings and creatures whose cells count from the middle of the map.
typedef struct party_def {
    const json *buildings, *creatures;
} party_def;

const section party_section = {
    .name = "parties",
    .noun = "party",
    .shape =
        SHAPE(party_def, KEY(party_def, buildings, KEY_JSON), KEY(party_def, creatures, KEY_JSON)),
};

static const shape unread_shape = {.size = 1, .keys = (const key[]){{0}}, .open = true};

static void lint_content(reader *r)
{
    start_lint(r);
    idle_keys_lint(r);
    reasons_lint(r);
}

// The scenario that is used when none is given. Its values are checked when it is used.
const section new_town_section = {.name = "new_town",
                                  .noun = "new town",
                                  .single = true,
                                  .shape = &unread_shape,
                                  .lint = lint_content};

typedef struct map_plan {
    cell size;
    int32_t generate, landscape, floors;
    const json *paint;
} map_plan;

typedef struct start_time {
    int32_t month, hour;
} start_time;

typedef struct scenario {
    int32_t format;
    const void *options;
    const map_plan *map;
    const start_time *start;
    int32_t party;
    const json *buildings, *creatures, *commands;
} scenario;

static void finish_map(reader *r, const json *object, void *out)
{
    map_plan *plan_of_map = out;
    if (plan_of_map->landscape && !plan_of_map->generate) {
        reader_refuse_idle(r, thorp_json_get(object, "landscape"), "without \"generate\"");
    }
    if (plan_of_map->generate && plan_of_map->size.x) {
        diagnostics_error(r->report, object, "bad-value",
                          "a map has either \"size\" or \"generate\", not both");
    } else if (plan_of_map->generate && rules_count(r->rules, &landscape_section) == 0) {
        diagnostics_error(r->report, object, "bad-value",
                          "the content has no \"landscapes\" to generate a map from");
    } else if (plan_of_map->generate) {
        plan_of_map->size = (cell){plan_of_map->generate, plan_of_map->generate};
    } else if (!plan_of_map->size.x) {
        plan_of_map->size = (cell){PLAIN_SIDE, PLAIN_SIDE};
    }
}

static void finish_start(reader *r, const json *object, void *out)
{
    const calendar_def *calendar = rules_def(r->rules, &calendar_section, 1);
    if (((start_time *)out)->month >= calendar->months_per_year) {
        diagnostics_error(r->report, thorp_json_get(object, "month"), "bad-value",
                          "months run from 0 to %d", calendar->months_per_year - 1);
    }
}

enum {
    USUAL_HOUR = 8
};

#define KEY_OF_PROGRAMS(spelling)                                                                  \
    {                                                                                              \
        .name = (spelling), .type = KEY_IGNORED                                                    \
    }

// Every other name may be some mod's switch, so a new key goes into "options", never here.
const shape *const scenario_shape = SHAPE(
    scenario, KEY_FORMAT(scenario),
    KEY(scenario, options, KEY_OBJECT,
        .shape = &(const shape){.size = 1, .keys = (const key[]){{0}}}),
    KEY(scenario, map, KEY_OBJECT,
        .shape = SHAPE_FINISHED(
            map_plan, finish_map,
            KEY(map_plan, size, KEY_CELL, .min = 1, .max = THORP_NAV_MAX_SIDE),
            KEY(map_plan, generate, KEY_NUMBER, .min = SMALLEST_LANDSCAPE,
                .max = LARGEST_LANDSCAPE),
            KEY(map_plan, landscape, KEY_NAME, .section = &landscape_section),
            KEY(map_plan, floors, KEY_NUMBER, .min = 1, .max = THORP_MAX_FLOORS, .fallback = 1),
            KEY(map_plan, paint, KEY_JSON))),
    KEY(scenario, start, KEY_OBJECT,
        .shape = SHAPE_FINISHED(
            start_time, finish_start, KEY(start_time, month, KEY_NUMBER),
            KEY(start_time, hour, KEY_NUMBER, .max = HOURS_PER_DAY - 1, .fallback = USUAL_HOUR))),
    KEY(scenario, party, KEY_NAME, .section = &party_section), KEY(scenario, buildings, KEY_JSON),
    KEY(scenario, creatures, KEY_JSON), KEY(scenario, commands, KEY_JSON), KEY_OF_PROGRAMS("name"),
    KEY_OF_PROGRAMS("description"), KEY_OF_PROGRAMS("mods"), KEY_OF_PROGRAMS("base"),
    KEY_OF_PROGRAMS("days"), KEY_OF_PROGRAMS("seed"), KEY_OF_PROGRAMS("steward"),
    KEY_OF_PROGRAMS("expect"));

shape scenario_switches(reader *r)
{
    int32_t count = rules_count(r->rules, &switch_section);
    key *keys = arena_alloc(r->arena, (size_t)count + 1, sizeof *keys);
    for (int32_t i = 1; keys && i <= count; i++) {
        keys[i - 1] = (key){rules_name(r->rules, &switch_section, i), KEY_BOOL,
                            .offset = (size_t)i * sizeof(bool)};
    }
    return (shape){.keys = keys};
}

static bool read_scenario(world *w, reader *r, const json *root, scenario *out)
{
    int32_t count = rules_count(w->rules, &switch_section);
    shape switches = scenario_switches(r);
    bool *on = arena_alloc(r->arena, (size_t)count + 1, sizeof *on);
    if (!switches.keys || !on) {
        return false;
    }
    bool read = shape_read_parts(r, (const shape *[]){scenario_shape, &switches},
                                 (void *[]){out, on}, 2, root);
    for (int32_t i = 1; i <= count; i++) {
        switch_set(w, i, on[i]);
    }
    return read;
}

// Commands may name what a later one makes, so every id is known from the start.
static void declare_labels(world *w, reader *r, const json *list)
{
    json entries = json_as_list(list);
    for (int32_t i = 0; i < entries.count; i++) {
        const json *id = thorp_json_get(&entries.items[i], "id");
        if (!json_is(id, THORP_JSON_STRING) || !*id->text) {
            continue;
        }
        suggestion verb = {.wrong = thorp_json_text(thorp_json_get(&entries.items[i], "do"))};
        const command_kind *kind = verb.wrong ? command_kind_named(w->catalog, &verb) : NULL;
        if (label_exists(w, id->text) && !(kind && kind->amends)) {
            diagnostics_error(r->report, id, "duplicate-name", "the id \"%s\" is used twice",
                              id->text);
        }
        label_set(w, id->text, 0);
    }
}

static void run_now(world *w, reader *r, const json *entry, const command *c)
{
    reasons why = reasons_begin(r->arena->heap);
    // After one mistake, refusals of what depends on it would only mislead.
    bool first_mistake = r->report->errors == 0;
    if (command_check(w, c, &why)) {
        command_run(w, c);
    } else if (first_mistake) {
        diagnostics_error(r->report, entry, "refused", "cannot %s this: %s", c->kind->name,
                          reason_in_english(w->rules, reasons_finish(&why, r->arena), r->arena));
    }
    reasons_forget(&why);
}

static void place_all(world *w, reader *r, const json *list, const command_kind *kind)
{
    json entries = json_as_list(list);
    for (int32_t i = 0; i < entries.count && !w->heap.failed; i++) {
        arena scratch = {.heap = r->arena->heap};
        reader once = *r;
        once.arena = &scratch;
        command c;
        if (command_read(&once, &entries.items[i], kind, &c)) {
            run_now(w, r, &entries.items[i], &c);
        }
        arena_free(&scratch);
    }
}

static void place_party(world *w, reader *r, int32_t name)
{
    const party_def *party = rules_def(w->rules, &party_section, name);
    w->map.reading_origin = rect_middle(map_bounds(&w->map));
    place_all(w, r, party->buildings, &place_command);
    place_all(w, r, party->creatures, &spawn_command);
    w->map.reading_origin = (cell){0, 0};
}

// Those of tick 0 run at the start of the first step, before anyone has moved.
static void script_all(world *w, reader *r, const json *list)
{
    json entries = json_as_list(list);
    for (int32_t i = 0; i < entries.count && !w->heap.failed; i++) {
        command c;
        if (command_read(r, &entries.items[i], NULL, &c)) {
            command_defer(w, &entries.items[i], c.tick);
        }
    }
}

static void lay_grid(world *w, const uint8_t *terrain)
{
    memcpy(w->map.terrain, terrain, (size_t)rect_area(map_bounds(&w->map)));
    map_refresh(w, map_bounds(&w->map));
}

static thorp_result check_grid(const thorp_world_def *def, thorp_error *error)
{
    if (def->width < 1 || def->height < 1 || def->width > THORP_NAV_MAX_SIDE ||
        def->height > THORP_NAV_MAX_SIDE) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The grid is %d x %d cells; each side must be from 1 to %d.",
                               def->width, def->height, THORP_NAV_MAX_SIDE);
    }
    int32_t count = rules_count(&def->rules->rules, &terrain_section);
    for (int32_t i = 0; i < def->width * def->height; i++) {
        if (def->terrain[i] == 0 || def->terrain[i] > count) {
            return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                                   "The grid holds %d at [%d, %d], but the content numbers its %d "
                                   "terrains from 1; thorp_rules_find gives the numbers.",
                                   def->terrain[i], i % def->width, i / def->width, count);
        }
    }
    return THORP_OK;
}

static bool leaves_size_to_grid(reader *r, const json *root)
{
    const json *written = thorp_json_get(root, "map");
    if (json_absent(thorp_json_get(written, "size")) &&
        json_absent(thorp_json_get(written, "generate"))) {
        return true;
    }
    diagnostics_error(
        r->report, written, "bad-value",
        "the game gives its own grid, so the map can have no \"size\" or \"generate\"");
    return false;
}

static bool check_floors(reader *r, const json *where, cell size, int32_t floors)
{
    const underground_def *below = rules_def(r->rules, &underground_section, 1);
    if (floors > 1 && !below->terrain) {
        diagnostics_error(
            r->report, where, "bad-value",
            "the content has no \"underground\" with a \"terrain\" for the lower floors; "
            "the mod delve has one");
    } else if (floors > map_most_floors(size.x, size.y)) {
        diagnostics_error(r->report, where, "out-of-range",
                          "a map of %d x %d cells can have at most %d floors; one with several has "
                          "at most %d cells a side, and %d in all",
                          size.x, size.y, map_most_floors(size.x, size.y), FLOORS_LONGEST_SIDE,
                          FLOORS_MOST_CELLS);
    } else {
        return true;
    }
    return false;
}

static bool lay_land(world *w, reader *r, const scenario *s, const json *root,
                     const thorp_world_def *def)
{
    const json *where = thorp_json_get(thorp_json_get(root, "map"), "floors");
    start_time start = s->start ? *s->start : (start_time){0, USUAL_HOUR};
    cell size = s->map ? s->map->size : (cell){PLAIN_SIDE, PLAIN_SIDE};
    size = def->terrain ? (cell){def->width, def->height} : size;
    int32_t floors = s->map ? s->map->floors : 1;
    if (!check_floors(r, where, size, floors) || !map_init(w, size.x, size.y, floors)) {
        return false;
    }
    if (def->terrain) {
        lay_grid(w, def->terrain);
    }
    clock_start_at(w, start.month, start.hour);
    if (s->map && s->map->generate) {
        landscape_generate(w, max_i32(s->map->landscape, 1));
    }
    char buffer[sizeof(thorp_error)];
    text problem = text_in(buffer, sizeof buffer);
    if (!stairs_survey(w, &problem)) {
        diagnostics_error(r->report, where, "out-of-range", "%s", buffer);
        return false;
    }
    return true;
}

static void populate(world *w, reader *r, const scenario *s)
{
    place_all(w, r, s->map ? s->map->paint : NULL, &paint_command);
    for (int32_t i = 0; i < w->catalog->count && !w->heap.failed; i++) {
        if (w->catalog->mechanisms[i]->begin) {
            w->catalog->mechanisms[i]->begin(w);
        }
    }
    declare_labels(w, r, s->buildings);
    declare_labels(w, r, s->creatures);
    declare_labels(w, r, s->commands);
    place_party(w, r, s->party);
    place_all(w, r, s->buildings, &place_command);
    place_all(w, r, s->creatures, &spawn_command);
    script_all(w, r, s->commands);
}

static void set_going(world *w)
{
    map_commit(w);
    world_announce(w, &topic_hour, (notice){.subject = TOWN_ID});
    map_commit(w);
}

static const json *scenario_root(const thorp_world_def *def, arena *a, diagnostics *report)
{
    static const json nothing = {.type = THORP_JSON_OBJECT, .file = ""};
    if (!def->scenario && def->terrain) {
        return &nothing;
    }
    if (!def->scenario) {
        return rules_data(&def->rules->rules, &new_town_section)->sources[1];
    }
    const json *root =
        json_parse_large(a, def->scenario_path ? def->scenario_path : "scenario", def->scenario,
                         def->scenario_size, JSON_SCENARIO_ALLOWANCE, report);
    if (root) {
        // So that the spelling of a waiting command is no part of the digest.
        json_normalize(a, json_edit(root));
    }
    return root;
}

thorp_result scenario_build(const thorp_world_def *def, diagnostics *report, world **out,
                            thorp_error *error)
{
    if (def->terrain && check_grid(def, error) != THORP_OK) {
        return THORP_ERROR_ARGUMENT;
    }
    world *w = NULL;
    thorp_result result = world_create(def, &def->rules->rules, &w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (!entity_create(w, ENTITY_TOWN, (cell){0, 0})) {
        world_destroy(w);
        return error_memory(error);
    }
    arena source = {.heap = report->arena->heap};
    reader r = command_reader(w, &source, report, true);
    const json *root = scenario_root(def, &source, report);
    scenario s = {0};
    const json *newer = rules_newer_format(root);
    thorp_result fault = newer ? THORP_ERROR_VERSION : THORP_ERROR_CONTENT;
    if (newer) {
        diagnostics_error(
            report, newer, "newer-format",
            "the scenario has format %s, but this Thorp reads format %d; update Thorp", newer->text,
            CONTENT_FORMAT);
    } else if (root && read_scenario(w, &r, root, &s) &&
               (!def->terrain || leaves_size_to_grid(&r, root)) && lay_land(w, &r, &s, root, def)) {
        populate(w, &r, &s);
    }
    // A city's scenario is large, so it goes before the path tables come.
    arena_free(&source);
    if (w->map.terrain && report->errors == 0 && !source.heap->failed) {
        set_going(w);
    }
    bool starved = w->heap.failed || report->arena->heap->failed;
    result = starved ? error_memory(error) : diagnostics_result(report, fault, error);
    if (result == THORP_OK) {
        world_publish_events(w);
        world_expire_events(w);
        *out = w;
    } else {
        world_destroy(w);
    }
    return result;
}

thorp_result thorp_rules_check_scenario(thorp_rules *set, const char *path, const void *bytes,
                                        size_t size, thorp_error *error)
{
    thorp_world_def given = {.size = sizeof given,
                             .rules = set,
                             .seed = 1,
                             .scenario = bytes,
                             .scenario_size = size,
                             .scenario_path = path};
    thorp_world_def def;
    thorp_result result = world_def_read(&given, &def, error);
    if (result != THORP_OK) {
        return result;
    }
    def.allocator = set->rules.heap.allocator;
    heap h = heap_make(&def.allocator);
    arena notes = {.heap = &h};
    diagnostics report = {.arena = &notes};
    world *w = NULL;
    result = scenario_build(&def, &report, &w, error);
    world_destroy(w);
    for (int32_t i = 0; i < report.count; i++) {
        const diagnostic *d = &report.items[i];
        json place = {.file = arena_copy(&set->rules.arena, d->file, strlen(d->file)),
                      .line = d->line,
                      .column = d->column};
        if (place.file) {
            (d->is_error ? diagnostics_error : diagnostics_warning)(&set->rules.report, &place,
                                                                    d->code, "%s", d->message);
        }
    }
    arena_free(&notes);
    return set->rules.heap.failed ? error_memory(error) : result;
}

const mechanism scenario_mechanism = {.sections = LIST(section, &party_section, &new_town_section,
                                                       &steward_section, &interface_section)};
