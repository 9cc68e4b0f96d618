#include "world/stock.h"

#include "world/building.h"
#include "world/clock.h"
#include "world/creature.h"
#include "world/goods/annex.h"
#include "world/goods/filters.h"
#include "world/goods/storage.h"
#include "world/usable.h"

const channel supply_channel = {.name = "supply", .keyed_by = &item_section};
const channel pantry_channel = {.name = "pantries", .keyed_by = &item_section};
const channel room_channel = {.name = "room", .keyed_by = &item_section};

const topic topic_stock_changed = {"stock changed"};
const topic topic_market_changed = {"market changed"};

enum {
    ROWS_AT_HAND = 3, // an item and two tags
    MOST_PREFETCHED = 8 * CACHE_LINE,
};

static const sparse_form row_form = {sizeof(stock_row), ROWS_AT_HAND};

typedef struct load {
    int64_t weight; // held and promised
    int32_t units;
} load;

static const table stock_table = {
    .name = "stock",
    .on = HOLDER_KINDS,
    .keyed_by = &item_section,
    .sparse = ROWS_AT_HAND,
    .size = sizeof(stock_row),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(stock_row, count, FIELD_NUMBER, .max = NUMBER_LIMIT),
                     FIELD(stock_row, wanted, FIELD_NUMBER, .max = NUMBER_LIMIT),
                     FIELD(stock_row, claimed, FIELD_NUMBER, .derived = true),
                     FIELD(stock_row, incoming, FIELD_NUMBER, .derived = true)),
};

static const table load_table = {
    .name = "load",
    .on = HOLDER_KINDS,
    .size = sizeof(load),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(load, weight, FIELD_NUMBER, .derived = true),
                     FIELD(load, units, FIELD_NUMBER, .derived = true)),
};

static const table ledger_table = {
    .name = "ledger",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(ledger_row),
    .fields = FIELDS(FIELD(ledger_row, held, FIELD_NUMBER, .derived = true),
                     FIELD(ledger_row, wanted, FIELD_NUMBER, .derived = true),
                     FIELD_TOTAL(ledger_row, given), FIELD_TOTAL(ledger_row, made),
                     FIELD_TOTAL(ledger_row, consumed), FIELD(ledger_row, supplied, FIELD_BOOL),
                     FIELD(ledger_row, welcome, FIELD_BOOL)),
};

static sparse *rows_of(const world *w, entity_id holder)
{
    return part_of(w, &stock_table, holder);
}

static load *load_of(const world *w, entity_id holder)
{
    return part_of(w, &load_table, holder);
}

static ledger_row *ledger_rows(const world *w)
{
    return part_of(w, &ledger_table, TOWN_ID);
}

const stock_row *stock_of(const world *w, entity_id holder, int32_t goods)
{
    return sparse_get(rows_of(w, holder), row_form, goods);
}

int32_t stock_next(const world *w, entity_id holder, int32_t after)
{
    return max_i32(sparse_next(rows_of(w, holder), after), 0);
}

int32_t stock_next_item(const world *w, entity_id holder, int32_t after)
{
    int32_t next = stock_next(w, holder, after);
    return next <= item_count(w->rules) ? next : 0;
}

// Adds `change` to a row, and returns what it was.
static stock_row change_row(world *w, entity_id holder, int32_t goods, stock_row change)
{
    sparse *rows = rows_of(w, holder);
    stock_row *row = sparse_edit(&w->heap, rows, row_form, goods);
    if (!row) {
        return (stock_row){0};
    }
    stock_row was = *row;
    *row = (stock_row){was.count + change.count, was.wanted + change.wanted,
                       was.claimed + change.claimed, was.incoming + change.incoming};
    if (!(row->count | row->wanted | row->claimed | row->incoming)) {
        sparse_remove(&w->heap, rows, row_form, goods);
    }
    return was;
}

const ledger_row *ledger_of(const world *w)
{
    return ledger_rows(w);
}

int32_t stock_units(const world *w, entity_id holder)
{
    return load_of(w, holder)->units;
}

int64_t stock_weight(const world *w, entity_id holder)
{
    return load_of(w, holder)->weight;
}

