// The levels of goods that a finished building is kept at, such as a market's or a tavern's.
#include "base/json_writer.h"
#include "town/hauling/hauling.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct stocking_keys {
    const stocking_def *stocking;
} stocking_keys;

static const section stocking_section;

static const stocking_def *stocking_of_type(const rules *r, int32_t type)
{
    return ((const stocking_keys *)rules_def(r, &stocking_section, type))->stocking;
}

static void link_stocking(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &building_section); type++) {
        const stocking_def *def = stocking_of_type(r->rules, type);
        job_type_require(r, rules_data(r->rules, &building_section)->sources[type],
                         def ? def->job : 0, &deliver_kind);
    }
}

static const section stocking_section = {
    .extends = &building_section,
    .link = link_stocking,
    .shape = SHAPE(
        stocking_keys,
        KEY(stocking_keys, stocking, KEY_OBJECT,
            .shape = SHAPE(
                stocking_def, KEY(stocking_def, levels, KEY_AMOUNTS, .section = &item_section),
                KEY(stocking_def, job, KEY_NAME, .section = &job_section),
                KEY(stocking_def, at_half, KEY_BOOL), KEY(stocking_def, adjustable, KEY_BOOL)))),
};

typedef struct shelves {
    bool in_use; // the type's levels have been set, and are now the player's to change
} shelves;

static const table shelves_table = {
    .name = "shelves",
    .on = ON(BUILDING),
    .size = sizeof(shelves),
    .fields = FIELDS(FIELD(shelves, in_use, FIELD_BOOL)),
};

const stocking_def *stocking_of(const world *w, const building *b)
{
    return b && b->state != THORP_SITE ? stocking_of_type(w->rules, b->type) : NULL;
}

static int32_t surplus_of(const world *w, const building *b, int32_t item)
{
    const stock_row *row = stock_of(w, b->id, item);
    name_list tags = item_def_of(w, item)->tags;
    int32_t surplus = row->count - max_i32(row->wanted, row->claimed);
    for (int32_t i = 0; i < tags.count; i++) {
        row = stock_of(w, b->id, tags.items[i]);
        surplus = min_i32(surplus, row->count - row->wanted);
    }
    return surplus;
}

// A liquid would be spilt, so it waits to be drained.
void stocking_put_out_surplus(world *w, const building *b, int32_t item)
{
    int32_t surplus = surplus_of(w, b, item);
    if (surplus > 0 && !item_def_of(w, item)->liquid) {
        stock_move(w, b->id, pile_near(w, b->entrance, b->faction), item, surplus);
    }
}

void stocking_set_level(world *w, const building *b, int32_t goods, int32_t units)
{
    const storage_def *storage = building_def_of(w, b->type)->storage;
    bool strands = units < stock_of(w, b->id, goods)->wanted && !(storage && storage->shared);
    name_list members = item_def_of(w, goods)->members;
    stock_want(w, b->id, goods, units);
    for (int32_t i = 0; strands && i < members.count; i++) {
        stocking_put_out_surplus(w, b, members.items[i]);
    }
}

static void open_or_clear_shelves(world *w, const building *b)
{
    const stocking_def *def = stocking_of(w, b);
    shelves *own = part_of(w, &shelves_table, b->id);
    bool in_use = def && (def->levels.count > 0 || def->adjustable) && b->state == THORP_BUILT;
    if (in_use == own->in_use) {
        return;
    }
    own->in_use = in_use;
    for (int32_t i = 0; in_use && i < def->levels.count; i++) {
        stocking_set_level(w, b, def->levels.items[i].name, def->levels.items[i].value);
    }
    for (int32_t goods = 0; !in_use && (goods = stock_next(w, b->id, goods)) != 0;) {
        stocking_set_level(w, b, goods, 0);
    }
}

static void hear_building_changed(world *w, const notice *n)
{
    open_or_clear_shelves(w, building_get(w, n->subject));
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        open_or_clear_shelves(w, building_get(w, id));
    }
}

typedef struct keep_args {
    target target;
    int32_t goods, amount;
} keep_args;

static bool check_keep(const world *w, const void *args, reasons *why)
{
    if (!check_building_target(w, args, why)) {
        return false;
    }
    const building *b = building_get(w, ((const keep_args *)args)->target.id);
    const stocking_def *def = stocking_of_type(w->rules, b->type);
    if (!def || !def->adjustable) {
        return REFUSE(why, WHY_STOCK_IS_FIXED, building_name(w, b));
    }
    return b->state == THORP_BUILT || REFUSE(why, WHY_UNDER_WORKS);
}

static entity_id run_keep(world *w, const void *args)
{
    const keep_args *keep = args;
    stocking_set_level(w, building_get(w, keep->target.id), keep->goods, keep->amount);
    return 0;
}

static const command_kind keep_command = {
    .name = "keep_stock",
    .shape = SHAPE(keep_args, KEY_TARGET(keep_args, target, true),
                   KEY(keep_args, goods, KEY_NAME, .section = &item_section, .required = true),
                   KEY(keep_args, amount, KEY_NUMBER, .required = true)),
    .check = check_keep,
    .run = run_keep,
};

static void describe_levels(const world *w, entity_id id, text *out)
{
    if (!stocking_of(w, building_get(w, id))) {
        return;
    }
    json_open_object(out, "levels");
    for (int32_t goods = 0; (goods = stock_next(w, id, goods)) != 0;) {
        if (stock_of(w, id, goods)->wanted > 0) {
            json_write_integer(out, item_name(w, goods), stock_of(w, id, goods)->wanted);
        }
    }
    json_close_object(out);
}

const mechanism stocking_mechanism = {
    .sections = LIST(section, &stocking_section),
    .tables = LIST(table, &shelves_table),
    .commands = LIST(command_kind, &keep_command),
    .listeners = LISTENERS({&topic_building_changed, hear_building_changed},
                           {&topic_content_changed, hear_content_changed}),
    .describe = describe_levels,
};
