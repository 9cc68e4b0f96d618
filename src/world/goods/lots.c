#include "world/lots.h"

#include "base/json_writer.h"
#include "base/sort.h"
#include "kernel/labels.h"
#include "world/clock.h"
#include "world/goods/annex.h"
#include "world/stock.h"

#include <string.h>

enum {
    PERCENT_PER_QUALITY = 15,
    DATES_PER_SHELF_LIFE = 8, // goods of about one age share a date, and so a lot
};

#define KEY_PERCENT(member)                                                                        \
    KEY(material_def, member, KEY_NUMBER, .min = 1, .max = 10000, .fallback = 100)

const section material_section = {
    .name = "materials",
    .noun = "material",
    .shape = SHAPE(material_def, KEY_PERCENT(strength), KEY_PERCENT(durability)),
};

const shape lot_filter_shape = {
    .size = sizeof(lot_filter),
    .keys = (const key[]){KEY(lot_filter, goods, KEY_NAME, .section = &item_section),
                          KEY(lot_filter, material, KEY_NAME, .section = &material_section),
                          KEY(lot_filter, least_quality, KEY_NUMBER, .max = QUALITY_BEST),
                          KEY(lot_filter, least_condition, KEY_NUMBER, .max = 100),
                          {0}},
};

const field lot_fields[] = {
    FIELD(lot, item, FIELD_NAME, .section = &item_section),
    FIELD(lot, count, FIELD_NUMBER, .max = NUMBER_LIMIT),
    FIELD(lot, material, FIELD_NAME, .section = &material_section),
    FIELD(lot, quality, FIELD_NUMBER, .max = QUALITY_BEST),
    FIELD(lot, wear, FIELD_NUMBER, .max = WEAR_FULL),
    FIELD(lot, spoils_at, FIELD_TICK),
    FIELD(lot, maker, FIELD_ID),
    FIELD(lot, liquid, FIELD_NAME, .section = &item_section),
    FIELD(lot, filled, FIELD_NUMBER, .max = LARGEST_VESSEL),
    {0},
};

// The indexes run from 0 without a gap, so the elements are a sorted array.
typedef struct shelf {
    sparse lots;
    char room[SPARSE_BYTES(sizeof(lot), 1)];
} shelf;

static const sparse_form lot_form = {sizeof(lot), 1};

static const table shelf_table = {
    .name = "lots",
    .on = ON(ANNEX),
    .size = sizeof(shelf),
    .fields = FIELDS({"lots", FIELD_RECORD, .size = sizeof(lot), .count = MOST_LOTS, .sparse = 1,
                      .fields = lot_fields}),
};

static const table intake_table = {
    .name = "intake",
    .on = ON(ANNEX),
    .size = sizeof(lot_filter),
    .fields = FIELDS(FIELD(lot_filter, goods, FIELD_NAME, .section = &item_section),
                     FIELD(lot_filter, material, FIELD_NAME, .section = &material_section),
                     FIELD(lot_filter, least_quality, FIELD_NUMBER, .max = QUALITY_BEST),
                     FIELD(lot_filter, least_condition, FIELD_NUMBER, .max = 100),
                     FIELD(lot_filter, empty, FIELD_BOOL)),
};

// Empty vessels leave before full ones, old goods before fresh, and good ones before poor.
static bool lot_is_before(const void *left, const void *right)
{
    const lot *a = left;
    const lot *b = right;
    const int32_t leads[] = {b->item - a->item,           b->filled - a->filled,
                             b->spoils_at - a->spoils_at, a->quality - b->quality,
                             b->wear - a->wear,           b->material - a->material,
                             b->liquid - a->liquid};
    for (int32_t i = 0; i < COUNT_OF(leads); i++) {
        if (leads[i]) {
            return leads[i] > 0;
        }
    }
    return a->maker < b->maker;
}

static lot_list list_of(const sparse *lots)
{
    return lots ? (lot_list){sparse_elements(lots, lot_form), lots->count} : (lot_list){0};
}

