#include "town/trade/trade.h"

#include "base/json_writer.h"
#include "town/staffing/staffing.h"
#include "world/clock.h"
#include "world/pile.h"
#include "world/stock.h"

enum {
    MOST_WARES = 8, // kinds that one merchant sells
    MOST_VALUE = 10000,
};

static const section value_section = {
    .extends = &item_section,
    .shape =
        SHAPE(int32_t, {.name = "value", .type = KEY_NUMBER, .max = MOST_VALUE, .fallback = 1}),
};

typedef struct merchant_def {
    amount_list sells;
    name_list buys; // goods; empty for all
    int32_t markup_percent;
    int32_t turned_on_by;
} merchant_def;

static void check_wares(reader *r, const json *object, void *out)
{
    if (((merchant_def *)out)->sells.count > MOST_WARES) {
        diagnostics_error(r->report, thorp_json_get(object, "sells"), "too-many",
                          "a merchant can sell at most %d items", MOST_WARES);
    }
}

static const section merchant_section = {
    .name = "merchants",
    .noun = "merchant",
    .shape = SHAPE_FINISHED(
        merchant_def, check_wares, KEY(merchant_def, sells, KEY_CUSTOM, .read = read_item_amounts),
        KEY_AS("switch", merchant_def, turned_on_by, KEY_NAME, .section = &switch_section),
        KEY(merchant_def, buys, KEY_NAMES, .section = &item_section),
        KEY(merchant_def, markup_percent, KEY_NUMBER, .min = 100, .max = 10000, .fallback = 150)),
};

typedef struct post_def {
    name_list merchants;
    span every_hours; // from one's leaving to the next one's coming
    int32_t stays_hours;
} post_def;

typedef struct post_keys {
    const post_def *trade;
} post_keys;

static const section post_section = {
    .extends = &building_section,
    .shape = SHAPE(
        post_keys,
        KEY(post_keys, trade, KEY_OBJECT,
            .shape = SHAPE(
                post_def,
                KEY(post_def, merchants, KEY_NAMES, .section = &merchant_section, .required = true),
                KEY(post_def, every_hours, KEY_SPAN, .in_hours = true, .max = 50000,
                    .required = true),
                KEY(post_def, stays_hours, KEY_HOURS, .max = 50000, .fallback = 48000)))),
};

typedef struct visit {
    int32_t merchant;
    int32_t changes_at;
    int32_t sold[MOST_WARES]; // in the order of `sells`
} visit;

static void come_or_go(world *w, entity_id id);
static const timer visit_timer = {.wake = come_or_go};

