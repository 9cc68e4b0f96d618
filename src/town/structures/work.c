// The jobs that raise and dismantle structures, one for each order. A wall whose work is done stays
// open, like a site, until closing it would shut nobody in.
#include "base/json_writer.h"
#include "mind/mind.h"
#include "reasons/telling.h"
#include "town/construction/closing.h"
#include "town/plants/plants.h"
#include "town/structures/structures.h"
#include "world/stock.h"

typedef struct closing {
    int32_t due;
} closing;

static const timer closing_timer;

static const table closing_table = {
    .name = "open_walls",
    .on = ON(SQUARE),
    .size = sizeof(closing),
    .fields = FIELDS(FIELD(closing, due, FIELD_TIMER, .timer = &closing_timer)),
};

// TIERS if it has none, which only a damaged save or `post_job` can bring about.
static tier order_tier_of(const world *w, const job *j)
{
    tier which = TIER_FLOOR_ORDER;
    while (which < TIERS && structure_at(w, j->at, which).job != j->id) {
        which++;
    }
    return which;
}

static structure order_of(const world *w, const job *j)
{
    tier which = order_tier_of(w, j);
    return which < TIERS ? structure_at(w, j->at, which) : (structure){0};
}

static bool is_wall(const world *w, structure s)
{
    return structure_def_of(w, s.type)->layer == LAYER_WALL;
}

static bool is_ordered(const world *w, const job *j, reasons *why)
{
    return order_tier_of(w, j) < TIERS || REFUSE(why, WHY_NO_STRUCTURE_ORDERED);
}

static bool can_be_raised(const world *w, const job *j, reasons *why)
{
    structure order = order_of(w, j);
    if (!order.type) {
        return REFUSE(why, WHY_NO_STRUCTURE_ORDERED);
    }
    if (order.worked) {
        return REFUSE(why, WHY_WALL_STAYS_OPEN);
    }
    return !j->item || ledger_of(w)[j->item].supplied ||
           REFUSE(why, WHY_NONE_TO_SPARE, item_name(w, j->item));
}

static bool holds_materials(const seeker *s, entity_id id, const void *materials)
{
    const amount *needed = materials;
    return stock_unclaimed(s->w, id, needed->name) >= needed->value;
}

static amount materials_of(const world *w, structure order)
{
    return (amount){order.item, order.item ? making_def_of(w, order.type)->units : 0};
}

static bool has_hands_for(const seeker *s, const job *j)
{
    amount needed = materials_of(s->w, order_of(s->w, j));
    return !needed.name || holds_materials(s, s->c->id, &needed) ||
           stock_room(s->w, s->c->id, needed.name) >= needed.value ||
           REFUSE(s->why, WHY_HANDS_FULL);
}

typedef struct neighbours {
    const world *w;
    int32_t item, count;
} neighbours;

static void count_if_alike(void *context, entity_id id)
{
    neighbours *n = context;
    const job *j = job_get(n->w, id);
    n->count += j->item == n->item && j->takers == 0;
}

// A worker takes enough for the orders nearby, and puts back what is left over.
static bool plan_raising(const seeker *s, const job *j, plan *out)
{
    amount needed = materials_of(s->w, order_of(s->w, j));
    if (!needed.name) {
        return true;
    }
    claim goods = {s->c->id, CLAIM_GOODS, SLOT_SOURCE, needed.name, .amount = needed.value};
    if (!holds_materials(s, s->c->id, &needed)) {
        search query = {&supply_channel, needed.name, .accept = holds_materials, .context = &needed,
                        .then = &j->at};
        pick best = {0};
        search_improve(s, &query, &best);
        goods.target = search_settle(s, &best);
        if (!goods.target) {
            search_say_miss(s, &query, WHY_ITEM, item_name(s->w, needed.name), NULL);
            return false;
        }
        neighbours near = {.w = s->w, .item = needed.name};
        index_visit(s->w, &layer_order_channel, 0, rect_grown(rect_of(j->at), SQUARE_SIDE / 2),
                    count_if_alike, &near);
        int32_t most = min_i32(stock_unclaimed(s->w, goods.target, needed.name),
                               stock_room(s->w, s->c->id, needed.name));
        goods.amount = max_i32(1, min_i32(near.count, most / needed.value)) * needed.value;
        out->there = best.walk;
        out->onward = best.onward;
    }
    plan_claim(out, goods);
    return true;
}

