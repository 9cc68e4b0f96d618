#include "world/pile.h"

#include "world/building.h"
#include "world/claims.h"
#include "world/goods/storage.h"
#include "world/stock.h"
#include "world/walk.h"

typedef struct pile {
    ENTITY_HEAD;
    int32_t swept_at;
} pile;

const channel pile_channel = {.name = "piles"};

// Waiting a tick means that no caller of stock_move finds its pile gone.
static void sweep_if_empty(world *w, entity_id id)
{
    if (stock_weight(w, id) == 0 && !storage_keeps_empty(w, id)) {
        entity_remove(w, id);
    }
}

static const timer sweep_timer = {.wake = sweep_if_empty};

static const table pile_table = {
    .name = "pile",
    .on = ON(PILE),
    .main = true,
    .size = sizeof(pile),
    .fields = FIELDS(FIELD(pile, swept_at, FIELD_TIMER, .timer = &sweep_timer)),
};

typedef struct pile_lookup {
    const world *w;
    int32_t faction;
    entity_id lowest;
} pile_lookup;

static void note_pile(void *context, entity_id id)
{
    pile_lookup *lookup = context;
    const entity *e = entity_get(lookup->w, id);
    if (e->faction == lookup->faction && !e->leaving && (!lookup->lowest || id < lookup->lowest)) {
        lookup->lowest = id;
    }
}

entity_id pile_near(world *w, cell near, int32_t faction)
{
    cell at = near;
    map_open_cell(w, near, &at);
    pile_lookup lookup = {w, faction, 0};
    index_visit(w, &pile_channel, 0, rect_of(at), note_pile, &lookup);
    pile *p = lookup.lowest ? NULL : entity_create(w, ENTITY_PILE, at);
    if (!p) {
        return lookup.lowest;
    }
    p->faction = faction;
    index_put(w, &pile_channel, 0, p->id, at, true);
    timer_start(w, &sweep_timer, p->id, 1);
    entity_announce(w, p->id);
    return p->id;
}

void pile_spill(world *w, entity_id holder)
{
    if (stock_most_plentiful(w, holder, 0) == 0) {
        return;
    }
    const building *b = building_get(w, holder);
    entity_id heap_of_goods =
        pile_near(w, b ? b->entrance : entity_position(w, holder), entity_get(w, holder)->faction);
    for (int32_t item = 0;
         heap_of_goods != holder && (item = stock_next_item(w, holder, item)) != 0;) {
        stock_move(w, holder, heap_of_goods, item, NUMBER_LIMIT);
    }
}

void pile_sweep_soon(world *w, entity_id id)
{
    if (stock_units(w, id) == 0) {
        timer_start(w, &sweep_timer, id, 1);
    }
}

static void notice_emptying(world *w, const notice *n)
{
    if (id_kind(n->subject) == ENTITY_PILE) {
        pile_sweep_soon(w, n->subject);
    }
}

// Claims have been cut by now, so everything is free to go.
static void empty_leaving_holder(world *w, const notice *n)
{
    entity_kind kind = id_kind(n->subject);
    if (kind == ENTITY_CREATURE || kind == ENTITY_BUILDING) {
        pile_spill(w, n->subject);
    }
    if (HOLDER_KINDS >> kind & 1U) {
        stock_consume(w, n->subject, 0, NUMBER_LIMIT);
    }
    if (kind == ENTITY_PILE) {
        index_put(w, &pile_channel, 0, n->subject, entity_get(w, n->subject)->at, false);
    }
}

static void move_buried_piles(world *w, const notice *n)
{
    id_list piles = {0};
    index_collect(w, &pile_channel, n->area, &piles);
    for (int32_t i = 0; i < piles.count; i++) {
        if (map_cost(&w->map, entity_get(w, piles.items[i])->at) == 0) {
            claims_cut(w, piles.items[i]);
            pile_spill(w, piles.items[i]);
        }
    }
    heap_free(&w->heap, piles.items);
}

// The new content may lack a pile's goods, or block its ground.
static void review_piles(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_PILE, id) {
        pile_sweep_soon(w, id);
    }
    for (int32_t floor = 0; floor < w->map.floors; floor++) {
        move_buried_piles(w, &(notice){.area = map_floor_bounds(&w->map, floor)});
    }
}

static bool restore_piles(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_PILE, id) {
        index_put(w, &pile_channel, 0, id, entity_get(w, id)->at, true);
    }
    return true;
}

const mechanism pile_mechanism = {
    .tables = LIST(table, &pile_table),
    .channels = LIST(channel, &pile_channel),
    .listeners =
        LISTENERS({&topic_stock_changed, notice_emptying}, {&topic_removing, empty_leaving_holder},
                  {&topic_map_changed, move_buried_piles}, {&topic_content_changed, review_piles}),
    .restore = restore_piles,
};
