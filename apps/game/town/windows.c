#include "town/windows.h"

const hud_window_kind hud_windows[WINDOW_COUNT] = {
    [WINDOW_PROFESSIONS] = {"professions", "ui/professions", "Workers and professions", "Workers",
                            "Decide how many follow each trade", KEY_PROFESSIONS, 540, 592,
                            window_professions},
    [WINDOW_STOCKS] = {"stocks", "ui/stocks", "Stocks and limits", "Stocks",
                       "See what the town holds, and when to stop making more", KEY_STOCKS, 560,
                       592, window_stocks},
    [WINDOW_PRIORITIES] = {"priorities", "ui/prioritise", "Priorities", "Priorities",
                           "Choose what is built first, and what waits", KEY_ACTION_COUNT, 500, 420,
                           window_priorities},
    [WINDOW_SCHEDULE] = {"schedule", "ui/schedule", "Daily schedule", "Schedule",
                         "Set the hours for sleep, meals, work and leisure", KEY_SCHEDULE, 720, 296,
                         window_schedule},
    [WINDOW_LISTS] = {"lists", "ui/citizens", "People and buildings", "People",
                      "Find anyone and anything", KEY_CITIZENS, 580, 560, window_lists},
    [WINDOW_TRADE] = {"trade", "ui/trade", "Trade", "Trade", "Barter with merchants",
                      KEY_ACTION_COUNT, 940, 540, window_trade},
    [WINDOW_LOG] = {"log", "ui/log", "Event log", "Log", "Read what has happened", KEY_LOG, 560,
                    500, window_log},
    [WINDOW_GRAPHS] = {"graphs", "ui/graphs", "Graphs", "Graphs", "See how the town has fared",
                       KEY_GRAPHS, 720, 460, window_graphs},
    [WINDOW_ACHIEVEMENTS] = {"achievements", "ui/achievements", "Achievements", "Feats",
                             "See what the town has achieved", KEY_ACTION_COUNT, 520, 560,
                             window_achievements},
    [WINDOW_NOMADS] = {"nomads", "ui/nomads", "Nomads", NULL, NULL, KEY_ACTION_COUNT, 420, 270,
                       window_nomads},
};

void hud_show_window(town_ui *t)
{
    if (!t->window) {
        return;
    }
    const hud_window_kind *kind = &hud_windows[t->window];
    // With nowhere to trade, there is as little to show as when nomads ask.
    bool bare = t->window == WINDOW_TRADE && !t->census.done.posts.count && !t->deal.post;
    const hud_window_kind *sized = bare ? &hud_windows[WINDOW_NOMADS] : kind;
    int right = t->room.x + t->room.w - (hud_inspects(t) ? HUD_INSPECTOR_WIDTH + HUD_MARGIN : 0);
    // It shrinks for the inspector, unless it holds the tables of a deal.
    bool shrinks = t->window != WINDOW_TRADE;
    int width = SDL_min(sized->width, shrinks ? right - t->room.x : t->room.w);
    // Between the notices and the inspector, where that leaves room.
    int left = HUD_SIDE_WIDTH + 2 * HUD_MARGIN;
    int spare = t->room.w - HUD_INSPECTOR_WIDTH - left - width;
    int x = SDL_max(SDL_min(left + SDL_max(spare, 0) / 2, right - width), t->room.x);
    ui_rect area = {x, t->room.y, width, SDL_min(sized->height, t->room.h)};
    area.y += (t->room.h - area.h) / 3;
    bool open = true;
    kind->show(t, ui_window(t->u, kind->id, tr(kind->title), area, &open));
    ui_close(t->u);
    if (!open) {
        hud_toggle_window(t, t->window);
    }
}

void window_empty(town_ui *t, ui_rect area, const char *icon, const char *text)
{
    enum {
        ICON = 56,
        WIDTH = 340
    };
    int width = SDL_min(WIDTH, area.w);
    area = ui_centred(area, width, ICON + UI_GAP + ui_paragraph_height(t->u, width, text, 0));
    hud_icon(t->u, ui_row(&area, ICON), icon);
    ui_paragraph(t->u, area, text, UI_CENTRE | UI_DIM);
}

void window_rows(page *p, const census_list *list, int height,
                 void (*show)(town_ui *t, ui_rect row, const thorp_entity *shown))
{
    int first = SDL_clamp((p->view.y - p->rest.y) / height, 0, list->count);
    int end = SDL_min(first + p->view.h / height + 2, list->count);
    page_row(p, first * height);
    for (int i = first; i < end; i++) {
        ui_rect row = page_striped_row(p, height, i);
        thorp_entity shown = hud_entity(p->t, list->rows[i].id);
        if (shown.id) {
            show(p->t, row, &shown);
        }
    }
    page_row(p, (list->count - end) * height);
}

void window_building_orders(town_ui *t, ui_rect area, const thorp_entity *building)
{
    bool built = building->state == THORP_BUILT;
    const struct {
        const char *verb, *more, *icon, *text, *tip;
        bool on;
    } orders[] = {
        {"prioritise", building->prioritised ? ",\"off\":true" : "", "ui/prioritise",
         building->prioritised ? tr("First") : tr("Prioritise"),
         building->prioritised ? tr("Its jobs come first. Click to put them back in line.")
                               : tr("Put its jobs before all others"),
         building->prioritised != 0},
        {building->paused ? "resume" : "pause", "", building->paused ? "ui/speed_1" : "ui/pause",
         building->paused ? tr("Resume") : tr("Pause"),
         building->paused ? tr("Let work go on here") : tr("Stop all work here"),
         building->paused != 0},
        {built ? "demolish" : "cancel", "", built ? "ui/demolish" : "ui/cancel",
         built ? tr("Demolish") : tr("Cancel"),
         built ? tr("Have builders take it down. Some of its materials are recovered.")
         : building->state == THORP_SITE ? tr("Give up this site")
                                         : tr("Call off the demolition"),
         false},
    };
    int count = (int)SDL_arraysize(orders);
    bool named = area.w > 8 * area.h;
    for (int i = 0; i < count; i++) {
        const char *id = named ? orders[i].verb
                               : words("%s.%llu", orders[i].verb, (unsigned long long)building->id);
        if (hud_button(
                t->u, id, ui_share(area, i, count), orders[i].icon, named ? orders[i].text : NULL,
                UI_SMALL | hud_editable(t) | (orders[i].on ? UI_SELECTED : 0), orders[i].tip)) {
            hud_send_to(t, orders[i].verb, building->id, orders[i].more);
        }
    }
}
