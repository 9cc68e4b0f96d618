#include "sim/command.h"

#include "kernel/labels.h"
#include "reasons/telling.h"
#include "sim/host/host.h"
#include "sim/host/plugins.h"
#include "world/search.h"

#include <string.h>

reader command_reader(const world *w, arena *a, diagnostics *report, bool strict)
{
    return (reader){.rules = w->rules,
                    .arena = a,
                    .report = report,
                    .context = w,
                    .ticks_per_hour = w->rules->ticks_per_hour,
                    .strict = strict};
}

static void check_label(reader *r, const json *object, void *out)
{
    const char *name = ((command *)out)->label;
    if (name && (!*name || strlen(name) > LABEL_LONGEST)) {
        diagnostics_error(r->report, thorp_json_get(object, "id"), "bad-value",
                          "an id must have from 1 to %d bytes", LABEL_LONGEST);
    }
}

#define KEYS_NAMING                                                                                \
    KEY_AS("id", command, label, KEY_TEXT),                                                        \
        KEY(command, host_value, KEY_CUSTOM, .read = read_host_value)

const shape *const command_entry_shape = SHAPE_FINISHED(command, check_label, KEYS_NAMING);
const shape *const command_common_shape =
    SHAPE_FINISHED(command, check_label, KEYS_NAMING, {.name = "do", .type = KEY_IGNORED},
                   KEY(command, tick, KEY_NUMBER, .max = TICK_LIMIT - 1));

const command_kind *command_kind_named(const catalog *all, suggestion *nearest)
{
    const command_kind *hosts = host_find(HOST_LIST(all->host_commands), nearest);
    return hosts ? hosts : CATALOG_FIND(all, commands, nearest);
}

const command_kind *command_find_kind(reader *r, const json *object)
{
    const json *verb = thorp_json_get(object, "do");
    if (!json_is(verb, THORP_JSON_STRING)) {
        diagnostics_error(r->report, verb ? verb : object, "missing-key",
                          "a command is an object whose \"do\" is a name, such as \"build\"");
        return NULL;
    }
    suggestion nearest = {.wrong = verb->text};
    const command_kind *kind = command_kind_named(r->rules->context, &nearest);
    if (!kind) {
        diagnostics_unknown(r->report, verb, "unknown-name", "command", &nearest);
    }
    return kind;
}

static void gather_extras(const catalog *all, command *out)
{
    for (int32_t i = 0; out->kind->extra_keys_of && i < all->count; i++) {
        const mechanism *m = all->mechanisms[i];
        const extra_keys *extra =
            out->kind->extra_keys_of == ENTITY_CREATURE ? &m->creature_keys : &m->building_keys;
        if (extra->shape && out->extra_count < MOST_EXTRA_KEYS) {
            out->extras[out->extra_count++] = extra;
        }
    }
}

enum {
    MOST_SHAPES = MOST_EXTRA_KEYS + 2
};

// Those of all commands or entries, of its kind, and of its extras. Returns how many.
static int32_t gather_shapes(const reader *r, command *c, bool is_entry,
                             const shape *shapes[MOST_SHAPES])
{
    gather_extras(r->rules->context, c);
    shapes[0] = is_entry ? command_entry_shape : command_common_shape;
    shapes[1] = c->kind->shape;
    for (int32_t i = 0; i < c->extra_count; i++) {
        shapes[i + 2] = c->extras[i]->shape;
    }
    return c->extra_count + 2;
}

bool command_read(reader *r, const json *object, const command_kind *kind, command *out)
{
    *out = (command){.kind = kind ? kind : command_find_kind(r, object)};
    if (!out->kind) {
        return false;
    }
    const shape *shapes[MOST_SHAPES];
    int32_t count = gather_shapes(r, out, kind != NULL, shapes);
    void *parts[MOST_SHAPES] = {out, arena_alloc(r->arena, 1, out->kind->shape->size)};
    out->args = parts[1];
    for (int32_t i = 0; i < out->extra_count; i++) {
        out->extra_args[i] = parts[i + 2] = arena_alloc(r->arena, 1, out->extras[i]->shape->size);
    }
    return !r->arena->heap->failed && shape_read_parts(r, shapes, parts, count, object);
}

