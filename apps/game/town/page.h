// Pages: scrolling columns of rows, and the rows that several windows share.
#ifndef GAME_TOWN_PAGE_H
#define GAME_TOWN_PAGE_H

#include "town/hud.h"

typedef struct page {
    town_ui *t;
    ui *u;
    ui_rect rest; // what is not used yet
    ui_rect view; // what can be seen
    int top;
    int *height;
} page;

enum {
    PAGE_ICON = 20,
    PAGE_LINE = 24, // a row with an icon
    PAGE_STEPPER_WIDTH = 116,
};

// *height is measured by page_end, and tells the next frame how far the page can scroll.
page page_begin(town_ui *t, const char *id, ui_rect area, int *height);
void page_end(page *p);
// The same rows in an area that does not scroll, and has no end.
page page_fixed(town_ui *t, ui_rect area);

ui_rect page_row(page *p, int height);
// Shaded if `index` is odd.
ui_rect page_striped_row(page *p, int height, int index);
void page_heading(page *p, const char *text);
// NULL and "" take no room. Returns the area of the text.
ui_rect page_text(page *p, const char *text, int flags);
// A title with an icon, and under it a text, which may be NULL. Returns the whole area.
ui_rect page_note(page *p, const char *icon, const char *title, const char *text, int flags);
// A name on the left, and its value on the right.
void page_figure(page *p, const char *icon, const char *name, const char *value);
void page_gauge(page *p, const char *icon, const char *name, float share, const char *value);
// A row that selects the entity when clicked. Nothing for 0.
void page_link(page *p, const char *role, thorp_id id);
// The items of an object such as {"log": 3} of which there are any. Returns how many there were.
int page_goods(page *p, const thorp_json *amounts);
// The workers wanted in a profession, with buttons to change that.
void page_head_count(town_ui *t, ui_rect area, int32_t profession);
// What a building is kept at.
void page_level(town_ui *t, ui_rect area, thorp_id building, const char *goods, int64_t level);

// Draws a stand-in if the art lacks it.
void hud_icon(ui *u, ui_rect area, const char *name);
// The picture of any entity, or a gravestone.
void hud_portrait(town_ui *t, ui_rect area, thorp_id id);
// Cuts an icon off the left of a row.
void hud_lead_icon(ui *u, ui_rect *row, const char *name);
// Cuts an icon and a short text off the left of a row. Returns their area.
ui_rect hud_badge(ui *u, ui_rect *row, const char *icon, const char *text, int flags);
// A button with a tip.
bool hud_button(ui *u, const char *id, ui_rect area, const char *icon, const char *text, int flags,
                const char *tip);
// "Text (key)".
const char *hud_with_key(const char *text, key_action key);
// The name and, below it, what the content says about it.
const char *hud_tip_about(const town_ui *t, const char *section, const char *name);

// What to call any entity, living or dead.
const char *hud_name_of(const town_ui *t, thorp_id id);
// What there is to inspect on a cell, or NULL.
const char *hud_place_name(const town_ui *t, thorp_cell at);
// "fine", for a lot's quality.
const char *hud_quality(int32_t quality);
// A creature's profession or stage, or a building's state.
const char *hud_standing_of(const town_ui *t, const thorp_entity *shown);
// "Having a meal".
const char *hud_doing(const town_ui *t, const char *goal);
// The name of the season in a month, or NULL.
const char *hud_season(const town_ui *t, int64_t month);
// "Early spring, year 2".
const char *hud_date(const town_ui *t, int64_t year, int64_t month);
// The same, for a time in ticks since the first year began.
const char *hud_date_at(const town_ui *t, int64_t time);
// The tick at which the first year began, to within an hour; the town was founded later.
int64_t hud_dawn(const town_ui *t);
const char *hud_date_of_tick(const town_ui *t, int64_t tick);
// "3 logs, 1 stone", from an object of amounts.
const char *hud_amounts(const town_ui *t, const thorp_json *amounts);

#endif
