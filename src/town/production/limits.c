// Stock limits, and the yield of a bout of work.
#include "town/production/production.h"

#include "base/json_writer.h"
#include "world/stock.h"

typedef struct yield_def {
    modifier_list yield_modifiers;
} yield_def;

static const section yield_section = {
    .extends = &job_section, .shape = SHAPE(yield_def, KEY_MODIFIERS(yield_def, yield_modifiers))};

typedef struct limit_row {
    bool set;
    int32_t units;
} limit_row;

static const table limit_table = {
    .name = "limits",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(limit_row),
    .fields = FIELDS(FIELD(limit_row, set, FIELD_BOOL),
                     FIELD(limit_row, units, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

// The item or tag whose limit the town has reached, or 0.
static int32_t limit_reached(const world *w, int32_t item)
{
    const limit_row *limits = part_of(w, &limit_table, TOWN_ID);
    name_list tags = item_def_of(w, item)->tags;
    for (int32_t i = 0; i <= tags.count; i++) {
        int32_t goods = i == 0 ? item : tags.items[i - 1];
        if (limits[goods].set && ledger_of(w)[goods].held >= limits[goods].units) {
            return goods;
        }
    }
    return 0;
}

bool production_is_wanted(const world *w, amount_list outputs, text *why)
{
    int32_t reached = 0;
    for (int32_t i = 0; i < outputs.count; i++) {
        reached = limit_reached(w, outputs.items[i].name);
        if (!reached) {
            return true;
        }
    }
    if (reached) {
        const limit_row *limits = part_of(w, &limit_table, TOWN_ID);
        text_format(why, "the town has reached its limit of %d %s", limits[reached].units,
                    item_name(w, reached));
    }
    return !reached;
}

// A fraction of a unit becomes the chance of one more, so that small yields feel modifiers too.
void production_yield(world *w, const creature *c, int32_t job_type, entity_id holder,
                      amount_list outputs)
{
    const yield_def *def = rules_def(w->rules, &yield_section, job_type);
    int64_t percent = modifiers_percent(w, &c->head, def->yield_modifiers);
    dice d = world_dice(w, c->id, "yield");
    for (int32_t i = 0; i < outputs.count; i++) {
        int64_t hundredths = outputs.items[i].value * percent + dice_below(&d, 100);
        stock_make(w, holder, outputs.items[i].name, clamp_i32(hundredths / 100, 0, NUMBER_LIMIT));
    }
}

typedef struct limit_args {
    int32_t goods, limit;
} limit_args;

static entity_id run_set_limit(world *w, const void *args)
{
    const limit_args *set = args;
    limit_row *limits = part_of(w, &limit_table, TOWN_ID);
    limits[set->goods] = (limit_row){set->limit >= 0, max_i32(set->limit, 0)};
    return 0;
}

static const command_kind set_limit_command = {
    .name = "set_limit",
    .shape = SHAPE(limit_args,
                   KEY(limit_args, goods, KEY_NAME, .section = &item_section, .required = true),
                   KEY(limit_args, limit, KEY_NUMBER, .max = NUMBER_LIMIT, .fallback = -1)),
    .run = run_set_limit,
};

static void summarise_limits(const world *w, text *out)
{
    const limit_row *limits = part_of(w, &limit_table, TOWN_ID);
    json_open_object(out, "limits");
    for (int32_t goods = 1; goods <= rules_count(w->rules, &item_section); goods++) {
        if (limits[goods].set) {
            json_write_integer(out, item_name(w, goods), limits[goods].units);
        }
    }
    json_close_object(out);
}

const mechanism limit_mechanism = {
    .sections = LIST(section, &yield_section),
    .tables = LIST(table, &limit_table),
    .commands = LIST(command_kind, &set_limit_command),
    .summarise = summarise_limits,
};
