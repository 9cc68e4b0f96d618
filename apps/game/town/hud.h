// What the parts of the town's interface share: its state, its view of the world, and its voice.
#ifndef GAME_TOWN_HUD_H
#define GAME_TOWN_HUD_H

#include "play/forecast.h"
#include "support/floors.h"
#include "support/words.h"
#include "town/census.h"
#include "town/content.h"
#include "town/tool.h"
#include "town/town.h"
#include "town/wording.h"

typedef enum hud_window {
    WINDOW_NONE,
    WINDOW_PROFESSIONS,
    WINDOW_STOCKS,
    WINDOW_PRIORITIES,
    WINDOW_SCHEDULE,
    WINDOW_LISTS,
    WINDOW_TRADE,
    WINDOW_LOG,
    WINDOW_GRAPHS,
    WINDOW_ACHIEVEMENTS,
    WINDOW_NOMADS,
    WINDOW_COUNT,
} hud_window;

enum {
    HUD_NO_SHELF = -1, // other shelves are menus, and the one after them holds the orders
    HUD_MARGIN = 8,
    HUD_SIDE_WIDTH = 290,      // of the guide and the notices
    HUD_INSPECTOR_WIDTH = 372, // each without the margin
    HUD_MINIMAP_WIDTH = 176,
    HUD_MINIMAP_HEIGHT = 210,
    HUD_NAME_SIZE = 128,
    HUD_MOST_WISHES = 64,
    HUD_MOST_NEWS = 4,
    HUD_MOST_PRIZES = 3,
    HUD_MOST_SIGHTS = 4096,
    HUD_MOST_ZONED = 16384,
    HUD_MOST_LOTS = 32,
    HUD_MOST_ASIDES = 6,
    HUD_MOST_FOLLIES = 64,
};

// An answer of the world in JSON, which is asked for again when it has grown old.
typedef struct hud_fact {
    thorp_json *json;
    double asked_at, cost; // in seconds
    int64_t tick;
    bool stale;
} hud_fact;

// A value that the player has asked for by a command that is still on its way.
typedef struct hud_wish {
    char key[HUD_NAME_SIZE];
    int32_t command, value;
} hud_wish;

typedef struct hud_news {
    char type[HUD_NAME_SIZE], name[HUD_NAME_SIZE];
    thorp_id subject;
    thorp_cell at;
    int count;
    double heard_at;
} hud_news;

// What an achievement has unlocked.
typedef struct hud_prize {
    char names[2 * HUD_NAME_SIZE]; // "" for none
    int32_t building;              // the type that the first of them is, or is done at; or 0
    int count;
    double won_at;
} hud_prize;

// What has spoiled in the day from the tick `since`, and where the most did at once.
typedef struct hud_spoilage {
    int64_t since, units, most;
    thorp_id holder;
} hud_spoilage;

// Units of an item on one side of a deal.
typedef struct hud_lot {
    int32_t item, units;
} hud_lot;

typedef struct hud_deal {
    thorp_id post, next_post; // the second takes over in the next frame
    hud_lot give[HUD_MOST_LOTS], take[HUD_MOST_LOTS];
    hud_fact fact;
    int goods_height; // of the list of what the post holds
} hud_deal;

// What the player has done, which the guide can wait for.
typedef struct hud_deeds {
    int clearings, pavings, inspections, diggings, zones, bills, structures;
} hud_deeds;

// The tabs of the graphs' window.
typedef enum hud_report {
    REPORT_HISTORY,
    REPORT_FORECAST,
    REPORT_AGES,
    REPORT_TIME,
    REPORT_GOODS,
    REPORT_COUNT,
} hud_report;

typedef struct hud_future {
    forecast *running; // or NULL
    outlook shown;
    bool always;
    bool is_outdated;                  // by an order
    bool shows_the_last;               // forecast, until the running one has covered as much
    double ordered_at, began_at, cost; // in seconds
} hud_future;

typedef enum hud_overlay {
    OVERLAY_TRAFFIC,
    OVERLAY_COMMUTES,
    OVERLAY_WARMTH,
    OVERLAY_FOLLIES,
    OVERLAY_COUNT,
} hud_overlay;

