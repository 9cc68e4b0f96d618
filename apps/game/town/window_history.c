// What looks back: graphs of the chronicle's statistics, and achievements.
#include "town/windows.h"

enum {
    LIST_WIDTH = 150,
    AXIS_WIDTH = 54,
    VALUE_LINES = 4,
    MOST_TIME_LINES = 8,
    ACHIEVEMENT_ROW = 54,
};

typedef struct chart {
    ui_rect plot;
    const thorp_json *ticks, *values;
    int64_t first, last; // ticks
    int64_t low, high;
} chart;

// The least of 1, 2, 5, 10, 20 and so on that is no smaller.
static int64_t round_step(int64_t least)
{
    int64_t power = 1;
    while (5 * power < least) {
        power *= 10;
    }
    return power >= least ? power : 2 * power >= least ? 2 * power : 5 * power;
}

static int64_t sample_of(const thorp_json *samples, int index)
{
    return thorp_json_scaled(thorp_json_at(samples, index), 1, 0);
}

static int x_of(const chart *c, int64_t tick)
{
    return c->plot.x + (int)((tick - c->first) * c->plot.w / (c->last - c->first));
}

static int y_of(const chart *c, int64_t value)
{
    return c->plot.y + c->plot.h -
           (int)((double)(value - c->low) * c->plot.h / (double)(c->high - c->low));
}

static void draw_value_axis(town_ui *t, chart *c)
{
    int64_t least = 0;
    int64_t most = 1;
    for (int i = 0; i < thorp_json_count(c->values); i++) {
        least = SDL_min(least, sample_of(c->values, i));
        most = SDL_max(most, sample_of(c->values, i));
    }
    int64_t step = round_step((most - least + VALUE_LINES - 1) / VALUE_LINES);
    c->low = -((step - 1 - least) / step * step);
    c->high = (most + step - 1) / step * step;
    for (int64_t value = c->low; value <= c->high; value += step) {
        int y = y_of(c, value);
        ui_fill(t->u, (ui_rect){c->plot.x, y, c->plot.w, 1}, value ? UI_RULE : UI_FADED);
        ui_label(t->u,
                 (ui_rect){c->plot.x - AXIS_WIDTH, y - UI_LINE / 2, AXIS_WIDTH - UI_GAP, UI_LINE},
                 plain_short_number(value), UI_SMALL | UI_DIM | UI_RIGHT);
    }
}

static void draw_time_axis(town_ui *t, const chart *c)
{
    bool in_years = c->last - c->first > 2 * (int64_t)t->now.ticks_per_year;
    int64_t unit = in_years ? t->now.ticks_per_year : t->now.ticks_per_day;
    int64_t step = round_step((c->last - c->first) / unit / MOST_TIME_LINES + 1);
    for (int64_t count = step; hud_dawn(t) + (count - 1) * unit <= c->last; count += step) {
        int64_t tick = hud_dawn(t) + (count - 1) * unit;
        if (tick >= c->first) {
            int x = x_of(c, tick);
            ui_fill(t->u, (ui_rect){x, c->plot.y, 1, c->plot.h + 4}, UI_SHADE);
            ui_label(t->u, (ui_rect){x - 32, c->plot.y + c->plot.h + 4, 64, UI_LINE},
                     trf(in_years ? "Year %d" : "Day %d", (int)count),
                     UI_SMALL | UI_DIM | UI_CENTRE);
        }
    }
}

// Returns the sample that is pointed at, or else the latest.
static int draw_curve(town_ui *t, const chart *c)
{
    int count = thorp_json_count(c->values);
    int aim = ui_hovered(t->u, c->plot) ? ui_mouse(t->u)->at.x : c->plot.x + c->plot.w;
    int nearest = count - 1;
    SDL_Point before = {0};
    SDL_Point dot = {c->plot.x - c->plot.w, c->plot.y};
    for (int i = 0; i < count; i++) {
        if (thorp_json_type(thorp_json_at(c->values, i)) != THORP_JSON_NUMBER) {
            continue;
        }
        SDL_Point at = {x_of(c, sample_of(c->ticks, i)), y_of(c, sample_of(c->values, i))};
        if (before.x) {
            ui_line(t->u, before, at, 2, UI_BLUE);
        }
        if (SDL_abs(at.x - aim) <= SDL_abs(dot.x - aim)) {
            dot = at;
            nearest = i;
        }
        before = at;
    }
    if (before.x) {
        ui_rounded(t->u, (ui_rect){dot.x - 4, dot.y - 4, 9, 9}, 4, UI_RED);
    }
    return nearest;
}

