// The actions that ask how the job in hand stands, for goals that take its steps one by one.
#include "mind/action.h"
#include "world/board.h"
#include "world/equipment.h"
#include "world/pile.h"
#include "world/stock.h"

static bool is_ready(const seeker *s, const action *a, plan *out)
{
    (void)a;
    (void)out;
    const job *j = job_held(s->w, s->c);
    if (!j) {
        return REFUSE(s->why, WHY_HOLDS_NO_JOB);
    }
    const job_kind *kind = job_def_of(s->w, j->type)->does;
    return !kind->is_ready || !job_has_fit_target(s->w, j) || kind->is_ready(s->w, j, s->why);
}

static bool lacks_tool(const seeker *s, const action *a, plan *out)
{
    (void)a;
    (void)out;
    const job *j = job_held(s->w, s->c);
    int32_t place = j ? job_def_of(s->w, j->type)->uses : 0;
    bool has = !place || equipment_item(s->w, s->c, place);
    for (int32_t item = 0; !has && (item = stock_next_item(s->w, s->c->id, item)) != 0;) {
        has = item_def_of(s->w, item)->equips == place;
    }
    return !has || REFUSE(s->why, j ? WHY_LACKS_NO_TOOL : WHY_HOLDS_NO_JOB);
}

static bool lies_at_hand(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return place_in_reach(s->w, s->c, id) && stock_most_plentiful(s->w, id, 0);
}

static bool plan_output(const seeker *s, const action *a, plan *out)
{
    (void)a;
    entity_id pile = search_nearest(s, &(search){&pile_channel, 0, 1, .accept = lies_at_hand});
    int32_t item = pile ? stock_most_plentiful(s->w, pile, 0) : 0;
    int32_t units =
        item ? min_i32(stock_unclaimed(s->w, pile, item), stock_room(s->w, s->c->id, item)) : 0;
    if (units == 0) {
        return REFUSE(s->why, item ? WHY_HANDS_FULL : WHY_NO_OUTPUT);
    }
    plan_claim(out, (claim){pile, CLAIM_GOODS, SLOT_SOURCE, item,
                            .amount = min_i32(units, LARGEST_CLAIM)});
    return true;
}

#define CHECK(word, test)                                                                          \
    {                                                                                              \
        .name = (word), .instant = true, .shape = &empty_shape, .plan = (test)                     \
    }

static const action_kind ready_action = CHECK("check_ready", is_ready);
static const action_kind tool_action = CHECK("check_tool_lacking", lacks_tool);
static const action_kind output_action = CHECK("find_output", plan_output);

const mechanism job_checks = {.actions =
                                  LIST(action_kind, &ready_action, &tool_action, &output_action)};
