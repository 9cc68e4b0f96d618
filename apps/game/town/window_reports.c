// The graphs' window, with its tabs for the forecast, ages, time and goods.
#include "town/windows.h"

enum {
    FIGURE_WIDTH = 90,
    AGE_WIDTH = 64,
    YEARS_HEIGHT = 130,
};

static void show_years(town_ui *t, ui_rect area)
{
    const outlook *o = &t->future.shown;
    int most = 1;
    for (int i = 0; i <= o->years; i++) {
        most = SDL_max(most, o->after[i].population);
    }
    for (int i = 0; i <= FORECAST_YEARS; i++) {
        ui_rect column = ui_share(area, i, FORECAST_YEARS + 1);
        ui_label(t->u, ui_cut_bottom(&column, UI_LINE), trf("Year %d", o->from_year + 1 + i),
                 UI_SMALL | UI_DIM | UI_CENTRE);
        if (i > o->years) {
            continue;
        }
        const forecast_year *year = &o->after[i];
        int room = column.h - UI_LINE;
        ui_tip(t->u, column,
               trf("People: %s, of whom %s are workers", plain_number(year->population),
                   plain_number(year->adults)));
        ui_fill(t->u, ui_cut_bottom(&column, room * year->adults / most), UI_BLUE);
        ui_fill(t->u, ui_cut_bottom(&column, room * (year->population - year->adults) / most),
                UI_GOLD);
        ui_label(
            t->u, ui_cut_bottom(&column, UI_LINE),
            words("%s/%s", plain_short_number(year->adults), plain_short_number(year->population)),
            UI_SMALL | UI_CENTRE);
    }
}

static void report_forecast(town_ui *t, ui_rect area)
{
    const outlook *o = &t->future.shown;
    page p = page_begin(t, "forecast", area, &t->window_height);
    page_text(&p,
              o->trouble.code ? o->trouble.message
              : o->is_over ? tr("A copy of the town has run ahead, with no more orders from you.")
                           : tr("A copy of the town is running ahead…"),
              UI_SMALL | UI_DIM);
    for (int i = 0; i < o->omen_count; i++) {
        const omen *each = &o->omens[i];
        if (each->tick >= thorp_world_tick(t->world)) {
            page_note(&p, each->is_death ? "ui/death" : words("items/%s", each->name),
                      hud_omen_title(t, each), hud_omen_cause(t, each), UI_BOLD | UI_BAD);
        }
    }
    if (o->years > 0) {
        page_note(&p, "ui/people", hud_workers_title(t), hud_workers_cause(t),
                  UI_BOLD | (hud_workers_dwindle(t) ? UI_BAD : 0));
        page_heading(&p, tr("Workers, and all people"));
        show_years(t, page_row(&p, YEARS_HEIGHT));
    }
    page_end(&p);
}

static void show_age_bar(ui *u, ui_rect side, int count, int most, bool women)
{
    ui_rect (*cut)(ui_rect *, int) = women ? ui_cut_left : ui_cut_right;
    if (count) {
        ui_rect bar = cut(&side, SDL_max((side.w - AGE_WIDTH) * count / most, 2));
        ui_fill(u, ui_centred(bar, bar.w, bar.h - 2), women ? UI_AMBER : UI_BLUE);
        cut(&side, UI_GAP);
        ui_label(u, side, plain_number(count), UI_SMALL | (women ? 0 : UI_RIGHT));
    }
}

static void report_ages(town_ui *t, ui_rect area)
{
    const census_ages *ages = &t->census.done.ages;
    int most = 1, totals[2] = {0};
    for (int i = 0; i < 2 * CENSUS_AGE_BANDS; i++) {
        most = SDL_max(most, ages->in_band[i / 2][i % 2]);
        totals[i % 2] += ages->in_band[i / 2][i % 2];
    }
    ui_rect head = ui_row(&area, PAGE_LINE);
    ui_label(t->u, ui_share(head, 0, 2), trf("Male: %s", plain_number(totals[0])),
             UI_BOLD | UI_CENTRE);
    ui_label(t->u, ui_share(head, 1, 2), trf("Female: %s", plain_number(totals[1])),
             UI_BOLD | UI_CENTRE);
    int height = area.h / CENSUS_AGE_BANDS, side = (area.w - AGE_WIDTH) / 2;
    for (int band = 0; band < CENSUS_AGE_BANDS; band++) {
        ui_rect row = ui_cut_bottom(&area, height);
        int from = band * CENSUS_BAND_YEARS;
        show_age_bar(t->u, ui_cut_left(&row, side), ages->in_band[band][0], most, false);
        show_age_bar(t->u, ui_cut_right(&row, side), ages->in_band[band][1], most, true);
        ui_label(t->u, row,
                 band + 1 < CENSUS_AGE_BANDS ? words("%d–%d", from, from + CENSUS_BAND_YEARS - 1)
                                             : words("%d+", from),
                 UI_SMALL | UI_DIM | UI_CENTRE);
    }
}

