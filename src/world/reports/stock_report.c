// Stock as scenarios, conditions and summaries see it.
#include "base/json_writer.h"
#include "world/creature.h"
#include "world/goods/goods_commands.h"
#include "world/stock.h"

static bool is_holder(entity_id id)
{
    return (HOLDER_KINDS >> id_kind(id) & 1U) != 0;
}

typedef struct stock_args {
    amount_list stock;
} stock_args;

static void give_all(world *w, entity_id holder, const void *keys)
{
    amount_list stock = ((const stock_args *)keys)->stock;
    for (int32_t i = 0; i < stock.count; i++) {
        stock_give(w, holder, stock.items[i].name, stock.items[i].value);
    }
}

static bool check_carrying(const world *w, const void *keys, reasons *why)
{
    return goods_can_go_to(w, ((const stock_args *)keys)->stock, ENTITY_CREATURE, why);
}

typedef struct stock_question {
    int32_t goods, how, value;
    bool per_resident;
} stock_question;

// Goods on their way count, so that two people do not run the same errand.
static bool stock_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const stock_question *q = c->parameters;
    int64_t units = subject->id == TOWN_ID ? ledger_of(w)[q->goods].held : 0;
    if (is_holder(subject->id)) {
        const stock_row *row = stock_of(w, subject->id, q->goods);
        units = (int64_t)row->count + row->incoming;
    }
    int64_t heads = !q->per_resident         ? 1
                    : subject->id == TOWN_ID ? population_of(w)
                                             : link_count(w, &residents_relation, subject->id);
    return compare_and_say(WHY_ITEM, item_name(w, q->goods), units, q->how, q->value * heads, 1,
                           why);
}

static const condition_kind stock_condition = {
    .name = "STOCK",
    .shape = SHAPE(stock_question,
                   KEY(stock_question, goods, KEY_NAME, .section = &item_section, .required = true),
                   KEY_OPERATOR(stock_question, how),
                   KEY(stock_question, value, KEY_NUMBER, .max = NUMBER_LIMIT, .required = true),
                   KEY(stock_question, per_resident, KEY_BOOL)),
    .holds = stock_compares,
};

// Mountaincore's spelling of the same question.
static const condition_kind inventory_condition = {
    .name = "INVENTORY",
    .shape = SHAPE(stock_question,
                   KEY_AS("itemType", stock_question, goods, KEY_NAME, .section = &item_section,
                          .required = true),
                   KEY_OPERATOR(stock_question, how),
                   KEY(stock_question, value, KEY_NUMBER, .max = NUMBER_LIMIT, .required = true),
                   {.name = "targetQuantity", .type = KEY_IGNORED}),
    .holds = stock_compares,
};

static void describe_stock(const world *w, entity_id id, text *out)
{
    if (!is_holder(id)) {
        return;
    }
    json_open_object(out, id_kind(id) == ENTITY_CREATURE ? "carrying" : "stock");
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        json_write_integer(out, item_name(w, item), stock_of(w, id, item)->count);
    }
    json_close_object(out);
    lot_list all = lots_of(w, id);
    if (all.count > 0) {
        json_open_array(out, "lots");
        for (int32_t i = 0; i < all.count; i++) {
            lot_write(w, NULL, &all.items[i], out);
        }
        json_close_array(out);
    }
}

static void present_stock(const world *w, thorp_entity *out)
{
    if (id_kind(out->id) == ENTITY_BUILDING || !is_holder(out->id) ||
        stock_units(w, out->id) == 0) {
        return;
    }
    for (int32_t item = 0; !out->load && (item = stock_next_item(w, out->id, item)) != 0;) {
        out->load = stock_of(w, out->id, item)->count > 0 ? item : 0;
    }
}

static void summarise_stock(const world *w, text *out)
{
    static const char *const columns[] = {"stock", "made", "consumed"};
    for (int32_t column = 0; column < COUNT_OF(columns); column++) {
        json_open_object(out, columns[column]);
        for (int32_t item = 1; item <= item_count(w->rules); item++) {
            const ledger_row *row = &ledger_of(w)[item];
            json_write_integer(out, item_name(w, item),
                               (int64_t[]){row->held, row->made, row->consumed}[column]);
        }
        json_close_object(out);
    }
}

const mechanism stock_report_mechanism = {
    .conditions = LIST(condition_kind, &stock_condition, &inventory_condition),
    .creature_keys = {SHAPE(stock_args, KEY_AS("carrying", stock_args, stock, KEY_CUSTOM,
                                               .read = read_item_amounts)),
                      .apply = give_all, .check = check_carrying},
    .building_keys = {SHAPE(stock_args,
                            KEY(stock_args, stock, KEY_CUSTOM, .read = read_item_amounts)),
                      .apply = give_all},
    .describe = describe_stock,
    .present = present_stock,
    .summarise = summarise_stock,
};
