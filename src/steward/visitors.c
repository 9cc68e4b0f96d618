// How the steward deals with nomads and merchants.
#include "turn.h"

#include <inttypes.h>

void steward_answer_nomads(turn *t)
{
    const thorp_json *policy = thorp_json_get(t->plan, "nomads");
    if (policy && steward_number(thorp_json_get(t->overview, "nomads"), "waiting") > 0) {
        steward_order(t, "{\"do\":\"%s_nomads\"}",
                      steward_applies(t, policy) ? "accept" : "refuse");
    }
}

static int64_t fewer(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void stock_post(turn *t, thorp_id post, const thorp_json *levels)
{
    const thorp_json *sell = thorp_json_get(t->plan, "sell");
    for (int32_t i = 0; i < thorp_json_count(sell); i++) {
        const thorp_json *entry = thorp_json_at(sell, i);
        int32_t goods = steward_name(t->rules, "items", entry, "goods");
        int64_t wanted = steward_wanted(t, entry);
        if (goods && steward_number(levels, thorp_rules_name(t->rules, "items", goods)) != wanted) {
            quoted name = steward_quote(t, "items", goods);
            steward_order(t,
                          "{\"do\":\"keep_stock\",\"target\":%" PRIu64
                          ",\"goods\":%s,\"amount\":%" PRId64 "}",
                          post, name.text, wanted);
        }
    }
}

// Buys up to `lacking` of an item with the first of the post's goods that pays for any.
static bool barter(turn *t, thorp_id post, const thorp_json *merchant, int32_t item,
                   int64_t lacking)
{
    const thorp_json *offer = thorp_json_get(thorp_json_get(merchant, "sells"),
                                             thorp_rules_name(t->rules, "items", item));
    const thorp_json *pays = thorp_json_get(merchant, "pays");
    int64_t price = steward_number(offer, "price");
    for (int32_t i = 0; price > 0 && i < thorp_json_count(pays); i++) {
        const char *coin_name = thorp_json_key(thorp_json_at(pays, i));
        int32_t coin = thorp_rules_find(t->rules, "items", coin_name);
        int64_t value = steward_number(pays, coin_name);
        int64_t units = fewer(fewer(lacking, steward_number(offer, "units")),
                              thorp_world_stock(t->world, post, coin) * value / price);
        if (units > 0 && coin != item) {
            quoted given = steward_quote(t, "items", coin);
            quoted taken = steward_quote(t, "items", item);
            steward_order(t,
                          "{\"do\":\"trade\",\"target\":%" PRIu64 ",\"give\":{%s:%" PRId64
                          "},\"take\":{%s:%" PRId64 "}}",
                          post, given.text, (units * price + value - 1) / value, taken.text, units);
            return true;
        }
    }
    return false;
}

// One deal a turn, since a courier may deliver it later and a second could spend the same goods.
static void buy(turn *t, thorp_id post, const thorp_json *merchant)
{
    const thorp_json *wishes = thorp_json_get(t->plan, "buy");
    for (int32_t i = 0; merchant && i < thorp_json_count(wishes); i++) {
        const thorp_json *entry = thorp_json_at(wishes, i);
        int32_t item = steward_name(t->rules, "items", entry, "goods");
        int64_t lacking = steward_wanted(t, entry) - thorp_world_stock(t->world, 0, item);
        if (item && barter(t, post, merchant, item, lacking)) {
            return;
        }
    }
}

void steward_trade(turn *t)
{
    for (int32_t i = 0; i < t->building_count; i++) {
        const thorp_entity *post = &t->buildings[i];
        if (post->state == THORP_BUILT && t->tallies[post->type].trades) {
            thorp_json *seen = steward_inspect(t, post->id);
            stock_post(t, post->id, thorp_json_get(seen, "levels"));
            buy(t, post->id, thorp_json_get(seen, "merchant"));
            thorp_json_destroy(seen);
        }
    }
}
