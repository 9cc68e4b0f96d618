#include "town/page.h"

enum {
    ENDLESS = 1 << 28,
    GOODS_WIDTH = 150,
    MOST_HEADS = 1000000,
    MOST_LEVEL = 100000,
};

page page_fixed(town_ui *t, ui_rect area)
{
    return (page){t, t->u, {area.x, area.y, area.w, ENDLESS}, area, area.y, NULL};
}

page page_begin(town_ui *t, const char *id, ui_rect area, int *height)
{
    page p = page_fixed(t, ui_scroll_begin(t->u, id, area, *height));
    p.view = area;
    p.height = height;
    return p;
}

void page_end(page *p)
{
    *p->height = p->rest.y - p->top;
    ui_scroll_end(p->u);
}

ui_rect page_row(page *p, int height)
{
    return ui_cut_top(&p->rest, height);
}

ui_rect page_striped_row(page *p, int height, int index)
{
    ui_rect row = page_row(p, height);
    if (index % 2) {
        ui_rounded(p->u, row, 4, UI_SHADE);
    }
    return (ui_rect){row.x + 4, row.y + 2, row.w - 8, row.h - 4};
}

void page_heading(page *p, const char *text)
{
    page_row(p, p->rest.y > p->top ? UI_GAP : 0);
    ui_heading(p->u, &p->rest, text);
}

ui_rect page_text(page *p, const char *text, int flags)
{
    return page_row(p, text && *text ? ui_paragraph(p->u, p->rest, text, flags) + 2 : 0);
}

ui_rect page_note(page *p, const char *icon, const char *title, const char *text, int flags)
{
    ui_rect whole = p->rest;
    ui_rect row = page_row(p, UI_LINE);
    hud_lead_icon(p->u, &row, icon);
    ui_label(p->u, row, title, flags);
    ui_rect below = {row.x, p->rest.y, row.w, ENDLESS};
    page_row(p, (text && *text ? ui_paragraph(p->u, below, text, UI_SMALL) : 0) + 4);
    whole.h = p->rest.y - whole.y;
    return whole;
}

void page_figure(page *p, const char *icon, const char *name, const char *value)
{
    ui_rect row = page_row(p, PAGE_LINE);
    hud_lead_icon(p->u, &row, icon);
    ui_label(p->u, ui_cut_right(&row, ui_text_width(p->u, value, UI_BOLD) + UI_GAP), value,
             UI_BOLD | UI_RIGHT);
    ui_label(p->u, row, name, 0);
}

void page_gauge(page *p, const char *icon, const char *name, float share, const char *value)
{
    ui_rect row = page_row(p, PAGE_LINE);
    ui_bar(p->u, ui_inset(ui_cut_right(&row, row.w / 2), 3), SDL_clamp(share, 0, 1), UI_GREEN,
           value);
    hud_lead_icon(p->u, &row, icon);
    ui_label(p->u, row, name, 0);
}

void page_link(page *p, const char *role, thorp_id id)
{
    ui_rect row = page_row(p, id ? PAGE_LINE + 2 : 0);
    if (!id || !ui_visible(p->u, row)) {
        return;
    }
    thorp_entity shown = hud_entity(p->t, id);
    const char *aside = role ? role : hud_standing_of(p->t, &shown);
    if (shown.name) {
        aside = words("%s, %d", aside, shown.age);
    } else if (role && !shown.id) {
        aside = trf("%s, dead", aside);
    }
    if (hud_button(p->u, words("link.%s.%llu", role ? role : "", (unsigned long long)id), row, NULL,
                   NULL, UI_FLAT, tr("Click to look"))) {
        hud_visit(p->t, id);
    }
    hud_portrait(p->t, ui_inset(ui_column(&row, row.h), 1), id);
    int aside_width = SDL_min(ui_text_width(p->u, aside, UI_SMALL) + UI_GAP, row.w / 2);
    ui_label(p->u, ui_cut_right(&row, aside_width), aside, UI_SMALL | UI_DIM);
    const char *name = hud_name_of(p->t, id);
    ui_label_in(p->u, row, name, 0, UI_BLUE);
    int width = SDL_min(ui_text_width(p->u, name, 0), row.w);
    ui_fill(p->u, (ui_rect){row.x, row.y + row.h - 5, width, 1}, (UI_BLUE & ~0xffU) | 0x70U);
}

