#include "world/marks.h"

#include "base/json_writer.h"
#include "kernel/command.h"
#include "world/clock.h"

enum {
    ATTRIBUTE_LIMIT = NUMBER_LIMIT / 2
};

const topic topic_marks_changed = {"marks changed"};

typedef struct attribute_def {
    int32_t start, min, max;
} attribute_def;

static void check_attribute(reader *r, const json *object, void *out)
{
    const attribute_def *def = out;
    if (def->start < def->min || def->start > def->max) {
        diagnostics_error(r->report, object, "bad-value",
                          "\"start\" (%d) must lie between \"min\" and \"max\"", def->start);
    }
}

#define KEY_ATTRIBUTE_VALUE(record, member, ...)                                                   \
    KEY(record, member, KEY_NUMBER, .min = -ATTRIBUTE_LIMIT, .max = ATTRIBUTE_LIMIT, __VA_ARGS__)

const section attribute_section = {
    .name = "attributes",
    .noun = "attribute",
    .shape = SHAPE_FINISHED(attribute_def, check_attribute,
                            KEY_ATTRIBUTE_VALUE(attribute_def, start, .fallback = 0),
                            KEY_ATTRIBUTE_VALUE(attribute_def, min, .fallback = -ATTRIBUTE_LIMIT),
                            KEY_ATTRIBUTE_VALUE(attribute_def, max, .fallback = ATTRIBUTE_LIMIT)),
};

const section status_section = {.name = "statuses", .noun = "status", .shape = &empty_shape};

typedef struct attribute_row {
    int32_t change; // from the starting value, so that a zeroed row needs no setting up
} attribute_row;

typedef struct status_row {
    int32_t until;
} status_row;

static const table attribute_table = {
    .name = "attributes",
    .on = MARKED_KINDS,
    .keyed_by = &attribute_section,
    .size = sizeof(attribute_row),
    .fields = FIELDS(FIELD(attribute_row, change, FIELD_NUMBER)),
};

static const table status_table = {
    .name = "statuses",
    .on = MARKED_KINDS,
    .keyed_by = &status_section,
    .size = sizeof(status_row),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(status_row, until, FIELD_TICK)),
};

static void *marks_of(const world *w, const table *t, entity_id id)
{
    return table_attaches(t, id) && entity_get(w, id) ? part_of(w, t, id) : NULL;
}

int32_t attribute_of(const world *w, entity_id id, int32_t attribute)
{
    const attribute_def *def = rules_def(w->rules, &attribute_section, attribute);
    const attribute_row *rows = marks_of(w, &attribute_table, id);
    return def->start + (rows ? rows[attribute].change : 0);
}

void attribute_set(world *w, entity_id id, int32_t attribute, int64_t value)
{
    const attribute_def *def = rules_def(w->rules, &attribute_section, attribute);
    attribute_row *rows = marks_of(w, &attribute_table, id);
    int32_t change = clamp_i32(value, def->min, def->max) - def->start;
    if (rows && attribute && rows[attribute].change != change) {
        rows[attribute].change = change;
        world_announce(w, &topic_marks_changed, (notice){.subject = id});
    }
}

bool status_holds(const world *w, entity_id id, int32_t status)
{
    const status_row *rows = marks_of(w, &status_table, id);
    return rows && rows[status].until > w->tick;
}

int32_t status_left(const world *w, entity_id id, int32_t status)
{
    const status_row *rows = marks_of(w, &status_table, id);
    int32_t until = rows ? rows[status].until : 0;
    return until == tick_after(w, STATUS_FOREVER) ? STATUS_FOREVER : max_i32(until - w->tick, 0);
}

void status_set(world *w, entity_id id, int32_t status, int32_t ticks)
{
    status_row *rows = marks_of(w, &status_table, id);
    int32_t until = ticks > 0 ? tick_after(w, ticks) : 0;
    if (rows && status && rows[status].until != until) {
        rows[status].until = until;
        world_announce(w, &topic_marks_changed, (notice){.subject = id});
    }
}

int32_t statuses_change_in(const world *w, entity_id id)
{
    const status_row *rows = part_of(w, &status_table, id);
    int32_t soonest = STATUS_FOREVER;
    for (int32_t status = rules_count(w->rules, &status_section); status > 0; status--) {
        if (rows[status].until > w->tick) {
            soonest = min_i32(soonest, rows[status].until - w->tick);
        }
    }
    return soonest;
}

void marks_apply(world *w, entity_id id, const mark_effects *effects)
{
    for (int32_t i = 0; i < effects->attributes.count; i++) {
        amount change = effects->attributes.items[i];
        attribute_set(w, id, change.name, (int64_t)attribute_of(w, id, change.name) + change.value);
    }
    for (int32_t i = 0; i < effects->statuses.count; i++) {
        status_set(w, id, effects->statuses.items[i].name, effects->statuses.items[i].value);
    }
}

