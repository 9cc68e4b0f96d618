#include "world/equipment.h"

#include "base/json_writer.h"
#include "world/clock.h"
#include "world/goods/annex.h"
#include "world/pile.h"
#include "world/stock.h"
#include "world/walk.h"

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

// What a creature of the kind has on when a scenario, command or raid brings it.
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
    return (equipment_row *)creature_part(w, &equipment_table, c) + equipment;
}

int32_t equipment_item(const world *w, const creature *c, int32_t equipment)
{
    const equipment_row *row = row_of(w, c, equipment);
    return row->worn_out_at && row->worn_out_at <= w->tick ? 0 : row->item;
}

// Of what is not plain. The wear is in the equipment's own row.
static const table make_table = {
    .name = "equipped_lots",
    .on = ON(ANNEX),
    .keyed_by = &equipment_section,
    .sparse = 1,
    .size = sizeof(lot),
    .fields = lot_fields,
};

static const sparse_form make_form = {sizeof(lot), 1};

static lot make_of(const world *w, const creature *c, int32_t equipment)
{
    const sparse *all = annex_part(w, &make_table, c->id);
    lot l = all ? *(const lot *)sparse_get(all, make_form, equipment) : (lot){0};
    l.item = row_of(w, c, equipment)->item;
    return l;
}

static void set_make(world *w, const creature *c, int32_t equipment, lot l)
{
    l = (lot){.maker = l.maker, .material = l.material, .quality = l.quality};
    sparse *all =
        lot_is_plain(&l) ? annex_part(w, &make_table, c->id) : annex_edit(w, &make_table, c->id);
    lot *kept = all && !lot_is_plain(&l) ? sparse_edit(&w->heap, all, make_form, equipment) : NULL;
    if (kept) {
        *kept = l;
    } else if (all) {
        sparse_remove(&w->heap, all, make_form, equipment);
    }
}

// Of uses or ticks. 0 stays 0, for no limit.
static int32_t life_of(const world *w, const lot *l, int32_t usual)
{
    return usual ? clamp_i32((int64_t)usual * lot_durability(w, l) / 100, 1, NUMBER_LIMIT) : 0;
}

// Rounded up here and down when it is put on, so that changing gains and loses no use.
static int32_t wear_of(int64_t spent, int32_t life)
{
    return life ? clamp_i32((spent * WEAR_FULL + life - 1) / life, 0, WEAR_FULL) : 0;
}

lot equipment_lot(const world *w, const creature *c, int32_t equipment)
{
    if (!equipment_item(w, c, equipment)) {
        return (lot){0};
    }
    const equipment_row *row = row_of(w, c, equipment);
    const item_def *def = item_def_of(w, row->item);
    lot l = make_of(w, c, equipment);
    int32_t ticks = row->worn_out_at ? life_of(w, &l, def->lasts_hours) : 0;
    l.count = 1;
    l.material = lot_material(w, &l);
    l.wear = max_i32(wear_of(row->uses, life_of(w, &l, def->uses)),
                     wear_of((int64_t)ticks - row->worn_out_at + w->tick, ticks));
    return l;
}

int32_t equipment_percent(const world *w, const creature *c, int32_t equipment)
{
    lot l = equipment_lot(w, c, equipment);
    return lot_strength(w, &l);
}

static void change(world *w, const creature *c, int32_t equipment, lot l)
{
    const item_def *def = item_def_of(w, l.item);
    int64_t uses = life_of(w, &l, def->uses);
    int64_t ticks = life_of(w, &l, def->lasts_hours);
    *row_of(w, c, equipment) =
        (equipment_row){l.item, (int32_t)(uses * l.wear / WEAR_FULL),
                        ticks ? tick_after(w, ticks - ticks * l.wear / WEAR_FULL) : 0};
    set_make(w, c, equipment, l);
    world_announce(w, &topic_circumstances_changed, (notice){.subject = c->id});
}

void equipment_put_on(world *w, creature *c, int32_t item)
{
    if (item_def_of(w, item)->equips) {
        change(w, c, item_def_of(w, item)->equips, (lot){.item = item});
    }
}

static bool is_worth_keeping(const world *w, const lot *l)
{
    return l->count && item_keeps(item_def_of(w, l->item), KEEPS_WEAR);
}

bool equipment_put_on_carried(world *w, creature *c, int32_t item)
{
    int32_t equipment = item_def_of(w, item)->equips;
    lot old = equipment_lot(w, c, equipment);
    lot l;
    if (!equipment || !stock_consume_noting(w, c->id, item, 1, &l)) {
        return false;
    }
    if (is_worth_keeping(w, &old)) {
        stock_return_lot(w, c->id, old);
    }
    change(w, c, equipment, lot_as_kept(w, l));
    return true;
}

bool equipment_take_off(world *w, creature *c, int32_t equipment)
{
    lot l = equipment_lot(w, c, equipment);
    if (l.count) {
        stock_return_lot(w, c->id, l);
        change(w, c, equipment, (lot){0});
    }
    return l.count > 0;
}

void equipment_use(world *w, creature *c, int32_t equipment)
{
    equipment_row *row = row_of(w, c, equipment);
    int32_t usual = item_def_of(w, row->item)->uses;
    lot l = usual ? make_of(w, c, equipment) : (lot){0};
    if (usual && ++row->uses >= life_of(w, &l, usual)) {
        change(w, c, equipment, (lot){0});
    }
}

static void leave_behind(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    for (int32_t i = rules_count(w->rules, &equipment_section); i > 0; i--) {
        lot l = equipment_lot(w, c, i);
        if (is_worth_keeping(w, &l)) {
            *row_of(w, c, i) = (equipment_row){0};
            stock_return_lot(w, pile_near(w, entity_position(w, c->id), c->faction), l);
        }
    }
}

static void put_on_outfit(world *w, creature *c, const outfit *kit)
{
    for (int32_t i = 0; i < kit->equipped.count; i++) {
        equipment_put_on(w, c, kit->equipped.items[i]);
    }
}

void equipment_put_on_usual(world *w, creature *c)
{
    put_on_outfit(w, c, rules_def(w->rules, &outfit_section, c->kind));
}

static void apply_outfit(world *w, entity_id id, const void *keys)
{
    creature *c = creature_get(w, id);
    const outfit *kit = keys;
    put_on_outfit(w, c, kit->stated ? kit : rules_def(w->rules, &outfit_section, c->kind));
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
    json_open_object(out, "equipment");
    for (int32_t i = 1; i <= rules_count(w->rules, &equipment_section); i++) {
        lot l = equipment_lot(w, c, i);
        if (l.count) {
            lot_write(w, rules_name(w->rules, &equipment_section, i), &l, out);
        }
    }
    json_close_object(out);
}

const mechanism equipment_mechanism = {
    .sections = LIST(section, &equipment_section, &outfit_section),
    .tables = LIST(table, &equipment_table, &make_table),
    .listeners = LISTENERS({&topic_dying, leave_behind}),
    .conditions = LIST(condition_kind, &equipped_condition),
    .creature_keys = {&outfit_shape, .apply = apply_outfit},
    .describe = describe_equipment,
};