int page_goods(page *p, const thorp_json *amounts)
{
    int columns = SDL_max(p->rest.w / GOODS_WIDTH, 1);
    int shown = 0;
    ui_rect row = {0};
    for (int i = 0; i < thorp_json_count(amounts); i++) {
        const thorp_json *amount = thorp_json_at(amounts, i);
        int64_t units = thorp_json_scaled(amount, 1, 0);
        if (units > 0) {
            row = shown % columns ? row : page_row(p, PAGE_LINE);
            ui_rect cell = ui_share(row, shown++ % columns, columns);
            const char *item = thorp_json_key(amount);
            hud_badge(p->u, &cell, words("items/%s", item), plain_number(units), UI_BOLD);
            ui_label(p->u, cell, words_for(p->t->rules, "items", item), 0);
        }
    }
    return shown;
}

void page_head_count(town_ui *t, ui_rect area, int32_t profession)
{
    const char *name = thorp_rules_name(t->rules, "professions", profession);
    const thorp_json *overview = hud_overview(t);
    const char *key = words("hire.%s", name);
    int64_t members = member_number(thorp_json_get(overview, "professions"), name);
    const thorp_json *set = thorp_json_get(thorp_json_get(overview, "head_counts"), name);
    int count = hud_wished(t, key, thorp_json_scaled(set, 1, members));
    ui_tip(t->u, area,
           tr("How many of the town's adults follow this trade. They are drawn from "
              "those who have none. Shift counts in tens."));
    if (ui_stepper(t->u, key, area, &count, 0, MOST_HEADS, 1, hud_editable(t))) {
        hud_wish_for(t, key, count,
                     words("{\"do\":\"set_head_count\",\"profession\":%s,\"count\":%d}",
                           words_quoted(name), count));
    }
}

void page_level(town_ui *t, ui_rect area, thorp_id building, const char *goods, int64_t level)
{
    const char *key = words("%llu.keep.%s", (unsigned long long)building, goods);
    int amount = hud_wished(t, key, level);
    ui_tip(t->u, area, tr("How many are brought here and kept. Shift counts faster."));
    if (ui_stepper(t->u, words("keep.%s", goods), area, &amount, 0, MOST_LEVEL, 10,
                   hud_editable(t))) {
        hud_wish_for(t, key, amount,
                     words("{\"do\":\"keep_stock\",\"target\":%llu,\"goods\":%s,\"amount\":%d}",
                           (unsigned long long)building, words_quoted(goods), amount));
    }
}

void hud_icon(ui *u, ui_rect area, const char *name)
{
    if (!ui_icon(u, area, name)) {
        ui_icon(u, area, "ui/unknown");
    }
}

typedef struct portrait {
    const town_ui_def *def;
    thorp_id id;
} portrait;

static void paint_portrait(SDL_Renderer *renderer, SDL_Rect pixels, void *data)
{
    (void)renderer;
    const portrait *sitter = data;
    picture_draw_portrait(sitter->def->picture, play_world(sitter->def->play), sitter->id, pixels);
}

void hud_portrait(town_ui *t, ui_rect area, thorp_id id)
{
    portrait sitter = {&t->def, id};
    if (hud_entity(t, id).id) {
        ui_custom(t->u, area, paint_portrait, &sitter, sizeof sitter);
    } else {
        hud_icon(t->u, ui_inset(area, area.h / 8), "ui/death");
    }
}

void hud_lead_icon(ui *u, ui_rect *row, const char *name)
{
    if (name) {
        int side = row->h > PAGE_LINE + 2 ? PAGE_LINE : SDL_min(row->h, PAGE_ICON);
        hud_icon(u, ui_centred(ui_column(row, side), side, side), name);
    }
}

ui_rect hud_badge(ui *u, ui_rect *row, const char *icon, const char *text, int flags)
{
    ui_rect whole = *row;
    int side = SDL_min(row->h, flags & UI_SMALL ? PAGE_ICON - 4 : PAGE_ICON);
    hud_icon(u, ui_centred(ui_cut_left(row, side), side, side), icon);
    ui_cut_left(row, 2);
    ui_label(u, ui_cut_left(row, ui_text_width(u, text, flags) + 1), text, flags);
    ui_cut_left(row, 4);
    whole.w -= row->w;
    return whole;
}

bool hud_button(ui *u, const char *id, ui_rect area, const char *icon, const char *text, int flags,
                const char *tip)
{
    bool clicked = ui_button(u, id, area, icon, text, flags);
    if (tip) {
        ui_tip(u, area, tip);
    }
    return clicked;
}

const char *hud_with_key(const char *text, key_action key)
{
    return key != KEY_ACTION_COUNT && keys_bound(key) != SDL_SCANCODE_UNKNOWN
               ? words("%s (%s)", text, keys_label(key))
               : text;
}
