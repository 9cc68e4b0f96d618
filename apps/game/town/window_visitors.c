// The windows for those who come from outside: merchants and nomads.
#include "town/windows.h"

enum {
    ROW = 32,
    FIGURE_WIDTH = 52,
    STEPPER_WIDTH = 104,
    COLUMN_GAP = 8,
};

void window_trade_at(town_ui *t, thorp_id post)
{
    hud_fact_forget(&t->deal.fact);
    t->deal = (hud_deal){.post = post, .fact.stale = true};
    if (t->window != WINDOW_TRADE) {
        hud_toggle_window(t, WINDOW_TRADE);
    }
}

// The item's lot, or else an empty one; NULL if the deal has no room for another.
static hud_lot *lot_for(hud_lot *lots, int32_t item)
{
    hud_lot *found = NULL;
    for (hud_lot *lot = lots; lot < lots + HUD_MOST_LOTS; lot++) {
        if (lot->item == item && lot->units) {
            return lot;
        }
        found = found || lot->units ? found : lot;
    }
    return found;
}

// Returns the worth of the lot.
static int64_t show_lot(town_ui *t, ui_rect area, hud_lot *lots, int32_t item, int64_t most,
                        int64_t price)
{
    hud_lot *lot = lot_for(lots, item);
    int units = lot ? (int)SDL_min(lot->units, most) : 0;
    const char *id = words("%s.%s", lots == t->deal.give ? "give" : "take",
                           thorp_rules_name(t->rules, "items", item));
    if (most > 0) {
        ui_stepper(t->u, id, area, &units, 0, (int)most, price < 10 ? 5 : 1, hud_editable(t));
    }
    if (lot) {
        *lot = (hud_lot){item, units};
    }
    return lot ? units * price : 0;
}

static void show_column_heads(town_ui *t, ui_rect row, const char *const *heads, int count,
                              int steppers)
{
    for (int i = count - 1; i > 0; i--) {
        int width = i >= count - steppers ? STEPPER_WIDTH : FIGURE_WIDTH;
        ui_label(t->u, ui_cut_right(&row, width), tr(heads[i]), UI_SMALL | UI_DIM | UI_CENTRE);
        ui_cut_right(&row, width == STEPPER_WIDTH ? COLUMN_GAP : 0);
    }
    ui_label(t->u, row, tr(heads[0]), UI_BOLD);
}

static void show_item(town_ui *t, ui_rect row, const char *item, const char *const *figures,
                      int count)
{
    for (int i = count - 1; i >= 0; i--) {
        ui_label(t->u, ui_cut_right(&row, FIGURE_WIDTH), figures[i], UI_SMALL | UI_CENTRE);
    }
    hud_lead_icon(t->u, &row, words("items/%s", item));
    ui_label(t->u, row, words_for(t->rules, "items", item), UI_SMALL);
}

static ui_rect cut_stepper(ui_rect *row)
{
    ui_rect area = ui_cut_right(row, STEPPER_WIDTH);
    ui_cut_right(row, COLUMN_GAP);
    return area;
}

static int64_t show_our_goods(town_ui *t, ui_rect area, const thorp_json *why)
{
    static const char *const heads[] = {"Your goods", "In town",    "Here",
                                        "Worth",      "Bring here", "Offer"};
    const thorp_json *pays = member_at_path(why, "merchant.pays");
    const thorp_json *stock = thorp_json_get(why, "stock");
    int64_t worth = 0;
    int shown = 0;
    page p = page_begin(t, "ours", area, &t->deal.goods_height);
    show_column_heads(t, page_striped_row(&p, UI_ROW, 0), heads, SDL_arraysize(heads), 2);
    for (int32_t item = 1; item <= thorp_json_count(stock); item++) {
        const char *name = thorp_rules_name(t->rules, "items", item);
        int64_t held = thorp_world_stock(t->world, 0, item);
        int64_t here = thorp_world_stock(t->world, t->deal.post, item);
        int64_t level = member_number(thorp_json_get(why, "levels"), name);
        int64_t value = member_number(thorp_rules_resolved(t->rules, "items", item), "value");
        bool bought = thorp_json_get(pays, name) != NULL;
        if (!held && !level) {
            show_lot(t, area, t->deal.give, item, 0, 0);
            continue;
        }
        ui_rect row = page_striped_row(&p, ROW, ++shown);
        ui_rect offer = cut_stepper(&row);
        worth += show_lot(t, offer, t->deal.give, item, bought ? here : 0, value);
        if (pays && (!bought || !here)) {
            ui_label(t->u, offer, bought ? tr("None here") : tr("Not wanted"),
                     UI_SMALL | UI_DIM | UI_CENTRE);
        }
        page_level(t, cut_stepper(&row), t->deal.post, name, level);
        const char *const figures[] = {plain_short_number(held), plain_short_number(here),
                                       plain_number(value)};
        show_item(t, row, name, figures, SDL_arraysize(figures));
    }
    page_end(&p);
    return worth;
}