static const section pocket_section = {
    .extends = &kind_section,
    .shape = SHAPE(amount_list, {.name = "keeps", .type = KEY_CUSTOM, .read = read_item_amounts}),
};

static amount_list kept_by(const world *w, entity_id creature_id)
{
    return *(const amount_list *)rules_def(w->rules, &pocket_section,
                                           creature_get(w, creature_id)->kind);
}

int32_t stock_load(const world *w, entity_id creature_id)
{
    int32_t units = stock_units(w, creature_id);
    amount_list kept = units ? kept_by(w, creature_id) : (amount_list){0};
    for (int32_t i = 0; i < kept.count; i++) {
        units -= min_i32(stock_of(w, creature_id, kept.items[i].name)->count, kept.items[i].value);
    }
    return units;
}

int32_t stock_load_of(const world *w, entity_id creature_id, int32_t item)
{
    return max_i32(
        stock_unclaimed(w, creature_id, item) - amount_list_get(kept_by(w, creature_id), item), 0);
}

// Entry 0 is the item itself, and its tags follow.
static int32_t goods_of_item(const item_def *def, int32_t item, int32_t entry)
{
    return entry == 0 ? item : def->tags.items[entry - 1];
}

static const storage_def *open_storage(const world *w, const building *b)
{
    return building_is_in_use(w, b) ? building_def_of(w, b->type)->storage : NULL;
}

static int32_t units_that_fit(const world *w, entity_id holder, int32_t capacity, int32_t item)
{
    return clamp_i32(capacity - load_of(w, holder)->weight, 0, capacity) /
           item_def_of(w, item)->weight;
}

// A home that is crammed with one of its goods must not shut out the other, which may save a life.
static int32_t room_in_a_full_home(const world *w, const building *b, const storage_def *storage,
                                   int32_t item)
{
    enum {
        BARE_SUPPLY = 4
    };
    int32_t room = 0;
    bool is_home = !storage->shared && building_def_of(w, b->type)->residents > 0;
    for (int32_t i = 0; is_home && i < storage->accepts.count; i++) {
        const stock_row *row = stock_of(w, b->id, storage->accepts.items[i]);
        if (item_matches(w, item, storage->accepts.items[i]) && row->count == 0) {
            room = max_i32(room, BARE_SUPPLY - row->incoming);
        }
    }
    return room;
}

static int32_t storage_room(const world *w, const building *b, int32_t item)
{
    const storage_def *storage = open_storage(w, b);
    if (!storage || !storage_accepts(w->rules, storage, item)) {
        return 0;
    }
    int32_t room = units_that_fit(w, b->id, storage->capacity, item);
    return room > 0 ? room : room_in_a_full_home(w, b, storage, item);
}

int32_t stock_room(const world *w, entity_id holder, int32_t item)
{
    const creature *c = creature_get(w, holder);
    if (c) {
        // Empty hands lift one of anything, or a heavy item could never be hauled.
        int32_t carry = kind_def_of(w, c->kind)->carry;
        return max_i32(units_that_fit(w, holder, carry, item),
                       carry > 0 && load_of(w, holder)->weight == 0);
    }
    if (id_kind(holder) == ENTITY_PILE) {
        return storage_bay_room(w, holder, item);
    }
    const item_def *def = item_def_of(w, item);
    int32_t room =
        filter_refuses(w, holder, item) ? 0 : storage_room(w, building_get(w, holder), item);
    for (int32_t i = 0; i <= def->tags.count; i++) {
        room = max_i32(room, stock_lacking(w, holder, goods_of_item(def, item, i)));
    }
    return room;
}

int32_t stock_most_plentiful(const world *w, entity_id holder, int32_t goods)
{
    const sparse *list = rows_of(w, holder);
    const stock_row *rows = sparse_elements(list, row_form);
    int32_t items = list->count ? item_count(w->rules) : 0;
    int32_t best = 0;
    int32_t most = 0;
    for (int32_t i = 0; i < list->count && sparse_indexes(list)[i] <= items; i++) {
        int32_t item = sparse_indexes(list)[i];
        if (rows[i].count - rows[i].claimed > most && (!goods || item_matches(w, item, goods))) {
            best = item;
            most = rows[i].count - rows[i].claimed;
        }
    }
    return best;
}

