// Spoilage. A lot has a date, and its holder sleeps until the earliest.
#include "world/clock.h"
#include "world/goods/annex.h"
#include "world/lots.h"
#include "world/stock.h"
#include "world/walk.h"

typedef struct larder {
    int32_t looks_at;
} larder;

static void throw_out(world *w, entity_id id);
static const timer larder_timer = {.wake = throw_out};

static const table larder_table = {
    .name = "spoilage",
    .on = ON(ANNEX),
    .size = sizeof(larder),
    .fields = FIELDS(FIELD(larder, looks_at, FIELD_TIMER, .timer = &larder_timer)),
};

void spoilage_expect(world *w, entity_id holder, int32_t tick)
{
    const larder *own = annex_part(w, &larder_table, holder);
    if (own && (!own->looks_at || tick < own->looks_at)) {
        timer_start(w, &larder_timer, annex_of(w, holder), tick - w->tick);
    }
}

static void spoil(world *w, entity_id holder, lot old)
{
    int32_t remains = item_def_of(w, old.item)->spoils_into;
    stock_consume_lot(w, holder, old);
    if (remains) {
        stock_make(w, holder, remains, old.count);
    }
    world_emit(w, (thorp_event){.type = "spoiled",
                                .name = item_name(w, old.item),
                                .subject = holder,
                                .at = entity_position(w, holder),
                                .amount = old.count});
}

// What someone is coming for lasts until they have had it.
static void throw_out(world *w, entity_id id)
{
    entity_id holder = annex_owner(w, id);
    for (int32_t i = lots_of(w, holder).count - 1; i >= 0 && !w->heap.failed;
         i = min_i32(i, lots_of(w, holder).count) - 1) {
        lot old = lots_of(w, holder).items[i];
        old.count = min_i32(old.count, stock_unclaimed(w, holder, old.item));
        if (old.spoils_at && old.spoils_at <= w->tick && old.count > 0) {
            spoil(w, holder, old);
        }
    }
    lot_list left = lots_of(w, holder);
    int32_t next = 0;
    for (int32_t i = 0; i < left.count; i++) {
        int32_t due = left.items[i].spoils_at;
        due = due && due <= w->tick ? tick_after(w, ticks_per_hour(w)) : due;
        next = due && (!next || due < next) ? due : next;
    }
    if (next) {
        spoilage_expect(w, holder, next);
    }
}

// New content may have made goods perishable, or lasting. Their shelf life starts now.
static void redate(world *w, entity_id holder, int32_t item)
{
    bool spoils = item_shelf_life(w, item) > 0;
    for (int32_t i = lots_of_item(w, holder, item).count - 1; i >= 0 && !w->heap.failed;) {
        lot was = lots_of_item(w, holder, item).items[i];
        lot now = was;
        now.spoils_at = lot_as_kept(w, was).spoils_at;
        if (now.spoils_at != was.spoils_at && lots_remove(w, holder, was)) {
            lots_add(w, holder, now);
            i = lots_of_item(w, holder, item).count;
        }
        i--;
    }
    int32_t plain = spoils ? lots_plain_units(w, holder, item) : 0;
    if (plain > 0) {
        lots_add(w, holder, lot_as_kept(w, (lot){.item = item, .count = plain}));
    }
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    for (int32_t kind = ENTITY_CREATURE; kind <= ENTITY_PILE; kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, holder) {
            for (int32_t item = 0; (item = stock_next_item(w, holder, item)) != 0;) {
                redate(w, holder, item);
            }
        }
    }
}

const mechanism spoilage_mechanism = {
    .tables = LIST(table, &larder_table),
    .listeners = LISTENERS({&topic_content_changed, hear_content_changed}),
};
