#include "world/items.h"

#include "world/clock.h"
#include "world/equipment.h"
#include "world/lots.h"
#include "world/needs.h"

const char *const item_property_words[] = {"material", "quality", "wear", "maker", NULL};

bool goods_are_liquid(const world *w, int32_t goods)
{
    name_list members = item_def_of(w, goods)->members;
    int32_t liquids = 0;
    while (liquids < members.count && item_def_of(w, members.items[liquids])->liquid) {
        liquids++;
    }
    return liquids > 0 && liquids == members.count;
}

int32_t amount_list_get(amount_list amounts, int32_t name)
{
    for (int32_t i = 0; i < amounts.count; i++) {
        if (amounts.items[i].name == name) {
            return amounts.items[i].value;
        }
    }
    return 0;
}

static void check_tags(reader *r, const json *object, void *out)
{
    const item_def *item = out;
    for (int32_t i = 0; i < item->tags.count; i++) {
        int32_t tag = item->tags.items[i];
        bool is_item = tag <= item_count(r->rules);
        if (is_item || name_list_has((name_list){item->tags.items, i}, tag)) {
            diagnostics_error(r->report, thorp_json_get(object, "tags"), "bad-value",
                              "the tag \"%s\" %s", rules_name(r->rules, &item_section, tag),
                              is_item ? "is also the name of an item; rename one of them"
                                      : "is listed twice");
        }
    }
}

static int32_t list_members(const rules *r, int32_t goods, int32_t *members)
{
    int32_t count = 0;
    for (int32_t item = 1; item <= item_count(r); item++) {
        const item_def *def = rules_def(r, &item_section, item);
        if (item == goods || name_list_has(def->tags, goods)) {
            if (members) {
                members[count] = item;
            }
            count++;
        }
    }
    return count;
}

static void link_members(reader *r)
{
    for (int32_t goods = 1; goods <= rules_count(r->rules, &item_section); goods++) {
        int32_t *members =
            arena_alloc(r->arena, (size_t)list_members(r->rules, goods, NULL), sizeof *members);
        if (members) {
            item_def *def = rules_edit(r->rules, &item_section, goods);
            def->members = (name_list){members, list_members(r->rules, goods, members)};
        }
    }
}

const section item_section = {
    .name = "items",
    .noun = "item",
    .implied_by = "tags",
    .loaded = link_members,
    .shape = SHAPE_FINISHED(
        item_def, check_tags,
        KEY(item_def, weight, KEY_NUMBER, .min = 1, .max = 10000, .fallback = 1),
        KEY(item_def, tags, KEY_NAMES, .section = &item_section),
        KEY_NEED_CHANGES(item_def, effects), KEYS_MARK_EFFECTS(item_def, marks),
        KEY(item_def, equips, KEY_NAME, .section = &equipment_section),
        KEY(item_def, uses, KEY_NUMBER), KEY(item_def, lasts_hours, KEY_HOURS),
        KEY(item_def, properties, KEY_WORDS, .words = item_property_words),
        KEY(item_def, material, KEY_NAME, .section = &material_section),
        KEY(item_def, spoils_hours, KEY_HOURS, .max = 50000),
        KEY(item_def, spoils_into, KEY_CUSTOM, .read = read_item),
        KEY(item_def, spoils_under, KEY_AMOUNTS, .section = &switch_section, .in_hours = true,
            .min = 1, .max = 50000),
        KEY(item_def, holds, KEY_NUMBER, .max = LARGEST_VESSEL), KEY(item_def, liquid, KEY_BOOL)),
};

static void require_item(reader *r, const json *where, int32_t goods)
{
    if (goods > item_count(r->rules)) {
        diagnostics_error(r->report, where, "bad-value",
                          "\"%s\" is a tag; name one of the items that have it",
                          rules_name(r->rules, &item_section, goods));
    }
}

void read_item(reader *r, const json *value, void *out)
{
    if (key_read(r, &(key){.name = value->key, .type = KEY_NAME, .section = &item_section}, value,
                 out)) {
        require_item(r, value, *(int32_t *)out);
    }
}

void read_item_amounts(reader *r, const json *value, void *out)
{
    const amount_list *amounts = out;
    key units = {
        .name = value->key, .type = KEY_AMOUNTS, .section = &item_section, .max = 10000000};
    bool read = key_read(r, &units, value, out);
    for (int32_t i = 0; read && i < amounts->count; i++) {
        require_item(r, value, amounts->items[i].name);
    }
}