static const table visit_table = {
    .name = "visit",
    .on = ON(BUILDING),
    .size = sizeof(visit),
    .fields = FIELDS(FIELD(visit, merchant, FIELD_NAME, .section = &merchant_section),
                     FIELD(visit, changes_at, FIELD_TIMER, .timer = &visit_timer),
                     FIELD_ARRAY(visit, sold, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static const post_def *post_of(const world *w, const building *b)
{
    return b ? ((const post_keys *)rules_def(w->rules, &post_section, b->type))->trade : NULL;
}

static visit *visit_of(const world *w, const building *b)
{
    return part_of(w, &visit_table, b->id);
}

static const merchant_def *merchant_at(const world *w, const building *b)
{
    return rules_def(w->rules, &merchant_section, visit_of(w, b)->merchant);
}

static int64_t value_of(const world *w, int32_t item)
{
    return *(const int32_t *)rules_def(w->rules, &value_section, item);
}

static bool is_open_for_trade(const world *w, const building *b)
{
    return building_works(b) &&
           (!workplace_def_of(w, b->type) || link_count(w, &workers_relation, b->id) > 0);
}

static void announce(world *w, const building *b, const char *what)
{
    world_emit(
        w, (thorp_event){.type = what,
                         .name = rules_name(w->rules, &merchant_section, visit_of(w, b)->merchant),
                         .subject = b->id,
                         .at = b->entrance});
}

static void await_merchant(world *w, const building *b)
{
    const post_def *def = post_of(w, b);
    if (visit_of(w, b)->merchant) {
        announce(w, b, "merchant_left");
    }
    timer_stop(w, &visit_timer, b->id);
    *visit_of(w, b) = (visit){0};
    if (def && b->state == THORP_BUILT) {
        dice d = world_dice(w, b->id, "voyage");
        timer_start(w, &visit_timer, b->id,
                    dice_between(&d, def->every_hours.low, def->every_hours.high));
    }
}

static bool is_about(const world *w, int32_t merchant)
{
    const merchant_def *def = rules_def(w->rules, &merchant_section, merchant);
    return switch_is_on(w, def->turned_on_by);
}

// 0 if all are switched off.
static int32_t draw_merchant(const world *w, entity_id post, name_list merchants)
{
    int32_t count = 0;
    for (int32_t i = 0; i < merchants.count; i++) {
        count += is_about(w, merchants.items[i]);
    }
    dice d = world_dice(w, post, "merchant");
    for (int32_t i = 0, skips = dice_below(&d, max_i32(count, 1)); i < merchants.count; i++) {
        if (is_about(w, merchants.items[i]) && skips-- == 0) {
            return merchants.items[i];
        }
    }
    return 0;
}

// A merchant who finds the post closed sails past.
static void come_or_go(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const post_def *def = post_of(w, b);
    int32_t merchant = def ? draw_merchant(w, id, def->merchants) : 0;
    if (!merchant || visit_of(w, b)->merchant || !is_open_for_trade(w, b)) {
        await_merchant(w, b);
        return;
    }
    visit_of(w, b)->merchant = merchant;
    timer_start(w, &visit_timer, id, def->stays_hours);
    announce(w, b, "merchant_arrived");
}

static void hear_building_changed(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (post_of(w, b) && (b->state != THORP_BUILT || !visit_of(w, b)->changes_at)) {
        await_merchant(w, b);
    }
}

// What has been sold is kept by position, which may mean another item now.
static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        await_merchant(w, building_get(w, id));
    }
}

static int32_t units_for_sale(const world *w, const building *b, int32_t item)
{
    amount_list sells = merchant_at(w, b)->sells;
    for (int32_t i = 0; i < sells.count; i++) {
        if (sells.items[i].name == item) {
            return max_i32(sells.items[i].value - visit_of(w, b)->sold[i], 0);
        }
    }
    return 0;
}

static bool would_buy(const world *w, const merchant_def *merchant, int32_t item)
{
    for (int32_t i = 0; i < merchant->buys.count; i++) {
        if (item_matches(w, item, merchant->buys.items[i])) {
            return true;
        }
    }
    return merchant->buys.count == 0;
}

// Per unit, and rounded up, so that buying piecemeal saves nothing.
static int64_t price_of(const world *w, const merchant_def *merchant, int32_t item)
{
    return (value_of(w, item) * merchant->markup_percent + 99) / 100;
}

typedef struct trade_args {
    target target;
    amount_list give, take;
} trade_args;

static bool can_give(const world *w, const building *b, amount offered, reasons *why)
{
    int32_t there = stock_unclaimed(w, b->id, offered.name);
    if (!would_buy(w, merchant_at(w, b), offered.name)) {
        return REFUSE(why, WHY_NOT_BOUGHT, item_name(w, offered.name));
    }
    return there >= offered.value ||
           REFUSE(why, WHY_TOO_FEW_TO_GIVE, building_name(w, b), there, item_name(w, offered.name));
}

static bool is_fair(const world *w, const building *b, const trade_args *deal, reasons *why)
{
    int64_t paid = 0;
    int64_t asked = 0;
    for (int32_t i = 0; i < deal->give.count; i++) {
        if (!can_give(w, b, deal->give.items[i], why)) {
            return false;
        }
        paid += deal->give.items[i].value * value_of(w, deal->give.items[i].name);
    }
    for (int32_t i = 0; i < deal->take.count; i++) {
        amount wanted = deal->take.items[i];
        if (units_for_sale(w, b, wanted.name) < wanted.value) {
            return REFUSE(why, WHY_TOO_FEW_FOR_SALE, units_for_sale(w, b, wanted.name),
                          item_name(w, wanted.name));
        }
        asked += wanted.value * price_of(w, merchant_at(w, b), wanted.name);
    }
    return paid >= asked || REFUSE(why, WHY_OFFER_TOO_LOW, asked, paid);
}

static bool check_trade(const world *w, const void *args, reasons *why)
{
    const trade_args *deal = args;
    if (!check_building_target(w, args, why)) {
        return false;
    }
    const building *b = building_get(w, deal->target.id);
    reason_code obstacle = !post_of(w, b)              ? WHY_NOT_A_TRADING_POST
                           : !visit_of(w, b)->merchant ? WHY_NO_MERCHANT
                           : !is_open_for_trade(w, b)  ? WHY_POST_UNMANNED
                           : deal->take.count == 0     ? WHY_NOTHING_IN_RETURN
                                                       : WHY_NONE;
    SAY(why, obstacle);
    return !obstacle && is_fair(w, b, deal, why);
}

// What is bought goes out at the door, from where haulers store it.
static entity_id run_trade(world *w, const void *args)
{
    const trade_args *deal = args;
    const building *b = building_get(w, deal->target.id);
    amount_list sells = merchant_at(w, b)->sells;
    for (int32_t i = 0; i < deal->give.count; i++) {
        stock_consume(w, b->id, deal->give.items[i].name, deal->give.items[i].value);
    }
    for (int32_t i = 0; i < sells.count; i++) {
        int32_t units = amount_list_get(deal->take, sells.items[i].name);
        if (units > 0) {
            visit_of(w, b)->sold[i] += units;
            stock_give(w, pile_near(w, b->entrance, b->faction), sells.items[i].name, units);
        }
    }
    announce(w, b, "traded");
    return 0;
}

static const command_kind trade_command = {
    .name = "trade",
    .shape = SHAPE(trade_args, KEY_TARGET(trade_args, target, true),
                   KEY(trade_args, give, KEY_CUSTOM, .read = read_item_amounts),
                   KEY(trade_args, take, KEY_CUSTOM, .read = read_item_amounts, .required = true)),
    .check = check_trade,
    .run = run_trade,
};

static void describe_merchant(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (!post_of(w, b) || !visit_of(w, b)->merchant) {
        return;
    }
    const merchant_def *merchant = merchant_at(w, b);
    json_open_object(out, "merchant");
    json_write_string(out, "name",
                      rules_name(w->rules, &merchant_section, visit_of(w, b)->merchant));
    json_write_integer(out, "leaves_at", visit_of(w, b)->changes_at);
    json_open_object(out, "sells");
    for (int32_t i = 0; i < merchant->sells.count; i++) {
        int32_t item = merchant->sells.items[i].name;
        json_open_object(out, item_name(w, item));
        json_write_integer(out, "units", units_for_sale(w, b, item));
        json_write_integer(out, "price", price_of(w, merchant, item));
        json_close_object(out);
    }
    json_close_object(out);
    json_open_object(out, "pays");
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        if (would_buy(w, merchant, item)) {
            json_write_integer(out, item_name(w, item), value_of(w, item));
        }
    }
    json_close_object(out);
    json_close_object(out);
}

const mechanism trade_mechanism = {
    .sections = LIST(section, &value_section, &merchant_section, &post_section),
    .tables = LIST(table, &visit_table),
    .commands = LIST(command_kind, &trade_command),
    .listeners = LISTENERS({&topic_building_changed, hear_building_changed},
                           {&topic_content_changed, hear_content_changed}),
    .describe = describe_merchant,
};