typedef struct mark_args {
    target target; // the town when absent
    int32_t name, value, hours;
} mark_args;

static bool check_mark(const world *w, const void *args, reasons *why)
{
    const mark_args *mark = args;
    return !mark->target.spelling || target_check(w, mark->target, MARKED_KINDS, why);
}

static entity_id marked_by(const mark_args *mark)
{
    return mark->target.spelling ? mark->target.id : TOWN_ID;
}

static entity_id run_set_attribute(world *w, const void *args)
{
    const mark_args *mark = args;
    attribute_set(w, marked_by(mark), mark->name, mark->value);
    return 0;
}

static entity_id run_add_attribute(world *w, const void *args)
{
    const mark_args *mark = args;
    entity_id id = marked_by(mark);
    attribute_set(w, id, mark->name, (int64_t)attribute_of(w, id, mark->name) + mark->value);
    return 0;
}

static entity_id run_set_status(world *w, const void *args)
{
    const mark_args *mark = args;
    status_set(w, marked_by(mark), mark->name, mark->hours);
    return 0;
}

static void last_forever_by_default(reader *r, const json *object, void *out)
{
    (void)r;
    if (thorp_json_type(thorp_json_get(object, "hours")) != THORP_JSON_NUMBER) {
        ((mark_args *)out)->hours = STATUS_FOREVER;
    }
}

static const shape attribute_args_shape = {
    .size = sizeof(mark_args),
    .keys = (const key[]){KEY_TARGET(mark_args, target, false),
                          KEY_AS("attribute", mark_args, name, KEY_NAME,
                                 .section = &attribute_section, .required = true),
                          KEY_ATTRIBUTE_VALUE(mark_args, value, .required = true),
                          {0}},
};

static const command_kind set_attribute_command = {"set_attribute", &attribute_args_shape,
                                                   .at_once = true, .check = check_mark,
                                                   .run = run_set_attribute};

static const command_kind add_attribute_command = {"add_attribute", &attribute_args_shape,
                                                   .at_once = true, .check = check_mark,
                                                   .run = run_add_attribute};

static const command_kind set_status_command = {
    .name = "set_status",
    .at_once = true,
    .shape = SHAPE_FINISHED(
        mark_args, last_forever_by_default, KEY_TARGET(mark_args, target, false),
        KEY_AS("status", mark_args, name, KEY_NAME, .section = &status_section, .required = true),
        KEY(mark_args, hours, KEY_HOURS)),
    .check = check_mark,
    .run = run_set_status,
};

typedef struct mark_keys {
    amount_list attributes;
    name_list statuses;
} mark_keys;

static void apply_mark_keys(world *w, entity_id id, const void *keys)
{
    const mark_keys *marks = keys;
    for (int32_t i = 0; i < marks->attributes.count; i++) {
        attribute_set(w, id, marks->attributes.items[i].name, marks->attributes.items[i].value);
    }
    for (int32_t i = 0; i < marks->statuses.count; i++) {
        status_set(w, id, marks->statuses.items[i], STATUS_FOREVER);
    }
}

static const key mark_key_table[] = {
    KEY(mark_keys, attributes, KEY_AMOUNTS, .section = &attribute_section, .min = -ATTRIBUTE_LIMIT,
        .max = ATTRIBUTE_LIMIT),
    KEY(mark_keys, statuses, KEY_NAMES, .section = &status_section),
    {0},
};

static const shape mark_keys_shape = {.size = sizeof(mark_keys), .keys = mark_key_table};

static void describe_marks(const world *w, entity_id id, text *out)
{
    const attribute_row *rows = marks_of(w, &attribute_table, id);
    if (!rows) {
        return;
    }
    json_open_object(out, "attributes");
    for (int32_t i = 1; i <= rules_count(w->rules, &attribute_section); i++) {
        if (rows[i].change != 0 || id == TOWN_ID) {
            json_write_integer(out, rules_name(w->rules, &attribute_section, i),
                               attribute_of(w, id, i));
        }
    }
    json_close_object(out);
    json_open_array(out, "statuses");
    for (int32_t i = 1; i <= rules_count(w->rules, &status_section); i++) {
        if (status_holds(w, id, i)) {
            json_write_string(out, NULL, rules_name(w->rules, &status_section, i));
        }
    }
    json_close_array(out);
}

static void summarise_marks(const world *w, text *out)
{
    describe_marks(w, TOWN_ID, out);
}

const mechanism mark_mechanism = {
    .sections = LIST(section, &attribute_section, &status_section),
    .tables = LIST(table, &attribute_table, &status_table),
    .commands =
        LIST(command_kind, &set_attribute_command, &add_attribute_command, &set_status_command),
    .creature_keys = {&mark_keys_shape, .apply = apply_mark_keys},
    .building_keys = {&mark_keys_shape, .apply = apply_mark_keys},
    .describe = describe_marks,
    .summarise = summarise_marks,
};
