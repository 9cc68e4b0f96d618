// What holders hold of a liquid, and pouring it from one to another.
#include "town/liquids/liquids.h"
#include "world/stock.h"

void read_liquid(reader *r, const json *value, void *out)
{
    int32_t *item = out;
    read_item(r, value, item);
    if (*item && !((const item_def *)rules_def(r->rules, &item_section, *item))->liquid) {
        diagnostics_error(r->report, value, "bad-value", "the item \"%s\" is no \"liquid\"",
                          rules_name(r->rules, &item_section, *item));
    }
}

bool liquid_is_wished(const world *w, const liquid_wish *wish, int32_t item)
{
    const item_def *def = item_def_of(w, item);
    return def->liquid && (!wish->liquids || item_matches(w, item, wish->liquids)) &&
           (!wish->need || amount_list_get(def->effects, wish->need) > 0);
}

int32_t liquid_in(const world *w, entity_id holder, int32_t liquid)
{
    int64_t units = stock_unclaimed(w, holder, liquid);
    for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
        lot_list some = item_def_of(w, item)->holds ? lots_of_item(w, holder, item) : (lot_list){0};
        for (int32_t i = 0; i < some.count; i++) {
            const lot *l = &some.items[i];
            units += l->liquid == liquid ? (int64_t)l->filled * l->count : 0;
        }
    }
    return clamp_i32(units, 0, NUMBER_LIMIT);
}

int32_t liquid_held(const world *w, entity_id holder, const liquid_wish *wish)
{
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        if (liquid_is_wished(w, wish, item) && liquid_in(w, holder, item) > 0) {
            return item;
        }
    }
    return 0;
}

static int32_t size_of(const world *w, int32_t item, int32_t vessels)
{
    return !vessels || item_matches(w, item, vessels) ? item_def_of(w, item)->holds : 0;
}

int32_t liquid_room(const world *w, entity_id holder, int32_t vessels, int32_t liquid)
{
    int64_t room = 0;
    for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
        int64_t size = size_of(w, item, vessels);
        lot_list some = size ? lots_of_item(w, holder, item) : (lot_list){0};
        room += size * stock_of(w, holder, item)->count;
        for (int32_t i = 0; i < some.count; i++) {
            const lot *l = &some.items[i];
            room -=
                l->count *
                (l->filled && l->liquid != liquid ? size : clamp_i32(l->filled, 0, (int32_t)size));
        }
    }
    return clamp_i32(room, 0, NUMBER_LIMIT);
}

// The one with the least, so that one keg is finished before the next is broached.
static lot vessel_to_draw_from(const world *w, entity_id holder, int32_t liquid)
{
    lot best = {0};
    for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
        lot_list some = item_def_of(w, item)->holds ? lots_of_item(w, holder, item) : (lot_list){0};
        for (int32_t i = 0; i < some.count; i++) {
            const lot *l = &some.items[i];
            best = l->liquid == liquid && (!best.count || l->filled < best.filled) ? *l : best;
        }
    }
    return best;
}

// The fullest that has room.
static lot vessel_to_fill(const world *w, entity_id holder, int32_t vessels, int32_t liquid)
{
    lot best = {0};
    for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
        int32_t size = size_of(w, item, vessels);
        lot_list some = size ? lots_of_item(w, holder, item) : (lot_list){0};
        if (size && !best.count) {
            best = (lot){.item = item, .count = lots_plain_units(w, holder, item)};
        }
        for (int32_t i = 0; i < some.count; i++) {
            const lot *l = &some.items[i];
            bool has_room = !l->filled || (l->liquid == liquid && l->filled < size);
            best = has_room && (!best.count || l->filled > best.filled) ? *l : best;
        }
    }
    return best;
}

// These two leave the ledger out of balance by what they return.
static int32_t take(world *w, tap from, int32_t most)
{
    if (!from.holder) {
        stock_book_liquid(w, from.liquid, most);
        return most;
    }
    int32_t taken = min_i32(most, stock_unclaimed(w, from.holder, from.liquid));
    if (taken > 0) {
        stock_note_loose(w, from.holder, from.liquid, -taken);
    }
    for (lot l; taken < most && !w->heap.failed &&
                (l = vessel_to_draw_from(w, from.holder, from.liquid)).count;) {
        int32_t units = min_i32(most - taken, l.filled);
        l.count = clamp_i32((most - taken) / units, 1, l.count);
        stock_refill(w, from.holder, l, from.liquid, l.filled - units);
        taken += units * l.count;
    }
    return taken;
}

int32_t liquid_level(const world *w, entity_id holder, int32_t liquid, bool lacking)
{
    name_list tags = item_def_of(w, liquid)->tags;
    int32_t level = 0;
    for (int32_t i = 0; id_kind(holder) == ENTITY_BUILDING && i <= tags.count; i++) {
        int32_t goods = i ? tags.items[i - 1] : liquid;
        level = max_i32(level, lacking ? stock_lacking(w, holder, goods)
                                       : stock_of(w, holder, goods)->wanted);
    }
    return level;
}

static int32_t put(world *w, entity_id to, int32_t vessels, int32_t liquid, int32_t most)
{
    int32_t done = min_i32(most, liquid_level(w, to, liquid, true));
    if (done > 0) {
        stock_note_loose(w, to, liquid, done);
    }
    for (lot l;
         done < most && !w->heap.failed && (l = vessel_to_fill(w, to, vessels, liquid)).count;) {
        int32_t units = min_i32(most - done, item_def_of(w, l.item)->holds - l.filled);
        l.count = clamp_i32((most - done) / units, 1, l.count);
        stock_refill(w, to, l, liquid, l.filled + units);
        done += units * l.count;
    }
    return done;
}

int32_t liquid_pour(world *w, tap from, entity_id to, int32_t vessels, int32_t most)
{
    if (!from.liquid || from.holder == to) {
        return 0;
    }
    int64_t room =
        (int64_t)liquid_level(w, to, from.liquid, true) + liquid_room(w, to, vessels, from.liquid);
    int32_t taken = take(w, from, clamp_i32(room, 0, most));
    int32_t poured = put(w, to, vessels, from.liquid, taken);
    stock_book_liquid(w, from.liquid, poured - taken);
    return poured;
}

int32_t liquid_spend(world *w, tap from, int32_t most)
{
    int32_t taken = from.liquid ? take(w, from, most) : 0;
    stock_book_liquid(w, from.liquid, -taken);
    return taken;
}

int32_t liquid_dump(world *w, entity_id holder)
{
    int64_t units = 0;
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        units +=
            item_def_of(w, item)->liquid ? liquid_spend(w, (tap){holder, item}, NUMBER_LIMIT) : 0;
    }
    return clamp_i32(units, 0, NUMBER_LIMIT);
}