static int64_t show_their_goods(town_ui *t, ui_rect area, const thorp_json *sells)
{
    static const char *const heads[] = {"For sale", "Units", "Price", "Buy"};
    int64_t price = 0;
    page p = page_begin(t, "theirs", area, &t->window_height);
    show_column_heads(t, page_striped_row(&p, UI_ROW, 0), heads, SDL_arraysize(heads), 1);
    for (int i = 0; i < thorp_json_count(sells); i++) {
        const thorp_json *ware = thorp_json_at(sells, i);
        ui_rect row = page_striped_row(&p, ROW, i + 1);
        price += show_lot(t, cut_stepper(&row), t->deal.take,
                          thorp_rules_find(t->rules, "items", thorp_json_key(ware)),
                          member_number(ware, "units"), member_number(ware, "price"));
        const char *const figures[] = {plain_number(member_number(ware, "units")),
                                       plain_number(member_number(ware, "price"))};
        show_item(t, row, thorp_json_key(ware), figures, SDL_arraysize(figures));
    }
    page_end(&p);
    return price;
}

static const char *lots_as_json(const town_ui *t, const hud_lot *lots)
{
    const char *list = "";
    for (const hud_lot *lot = lots; lot < lots + HUD_MOST_LOTS; lot++) {
        if (lot->units) {
            list = words("%s%s%s:%d", list, *list ? "," : "",
                         words_quoted(thorp_rules_name(t->rules, "items", lot->item)), lot->units);
        }
    }
    return list;
}

// Adds what the post holds and the merchant wants to the offer, until it is worth `lacking` more.
static void top_up_offer(town_ui *t, const thorp_json *pays, int64_t lacking)
{
    for (int i = 0; i < thorp_json_count(pays) && lacking > 0; i++) {
        int32_t item = thorp_rules_find(t->rules, "items", thorp_json_key(thorp_json_at(pays, i)));
        int64_t value = thorp_json_scaled(thorp_json_at(pays, i), 1, 0);
        hud_lot *lot = lot_for(t->deal.give, item);
        if (lot && value > 0) {
            int64_t spare = thorp_world_stock(t->world, t->deal.post, item) - lot->units;
            int64_t more = SDL_min(spare, (lacking + value - 1) / value);
            *lot = (hud_lot){item, lot->units + (int32_t)more};
            lacking -= more * value;
        }
    }
}

static void show_bargain(town_ui *t, ui_rect area, const thorp_json *pays, int64_t offered,
                         int64_t asked)
{
    const char *command = words("{\"do\":\"trade\",\"target\":%llu,\"give\":{%s},\"take\":{%s}}",
                                (unsigned long long)t->deal.post, lots_as_json(t, t->deal.give),
                                lots_as_json(t, t->deal.take));
    const char *refusal = plain_refusal(t->world, command);
    bool fair = !refusal;
    page p = page_fixed(t, area);
    page_figure(&p, NULL, tr("You offer goods worth"), plain_number(offered));
    page_figure(&p, NULL, tr("The merchant asks"), plain_number(asked));
    page_text(&p,
              !asked            ? tr("Choose what to buy, and offer enough for it.")
              : offered < asked ? trf("Offer goods worth %s more.", plain_number(asked - offered))
              : !fair           ? refusal
              : offered > asked ? tr("The merchant gives no change.")
                                : tr("An even deal."),
              UI_SMALL | UI_DIM);
    ui_rect buttons = ui_cut_bottom(&area, UI_ROW);
    if (hud_button(t->u, "match", ui_share(buttons, 0, 2), NULL, tr("Match the price"),
                   offered < asked ? hud_editable(t) : UI_DISABLED,
                   tr("Add enough of what is here to the offer"))) {
        top_up_offer(t, pays, asked - offered);
    }
    if (ui_button(t->u, "deal", ui_share(buttons, 1, 2), NULL, tr("Strike the deal"),
                  fair ? UI_PRIMARY | hud_editable(t) : UI_DISABLED)) {
        hud_send(t, command);
        hud_sound(t, "place");
        SDL_zeroa(t->deal.give);
        SDL_zeroa(t->deal.take);
    }
}