static void set_market(world *w, int32_t goods, bool *flag, bool value)
{
    if (*flag != value) {
        *flag = value;
        world_announce(w, &topic_market_changed, (notice){.name = goods});
    }
}

typedef struct offer {
    const world *w;
    int32_t item;
} offer;

static bool takes_offer(void *context, entity_id store)
{
    const offer *o = context;
    return !filter_refuses(o->w, store, o->item);
}

static bool has_room_anywhere(const world *w, int32_t goods)
{
    nearest_query stores = {&room_channel, item_def_of(w, goods)->stored_like,
                            .accept = takes_offer, .context = &(offer){w, goods}};
    return filter_is_in_use(w, goods) ? index_holds_any(w, &stores)
                                      : index_count(w, &room_channel, stores.key) > 0;
}

static void hear_filter_changed(world *w, const notice *n)
{
    set_market(w, n->name, &ledger_rows(w)[n->name].welcome, has_room_anywhere(w, n->name));
}

static void review_market(world *w, const notice *n)
{
    (void)n;
    for (int32_t goods = 1; goods <= rules_count(w->rules, &item_section); goods++) {
        ledger_row *row = &ledger_rows(w)[goods];
        set_market(w, goods, &row->supplied, index_count(w, &supply_channel, goods) > 0);
        set_market(w, goods, &row->welcome, has_room_anywhere(w, goods));
    }
}

static void list_supply(world *w, const entity *holder, int32_t goods)
{
    const building *b = building_get(w, holder->id);
    const storage_def *storage = b ? building_def_of(w, b->type)->storage : NULL;
    bool shared = !b || (storage && storage->shared);
    bool offered = !holder->leaving && (!b || (b->state != THORP_SITE && !b->unsafe)) &&
                   stock_unclaimed(w, holder->id, goods) > 0;
    index_put(w, shared ? &supply_channel : &pantry_channel, goods, holder->id,
              b ? b->entrance : holder->at, offered);
    if (shared && offered && !w->restoring) {
        set_market(w, goods, &ledger_rows(w)[goods].supplied, true);
    }
}

static void welcome_alike(world *w, entity_id store, int32_t first)
{
    for (int32_t item = first; item <= item_count(w->rules); item++) {
        if (item_def_of(w, item)->stored_like == first && !filter_refuses(w, store, item)) {
            set_market(w, item, &ledger_rows(w)[item].welcome, true);
        }
    }
}

static void list_room(world *w, const building *b)
{
    const storage_def *storage = building_def_of(w, b->type)->storage;
    for (int32_t i = 0; storage && i < storage->listed_under.count; i++) {
        int32_t item = storage->listed_under.items[i];
        bool has_room = storage_room(w, b, item) > 0;
        index_put(w, &room_channel, item, b->id, b->entrance, has_room);
        if (has_room && !w->restoring && !ledger_rows(w)[item].welcome) {
            welcome_alike(w, b->id, item);
        }
    }
}

void stock_relist(world *w, entity_id holder)
{
    if (id_kind(holder) == ENTITY_CREATURE) {
        return;
    }
    for (int32_t goods = 0; (goods = stock_next(w, holder, goods)) != 0;) {
        if (stock_of(w, holder, goods)->count > 0) {
            list_supply(w, entity_get(w, holder), goods);
        }
    }
    if (id_kind(holder) == ENTITY_BUILDING) {
        list_room(w, building_get(w, holder));
    }
}

typedef struct stock_cache {
    int32_t heaviest;
} stock_cache;

// Which items fit can change only while a store is within one item of full.
static bool is_nearly_full(const world *w, const building *b, int64_t weight)
{
    stock_cache *cache = world_cache(w, &stock_mechanism);
    for (int32_t item = cache->heaviest ? 0 : item_count(w->rules); item > 0; item--) {
        cache->heaviest = max_i32(cache->heaviest, item_def_of(w, item)->weight);
    }
    const storage_def *storage = open_storage(w, b);
    return storage && weight + cache->heaviest > storage->capacity;
}

