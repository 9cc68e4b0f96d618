// The window of stocks: what the town holds, makes and uses, and the limits on making more.
#include "town/windows.h"

enum {
    ROW = 28,
    FIGURE_WIDTH = 70,
    LIMIT_WIDTH = 136,
    SWITCH_WIDTH = 26,
    NO_LIMIT = -1,
    HIGHEST_LIMIT = 1000000,
    FIRST_LIMIT = 100,
};

// `keys` is "" for the content's own limit.
static void set_limit(town_ui *t, const char *goods, int32_t shown, const char *keys)
{
    hud_wish_for(t, words("limit.%s", goods), shown,
                 words("{\"do\":\"set_limit\",\"goods\":%s%s}", words_quoted(goods), keys));
}

static void show_limit(town_ui *t, ui_rect area, const char *goods, int64_t held)
{
    const thorp_json *set = thorp_json_get(thorp_json_get(hud_overview(t), "limits"), goods);
    const char *key = words("limit.%s", goods);
    int limit = hud_wished(t, key, thorp_json_scaled(set, 1, NO_LIMIT));
    bool has_usual =
        thorp_json_get(content_setting(t->rules, "production", "limits"), goods) ||
        thorp_json_get(content_setting(t->rules, "production", "limits_per_head"), goods);
    ui_rect usual = ui_cut_right(&area, SWITCH_WIDTH);
    if (has_usual &&
        hud_button(t->u, words("usual.%s", goods), usual, "ui/rotate", NULL, hud_editable(t),
                   tr("Go back to the usual limit, which grows with the town"))) {
        set_limit(t, goods, limit, "");
    }
    ui_cut_right(&area, 2);
    ui_rect lift = ui_column_right(&area, SWITCH_WIDTH);
    if (limit == NO_LIMIT) {
        if (hud_button(t->u, words("set.%s", goods), area, NULL, tr("No limit"),
                       UI_SMALL | UI_DIM | UI_FLAT | UI_CENTRE | hud_editable(t),
                       tr("Click to set one"))) {
            limit = (int)SDL_min((held / FIRST_LIMIT + 1) * FIRST_LIMIT, HIGHEST_LIMIT);
            set_limit(t, goods, limit, words(",\"limit\":%d", limit));
        }
        return;
    }
    if (hud_button(t->u, words("lift.%s", goods), lift, "ui/close", NULL, hud_editable(t),
                   tr("Have no limit"))) {
        set_limit(t, goods, NO_LIMIT, ",\"unlimited\":true");
    }
    ui_tip(t->u, area, tr("No more is made while the town holds this many. Shift counts faster."));
    if (ui_stepper(t->u, key, area, &limit, 0, SDL_max(limit, HIGHEST_LIMIT),
                   limit > 1000 ? 100 : 10, hud_editable(t))) {
        set_limit(t, goods, limit, words(",\"limit\":%d", limit));
    }
}

// The sum of one of the overview's columns, over the items that `goods` stands for.
static int64_t total_of(town_ui *t, const char *column, const char *goods)
{
    const thorp_json *figures = thorp_json_get(hud_overview(t), column);
    int64_t total = 0;
    for (int i = 0; i < thorp_json_count(figures); i++) {
        const thorp_json *figure = thorp_json_at(figures, i);
        total += content_goods_include(t->rules, goods, thorp_json_key(figure))
                     ? thorp_json_scaled(figure, 1, 0)
                     : 0;
    }
    return total;
}

static void show_goods(page *p, int32_t item, int index)
{
    town_ui *t = p->t;
    ui_rect row = page_striped_row(p, ROW, index);
    if (!ui_visible(t->u, row)) {
        return;
    }
    const char *goods = thorp_rules_name(t->rules, "items", item);
    int64_t held = thorp_world_stock(t->world, 0, item);
    const thorp_json *limit = thorp_json_get(thorp_json_get(hud_overview(t), "limits"), goods);
    show_limit(t, ui_cut_right(&row, LIMIT_WIDTH + 2 * SWITCH_WIDTH + UI_GAP + 2), goods, held);
    ui_rect mark = ui_cut_right(&row, PAGE_LINE + UI_GAP);
    if (limit && held >= thorp_json_scaled(limit, 1, 0)) {
        hud_icon(t->u, ui_centred(mark, PAGE_ICON, PAGE_ICON), "ui/limits");
        ui_tip(t->u, mark, tr("The limit is reached, so no more is being made."));
    }
    ui_label(t->u, ui_cut_right(&row, FIGURE_WIDTH), plain_short_number(held),
             UI_RIGHT | (held ? UI_BOLD : UI_DIM));
    if (ui_hovered(t->u, row)) {
        ui_tip(t->u, row,
               trf("%s\nMade so far: %s. Used: %s.", hud_tip_about(t, "items", goods),
                   plain_number(total_of(t, "made", goods)),
                   plain_number(total_of(t, "consumed", goods))));
    }
    bool is_tag = content_is_tag(t->rules, item);
    ui_cut_left(&row, is_tag ? 0 : 2 * UI_PAD);
    hud_lead_icon(t->u, &row, words("items/%s", goods));
    ui_label(t->u, row, words_for(t->rules, "items", goods), is_tag ? UI_BOLD : 0);
}

// An item stands under its first tag.
static int32_t group_of(const thorp_rules *rules, int32_t item)
{
    const thorp_json *tags = thorp_json_get(thorp_rules_resolved(rules, "items", item), "tags");
    return thorp_rules_find(rules, "items", listed_text(tags, 0));
}

static void show_group(page *p, int32_t tag)
{
    const thorp_rules *rules = p->t->rules;
    bool headed = tag == 0;
    for (int32_t item = 1; item <= thorp_rules_count(rules, "items"); item++) {
        if (group_of(rules, item) != tag) {
            continue;
        }
        if (!headed) {
            show_goods(p, tag, 1);
            headed = true;
        }
        show_goods(p, item, 0);
    }
}

// The first of `goods` that is the tag or stands under it; their count if none does.
static int place_among(const thorp_rules *rules, const thorp_json *goods, int32_t tag)
{
    int place = 0;
    for (; place < listed_count(goods); place++) {
        int32_t item = thorp_rules_find(rules, "items", listed_text(goods, place));
        if (item == tag || group_of(rules, item) == tag) {
            break;
        }
    }
    return place;
}

void window_stocks(town_ui *t, ui_rect area)
{
    const thorp_json *first = content_setting(t->rules, "interface", "top_bar");
    page p = page_begin(t, "goods", area, &t->window_height);
    ui_rect head = page_striped_row(&p, PAGE_LINE, 0);
    ui_cut_right(&head, 2 * SWITCH_WIDTH + UI_GAP + 2);
    ui_label(t->u, ui_cut_right(&head, LIMIT_WIDTH), tr("Stop making at"),
             UI_SMALL | UI_DIM | UI_CENTRE);
    ui_cut_right(&head, PAGE_LINE + UI_GAP);
    ui_label(t->u, head, tr("In town"), UI_SMALL | UI_DIM | UI_RIGHT);
    // The groups of the top bar lead, and the others follow.
    for (int place = 0; place <= listed_count(first); place++) {
        for (int32_t tag = 1; tag <= thorp_rules_count(t->rules, "goods"); tag++) {
            if (content_is_tag(t->rules, tag) && place_among(t->rules, first, tag) == place) {
                show_group(&p, tag);
            }
        }
    }
    show_group(&p, 0);
    page_end(&p);
}