static void show_post_head(town_ui *t, ui_rect row, const thorp_json *merchant)
{
    const census_list *posts = &t->census.done.posts;
    if (posts->count > 1 && ui_button(t->u, "next", ui_column_right(&row, 130), "ui/right",
                                      tr("Next post"), UI_SMALL)) {
        int place = 0;
        while (place < posts->count - 1 && posts->rows[place].id != t->deal.post) {
            place++;
        }
        t->deal.next_post = posts->rows[(place + 1) % posts->count].id;
    }
    int64_t left = member_number(merchant, "leaves_at") - thorp_world_tick(t->world);
    hud_lead_icon(t->u, &row, "ui/trade");
    ui_label(t->u, row,
             merchant
                 ? trf("%s, here for another %s",
                       words_for(t->rules, "merchants", member_text(merchant, "name")),
                       plain_duration(t->world, left))
                 : tr("Have goods brought here, so that they are ready when a merchant calls."),
             merchant ? UI_BOLD : 0);
}

static void offer_a_post(town_ui *t, ui_rect area)
{
    int32_t type = thorp_rules_count(t->rules, "buildings");
    while (type > 0 && !thorp_json_get(hud_building_def(t, type), "trade")) {
        type--;
    }
    if (type &&
        ui_button(t->u, "build", ui_cut_bottom(&area, UI_ROW), "ui/build",
                  trf("Build: %s", plain_lower(words_for_index(t->rules, "buildings", type))),
                  hud_editable(t))) {
        hud_take_tool(t, (tool){TOOL_BUILD, type, 0});
    }
    window_empty(
        t, area, "ui/trade",
        type ? tr("Merchants call only where there is a place to trade. The town has none yet.")
             : tr("No merchants travel in this world."));
}

void window_trade(town_ui *t, ui_rect area)
{
    const census_list *posts = &t->census.done.posts;
    if (t->deal.next_post) {
        window_trade_at(t, t->deal.next_post);
    } else if (!hud_entity(t, t->deal.post).id && posts->count) {
        window_trade_at(t, posts->rows[0].id);
    }
    thorp_entity post = hud_entity(t, t->deal.post);
    if (!post.id) {
        offer_a_post(t, area);
        return;
    }
    const thorp_json *why = hud_explanation(t, &t->deal.fact, post.id);
    const thorp_json *merchant = thorp_json_get(why, "merchant");
    show_post_head(t, ui_row(&area, UI_ROW), merchant);
    ui_rect theirs = ui_cut_right(&area, area.w * 43 / 100);
    ui_cut_right(&area, UI_PAD);
    int64_t offered = show_our_goods(t, area, why);
    if (!merchant) {
        SDL_zeroa(t->deal.take);
        window_empty(t, theirs, post.workers ? "ui/clock" : "ui/no_worker",
                     post.workers ? tr("No merchant is here at present.")
                                  : tr("No merchant will call until someone works here."));
        return;
    }
    ui_rect bargain = ui_cut_bottom(&theirs, 2 * PAGE_LINE + 2 * UI_LINE + UI_ROW);
    show_bargain(t, bargain, thorp_json_get(merchant, "pays"), offered,
                 show_their_goods(t, theirs, thorp_json_get(merchant, "sells")));
}

void window_nomads(town_ui *t, ui_rect area)
{
    const thorp_json *overview = hud_overview(t);
    const thorp_json *nomads = thorp_json_get(overview, "nomads");
    int waiting = (int)member_number(nomads, "waiting");
    if (!waiting) {
        window_empty(t, area, "ui/nomads", tr("No nomads are waiting."));
        return;
    }
    ui_rect buttons = ui_cut_bottom(&area, UI_ROW);
    ui_rect head = ui_row(&area, 56);
    hud_icon(t->u, ui_column(&head, head.h), "ui/nomads");
    ui_label(t->u, ui_cut_top(&head, UI_ROW), trf("%d nomads ask to join", waiting), UI_TITLE);
    int64_t left = member_number(nomads, "leaves_at") - thorp_world_tick(t->world);
    ui_label(t->u, head, trf("They will wait another %s.", plain_duration(t->world, left)), UI_DIM);
    page p = page_fixed(t, area);
    page_text(&p,
              tr("They bring willing hands, but need houses and food at once. Strangers may "
                 "also bring disease."),
              0);
    page_row(&p, UI_GAP);
    page_figure(&p, "ui/people", tr("People in town"), plain_number(t->now.population));
    page_figure(&p, "ui/homeless", tr("Homeless already"),
                plain_number(t->census.done.homeless.count));
    bool accepts = ui_button(t->u, "accept", ui_share(buttons, 1, 2), "ui/check",
                             tr("Welcome them"), UI_PRIMARY | hud_editable(t));
    if (ui_button(t->u, "refuse", ui_share(buttons, 0, 2), "ui/cross", tr("Send them away"),
                  hud_editable(t)) ||
        accepts) {
        hud_send(t, accepts ? "{\"do\":\"accept_nomads\"}" : "{\"do\":\"refuse_nomads\"}");
        hud_toggle_window(t, WINDOW_NOMADS);
    }
}