// Applies a change to the rows and indexes. The caller announces it when all is consistent.
static void adjust(world *w, entity_id holder, int32_t item, stock_row change)
{
    const item_def *def = item_def_of(w, item);
    const entity *e = entity_get(w, holder);
    load *total = load_of(w, holder);
    int64_t weight_before = total->weight;
    total->weight += ((int64_t)change.count + change.incoming) * def->weight;
    total->units += change.count;
    for (int32_t i = 0; i <= def->tags.count; i++) {
        int32_t goods = goods_of_item(def, item, i);
        stock_row was = change_row(w, holder, goods, change);
        int32_t spare = was.count - was.claimed;
        if (change.count) {
            usable_note(w, holder, goods, change.count);
        }
        if ((spare > 0) != (spare + change.count - change.claimed > 0) &&
            id_kind(holder) != ENTITY_CREATURE) {
            list_supply(w, e, goods);
        }
    }
    const building *b = building_get(w, holder);
    if (b && is_nearly_full(w, b, total->weight > weight_before ? total->weight : weight_before)) {
        list_room(w, b);
    } else if (id_kind(holder) == ENTITY_PILE && has_zones(w)) {
        storage_list_bay(w, holder, item);
    }
}

void stock_prefetch(const world *w, entity_id holder)
{
    const sparse *rows = rows_of(w, holder);
    size_t bytes =
        rows->spilled ? SPARSE_INDEX_BYTES(rows->capacity) + (size_t)rows->count * sizeof(stock_row)
                      : 0;
    for (size_t offset = 0; offset < bytes && offset < MOST_PREFETCHED; offset += CACHE_LINE) {
        PREFETCH(rows->spilled + offset);
    }
}

static void announce_change(world *w, entity_id holder, int32_t goods, int32_t added)
{
    world_announce(w, &topic_stock_changed,
                   (notice){.subject = holder, .name = goods, .amount = added});
}

static void count_in_town(world *w, int32_t item, int64_t units)
{
    const item_def *def = item_def_of(w, item);
    for (int32_t i = 0; i <= def->tags.count; i++) {
        ledger_rows(w)[goods_of_item(def, item, i)].held += units;
    }
}

// The ledger's account of why these units come or go is up to the caller.
static void book(world *w, entity_id holder, int32_t item, int32_t units)
{
    count_in_town(w, item, units);
    adjust(w, holder, item, (stock_row){.count = units});
    announce_change(w, holder, item, units);
}

void stock_note_contents(world *w, int32_t liquid, int64_t units)
{
    const item_def *def = item_def_of(w, liquid);
    count_in_town(w, liquid, units);
    for (int32_t i = 0; i <= def->tags.count; i++) {
        usable_note(w, 0, goods_of_item(def, liquid, i), units);
    }
}

void stock_note_loose(world *w, entity_id building_id, int32_t liquid, int32_t units)
{
    book(w, building_id, liquid, units);
}

void stock_book_liquid(world *w, int32_t liquid, int64_t units)
{
    ledger_row *row = &ledger_rows(w)[liquid];
    *(units > 0 ? &row->made : &row->consumed) += units > 0 ? units : -units;
}

static int64_t contents_of(lot l)
{
    return (int64_t)l.filled * l.count;
}

static void spill_contents(world *w, lot l)
{
    if (l.filled) {
        stock_note_contents(w, l.liquid, -contents_of(l));
        stock_book_liquid(w, l.liquid, -contents_of(l));
    }
}

static void shelve(world *w, entity_id holder, lot l)
{
    if (!lots_add(w, holder, l)) {
        spill_contents(w, l);
    }
}

void stock_refill(world *w, entity_id holder, lot l, int32_t liquid, int32_t filled)
{
    lots_remove(w, holder, l);
    stock_note_contents(w, liquid, ((int64_t)filled - l.filled) * l.count);
    l.liquid = filled ? liquid : 0;
    l.filled = filled;
    shelve(w, holder, l);
    announce_change(w, holder, l.item, 0);
}

static int32_t within_limit(const world *w, entity_id holder, int32_t units)
{
    return entity_get(w, holder) ? min_i32(units, NUMBER_LIMIT - stock_units(w, holder)) : 0;
}