void command_check_keys(reader *r, const json *object, const command_kind *kind)
{
    suggestion verb = {.wrong = thorp_json_text(thorp_json_get(object, "do"))};
    command c = {.kind = kind || !verb.wrong ? kind : command_kind_named(r->rules->context, &verb)};
    if (c.kind) {
        const shape *shapes[MOST_SHAPES];
        int32_t count = gather_shapes(r, &c, kind != NULL, shapes);
        shape_check_keys_within(r, shapes, count, object);
    }
}

bool command_check(const world *w, const command *c, reasons *why)
{
    if (c->label && !c->kind->amends && entity_get(w, label_target(w, c->label))) {
        return REFUSE(why, WHY_ID_IN_USE, c->label);
    }
    for (int32_t i = 0; i < c->extra_count; i++) {
        if (c->extras[i]->check && !c->extras[i]->check(w, c->extra_args[i], why)) {
            return false;
        }
    }
    return !c->kind->check || c->kind->check(w, c->args, why);
}

entity_id command_run(world *w, const command *c)
{
    entity_id made = c->kind->run(w, c->args);
    for (int32_t i = 0; i < c->extra_count && entity_get(w, made) && !w->heap.failed; i++) {
        c->extras[i]->apply(w, made, c->extra_args[i]);
    }
    if (c->host_value && entity_get(w, made)) {
        entity_get(w, made)->host_value = c->host_value;
    }
    if (made && c->label) {
        label_set(w, c->label, made);
    }
    return made;
}

// A command's text, read and checked against a world, in memory of its own.
typedef struct examined {
    heap heap;
    arena arena;
    const json *source;
    command command;
    const json *because; // if its check refused it
} examined;

static thorp_result understand(const world *w, const char *spelling, bool strict, int32_t player,
                               examined *out, thorp_error *error)
{
    *out = (examined){.heap = heap_make(&w->heap.allocator)};
    out->arena.heap = &out->heap;
    diagnostics report = {.arena = &out->arena};
    reader r = command_reader(w, &out->arena, &report, strict);
    spelling = spelling ? spelling : "";
    out->source = json_parse(&out->arena, "", spelling, strlen(spelling), &report);
    if (!out->source || !command_read(&r, out->source, NULL, &out->command)) {
        return out->heap.failed ? error_memory(error)
                                : diagnostics_result(&report, THORP_ERROR_REFUSED, error);
    }
    if (strict && out->command.tick) {
        return thorp_error_set(
            error, THORP_ERROR_REFUSED,
            "Only a scenario's commands have a \"tick\"; this one would run at once.");
    }
    host_command_note_player(out->command.kind, out->command.args, player);
    return THORP_OK;
}

static thorp_result judge(const world *w, examined *out, thorp_error *error)
{
    reasons why = reasons_begin(&out->heap);
    if (command_check(w, &out->command, &why)) {
        reasons_forget(&why);
        return THORP_OK;
    }
    out->because = reasons_finish(&why, &out->arena);
    const char *clause = reason_in_english(w->rules, out->because, &out->arena);
    return out->heap.failed ? error_memory(error)
                            : thorp_error_set(error, THORP_ERROR_REFUSED, "Cannot %s: %s.",
                                              out->command.kind->name, clause);
}

static thorp_result examine(const world *w, const char *spelling, examined *out, thorp_error *error)
{
    thorp_result result = understand(w, spelling, true, 0, out, error);
    return result == THORP_OK ? judge(w, out, error) : result;
}

thorp_result thorp_world_preview(const thorp_world *w, const char *spelling, thorp_error *error)
{
    thorp_result result = world_usable(w, error);
    if (result == THORP_OK) {
        examined e;
        result = examine(w, spelling, &e, error);
        arena_free(&e.arena);
    }
    return result;
}

