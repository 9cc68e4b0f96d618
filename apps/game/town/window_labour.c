// The windows that direct work: professions, and priorities.
#include "town/windows.h"

enum {
    ROW = 30,
    FIGURE_WIDTH = 72,
    NOTE_WIDTH = 120,
};

static bool has_workplaces(const thorp_rules *rules, int32_t profession)
{
    int32_t type = thorp_rules_count(rules, "buildings");
    while (type > 0 && content_profession(rules, thorp_rules_resolved(rules, "buildings", type)) !=
                           profession) {
        type--;
    }
    return type > 0;
}

// It goes by buildings and not by workers, so that no row moves under the pointer.
static bool is_in_use(const town_ui *t, int32_t profession)
{
    const census_figures *figures = &t->census.done.figures[profession];
    return figures->profession_places || figures->profession_planned ||
           !has_workplaces(t->rules, profession);
}

static void show_places(town_ui *t, ui_rect area, int32_t profession)
{
    const census_figures *figures = &t->census.done.figures[profession];
    int64_t members = hud_members(t, profession);
    int64_t lacking = member_number(thorp_json_get(hud_overview(t), "head_counts"),
                                    thorp_rules_name(t->rules, "professions", profession)) -
                      members;
    const char *places = plain_number(figures->profession_places);
    const char *note = figures->profession_planned
                           ? trf("%s, and %d to come", places, figures->profession_planned)
                           : places;
    if (lacking > 0 && !hud_members(t, content_pool(t->rules))) {
        ui_tip(t->u, area, tr("Nobody is free to take up this trade."));
        hud_badge(t->u, &area, "ui/warning", trf("%s short", plain_number(lacking)),
                  UI_SMALL | UI_BAD);
    } else if (has_workplaces(t->rules, profession)) {
        bool spare = members > figures->profession_places + figures->profession_planned;
        ui_tip(t->u, area,
               spare ? tr("There are more workers than places. The rest labour.")
                     : tr("The places at all of the trade's workplaces"));
        if (spare) {
            hud_badge(t->u, &area, "ui/warning", note, UI_SMALL);
        } else {
            ui_label(t->u, area, note, UI_SMALL | UI_DIM);
        }
    }
}

static void show_profession(town_ui *t, ui_rect row, int32_t profession)
{
    const char *name = thorp_rules_name(t->rules, "professions", profession);
    show_places(t, ui_column_right(&row, NOTE_WIDTH), profession);
    ui_cut_right(&row, UI_GAP);
    ui_rect stepper = ui_column_right(&row, PAGE_STEPPER_WIDTH);
    page_head_count(t, stepper, profession);
    if (hud_guide_points_at(t, words("professions.%s", name))) {
        hud_guide_mark(t, ui_inset(ui_cut_right(&stepper, stepper.h), -2));
    }
    ui_label(t->u, ui_column_right(&row, FIGURE_WIDTH), plain_number(hud_members(t, profession)),
             UI_BOLD | UI_CENTRE);
    ui_tip(t->u, row, hud_tip_about(t, "professions", name));
    hud_lead_icon(t->u, &row, words("professions/%s", name));
    ui_label(t->u, row, words_for(t->rules, "professions", name), 0);
}

static void show_pool(town_ui *t, ui_rect *area, int32_t pool)
{
    const char *name = thorp_rules_name(t->rules, "professions", pool);
    ui_rect card = ui_row(area, 48);
    ui_rounded(t->u, card, 6, (UI_GOLD & ~0xffU) | 0x50U);
    card = ui_inset(card, 5);
    ui_tip(t->u, card, hud_tip_about(t, "professions", name));
    hud_icon(t->u, ui_column(&card, card.h), words("professions/%s", name));
    ui_label(t->u, ui_cut_top(&card, UI_LINE),
             words("%s: %s", words_for(t->rules, "professions", name),
                   plain_number(hud_members(t, pool))),
             UI_BOLD);
    ui_label(t->u, card,
             play_has_steward(t->def.play)
                 ? tr("The steward is in charge, and may change these numbers.")
                 : tr("Every trade below draws on them. Keep a few for carrying."),
             UI_SMALL);
}

typedef struct trade {
    int32_t profession;
    bool unused;
    const char *name;
} trade;