// How many come before it.
static int32_t rank_of(lot_list all, lot l)
{
    int32_t low = 0;
    for (int32_t high = all.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (lot_is_before(&all.items[middle], &l)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

lot_list lots_of(const world *w, entity_id holder)
{
    return list_of(annex_part(w, &shelf_table, holder));
}

lot_list lots_of_item(const world *w, entity_id holder, int32_t item)
{
    lot_list all = lots_of(w, holder);
    int32_t first = rank_of(all, (lot){.item = item, .filled = -1});
    int32_t end = rank_of(all, (lot){.item = item + 1, .filled = -1});
    return all.items && first < end ? (lot_list){all.items + first, end - first} : (lot_list){0};
}

static int64_t units_in(lot_list some)
{
    int64_t units = 0;
    for (int32_t i = 0; i < some.count; i++) {
        units += some.items[i].count;
    }
    return units;
}

int32_t lots_plain_units(const world *w, entity_id holder, int32_t item)
{
    return stock_of(w, holder, item)->count - (int32_t)units_in(lots_of_item(w, holder, item));
}

int32_t lot_material(const world *w, const lot *l)
{
    return l->material ? l->material : item_def_of(w, l->item)->material;
}

static const material_def *material_of(const world *w, const lot *l)
{
    return rules_def(w->rules, &material_section, lot_material(w, l));
}

int32_t lot_strength(const world *w, const lot *l)
{
    return material_of(w, l)->strength * (100 + PERCENT_PER_QUALITY * l->quality) / 100;
}

int32_t lot_durability(const world *w, const lot *l)
{
    return material_of(w, l)->durability * (100 + PERCENT_PER_QUALITY * l->quality) / 100;
}

int32_t item_shelf_life(const world *w, int32_t item)
{
    const item_def *def = item_def_of(w, item);
    int32_t life = def->spoils_hours;
    for (int32_t i = 0; i < def->spoils_under.count; i++) {
        amount under = def->spoils_under.items[i];
        life = switch_is_on(w, under.name) && (!life || under.value < life) ? under.value : life;
    }
    return life;
}

lot lot_as_kept(const world *w, lot l)
{
    const item_def *def = item_def_of(w, l.item);
    l.material = item_keeps(def, KEEPS_MATERIAL) && l.material != def->material ? l.material : 0;
    l.quality = item_keeps(def, KEEPS_QUALITY) ? l.quality : 0;
    l.maker = item_keeps(def, KEEPS_MAKER) ? l.maker : 0;
    l.wear = def->equips || item_keeps(def, KEEPS_WEAR) ? l.wear : 0;
    l.filled = l.liquid ? min_i32(l.filled, def->holds) : 0;
    l.liquid = l.filled ? l.liquid : 0;
    int32_t life = item_shelf_life(w, l.item);
    if (!life) {
        l.spoils_at = 0;
    } else if (!l.spoils_at) {
        int32_t step = max_i32(life / DATES_PER_SHELF_LIFE, 1);
        l.spoils_at = tick_after(w, (int64_t)life + (step - w->tick % step) % step);
    }
    return l;
}

bool lot_is_plain(const lot *l)
{
    return !l->maker && !(l->material | l->quality | l->wear | l->spoils_at | l->filled);
}

void lot_write(const world *w, const char *key, const lot *l, text *out)
{
    json_open_object(out, key);
    json_write_string(out, "item", item_name(w, l->item));
    json_write_integer(out, "count", l->count);
    json_write_string(out, "material", rules_name(w->rules, &material_section, lot_material(w, l)));
    json_write_integer(out, "quality", l->quality);
    json_write_decimal(out, "wear", l->wear, WEAR_FULL / 100);
    label_write(w, out, "maker", l->maker);
    if (l->spoils_at) {
        json_write_integer(out, "spoils_at", l->spoils_at);
    }
    if (l->filled) {
        json_write_string(out, "liquid", item_name(w, l->liquid));
        json_write_integer(out, "filled", l->filled);
    }
    json_close_object(out);
}

static int64_t condition_of(const world *w, const lot *l)
{
    int64_t unworn = (int64_t)(WEAR_FULL - l->wear) * 100 / WEAR_FULL;
    int32_t shelf_life = l->spoils_at ? item_shelf_life(w, l->item) : 0;
    int64_t fresh = shelf_life ? (int64_t)(l->spoils_at - w->tick) * 100 / shelf_life : 100;
    return clamp_i32(fresh, 0, (int32_t)unworn);
}

static bool meets(const world *w, const lot *l, const lot_filter *filter)
{
    bool holds_it = filter->liquid && l->filled && item_matches(w, l->liquid, filter->liquid);
    if ((filter->liquid || filter->empty) && !holds_it && !(filter->empty && !l->filled)) {
        return false;
    }
    return (filter->goods && !item_matches(w, l->item, filter->goods)) ||
           ((!filter->material || lot_material(w, l) == filter->material) &&
            l->quality >= filter->least_quality && condition_of(w, l) >= filter->least_condition);
}

bool lot_passes(const world *w, const lot *l, const lot_filter *filter)
{
    return !filter || meets(w, l, filter) != filter->inverted;
}

static int32_t units_passing(const world *w, entity_id holder, int32_t item,
                             const lot_filter *filter)
{
    lot_list some = filter ? lots_of_item(w, holder, item) : (lot_list){0};
    int32_t plain = stock_of(w, holder, item)->count;
    int32_t units = 0;
    for (int32_t i = 0; i < some.count; i++) {
        plain -= some.items[i].count;
        units += lot_passes(w, &some.items[i], filter) ? some.items[i].count : 0;
    }
    return units + (lot_passes(w, &(lot){.item = item}, filter) ? plain : 0);
}

static int32_t units_to_spare(const world *w, entity_id holder, int32_t item,
                              const lot_filter *filter)
{
    return max_i32(units_passing(w, holder, item, filter) - stock_of(w, holder, item)->claimed, 0);
}

int32_t lots_passing(const world *w, entity_id holder, int32_t goods, const lot_filter *filter)
{
    int32_t units = 0;
    for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
        units += item_matches(w, item, goods) ? units_passing(w, holder, item, filter) : 0;
    }
    return units;
}

int32_t lots_to_spare(const world *w, entity_id holder, int32_t goods, const lot_filter *filter)
{
    int32_t units = filter ? 0 : stock_unclaimed(w, holder, goods);
    for (int32_t item = 0; filter && (item = stock_next_item(w, holder, item)) != 0;) {
        units += item_matches(w, item, goods) ? units_to_spare(w, holder, item, filter) : 0;
    }
    return units;
}

int32_t lots_most_plentiful(const world *w, entity_id holder, int32_t goods,
                            const lot_filter *filter)
{
    int32_t best = filter ? 0 : stock_most_plentiful(w, holder, goods);
    for (int32_t item = 0, most = 0; filter && (item = stock_next_item(w, holder, item)) != 0;) {
        int32_t units =
            !goods || item_matches(w, item, goods) ? units_to_spare(w, holder, item, filter) : 0;
        best = units > most ? item : best;
        most = max_i32(most, units);
    }
    return best;
}

static bool asks_anything(const lot_filter *filter)
{
    return filter->material || filter->least_quality || filter->least_condition || filter->empty;
}

const lot_filter *lots_intake(const world *w, entity_id holder)
{
    const lot_filter *filter =
        id_kind(holder) == ENTITY_BUILDING ? annex_part(w, &intake_table, holder) : NULL;
    return filter && asks_anything(filter) ? filter : NULL;
}

void lots_set_intake(world *w, entity_id holder, lot_filter filter)
{
    lot_filter *kept = asks_anything(&filter) ? annex_edit(w, &intake_table, holder)
                                              : annex_part(w, &intake_table, holder);
    if (kept) {
        *kept = filter;
    }
}

bool lots_add(world *w, entity_id holder, lot l)
{
    sparse *lots = lot_is_plain(&l) ? NULL : annex_edit(w, &shelf_table, holder);
    if (!lots) {
        return lot_is_plain(&l);
    }
    int32_t rank = rank_of(list_of(lots), l);
    lot *all = sparse_elements(lots, lot_form);
    if (rank < lots->count && !lot_is_before(&l, &all[rank])) {
        all[rank].count += l.count;
        return true;
    }
    if (lots->count == MOST_LOTS || !sparse_edit(&w->heap, lots, lot_form, lots->count)) {
        return false;
    }
    all = sparse_elements(lots, lot_form);
    memmove(all + rank + 1, all + rank, (size_t)(lots->count - 1 - rank) * sizeof *all);
    all[rank] = l;
    if (l.spoils_at) {
        spoilage_expect(w, holder, l.spoils_at);
    }
    return true;
}

int32_t lots_remove(world *w, entity_id holder, lot like)
{
    sparse *lots = annex_part(w, &shelf_table, holder);
    int32_t rank = rank_of(list_of(lots), like);
    lot *found = lots && rank < lots->count ? (lot *)sparse_elements(lots, lot_form) + rank : NULL;
    if (!found || lot_is_before(&like, found)) {
        return 0;
    }
    int32_t units = min_i32(like.count, found->count);
    found->count -= units;
    if (found->count == 0) {
        memmove(found, found + 1, (size_t)(lots->count - 1 - rank) * sizeof *found);
        sparse_remove(&w->heap, lots, lot_form, lots->count - 1);
    }
    return units;
}

// Plain units leave after the other empty ones. The count is 0 if none passes.
static lot first_passing(const world *w, lot_list some, lot all, const lot_filter *filter)
{
    int32_t i = 0;
    while (i < some.count && !lot_passes(w, &some.items[i], filter)) {
        i++;
    }
    if (i < some.count && !some.items[i].filled) {
        return some.items[i];
    }
    all.count = lot_passes(w, &all, filter) ? all.count - (int32_t)units_in(some) : 0;
    return all.count > 0 || i == some.count ? all : some.items[i];
}

lot lots_take(world *w, entity_id holder, int32_t item, int32_t held, int32_t most,
              const lot_filter *filter)
{
    lot_list some = lots_of_item(w, holder, item);
    lot all = {.item = item, .count = held};
    lot taken = first_passing(w, some, all, filter);
    taken = taken.count ? taken : first_passing(w, some, all, NULL);
    taken.count = min_i32(taken.count, most);
    lots_remove(w, holder, taken);
    return taken;
}

// New content may number things differently, or lack them. A sound save is left as it is.
static void tidy(world *w, sparse *lots)
{
    lot *all = sparse_elements(lots, lot_form);
    int32_t count = 0;
    for (int32_t i = 0; i < lots->count; i++) {
        lot l = all[i];
        l.filled = l.liquid && l.liquid <= item_count(w->rules) ? l.filled : 0;
        l.liquid = l.filled ? l.liquid : 0;
        if (l.count && l.item && l.item <= item_count(w->rules) && !lot_is_plain(&l)) {
            sparse_indexes(lots)[count] = (uint16_t)count;
            all[count++] = l;
        }
    }
    lots->count = count;
    sort_items(all, count, sizeof *all, lot_is_before);
}

static bool restore_shelf(world *w, entity_id id, text *problem)
{
    entity_id holder = annex_owner(w, id);
    tidy(w, part_of(w, &shelf_table, id));
    lot_list all = lots_of(w, holder);
    int64_t units = 0;
    for (const lot *l = all.items; l < all.items + all.count; l++) {
        units = (l > all.items && l[-1].item == l->item ? units : 0) + l->count;
        if (units > stock_of(w, holder, l->item)->count) {
            text_format(problem, "entity %lld has lots of more %s than it holds", (long long)holder,
                        item_name(w, l->item));
            return false;
        }
        if (l->filled) {
            stock_note_contents(w, l->liquid, (int64_t)l->filled * l->count);
        }
    }
    return true;
}

static bool restore_lots(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_ANNEX, id) {
        if (!restore_shelf(w, id, problem)) {
            return false;
        }
    }
    return true;
}

const mechanism lot_mechanism = {
    .sections = LIST(section, &material_section),
    .tables = LIST(table, &shelf_table, &intake_table),
    .restore = restore_lots,
};
