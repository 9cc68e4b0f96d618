// The window of the daily schedule: a grid of hours and pursuits, painted with the pointer.
#include "town/windows.h"

enum {
    HOURS = 24,
    NAME_WIDTH = 118,
    ROW = 32,
    USUAL_PURSUITS = 4, // the others are shown only where a schedule has them
    LEISURE = 3,
};

static const struct pursuit {
    const char *category, *icon;
    ui_colour colour;
} pursuits[] = {
    {"SLEEP", "ui/night", UI_BLUE},  {"NOURISHMENT", "ui/food", UI_AMBER},
    {"WORK", "ui/work", UI_RED},     {"FREE_TIME", "ui/sun", UI_GREEN},
    {"ANY", "ui/star", UI_FADED},    {"MILITARY_DUTY", "ui/warning", UI_FADED},
    {"SCARED", "ui/home", UI_FADED},
};

static const char *key_of(const thorp_json *schedule, int hour)
{
    return words("%d.hour.%s", hour, thorp_json_key(schedule));
}

// A bit for each pursuit.
static int32_t pursuits_at(const town_ui *t, const thorp_json *schedule, int hour)
{
    int32_t bits = 0;
    for (int i = 0; i < (int)SDL_arraysize(pursuits); i++) {
        bits |= listed_has(thorp_json_at(schedule, hour), pursuits[i].category) << i;
    }
    return hud_wished(t, key_of(schedule, hour), bits);
}

static const char *command_for(const thorp_json *schedule, int from, int to, int32_t bits)
{
    const char *list = "";
    for (int i = 0; i < (int)SDL_arraysize(pursuits); i++) {
        if (bits >> i & 1) {
            list = words("%s%s\"%s\"", list, *list ? "," : "", pursuits[i].category);
        }
    }
    return words(
        "{\"do\":\"set_schedule\",\"schedule\":%s,\"from\":%d,\"to\":%d,\"categories\":[%s]}",
        words_quoted(thorp_json_key(schedule)), from, to, list);
}

static void paint(town_ui *t, const thorp_json *schedule, int hour, int row)
{
    int32_t bits = pursuits_at(t, schedule, hour);
    if (ui_mouse(t->u)->pressed) {
        t->painted_category = bits >> row & 1 ? -(row + 1) : row + 1;
    }
    if (SDL_abs(t->painted_category) != row + 1) {
        return;
    }
    int32_t wanted = t->painted_category > 0 ? bits | 1 << row : bits & ~(1 << row);
    wanted = wanted ? wanted : 1 << LEISURE;
    if (wanted != bits) {
        hud_wish_for(t, key_of(schedule, hour), wanted, command_for(schedule, hour, hour, wanted));
    }
}

static void show_pursuit(town_ui *t, ui_rect row, const thorp_json *schedule, int index)
{
    const struct pursuit *shown = &pursuits[index];
    ui_rect name = ui_cut_left(&row, NAME_WIDTH);
    int width = row.w / HOURS;
    hud_lead_icon(t->u, &name, shown->icon);
    ui_label(t->u, name, plain_capital(plain_word(t->rules, shown->category)), 0);
    row.w = width * HOURS;
    if (ui_held(t->u, shown->category, row) && !hud_editable(t)) {
        paint(t, schedule, SDL_clamp((ui_mouse(t->u)->at.x - row.x) / width, 0, HOURS - 1), index);
    }
    for (int hour = 0; hour < HOURS; hour++) {
        ui_rect cell = ui_inset(ui_cut_left(&row, width), 1);
        bool on = pursuits_at(t, schedule, hour) >> index & 1;
        ui_rounded(t->u, cell, 3, on ? shown->colour : UI_SHADE);
        if (on) {
            ui_label_in(t->u, cell, "✓", UI_SMALL | UI_CENTRE, UI_CREAM);
        }
        if (ui_hovered(t->u, cell)) {
            ui_outline(t->u, cell, UI_INK);
        }
    }
}

static void show_hours(town_ui *t, ui_rect row)
{
    ui_cut_left(&row, NAME_WIDTH);
    int width = row.w / HOURS;
    for (int hour = 0; hour < HOURS; hour++) {
        ui_rect cell = ui_cut_left(&row, width);
        if (hour == t->now.hour) {
            ui_rounded(t->u, cell, 4, UI_GOLD);
            ui_outline(t->u, cell, UI_INK);
            ui_tip(t->u, cell, tr("The present hour"));
        }
        ui_label(t->u, cell, words("%d", hour), UI_SMALL | UI_CENTRE);
    }
}

void window_schedule(town_ui *t, ui_rect area)
{
    const thorp_json *schedules = thorp_json_get(hud_overview(t), "schedules");
    int count = thorp_json_count(schedules);
    if (!count) {
        window_empty(t, area, "ui/schedule", tr("In this world nobody keeps hours."));
        return;
    }
    const thorp_json *schedule = thorp_json_at(schedules, t->schedule % count);
    ui_rect foot = ui_cut_bottom(&area, UI_ROW);
    if (hud_button(t->u, "usual", ui_column_right(&foot, 150), "ui/rotate", tr("Usual hours"),
                   hud_editable(t), tr("Undo every change to this schedule"))) {
        hud_send(t, command_for(schedule, 0, HOURS - 1, 0));
    }
    if (count > 1 && hud_button(t->u, "next", ui_column(&foot, 220), "ui/right",
                                words_for(t->rules, "schedules", thorp_json_key(schedule)), 0,
                                tr("Show the next schedule"))) {
        t->schedule++;
    }
    ui_cut_bottom(&area, UI_GAP);
    page p = page_begin(t, "grid", area, &t->window_height);
    page_text(&p,
              tr("Click or drag to say what people may do in each hour. Where several are ticked, "
                 "the more pressing wins. Hunger, cold and exhaustion heed no schedule."),
              UI_SMALL | UI_DIM);
    page_row(&p, UI_GAP);
    show_hours(t, page_row(&p, PAGE_LINE));
    int32_t used = (1 << USUAL_PURSUITS) - 1;
    for (int hour = 0; hour < HOURS; hour++) {
        used |= pursuits_at(t, schedule, hour);
    }
    for (int i = 0; i < (int)SDL_arraysize(pursuits); i++) {
        if (used >> i & 1) {
            show_pursuit(t, page_row(&p, ROW), schedule, i);
        }
    }
    page_end(&p);
}