void report_chart(town_ui *t, ui_rect area, const thorp_json *ticks, const thorp_json *values)
{
    int count = thorp_json_count(ticks);
    chart c = {area, ticks, values, sample_of(ticks, 0), sample_of(ticks, count - 1), 0, 1};
    if (c.last <= c.first) {
        window_empty(t, area, "ui/graphs", tr("There will be something to draw in a day or two."));
        return;
    }
    ui_rect head = ui_row(&c.plot, UI_ROW);
    ui_cut_top(&c.plot, UI_GAP);
    ui_cut_left(&c.plot, AXIS_WIDTH);
    ui_cut_right(&c.plot, 2 * UI_PAD);
    ui_cut_bottom(&c.plot, PAGE_LINE);
    ui_fill(t->u, c.plot, UI_CREAM);
    draw_value_axis(t, &c);
    draw_time_axis(t, &c);
    int sample = draw_curve(t, &c);
    ui_label(t->u, ui_cut_right(&head, 180), hud_date_of_tick(t, sample_of(ticks, sample)),
             UI_DIM | UI_RIGHT);
    ui_label(t->u, head,
             words("%s: %s", words_for(t->rules, "statistics", thorp_json_key(values)),
                   plain_number(sample_of(values, sample))),
             UI_TITLE);
}

void report_history(town_ui *t, ui_rect area)
{
    const thorp_json *chronicle = hud_chronicle(t);
    const thorp_json *statistics = thorp_json_get(chronicle, "statistics");
    page p = page_begin(t, "list", ui_column(&area, LIST_WIDTH), &t->window_height);
    for (int i = 0; i < thorp_json_count(statistics); i++) {
        const char *name = thorp_json_key(thorp_json_at(statistics, i));
        if (ui_button(t->u, name, page_row(&p, UI_ROW), NULL,
                      words_for(t->rules, "statistics", name),
                      UI_FLAT | (i == t->statistic ? UI_SELECTED | UI_BOLD : 0))) {
            t->statistic = i;
        }
    }
    page_end(&p);
    report_chart(t, area,
                 thorp_json_count(statistics) ? thorp_json_get(chronicle, "sample_ticks") : NULL,
                 thorp_json_at(statistics, t->statistic));
}

static void show_achievement(town_ui *t, ui_rect row, const thorp_json *achievement)
{
    const char *name = thorp_json_key(achievement);
    bool earned = member_is_true(achievement, "earned");
    ui_rect frame = ui_column(&row, row.h);
    if (!ui_icon(t->u, ui_inset(frame, 3), words("achievements/%s", name))) {
        hud_icon(t->u, ui_inset(frame, 3), "ui/achievements");
    }
    if (!earned) {
        ui_rounded(t->u, frame, 6, (UI_PARCHMENT & ~0xffU) | 0x98U);
    }
    hud_icon(t->u, (ui_rect){frame.x + frame.w - 18, frame.y + frame.h - 18, 18, 18},
             earned ? "ui/check" : "ui/lock");
    const char *prizes = hud_feat_prizes(t, name);
    if (*prizes) {
        ui_label(t->u, ui_cut_bottom(&row, row.h / 3), trf("Wins: %s", prizes), UI_SMALL | UI_DIM);
    }
    ui_rect top = ui_cut_top(&row, row.h / 2);
    const char *state = hud_feat_state(t, achievement);
    ui_label(t->u, ui_cut_right(&top, top.w / 2), state,
             UI_SMALL | UI_RIGHT | (earned ? UI_GOOD : UI_DIM));
    ui_label(t->u, top, words_for(t->rules, "achievements", name), UI_BOLD | (earned ? 0 : UI_DIM));
    ui_label(t->u, row, content_feat(t->rules, name), UI_SMALL);
}

void window_achievements(town_ui *t, ui_rect area)
{
    const thorp_json *achievements = thorp_json_get(hud_chronicle(t), "achievements");
    if (!thorp_json_count(achievements)) {
        window_empty(t, area, "ui/achievements", tr("This world sets no challenges."));
        return;
    }
    page p = page_begin(t, "list", area, &t->window_height);
    for (int i = 0; i < thorp_json_count(achievements); i++) {
        show_achievement(t, page_striped_row(&p, ACHIEVEMENT_ROW, i),
                         thorp_json_at(achievements, i));
    }
    page_end(&p);
}