static bool is_spilt_in(const world *w, entity_id holder, int32_t item)
{
    return id_kind(holder) != ENTITY_BUILDING && item_def_of(w, item)->liquid;
}

typedef enum origin {
    MADE,
    GIVEN,
    RETURNED,
} origin;

static void bring_in(world *w, entity_id holder, lot l, origin how)
{
    l.count = is_spilt_in(w, holder, l.item) ? 0 : within_limit(w, holder, l.count);
    if (l.count <= 0) {
        return;
    }
    l = lot_as_kept(w, l);
    ledger_row *row = &ledger_rows(w)[l.item];
    // What a creature had on when it came into the world was never consumed.
    int32_t undone = how == RETURNED ? clamp_i32(row->consumed, 0, l.count) : 0;
    row->consumed -= undone;
    *(how == MADE ? &row->made : &row->given) += l.count - undone;
    if (how == MADE) {
        tally_of(w)->items_made += l.count;
    }
    if (l.filled) {
        row = &ledger_rows(w)[l.liquid];
        *(how == GIVEN ? &row->given : &row->made) += contents_of(l);
        stock_note_contents(w, l.liquid, contents_of(l));
    }
    shelve(w, holder, l);
    book(w, holder, l.item, l.count);
}

void stock_make_lot(world *w, entity_id holder, lot l)
{
    bring_in(w, holder, l, MADE);
}

void stock_give_lot(world *w, entity_id holder, lot l)
{
    bring_in(w, holder, l, GIVEN);
}

void stock_return_lot(world *w, entity_id holder, lot l)
{
    bring_in(w, holder, l, RETURNED);
}

void stock_make(world *w, entity_id holder, int32_t item, int32_t units)
{
    bring_in(w, holder, (lot){.item = item, .count = units}, MADE);
}

void stock_give(world *w, entity_id holder, int32_t item, int32_t units)
{
    bring_in(w, holder, (lot){.item = item, .count = units}, GIVEN);
}

// Hands the lots of `units` to another holder, or ends them. Returns the first.
static lot pass_lots(world *w, entity_id from, entity_id to, int32_t item, int32_t units,
                     const lot_filter *filter)
{
    lot first = {.item = item, .count = units};
    int32_t held = annex_of(w, from) ? stock_of(w, from, item)->count : 0;
    for (int32_t done = 0; held && done < units;) {
        lot l = lots_take(w, from, item, held - done, units - done, filter);
        first = done ? first : l;
        done += l.count;
        if (to) {
            shelve(w, to, l);
        } else {
            spill_contents(w, l);
        }
    }
    return first;
}

int32_t stock_consume_passing(world *w, entity_id holder, int32_t goods, int32_t units,
                              const lot_filter *filter, lot *first)
{
    int32_t used = 0;
    for (int32_t item; used < units && (item = lots_most_plentiful(w, holder, goods, filter));) {
        int32_t taken = min_i32(units - used, lots_to_spare(w, holder, item, filter));
        lot l = pass_lots(w, holder, 0, item, taken, filter);
        if (first && used == 0) {
            *first = l;
            first->material = lot_material(w, &l);
        }
        ledger_rows(w)[item].consumed += taken;
        book(w, holder, item, -taken);
        used += taken;
    }
    return used;
}

int32_t stock_consume_noting(world *w, entity_id holder, int32_t goods, int32_t units, lot *first)
{
    return stock_consume_passing(w, holder, goods, units, NULL, first);
}

int32_t stock_consume(world *w, entity_id holder, int32_t goods, int32_t units)
{
    return stock_consume_passing(w, holder, goods, units, NULL, NULL);
}

void stock_consume_lot(world *w, entity_id holder, lot l)
{
    l.count = lots_remove(w, holder, l);
    spill_contents(w, l);
    ledger_rows(w)[l.item].consumed += l.count;
    book(w, holder, l.item, -l.count);
}

