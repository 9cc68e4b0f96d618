#include "world/equipment.h"

#include "base/json_writer.h"
#include "world/clock.h"
#include "world/items.h"

const section equipment_section = {
    .name = "equipment", .noun = "equipment", .most = 64, .shape = &empty_shape};

typedef struct outfit {
    name_list equipped;
    bool stated;
} outfit;

static void check_outfit(reader *r, const json *object, void *out)
{
    outfit *kit = out;
    const json *list = thorp_json_get(object, "equipped");
    kit->stated = list != NULL;
    // Kinds are read after items, and commands after both.
    for (int32_t i = 0; i < kit->equipped.count; i++) {
        const item_def *def = rules_def(r->rules, &item_section, kit->equipped.items[i]);
        if (!def->equips && r->report->errors == 0) {
            diagnostics_error(r->report, list, "bad-value",
                              "\"%s\" cannot be equipped: it has no \"equips\"",
                              rules_name(r->rules, &item_section, kit->equipped.items[i]));
        }
    }
}

static const shape outfit_shape = {
    .size = sizeof(outfit),
    .keys = (const key[]){KEY(outfit, equipped, KEY_NAMES, .section = &item_section), {0}},
    .finish = check_outfit,
};

// What a creature of the kind has on when a scenario or command lists it.
static const section outfit_section = {.extends = &kind_section, .shape = &outfit_shape};

typedef struct equipment_row {
    int32_t item;
    int32_t uses;        // so far
    int32_t worn_out_at; // 0 for never
} equipment_row;

static const table equipment_table = {
    .name = "equipment",
    .on = ON(CREATURE),
    .keyed_by = &equipment_section,
    .size = sizeof(equipment_row),
    .fields = FIELDS(FIELD(equipment_row, item, FIELD_NAME, .section = &item_section),
                     FIELD(equipment_row, uses, FIELD_NUMBER, .max = NUMBER_LIMIT),
                     FIELD(equipment_row, worn_out_at, FIELD_TICK)),
};

static equipment_row *row_of(const world *w, const creature *c, int32_t equipment)
{
    return (equipment_row *)part_of(w, &equipment_table, c->id) + equipment;
}

int32_t equipment_item(const world *w, const creature *c, int32_t equipment)
{
    const equipment_row *row = row_of(w, c, equipment);
    return row->worn_out_at && row->worn_out_at <= w->tick ? 0 : row->item;
}

void equipment_put_on(world *w, creature *c, int32_t item)
{
    const item_def *def = item_def_of(w, item);
    if (def->equips) {
        *row_of(w, c, def->equips) =
            (equipment_row){item, 0, def->lasts_hours ? tick_after(w, def->lasts_hours) : 0};
        world_announce(w, &topic_circumstances_changed, (notice){.subject = c->id});
    }
}

void equipment_use(world *w, creature *c, int32_t equipment)
{
    equipment_row *row = row_of(w, c, equipment);
    int32_t limit = item_def_of(w, row->item)->uses;
    if (limit && ++row->uses >= limit) {
        *row = (equipment_row){0};
        world_announce(w, &topic_circumstances_changed, (notice){.subject = c->id});
    }
}

static void apply_outfit(world *w, entity_id id, const void *keys)
{
    creature *c = creature_get(w, id);
    const outfit *kit = keys;
    kit = kit->stated ? kit : rules_def(w->rules, &outfit_section, c->kind);
    for (int32_t i = 0; i < kit->equipped.count; i++) {
        equipment_put_on(w, c, kit->equipped.items[i]);
    }
}

typedef struct equipped_question {
    int32_t goods;
} equipped_question;

static bool has_equipped(const world *w, const entity *subject, const condition *c, reasons *why)
{
    int32_t goods = ((const equipped_question *)c->parameters)->goods;
    const creature *who = creature_get(w, subject->id);
    name_list members = item_def_of(w, goods)->members;
    bool has = false;
    for (int32_t i = 0; who && !has && i < members.count; i++) {
        has = equipment_item(w, who, item_def_of(w, members.items[i])->equips) == members.items[i];
    }
    SAY(why, has ? WHY_EQUIPPED : WHY_NOT_EQUIPPED, item_name(w, goods));
    return has;
}

static const condition_kind equipped_condition = {
    .name = "EQUIPPED",
    .shape = SHAPE(equipped_question, KEY(equipped_question, goods, KEY_NAME,
                                          .section = &item_section, .required = true)),
    .holds = has_equipped,
};

static void describe_equipment(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (!c) {
        return;
    }
    json_open_object(out, "equipped");
    for (int32_t i = 1; i <= rules_count(w->rules, &equipment_section); i++) {
        json_write_string(out, rules_name(w->rules, &equipment_section, i),
                          item_name(w, equipment_item(w, c, i)));
    }
    json_close_object(out);
}

const mechanism equipment_mechanism = {
    .sections = LIST(section, &equipment_section, &outfit_section),
    .tables = LIST(table, &equipment_table),
    .conditions = LIST(condition_kind, &equipped_condition),
    .creature_keys = {&outfit_shape, .apply = apply_outfit},
    .describe = describe_equipment,
};