void command_explain(const world *w, const char *spelling, text *out)
{
    examined e;
    thorp_error refusal;
    thorp_result result = examine(w, spelling, &e, &refusal);
    out->heap->failed |= result == THORP_ERROR_MEMORY;
    if (e.because) {
        reason_write(w->rules, e.because, "reason", out);
    } else if (result != THORP_OK) {
        reasons why = reasons_begin(out->heap);
        SAY(&why, WHY_TEXT, &refusal.message[0]);
        reasons_write(w->rules, &why, "reason", out);
    }
    arena_free(&e.arena);
}

static void defer_from_callback(world *w, const json *object, int32_t player, int32_t sequence);

typedef enum command_source {
    FROM_CALL,
    FROM_BATCH,
    FROM_SCRIPT, // it was read once before
} command_source;

// `echo` brings the player and sequence number.
static thorp_result obey(world *w, const char *spelling, command_source source, thorp_event echo,
                         thorp_id *made, thorp_error *error)
{
    bool scripted = source == FROM_SCRIPT;
    examined e;
    thorp_error refusal;
    thorp_result result = understand(w, spelling, !scripted, echo.player, &e, &refusal);
    // A run of edits shares one rebuilding of the path tables.
    bool paths_can_wait = result == THORP_OK && source != FROM_CALL && e.command.kind->only_edits;
    if (source != FROM_CALL && !paths_can_wait) {
        map_commit(w);
    }
    result = result == THORP_OK ? judge(w, &e, &refusal) : result;
    echo.name = e.command.kind ? e.command.kind->name : NULL;
    w->heap.failed |= result == THORP_ERROR_MEMORY;
    if (result != THORP_OK || !e.command.kind) {
        echo.type = "refused";
        echo.detail = world_event_text(w, refusal.message);
        echo.because = e.because ? host_event_json(w, e.because) : NULL;
        world_emit(w, echo);
        thorp_error_set(error, result, "%s", refusal.message);
    } else if (w->stepping && !scripted && !e.command.kind->at_once) {
        defer_from_callback(w, e.source, echo.player, echo.sequence);
    } else {
        // Callbacks that the command sets off must not change the world under it.
        bool was_stepping = w->stepping;
        w->stepping = true;
        echo.type = "command";
        echo.subject = *made = command_run(w, &e.command);
        w->stepping = was_stepping;
        world_emit(w, echo);
        if (!paths_can_wait) {
            map_commit(w);
        }
    }
    arena_free(&e.arena);
    return w->heap.failed ? error_memory(error) : result;
}

thorp_result thorp_world_command_as(thorp_world *w, int32_t player, int32_t sequence,
                                    const char *spelling, thorp_id *made, thorp_error *error)
{
    thorp_id unwanted;
    made = made ? made : &unwanted;
    *made = 0;
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    int32_t first_event = w->events.count;
    result = obey(w, spelling, FROM_CALL, (thorp_event){.player = player, .sequence = sequence},
                  made, error);
    // A save holds no events, so plugins cannot wait for the next tick to hear them.
    if (result == THORP_OK && has_plugins(w) && !w->stepping) {
        plugins_end_command(w, first_event);
        return world_usable(w, error);
    }
    return result;
}

thorp_result thorp_world_command(thorp_world *w, const char *spelling, thorp_id *made,
                                 thorp_error *error)
{
    return thorp_world_command_as(w, 0, 0, spelling, made, error);
}

thorp_result command_give_in_batch(world *w, const char *spelling, bool is_last, thorp_id *made,
                                   thorp_error *error)
{
    // Plugins hear each command, and may ask about paths.
    if (w->stepping || has_plugins(w)) {
        return thorp_world_command(w, spelling, made, error);
    }
    thorp_result result = obey(w, spelling, FROM_BATCH, (thorp_event){0}, made, error);
    if (is_last) {
        map_commit(w);
    }
    return w->heap.failed ? error_memory(error) : result;
}

