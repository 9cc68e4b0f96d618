// The orders that wait for a creature. Each is weighed with its other goals at the next choice, or
// at once if it interrupts: the highest first, and equal ones as they were given.
#ifndef THORP_MIND_ORDER_QUEUE_H
#define THORP_MIND_ORDER_QUEUE_H

#include "world/creature.h"

enum {
    MOST_WAITING_ORDERS = 256
};

// A goal that a command, action or mechanism has queued.
typedef struct order {
    int32_t goal, priority;
    int32_t expires; // 0 for never
    bool interrupts;
    bool has_point;
    cell point;       // goes into the slot "point"
    entity_id target; // goes into the slot "target"
    int32_t number;   // its place among those that wait
} order;

extern const field order_fields[];
extern const mechanism order_queue_mechanism;

// The first in line, or NULL. `goal`, unless 0, and `interrupting` narrow it down.
const order *order_first(const world *w, const creature *c, int32_t goal, bool interrupting);
int32_t orders_waiting(const world *w, const creature *c);

void order_add(world *w, creature *c, order given);
// For one that is given again and again: it takes the place of a waiting one with the same goal
// and priority.
void order_renew(world *w, creature *c, order given);
// Takes it out of the queue. Its goal is 0 if there is no such order.
order order_take(world *w, creature *c, int32_t number);

#endif
