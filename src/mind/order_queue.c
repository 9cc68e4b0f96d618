// One order waits in the mind itself, which is nearly always enough. Any others are entities.
#include "mind/order_queue.h"

#include "mind/mind.h"

typedef struct extra_order {
    ENTITY_HEAD;
    entity_id creature;
    order order;
} extra_order;

const field order_fields[] = {
    FIELD(order, goal, FIELD_NAME, .section = &goal_section),
    FIELD(order, priority, FIELD_NUMBER, .max = PRIORITY_HIGHEST),
    FIELD(order, expires, FIELD_TICK),
    FIELD(order, interrupts, FIELD_BOOL),
    FIELD(order, has_point, FIELD_BOOL),
    FIELD(order, point, FIELD_CELL),
    FIELD(order, target, FIELD_ID),
    FIELD(order, number, FIELD_NUMBER, .max = NUMBER_LIMIT),
    {0},
};

static const relation extra_orders_relation = {"orders", ON(CREATURE), entity_remove, SEAT_NONE};

static const table extra_order_table = {
    .name = "order",
    .on = ON(ORDER),
    .main = true,
    .size = sizeof(extra_order),
    .fields = FIELDS(FIELD(extra_order, creature, FIELD_ID, .relation = &extra_orders_relation),
                     FIELD(extra_order, order, FIELD_RECORD, .fields = order_fields)),
};

static bool is_waiting(const world *w, const order *o)
{
    return o->goal && (!o->expires || o->expires > w->tick);
}

// An order is kept in the creature or in an extra_order. 0 after the last.
static entity_id next_keeper(const world *w, const creature *c, entity_id after)
{
    return mind_of(w, c)->more_orders
               ? link_next(w, &extra_orders_relation, c->id, after == c->id ? 0 : after)
               : 0;
}

static order *order_in(const world *w, const creature *c, entity_id keeper)
{
    extra_order *extra = entity_as(w, ENTITY_ORDER, keeper);
    return extra ? &extra->order : &mind_of(w, c)->order;
}

static bool goes_before(const order *a, const order *b)
{
    return a->priority != b->priority ? a->priority > b->priority : a->number < b->number;
}

const order *order_first(const world *w, const creature *c, int32_t goal, bool interrupting)
{
    const order *first = NULL;
    for (entity_id keeper = c->id; keeper; keeper = next_keeper(w, c, keeper)) {
        const order *o = order_in(w, c, keeper);
        if (is_waiting(w, o) && (!goal || o->goal == goal) && (!interrupting || o->interrupts) &&
            (!first || goes_before(o, first))) {
            first = o;
        }
    }
    return first;
}

int32_t orders_waiting(const world *w, const creature *c)
{
    int32_t count = 0;
    for (entity_id keeper = c->id; keeper; keeper = next_keeper(w, c, keeper)) {
        count += is_waiting(w, order_in(w, c, keeper));
    }
    return count;
}

static void discard(world *w, const creature *c, entity_id keeper)
{
    if (keeper == c->id) {
        mind_of(w, c)->order = (order){0};
    } else {
        entity_remove(w, keeper);
        mind_of(w, c)->more_orders = link_count(w, &extra_orders_relation, c->id) > 0;
    }
}

// NULL when memory ran out.
static order *free_place(world *w, const creature *c)
{
    mind *m = mind_of(w, c);
    if (!m->order.goal) {
        return &m->order;
    }
    extra_order *extra = entity_create(w, ENTITY_ORDER, c->at);
    if (!extra) {
        return NULL;
    }
    relation_set(w, &extra_orders_relation, extra->id, c->id);
    m->more_orders = true;
    return &extra->order;
}

static void enqueue(world *w, creature *c, order given, bool renews)
{
    int32_t expiry = goal_def_of(w, given.goal)->expiry;
    given.expires = given.expires || !expiry ? given.expires : tick_after(w, expiry);
    for (entity_id keeper = c->id; keeper; keeper = next_keeper(w, c, keeper)) {
        const order *o = order_in(w, c, keeper);
        if (!is_waiting(w, o) ||
            (renews && o->goal == given.goal && o->priority == given.priority)) {
            discard(w, c, keeper);
        } else {
            given.number = clamp_i32(o->number + 1, given.number, NUMBER_LIMIT);
        }
    }
    order *place = c->leaving ? NULL : free_place(w, c);
    if (place) {
        *place = given;
        mind_reconsider(w, c);
    }
}

void order_add(world *w, creature *c, order given)
{
    enqueue(w, c, given, false);
}

void order_renew(world *w, creature *c, order given)
{
    enqueue(w, c, given, true);
}

order order_take(world *w, creature *c, int32_t number)
{
    for (entity_id keeper = c->id; keeper; keeper = next_keeper(w, c, keeper)) {
        order taken = *order_in(w, c, keeper);
        if (is_waiting(w, &taken) && taken.number == number) {
            discard(w, c, keeper);
            return taken;
        }
    }
    return (order){0};
}

const mechanism order_queue_mechanism = {.tables = LIST(table, &extra_order_table)};