typedef struct script {
    ENTITY_HEAD;
    int32_t due;
    int32_t player, sequence;
    blob text;
    entity_id next; // runs straight after it, and has no timer of its own
} script;

// The last command that a callback gave, and when.
typedef struct script_queue {
    entity_id last;
    int32_t given;
} script_queue;

static void run_script(world *w, entity_id id)
{
    for (const script *s; (s = entity_as(w, ENTITY_SCRIPT, id)) != NULL && !w->heap.failed;) {
        thorp_id made;
        obey(w, s->text.bytes, FROM_SCRIPT,
             (thorp_event){.player = s->player, .sequence = s->sequence}, &made, NULL);
        id = s->next;
        entity_remove(w, s->id);
    }
}

static const timer script_timer = {.wake = run_script};

static const table script_table = {
    .name = "script",
    .on = ON(SCRIPT),
    .main = true,
    .size = sizeof(script),
    .fields = FIELDS(FIELD(script, due, FIELD_TIMER, .timer = &script_timer),
                     FIELD(script, player, FIELD_NUMBER, .min = INT32_MIN, .max = INT32_MAX),
                     FIELD(script, sequence, FIELD_NUMBER, .min = INT32_MIN, .max = INT32_MAX),
                     FIELD(script, text, FIELD_BLOB), FIELD(script, next, FIELD_ID)),
};

static const table script_queue_table = {
    .name = "script_queue",
    .on = ON(TOWN),
    .size = sizeof(script_queue),
    .fields = FIELDS(FIELD(script_queue, last, FIELD_ID), FIELD(script_queue, given, FIELD_TICK)),
};

static script *keep_script(world *w, const json *object)
{
    script *s = entity_create(w, ENTITY_SCRIPT, (cell){0, 0});
    if (!s) {
        return NULL;
    }
    text spelling = {.heap = &w->heap};
    json_write_value(&spelling, NULL, object);
    blob_set(w, &s->text, spelling.data, spelling.length);
    text_free(&spelling);
    return s;
}

void command_defer(world *w, const json *object, int32_t tick)
{
    const script *s = keep_script(w, object);
    if (s) {
        timer_start(w, &script_timer, s->id, tick - w->tick);
    }
}

// Timers run by slot, and a freed slot is used again, so callbacks' commands are chained to keep
// their order.
static void defer_from_callback(world *w, const json *object, int32_t player, int32_t sequence)
{
    script_queue *queue = part_of(w, &script_queue_table, TOWN_ID);
    script *last = queue->given == w->tick ? entity_as(w, ENTITY_SCRIPT, queue->last) : NULL;
    script *s = keep_script(w, object);
    if (!s) {
        return;
    }
    s->player = player;
    s->sequence = sequence;
    if (last) {
        last->next = s->id;
    } else {
        timer_start(w, &script_timer, s->id, 1);
    }
    *queue = (script_queue){s->id, w->tick};
}

// A waiting command that this program lacks would be refused at its tick, and the game would go on
// differently without a word.
static bool knows_command(world *w, const script *s, text *problem)
{
    arena scratch = {.heap = &w->heap};
    diagnostics report = {.arena = &scratch};
    const json *root =
        json_parse(&scratch, "", s->text.bytes ? s->text.bytes : "", (size_t)s->text.size, &report);
    suggestion verb = {.wrong = thorp_json_text(thorp_json_get(root, "do"))};
    bool known = !verb.wrong || command_kind_named(w->catalog, &verb);
    if (!known) {
        w->refusal = THORP_ERROR_CONTENT;
        text_format(problem,
                    "The save needs what this program has not registered: the command \"%s\".",
                    verb.wrong);
    }
    arena_free(&scratch);
    return known;
}

static bool restore_scripts(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_SCRIPT, id) {
        if (!knows_command(w, entity_as(w, ENTITY_SCRIPT, id), problem)) {
            return false;
        }
    }
    return true;
}

const mechanism script_mechanism = {.tables = LIST(table, &script_table, &script_queue_table),
                                    .restore = restore_scripts};