static int compare_trades(const void *left, const void *right)
{
    const trade *a = left;
    const trade *b = right;
    int order = a->unused != b->unused ? a->unused - b->unused : SDL_strcmp(a->name, b->name);
    return order ? order : a->profession - b->profession;
}

static void show_professions(page *p, int32_t pool)
{
    town_ui *t = p->t;
    int32_t total = thorp_rules_count(t->rules, "professions");
    trade *trades = SDL_calloc((size_t)total, sizeof *trades);
    int count = 0;
    for (int32_t i = 1; trades && i <= total; i++) {
        if (i != pool) {
            trades[count++] =
                (trade){i, !is_in_use(t, i), words_for_index(t->rules, "professions", i)};
        }
    }
    if (count) {
        SDL_qsort(trades, (size_t)count, sizeof *trades, compare_trades);
    }
    for (int i = 0; i < count; i++) {
        if (trades[i].unused && (i == 0 || !trades[i - 1].unused)) {
            page_heading(p, tr("Trades with no workplace"));
        }
        ui_rect row = page_striped_row(p, ROW, i + 1);
        if (ui_visible(t->u, row)) {
            show_profession(t, row, trades[i].profession);
        }
    }
    SDL_free(trades);
}

void window_professions(town_ui *t, ui_rect area)
{
    int32_t pool = content_pool(t->rules);
    if (!pool) {
        window_empty(t, area, "ui/professions", tr("In this world nobody can change trade."));
        return;
    }
    show_pool(t, &area, pool);
    page p = page_begin(t, "trades", area, &t->window_height);
    ui_rect head = page_striped_row(&p, PAGE_LINE, 0);
    ui_label(t->u, ui_column_right(&head, NOTE_WIDTH), tr("Places"), UI_SMALL | UI_DIM);
    ui_cut_right(&head, UI_GAP);
    ui_label(t->u, ui_column_right(&head, PAGE_STEPPER_WIDTH), tr("Wanted"),
             UI_SMALL | UI_DIM | UI_CENTRE);
    ui_label(t->u, ui_column_right(&head, FIGURE_WIDTH), tr("Now"), UI_SMALL | UI_DIM | UI_CENTRE);
    show_professions(&p, pool);
    page_end(&p);
}

static void show_work_in_hand(town_ui *t, ui_rect row, const thorp_entity *building)
{
    ui_rect buttons = ui_column_right(&row, 3 * (UI_ROW + UI_GAP));
    window_building_orders(t, ui_centred(buttons, buttons.w, UI_ROW), building);
    if (hud_button(t->u, words("visit.%llu", (unsigned long long)building->id), row, NULL, NULL,
                   UI_FLAT, tr("Click to see what it waits for"))) {
        hud_visit(t, building->id);
    }
    hud_portrait(t, ui_column(&row, row.h), building->id);
    ui_label(t->u, ui_cut_top(&row, UI_LINE), hud_name_of(t, building->id), UI_BOLD);
    const char *standing = hud_standing_of(t, building);
    ui_label(t->u, row, building->prioritised ? trf("Comes first. %s", standing) : standing,
             UI_SMALL | UI_DIM);
}

void window_priorities(town_ui *t, ui_rect area)
{
    ui_rect foot = ui_cut_bottom(&area, UI_ROW);
    ui_cut_bottom(&area, UI_GAP);
    if (hud_button(t->u, "tool", ui_column_right(&foot, 200), "ui/prioritise",
                   tr("Prioritise an area"), hud_editable(t),
                   tr("For clearing, roads and piles as well as buildings"))) {
        hud_take_tool(t, (tool){.kind = TOOL_PRIORITISE});
    }
    ui_label(
        t->u, foot,
        trf("Road cells waiting: %s", plain_number(member_number(hud_overview(t), "roadworks"))),
        UI_SMALL | UI_DIM);
    if (!t->census.done.works.count) {
        window_empty(t, area, "ui/prioritise",
                     tr("Sites, demolitions and whatever you pause or put first are listed here."));
        return;
    }
    page p = page_begin(t, "works", area, &t->window_height);
    window_rows(&p, &t->census.done.works, 44, show_work_in_hand);
    page_end(&p);
}
