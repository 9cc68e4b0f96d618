// The town's windows, of which one is open at a time.
#ifndef GAME_TOWN_WINDOWS_H
#define GAME_TOWN_WINDOWS_H

#include "town/page.h"

typedef struct hud_window_kind {
    const char *id, *icon;
    const char *title, *short_title, *tip; // in English; with no short title it has no button
    key_action key;                        // KEY_ACTION_COUNT for none
    int width, height;                     // at most
    void (*show)(town_ui *t, ui_rect area);
} hud_window_kind;

extern const hud_window_kind hud_windows[WINDOW_COUNT];

void hud_show_window(town_ui *t);

void window_professions(town_ui *t, ui_rect area);
void window_stocks(town_ui *t, ui_rect area);
void window_priorities(town_ui *t, ui_rect area);
void window_schedule(town_ui *t, ui_rect area);
void window_lists(town_ui *t, ui_rect area);
void window_trade(town_ui *t, ui_rect area);
void window_nomads(town_ui *t, ui_rect area);
void window_log(town_ui *t, ui_rect area);
void window_graphs(town_ui *t, ui_rect area);
void window_achievements(town_ui *t, ui_rect area);

// The first tab of the graphs.
void report_history(town_ui *t, ui_rect area);
// One of the chronicle's statistics.
void report_chart(town_ui *t, ui_rect area, const thorp_json *ticks, const thorp_json *values);

// Opens the trade window at this post.
void window_trade_at(town_ui *t, thorp_id post);
// An icon and a text in the middle of an area that has nothing else to show.
void window_empty(town_ui *t, ui_rect area, const char *icon, const char *text);
// Passes over the rows of a long list that are out of sight, and calls `show` for the others.
void window_rows(page *p, const census_list *list, int height,
                 void (*show)(town_ui *t, ui_rect row, const thorp_entity *shown));
// Prioritise, pause and demolish or cancel, with their names if `area` has room.
void window_building_orders(town_ui *t, ui_rect area, const thorp_entity *building);

#endif