void stock_move_passing(world *w, entity_id from, entity_id to, int32_t item, int32_t units,
                        const lot_filter *filter)
{
    units = within_limit(w, to, min_i32(units, stock_unclaimed(w, from, item)));
    if (units > 0 && is_spilt_in(w, to, item)) {
        stock_consume(w, from, item, units);
    } else if (units > 0) {
        pass_lots(w, from, to, item, units, filter);
        adjust(w, from, item, (stock_row){.count = -units});
        adjust(w, to, item, (stock_row){.count = units});
        announce_change(w, from, item, -units);
        announce_change(w, to, item, units);
    }
}

void stock_move(world *w, entity_id from, entity_id to, int32_t item, int32_t units)
{
    stock_move_passing(w, from, to, item, units, lots_intake(w, to));
}

void stock_want(world *w, entity_id holder, int32_t goods, int32_t units)
{
    int32_t more = units - stock_of(w, holder, goods)->wanted;
    if (more) {
        change_row(w, holder, goods, (stock_row){.wanted = more});
        ledger_rows(w)[goods].wanted += entity_get(w, holder)->leaving ? 0 : more;
        announce_change(w, holder, goods, 0);
    }
}

void stock_promise(world *w, entity_id holder, int32_t item, int32_t claimed, int32_t incoming)
{
    adjust(w, holder, item, (stock_row){.claimed = claimed, .incoming = incoming});
    announce_change(w, holder, item, 0);
}

static void count_wants(world *w, entity_id holder, int32_t sign)
{
    for (int32_t goods = 0; (goods = stock_next(w, holder, goods)) != 0;) {
        ledger_rows(w)[goods].wanted += (int64_t)sign * stock_of(w, holder, goods)->wanted;
    }
}

// The sums of tags are worked out again, since the content may have changed which items have them.
static bool restore_holder(world *w, entity_id holder, text *problem)
{
    for (int32_t tag = item_count(w->rules); (tag = stock_next(w, holder, tag)) != 0;) {
        change_row(w, holder, tag, (stock_row){.count = -stock_of(w, holder, tag)->count});
    }
    count_wants(w, holder, 1);
    for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
        int32_t units = stock_of(w, holder, item)->count;
        if (units == 0) {
            continue;
        }
        if (within_limit(w, holder, units) < units) {
            text_format(problem, "entity %lld holds more goods than it can count",
                        (long long)holder);
            return false;
        }
        change_row(w, holder, item, (stock_row){.count = -units});
        adjust(w, holder, item, (stock_row){.count = units});
        count_in_town(w, item, units);
    }
    if (id_kind(holder) == ENTITY_BUILDING) {
        list_room(w, building_get(w, holder));
    }
    return true;
}

static bool ledger_balances(const world *w, text *problem)
{
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        const ledger_row *row = &ledger_of(w)[item];
        int64_t expected = row->given + row->made - row->consumed;
        if (row->held != expected) {
            text_format(problem, "the town holds %lld %s, but its ledger accounts for %lld",
                        (long long)row->held, item_name(w, item), (long long)expected);
            return false;
        }
    }
    return true;
}

static bool restore_stock(world *w, text *problem)
{
    for (uint32_t kind = ENTITY_CREATURE; kind <= ENTITY_PILE; kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, holder) {
            if (!restore_holder(w, holder, problem)) {
                return false;
            }
        }
    }
    return ledger_balances(w, problem);
}

static void relist_holder(world *w, const notice *n)
{
    if (table_attaches(&stock_table, n->subject)) {
        stock_relist(w, n->subject);
    }
}

static void hear_removing(world *w, const notice *n)
{
    relist_holder(w, n);
    if (table_attaches(&stock_table, n->subject)) {
        count_wants(w, n->subject, -1);
    }
}

const mechanism stock_mechanism = {
    .sections = LIST(section, &item_section, &pocket_section),
    .tables = LIST(table, &stock_table, &load_table, &ledger_table),
    .channels = LIST(channel, &supply_channel, &pantry_channel, &room_channel),
    .listeners =
        LISTENERS({&topic_building_changed, relist_holder}, {&topic_removing, hear_removing},
                  {&topic_filter_changed, hear_filter_changed}, {&topic_hour, review_market},
                  {&topic_content_changed, review_market}),
    .cache_size = sizeof(stock_cache),
    .restore = restore_stock,
    .audit = ledger_balances,
};