// What is laid over the map, and what that has gathered since it was chosen.
typedef struct hud_overlays {
    bool is_open;
    int shown;       // a hud_overlay
    uint32_t *steps; // walkers seen on each cell of `floor`, or NULL
    uint32_t most_steps;
    int floor;
    int64_t tick;
    thorp_cell follies[HUD_MOST_FOLLIES]; // a ring
    int64_t folly_count;
    char last_folly[sizeof(thorp_error)]; // its reason, in JSON
    thorp_id last_fool;
} hud_overlays;

struct town_ui {
    town_ui_def def;
    ui *u;
    // For this frame.
    const thorp_world *world;
    const thorp_rules *rules;
    thorp_town now;
    ui_rect room; // between the bars

    int32_t generation;
    hud_fact overview, chronicle, survey, why;
    hud_future future;
    // More explanations, of the jobs and zones of the chosen place.
    struct {
        thorp_id id;
        hud_fact fact;
    } asides[HUD_MOST_ASIDES];
    int next_aside;
    census census;
    hud_fact counted; // when the census last began a round; it has no JSON
    hud_wish wishes[HUD_MOST_WISHES];
    char refusal[sizeof(thorp_error)];
    double refused_at;
    hud_news news[HUD_MOST_NEWS];      // the latest first
    hud_prize prizes[HUD_MOST_PRIZES]; // likewise
    hud_spoilage spoiled;
    bool aims_folded, wants_story;

    tool in_hand;
    bool pressing; // the left button went down on the map
    thorp_cell pressed_cell;
    int shelf;
    uint64_t stocked_shelves; // a bit for each that holds a tool
    hud_window window;
    bool minimap_hidden;
    hud_overlays overlays;

    thorp_id selected;
    bool has_place; // a cell is chosen, and no entity
    thorp_cell place;
    int inspector_tab, store_tab;
    bool shows_all_goals;
    // As last measured: what scrolls in each, and what in the inspector does not.
    int window_height, inspector_height, inspector_head, story_height;

    bool lists_buildings;
    census_wish list;
    int report; // a hud_report
    int32_t statistic, schedule;
    int painted_category; // while the schedule is dragged over: its row + 1, negated to erase
    hud_deal deal;
    thorp_id merchant_post; // where one has lately arrived
    bool knows_merchants;

    bool guide_open;
    int guide_step;
    hud_deeds deeds;

    thorp_entity sights[HUD_MOST_SIGHTS]; // scratch, for one query at a time
    thorp_zone_cell zoned[HUD_MOST_ZONED];
};

// facts.c: what the world says. The JSON lives until the next call for the same thing.
const thorp_json *hud_overview(town_ui *t);
const thorp_json *hud_chronicle(town_ui *t);
const thorp_json *hud_survey(town_ui *t);
// What the town holds of an item or tag, less what is spoken for or out of reach.
int64_t hud_usable(town_ui *t, const char *goods);
// NULL if the world knows nothing of it.
const thorp_json *hud_explanation(town_ui *t, hud_fact *kept, thorp_id id);
// The same for one of a few others than the chosen one.
const thorp_json *hud_aside(town_ui *t, thorp_id id);
thorp_json *hud_explain_once(const thorp_world *world, thorp_id id);
void hud_fact_forget(hud_fact *fact);
void hud_count_on(town_ui *t);
// Those who follow a profession. Hiring takes a tick, so in a pause it counts what is to come.
int64_t hud_members(town_ui *t, int32_t profession);
// Has everything asked for again.
void hud_doubt(town_ui *t);
// An entity as explanations write it: a label or a number.
thorp_id hud_id(const town_ui *t, const thorp_json *written);
// Zeroed if it is gone.
thorp_entity hud_entity(const town_ui *t, thorp_id id);
const thorp_json *hud_building_def(const town_ui *t, int32_t type);