static void show_time_spent(page *p)
{
    const thorp_json *time = thorp_json_get(hud_survey(p->t), "time");
    int count = thorp_json_count(time);
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += (double)thorp_json_scaled(thorp_json_at(time, i), 1, 0);
    }
    page_heading(p, tr("Time spent since the founding"));
    // The largest first, down to one per cent.
    for (int percent = 100; percent > 0 && total > 0; percent--) {
        for (int i = 0; i < count; i++) {
            const thorp_json *goal = thorp_json_at(time, i);
            double share = (double)thorp_json_scaled(goal, 1, 0) / total;
            if (SDL_lround(100 * share) == percent) {
                page_gauge(p, "ui/clock", words_for(p->t->rules, "goals", thorp_json_key(goal)),
                           (float)share, words("%d%%", percent));
            }
        }
    }
}

static void report_time(town_ui *t, ui_rect area)
{
    page p = page_begin(t, "time", area, &t->window_height);
    page_heading(&p, tr("Without a job in hand at this hour"));
    for (int32_t i = 1; i <= thorp_rules_count(t->rules, "professions"); i++) {
        const census_figures *figures = &t->census.done.figures[i];
        const char *name = thorp_rules_name(t->rules, "professions", i);
        if (figures->profession_members) {
            page_gauge(&p, words("professions/%s", name), words_for(t->rules, "professions", name),
                       (float)figures->profession_idle / (float)figures->profession_members,
                       trf("%d of %d", figures->profession_idle, figures->profession_members));
        }
    }
    show_time_spent(&p);
    page_end(&p);
}

// Cuts two columns off the right.
static void show_flow(ui *u, ui_rect *row, int64_t made, int64_t used, bool is_known)
{
    ui_label(u, ui_cut_right(row, FIGURE_WIDTH), is_known ? plain_number(used) : "…",
             UI_RIGHT | (used > made ? UI_BAD : 0));
    ui_label(u, ui_cut_right(row, FIGURE_WIDTH), is_known ? plain_number(made) : "…", UI_RIGHT);
}

static void report_goods(town_ui *t, ui_rect area)
{
    const outlook *o = &t->future.shown;
    double years = SDL_max((double)thorp_world_tick(t->world) / t->now.ticks_per_year, 1);
    page p = page_begin(t, "flows", area, &t->window_height);
    ui_rect head = page_striped_row(&p, PAGE_LINE, 0), names = page_striped_row(&p, PAGE_LINE, 0);
    for (int i = 0; i < 2; i++) {
        ui_label(t->u, ui_cut_right(&head, 2 * FIGURE_WIDTH),
                 i ? tr("A year, so far") : tr("In the coming year"), UI_BOLD | UI_RIGHT);
        ui_label(t->u, ui_cut_right(&names, FIGURE_WIDTH), tr("Used"),
                 UI_SMALL | UI_DIM | UI_RIGHT);
        ui_label(t->u, ui_cut_right(&names, FIGURE_WIDTH), tr("Made"),
                 UI_SMALL | UI_DIM | UI_RIGHT);
    }
    for (int32_t i = 1, shown = 0; i <= thorp_rules_count(t->rules, "items"); i++) {
        const char *name = thorp_rules_name(t->rules, "items", i);
        int64_t made = member_number(thorp_json_get(hud_overview(t), "made"), name);
        int64_t used = member_number(thorp_json_get(hud_overview(t), "consumed"), name);
        bool is_foretold = o->years > 0 && i < FORECAST_MOST_ITEMS;
        int64_t to_make = is_foretold ? o->made[i] : 0, to_use = is_foretold ? o->used[i] : 0;
        if (!made && !used && !to_make && !to_use) {
            continue;
        }
        ui_rect row = page_striped_row(&p, PAGE_LINE + 4, ++shown);
        show_flow(t->u, &row, to_make, to_use, is_foretold);
        show_flow(t->u, &row, (int64_t)((double)made / years), (int64_t)((double)used / years),
                  true);
        hud_lead_icon(t->u, &row, words("items/%s", name));
        ui_label(t->u, row, words_for(t->rules, "items", name), 0);
    }
    page_end(&p);
}

void window_graphs(town_ui *t, ui_rect area)
{
    static void (*const reports[REPORT_COUNT])(town_ui *, ui_rect) = {
        report_history, report_forecast, report_ages, report_time, report_goods};
    const char *const names[REPORT_COUNT] = {tr("History"), tr("Forecast"), tr("Ages"), tr("Time"),
                                             tr("Goods")};
    ui_tabs(t->u, "tab", ui_row(&area, UI_ROW), names, REPORT_COUNT, &t->report);
    reports[t->report](t, area);
}
