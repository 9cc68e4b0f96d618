#include "world/work_priorities.h"

#include "base/json_writer.h"
#include "world/board.h"
#include "world/sheet.h"

static void link_work_types(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &work_type_section); type++) {
        const work_type_def *def = rules_def(r->rules, &work_type_section, type);
        job_types_group(r, &work_type_section, type, def->jobs, offsetof(job_def, work_type));
    }
}

const section work_type_section = {
    .name = "work_types",
    .noun = "type of work",
    .most = 64,
    .link = link_work_types,
    .shape =
        SHAPE(work_type_def, KEY(work_type_def, jobs, KEY_NAMES, .section = &job_section),
              KEY(work_type_def, priority, KEY_NUMBER, .max = WORK_LAST, .fallback = WORK_USUAL)),
};

typedef struct priority_row {
    bool given;
    uint8_t priority;
} priority_row;

static const table priority_table = {
    .name = "work_priorities",
    .on = ON(SHEET),
    .keyed_by = &work_type_section,
    .size = sizeof(priority_row),
    .fields = FIELDS(FIELD(priority_row, given, FIELD_BOOL),
                     FIELD(priority_row, priority, FIELD_NUMBER, .max = WORK_LAST)),
};

static priority_row row_of(const world *w, const creature *c, int32_t work_type)
{
    const priority_row *rows = work_type ? sheet_part(w, &priority_table, c->id) : NULL;
    return rows ? rows[work_type] : (priority_row){0};
}

int32_t work_priority(const world *w, const creature *c, int32_t work_type)
{
    if (!work_type) {
        return WORK_USUAL;
    }
    priority_row row = row_of(w, c, work_type);
    const work_type_def *def = rules_def(w->rules, &work_type_section, work_type);
    return row.given ? row.priority : def->priority;
}

bool work_is_assigned(const world *w, const creature *c, int32_t work_type)
{
    priority_row row = row_of(w, c, work_type);
    return row.given && row.priority != WORK_NEVER;
}

typedef struct priority_args {
    target target;
    int32_t work, priority;
} priority_args;

static bool check_priority(const world *w, const void *args, reasons *why)
{
    return target_check(w, ((const priority_args *)args)->target, ON(CREATURE), why);
}

static entity_id run_priority(world *w, const void *args)
{
    const priority_args *set = args;
    priority_row *rows = sheet_edit(w, &priority_table, creature_get(w, set->target.id));
    if (rows) {
        rows[set->work] = (priority_row){set->priority >= 0, (uint8_t)max_i32(set->priority, 0)};
    }
    return 0;
}

static const command_kind priority_command = {
    .name = "set_work_priority",
    .shape =
        SHAPE(priority_args, KEY_TARGET(priority_args, target, true),
              KEY(priority_args, work, KEY_NAME, .section = &work_type_section, .required = true),
              KEY(priority_args, priority, KEY_NUMBER, .max = WORK_LAST, .fallback = -1)),
    .check = check_priority,
    .run = run_priority,
};

static void describe_priorities(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    int32_t count = rules_count(w->rules, &work_type_section);
    if (count > 0 && c && creature_is_townsfolk(w, c)) {
        json_open_object(out, "work_priorities");
        for (int32_t type = 1; type <= count; type++) {
            json_write_integer(out, rules_name(w->rules, &work_type_section, type),
                               work_priority(w, c, type));
        }
        json_close_object(out);
    }
}

const mechanism work_priority_mechanism = {
    .sections = LIST(section, &work_type_section),
    .tables = LIST(table, &priority_table),
    .commands = LIST(command_kind, &priority_command),
    .describe = describe_priorities,
};