// commands.c: changing the world.
void hud_sound(const town_ui *t, const char *name);
// UI_DISABLED while watching a recording, and otherwise 0.
int hud_editable(const town_ui *t);
// Returns the command's number, or 0 while watching a recording.
int32_t hud_send(town_ui *t, const char *command);
// Sends {"do": verb, "target": id} and `more`, which is "" or begins with a comma.
void hud_send_to(town_ui *t, const char *verb, thorp_id id, const char *more);
// Has all who are drafted attack `foe`, or stand down. Returns how many they are.
int hud_order_squad(town_ui *t, tool_kind kind, thorp_id foe);
// Sends a command that is to bring `key` to `value`.
void hud_wish_for(town_ui *t, const char *key, int32_t value, const char *command);
// That value while the command is unanswered, and otherwise `actual`.
int32_t hud_wished(const town_ui *t, const char *key, int64_t actual);
void hud_take_answers(town_ui *t);

// town.c: what is chosen and open.
void hud_select(town_ui *t, thorp_id id);
void hud_select_place(town_ui *t, thorp_cell at);
// Whether an entity or a place is chosen.
bool hud_inspects(const town_ui *t);
void hud_look_at(town_ui *t, thorp_rect area);
// Selects it and turns the camera to it.
void hud_visit(town_ui *t, thorp_id id);
void hud_take_tool(town_ui *t, tool chosen);
void hud_toggle_window(town_ui *t, hud_window window);
void hud_toggle_follow(town_ui *t);

// The parts, in a file each. They draw, and answer to the pointer.
bool hud_top_bar(town_ui *t); // true when the menu is asked for
void hud_bottom_bar(town_ui *t);
void hud_shelf(town_ui *t);
void hud_tool_strip(town_ui *t);
void hud_minimap(town_ui *t);
void hud_floor_selector(town_ui *t);
void hud_notices(town_ui *t, ui_rect column);
void hud_ticker(town_ui *t);
void hud_guide(town_ui *t, ui_rect *column);
void hud_aims(town_ui *t);
void hud_story(town_ui *t, ui_rect area, const char *name);
void hud_inspector(town_ui *t);
void hud_hand(town_ui *t);
void hud_marks(town_ui *t);

// shelf.c: the tools of a menu, from 0. TOOL_NONE past the last.
tool hud_shelf_tool(const thorp_rules *rules, int shelf, int index);
bool hud_shelf_is_stocked(const town_ui *t, int shelf);
uint64_t hud_find_stocked_shelves(const thorp_rules *rules);
// "buildings.barn", "jobs.bridge" or "menu.demolish".
const char *hud_tool_key(const thorp_rules *rules, tool which);
const char *hud_tool_title(const thorp_rules *rules, tool which);
const char *hud_tool_icon(const thorp_rules *rules, tool which);

// guide.c. Whether the present step points at a key such as "professions.builder".
bool hud_guide_points_at(const town_ui *t, const char *key);
bool hud_guide_points_into(const town_ui *t, const char *section);
void hud_guide_mark(town_ui *t, ui_rect widget);

// progress.c
// What would win a building or job, or NULL if it is not locked.
const char *hud_lock(town_ui *t, const char *section, const char *name);
// When one of the chronicle's achievements was earned, or else what it still lacks.
const char *hud_feat_state(const town_ui *t, const thorp_json *feat);
// The buildings and jobs that an achievement unlocks, or "".
const char *hud_feat_prizes(const town_ui *t, const char *achievement);
void hud_note_prizes(town_ui *t, const thorp_rules *rules, const char *achievement);

// overlays.c
void hud_show_overlays(town_ui *t);
void hud_forget_overlays(town_ui *t);
void hud_note_folly(town_ui *t, const thorp_event *event);

// future.c: the forecast. Its sentences live until words_next_frame.
void hud_tend_future(town_ui *t);
void hud_forget_future(town_ui *t);
void hud_open_forecast(town_ui *t);
const char *hud_omen_title(const town_ui *t, const omen *o);
const char *hud_omen_cause(const town_ui *t, const omen *o);
// These two are of the last year that it has covered.
const char *hud_workers_title(const town_ui *t);
const char *hud_workers_cause(const town_ui *t);
bool hud_workers_dwindle(const town_ui *t);

// events.c
const char *hud_event_sentence(const town_ui *t, const char *type, const char *name,
                               thorp_id subject, int64_t count);
const char *hud_event_icon(const town_ui *t, const char *type);
bool hud_event_is_grave(const town_ui *t, const char *type);
void hud_visit_event(town_ui *t, thorp_id subject, thorp_cell at);

#endif