static void complete(world *w, cell at, structure order)
{
    // Its materials are in it now, and must not be given back as its job goes.
    tier which = tier_of_orders(tier_of_layer(structure_def_of(w, order.type)->layer));
    structure_set(w, at, which, (structure){.job = order.job});
    world_emit(w, (thorp_event){
                      .type = "structure_built", .name = structure_name(w, order.type), .at = at});
    structure_raise(w, at, order);
    structures_changed(w, rect_of(at));
}

// Returns the ticks until the next try, or 0 if it needs none.
static int64_t try_to_close(world *w, cell at)
{
    structure order = structure_at(w, at, TIER_UPRIGHT_ORDER);
    if (!order.worked) {
        return 0;
    }
    if (!order.type || !is_wall(w, order) || !structure_fits(w, order.type, at, NULL)) {
        structure_withdraw_order(w, at, TIER_UPRIGHT);
        return 0;
    }
    int64_t wait = closing_clear_the_way(w, rect_of(at), order.job);
    if (!wait) {
        complete(w, at, order);
    }
    return wait;
}

static void close_within(world *w, entity_id square, int64_t ticks)
{
    int32_t due = ((const closing *)part_of(w, &closing_table, square))->due;
    if (!due || due - w->tick > ticks) {
        timer_start(w, &closing_timer, square, ticks);
    }
}

static void close_walls(world *w, entity_id square)
{
    cell corner = entity_get(w, square)->at;
    for (int32_t i = 0; i < SQUARE_CELLS; i++) {
        cell at = rect_cell((rect){corner.x, corner.y, SQUARE_SIDE, SQUARE_SIDE}, i);
        int64_t wait = try_to_close(w, at);
        if (wait) {
            close_within(w, layers_square_at(w, at), wait);
        }
    }
}

static const timer closing_timer = {.wake = close_walls};

static void fell_plants(world *w, const creature *c, const job *j)
{
    id_list plants = {0};
    index_collect(w, &plant_channel, rect_of(j->at), &plants);
    for (int32_t i = 0; i < plants.count; i++) {
        plant_uproot(w, plant_get(w, plants.items[i]), c, j->type);
    }
    heap_free(&w->heap, plants.items);
}

static bool finish_raising(world *w, creature *c, job *j)
{
    structure order = order_of(w, j);
    amount needed = materials_of(w, order);
    cell at = j->at;
    claim_release(w, c, SLOT_SOURCE);
    if (!order.type || !structure_fits(w, order.type, at, NULL)) {
        entity_remove(w, j->id);
        return false;
    }
    if (order.worked || (needed.name && stock_unclaimed(w, c->id, needed.name) < needed.value)) {
        return false;
    }
    if (needed.name) {
        lot used = {0};
        stock_consume_noting(w, c->id, needed.name, needed.value, &used);
        order.material = lot_material(w, &used);
        order.quality = (uint8_t)used.quality;
    }
    fell_plants(w, c, j);
    if (!is_wall(w, order)) {
        complete(w, at, order);
        return true;
    }
    order.worked = true;
    structure_set(w, at, TIER_UPRIGHT_ORDER, order);
    job_relist(w, j);
    closing_step_aside(w, c, rect_of(at));
    int64_t wait = try_to_close(w, at);
    if (wait) {
        close_within(w, layers_square_at(w, at), wait);
    }
    return true;
}

const job_kind raise_kind = {.name = "raise",
                             .open = can_be_raised,
                             .suits = has_hands_for,
                             .plan = plan_raising,
                             .finish = finish_raising};

