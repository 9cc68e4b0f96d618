// The inspector's pages for each kind of thing. `why` is its explanation.
#ifndef GAME_TOWN_INSPECT_H
#define GAME_TOWN_INSPECT_H

#include "town/windows.h"

// These two draw what stays in sight, and cut it off `area`.
void inspect_creature_head(town_ui *t, ui_rect *area, const thorp_entity *who,
                           const thorp_json *why);
void inspect_building_head(town_ui *t, ui_rect *area, const thorp_entity *building,
                           const thorp_json *why);

void inspect_creature(page *p, const thorp_entity *who, const thorp_json *why);
void inspect_goals(page *p, const thorp_entity *who, const thorp_json *why);
void inspect_decisions(page *p, const thorp_json *why);
void inspect_building(page *p, const thorp_entity *building, const thorp_json *why);
bool inspect_has_filter(const town_ui *t, const thorp_entity *building);
void inspect_filter(page *p, const thorp_entity *building, const thorp_json *why);
// Its health and a button to draft or attack it, if it has a body.
void inspect_fighter_head(town_ui *t, ui_rect *area, const thorp_entity *who);
void inspect_wounds(page *p, const thorp_entity *who, const thorp_json *why);
void inspect_work(page *p, const thorp_entity *who, const thorp_json *why);
void inspect_place(page *p, thorp_cell at);
// These show nothing where there is no such thing.
void inspect_thoughts(page *p, const thorp_entity *who, const thorp_json *why);
void inspect_room(page *p, thorp_cell at);
void inspect_bills(page *p, const thorp_json *why);
void inspect_work_area(page *p, const thorp_entity *building, const thorp_json *why);
void inspect_lots(page *p, thorp_id holder); // those that are not plain
// "2 stone → 1 chair".
const char *inspect_recipe(const town_ui *t, const thorp_json *job);
// The jobs that serve it, each with what it waits for. Returns how many it showed.
int inspect_jobs(page *p, const thorp_json *why);

// A picture, two lines of text and a button to look at it. Returns what is left beside the lines.
ui_rect inspect_head(town_ui *t, ui_rect *area, const thorp_entity *shown, const char *line);

#endif