static bool finish_dismantling(world *w, creature *c, job *j)
{
    tier order = order_tier_of(w, j);
    cell at = j->at;
    if (order == TIERS) {
        return false;
    }
    tier which = (tier)(order - TIERS_BUILT);
    world_emit(w, (thorp_event){.type = "structure_demolished",
                                .name = structure_name(w, structure_at(w, at, which).type),
                                .subject = c->id,
                                .at = at});
    structure_take_down(w, at, which, true);
    structures_changed(w, rect_of(at));
    return true;
}

const job_kind dismantle_kind = {
    .name = "dismantle", .open = is_ordered, .finish = finish_dismantling};

void structure_withdraw_order(world *w, cell at, tier which)
{
    const job *j = job_get(w, structure_at(w, at, tier_of_orders(which)).job);
    entity_remove(w, j ? j->id : 0);
}

entity_id structure_order(world *w, cell at, tier which, structure wanted)
{
    structure_withdraw_order(w, at, which);
    int32_t type = wanted.type ? making_def_of(w, wanted.type)->job
                               : making_def_of(w, structure_at(w, at, which).type)->demolish_job;
    job *j = job_post(
        w, (job_order){.type = type, .at = at, .item = wanted.item, .faction = wanted.faction});
    if (!j) {
        return 0;
    }
    wanted.job = j->id;
    structure_set(w, at, tier_of_orders(which), wanted);
    index_put(w, &layer_order_channel, 0, j->id, at, true);
    job_relist(w, j);
    return wanted.job;
}

static void drop_order(world *w, const notice *n)
{
    const job *j = layers_in_use(w) ? job_get(w, n->subject) : NULL;
    tier which = j ? order_tier_of(w, j) : TIERS;
    if (which < TIERS) {
        structure order = structure_at(w, j->at, which);
        index_put(w, &layer_order_channel, 0, j->id, j->at, false);
        structure_set(w, j->at, which, (structure){0});
        if (order.worked) {
            structure_salvage(w, j->at, order);
        }
    }
}

typedef struct review {
    const world *w;
    text *problem;
} review;

static bool will_be_closed(void *context, cell at, tier which, structure s)
{
    review *r = context;
    const closing *timing = part_of(r->w, &closing_table, layers_square_at(r->w, at));
    if (which != TIER_UPRIGHT_ORDER || !s.worked || timing->due) {
        return true;
    }
    text_format(r->problem, "nothing will close the wall at [%d, %d, %d]", at.x, cell_row(at),
                cell_floor(at));
    return false;
}

static bool restore_orders(world *w, text *problem)
{
    if (!layers_in_use(w)) {
        return true;
    }
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        const job *j = job_get(w, id);
        if (order_tier_of(w, j) < TIERS) {
            index_put(w, &layer_order_channel, 0, id, j->at, true);
        }
    }
    return layers_visit(w, will_be_closed, &(review){w, problem});
}

static void describe_order(const world *w, entity_id id, text *out)
{
    const job *j = job_get(w, id);
    tier which = j ? order_tier_of(w, j) : TIERS;
    if (which < TIERS) {
        int32_t type = structure_at(w, j->at, which).type;
        type = type ? type : structure_at(w, j->at, (tier)(which - TIERS_BUILT)).type;
        json_write_string(out, "structure", structure_name(w, type));
    }
}

static void explain_open_wall(seeker *s, entity_id id, text *out)
{
    const job *j = job_get(s->w, id);
    if (j && order_of(s->w, j).worked) {
        reasons why = reasons_begin(out->heap);
        closing_say_why_open(s->w, rect_of(j->at), id, out->heap, &why);
        json_open_object(out, "closing");
        reasons_write(s->w->rules, &why, "reason", out);
        json_close_object(out);
    }
}

const mechanism structure_work_mechanism = {
    .tables = LIST(table, &closing_table),
    .jobs = LIST(job_kind, &raise_kind, &dismantle_kind),
    .listeners = LISTENERS({&topic_removing, drop_order}),
    .restore = restore_orders,
    .describe = describe_order,
    .explain = explain_open_wall,
};
